import pytest

import acronymist


@pytest.mark.parametrize(
    ("language", "shorts"),
    [
        ("de", ["AB", "ÄC", "AD", "ÖB", "ZA"]),
        ("da", ["AB", "ZA", "ÆB", "ØA", "ÅA"]),
        ("es", ["NA", "NZ", "ÑA", "OA"]),
        ("fr", ["EA", "ÉB", "EC", "ŒB", "PA"]),
        ("ru", ["API", "ЕА", "ЁБ", "ЕВ", "ИЯ", "ЙА", "КА"]),
    ],
)
def test_a_glossary_is_in_the_order_of_its_alphabet(language, shorts):
    finder = acronymist.Finder(fast=True, glossary=dict.fromkeys(shorts, "x y"))
    entries = acronymist.glossary(", ".join(reversed(shorts)), finder=finder, language=language)
    assert [entry.short for entry in entries] == shorts


def test_the_cases_of_a_long_form_are_one_entry():
    text = "Операционная система (ОС) важна. Ядро операционной системы (ОС) тоже важно."
    assert [entry.long for entry in acronymist.glossary(text)] == ["Операционная система"]
