import pytest

import acronymist
from acronymist import Finder

FAST = Finder(fast=True)
BANK = "Die Europäische Zentralbank (EZB) tagt heute in der Stadt. "


def expanded(text, glossary=None, **options):
    finder = Finder(fast=True, glossary=glossary) if glossary else FAST
    return acronymist.expand(text, finder=finder, **options).text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Wir denken an EZB.", "Wir denken an EZB (Europäische Zentralbank)."),
        ("Der Chef der EZB geht.", "Der Chef der EZB (Europäische Zentralbank) geht."),
        ("Die EZB schweigt.", "Die Europäische Zentralbank schweigt."),
        ("Die EZB-nahe Presse schweigt.", None),
        ("EZB steht für viel.", None),
        ("Er schreibt „EZB“ daneben.", None),
    ],
)
def test_words_replace_a_short_form_only_after_their_own_article(before, after):
    assert expanded(BANK + before) == BANK + (after or before)


@pytest.mark.parametrize(
    ("language", "glossary", "before", "after"),
    [
        ("ru", {"МГУ": "Московский университет"}, "в МГУ.", "в МГУ (Московский университет)."),
        ("da", {"SMV": "lille virksomhed"}, "to SMV'er", "to SMV'er (lille virksomhed)"),
        ("es", {"ONG": "organización"}, "dos ONGs", "dos ONGs (organización)"),
        ("fr", {"OMS": "Organisation"}, "le mot « OMS » ici", "le mot « OMS » ici"),
        ("es", {"DNS": "Domain Name System"}, "los nombres (DNS)", "los nombres (DNS)"),
        ("zh", {"DFS": "分布式文件系统"}, "使用DFS存储", "使用分布式文件系统存储"),
        ("zh", {"MP": "microparticle"}, "We drop an MP.", "We drop an MP（microparticle）."),
        ("ko", {"OS": "운영 체제"}, "이 OS를 OS 안에서", "이 OS(운영 체제)를 운영 체제 안에서"),
        ("sv", {"EU": "Europeiska unionen"}, "a EU:s", "a EU:s (Europeiska unionen)"),
    ],
)
def test_nothing_is_inflected(language, glossary, before, after):
    assert expanded(before, glossary, language=language) == after


def test_appending_uses_the_scripts_brackets():
    text = expanded("使用DFS存储", {"DFS": "分布式文件系统"}, language="zh", append=True)
    assert text == "使用DFS（分布式文件系统）存储"


def test_a_foreign_paragraph_in_an_english_text_keeps_its_grammar():
    english = "The European Central Bank (ECB) sets the rates, and an ECB report is due.\n\n"
    german = "Wir denken an ECB und Bundesbank, wenn wir über Zinsen sprechen."
    text = expanded(english + german)
    assert "a European Central Bank report" in text
    assert "denken an ECB (European Central Bank) und" in text


def test_the_finders_language_counts_too():
    finder = Finder(fast=True, glossary={"EZB": "Zentralbank"}, language="de")
    assert acronymist.expand("an EZB", finder=finder).text == "an EZB (Zentralbank)"
