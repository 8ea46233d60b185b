import pytest

import acronymist
from acronymist import Finder

FAST = Finder(fast=True)


def found(text, finder=FAST, name="a.md", **options):
    [document] = acronymist.read(text.encode(), name=name)
    return acronymist.check(document, finder=finder, **options)


def test_an_undefined_short_form_in_cyrillic_is_a_warning_and_a_household_one_is_not():
    [finding] = found("Он учится в МГУ уже третий год. Студенты МГУ часто бывают в США.")
    assert (finding.rule, finding.short) == ("undefined", "МГУ")


@pytest.mark.parametrize(
    "text",
    [
        "Das Ventil MUSS geschlossen sein. Der Filter DARF im Gerät bleiben.",
        "Chaque vanne DOIT être fermée avant le nettoyage. Le filtre PEUT rester en place.",
        "Клапан ДОЛЖЕН быть закрыт перед очисткой.",
    ],
)
def test_shouted_keywords_are_no_short_forms(text):
    assert found(text, notes=True) == []


@pytest.mark.parametrize(
    "text",
    [
        "Die Europäische Zentralbank (EZB) tagt. Der Rat der Europäischen Zentralbank (EZB) auch.",
        "Операционная система (ОС) важна. Ядро операционной системы (ОС) тоже.",
        "Una red privada virtual (RPV) cifra. Hay dos redes privadas virtuales (RPV) aquí.",
        "La Agence nationale de santé (ANS) publie depuis trois ans. Elle est l'ANS pour tous.",
        "La interfaz de programación (API) es estable. La Application Programming Interface (API).",
    ],
)
def test_endings_words_and_translations_are_no_second_spelling_or_meaning(text):
    assert found(text, select=["inconsistent-spelling", "conflicting-definitions"]) == []


def test_two_meanings_are_still_two():
    text = "Die Technische Universität (TU) ist groß. Eine Tägliche Untersuchung (TU) ist nötig."
    [finding] = found(text, select=["conflicting-definitions"], language="de")
    assert "Tägliche Untersuchung" in finding.message


def test_notices_are_not_the_authors_prose():
    text = "# Danksagung\n\nWir sind der KVB für ihre Hilfe sehr verbunden.\n"
    assert found(text, notes=True) == []
    assert found(text.replace("Danksagung", "Verfahren"), notes=True)


def test_a_fix_appends_and_keeps_the_word_before():
    finder = Finder(fast=True, glossary={"KVB": "Kölner Verkehrsbetriebe"})
    [finding] = found("Wir denken an KVB, wenn wir über Bahnen sprechen.", finder, notes=True)
    [edit] = finding.fix.edits
    assert edit.new.removeprefix(edit.old) == " (Kölner Verkehrsbetriebe)"
    assert finding.fix.safe


def test_a_fix_that_may_need_other_endings_is_only_suggested():
    text = "Die KVB fährt heute nicht. Das sagen die Kölner Verkehrs Betriebe (KVB) allen Leuten."
    [finding] = found(text, select=["used-before-definition"])
    assert not finding.fix.safe


def test_the_settings_name_the_language(tmp_path):
    file = tmp_path / "acronymist.toml"
    file.write_text('language = "de"')
    assert found("Es DARF.", notes=True)
    assert found("Es DARF.", notes=True, settings=acronymist.Settings.read(file)) == []
    file.write_text('language = "deutsch"')
    with pytest.raises(acronymist.InputError, match=r"acronymist\.toml: 'deutsch' is no language"):
        acronymist.Settings.read(file)
