import re

import pytest

from acronymist import Finder


def marked(text, fast=True, **options):
    """Return the text with each mention in «guillemets»."""
    for mention in reversed(Finder(fast=fast, **options).find(text).mentions):
        span = mention.span
        text = f"{text[: span.start]}«{span.text}»{text[span.end :]}"
    return text


def bare(text):
    return re.sub("[«»]", "", text)


@pytest.mark.parametrize(
    ("short", "text"),
    [
        ("DC", "One «DC», two «DCs», the «DC»'s shape, «DC»-based and anti-«DC» kits, not abDC."),
        ("DC", "Set MAX_DC, see https://example.org/DC or write to DC@example.org."),
        ("AS", "Two «ASes» share an «AS». THE SOFTWARE IS PROVIDED AS IS."),
        ("As", "As it was said before."),
        ("NFC-HOA", "We ran «NFC-\n   HOA» and «NFC‑HOA»."),
        ("Ang II", "We gave «Ang\r\n  II» and «Ang\u00a0II»."),
        ("IV", "An «IV» line in stage IV, grades III-IV and Table IV."),
        ("PM", "The «PM» level at 5 PM and 10:30 PM."),
        ("CA", "The «CA» is in Irvine, CA 92697."),
        ("C", "Soil «C» at 4 °C, with vitamin C, by Jeffrey C. Honig, in plots A, B, and C."),
        ("MRI", "患者は«MRI»を受けた。"),
    ],
)
def test_a_known_short_form_is_found_only_where_it_is_meant(short, text):
    analysis = Finder(fast=True, glossary={short: "its long form"}).find(bare(text))
    assert [each.span.text for each in analysis.mentions if each.meaning] == re.findall(
        "«([^»]*)»", text
    )


@pytest.mark.parametrize(
    "text",
    [
        "The «ECG» was normal, so anti-«TNF» and «PET»/«CT» were dropped, but not «LC-MS».",
        "A peer MUST close it and MAY set it to TRUE. DO NOT OPEN THIS DOOR.",
        "It ran at 3 GHz and 20 MPa in phase III, for stage IIIB.",
        "See Figure 6D, Table S2, [RFC791] and the L858R form, in «3D».",
        "We trained a U-Net on «GPT»-4.1 with fast «I/O», in «BALB»/c mice on Zn/Fe.",
        "It is «TNF»-alpha-independent, says «WP.29» in «ECE»/«GRSP»/WP.29/2008.",
        "The «SDK» is in src/main/API/handlers/all.",
        "A body («UN-Habitat») met, and the «UN»-Led one did not.",
    ],
)
def test_undefined_short_forms_are_told_from_other_capitals(text):
    assert marked(bare(text)) == text


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ru", "В «МГУ» и других «ВУЗ»ах это НЕ ДОЛЖНО мешать «МВД» «РФ». ПРИМЕЧАНИЕ: см. «ПО»."),
        ("fr", "L'«ONG» DOIT écrire à l'«UNICEF». LETTRE ADRESSÉE AU SECRÉTAIRE GÉNÉRAL."),
        ("de", "Der «ÖPNV» DARF den «API»-Schlüssel («API»-Schlüssel) nutzen."),
        ("da", "Mange «SMV»'er får «EU»-støtte efter direktiv 97/372/«EØF»."),
        ("es", "CARTA DE FECHA 3 DIRIGIDA AL PRESIDENTE. Habla la «OMM»."),
        ("ko", "«API»는 «GPU»에서 실행됩니다."),
        ("zh", "我们使用«GPU»和«CPU»进行训练。"),
        ("fa", "پروتکل «OSPF»و شبکه«WLAN»ها"),
    ],
)
@pytest.mark.parametrize("fast", [True, False])
def test_mentions_follow_the_language(language, text, fast):
    assert marked(bare(text), language=language, fast=fast) == text


@pytest.mark.parametrize(
    ("language", "short", "text"),
    [
        ("ru", "вуз", "Один «вуз», но не вузовский."),
        ("ru", "ВУЗ", "Один «ВУЗ», пять «ВУЗ»ов, но не ВУЗовский."),
        ("fa", "rpm", "سرعت«rpm»است"),
        ("zh", "北大", "他在«北大»读书。"),
    ],
)
def test_a_known_short_form_has_the_edges_of_its_language(language, short, text):
    finder = Finder(glossary={short: "its long form"}, language=language)
    found = [each.span.text for each in finder.find(bare(text)).mentions if each.meaning]
    assert found == re.findall("«([^»]*)»", text)


def test_a_text_may_end_where_a_longer_form_would_go_on():
    finder = Finder(glossary={"AB": "one", "AB-CD": "another"})
    [mention] = finder.find("We saw AB").mentions
    assert (mention.span.end, mention.meaning.long_form) == (9, "one")


def test_encoded_data_is_not_prose():
    block = "MIIB+AbCD/QX7z" * 5 + "\nAAB/XYZ==\n"
    assert marked(f"The PEM file:\n{block}An ECG.") == f"The «PEM» file:\n{block}An «ECG»."


def test_a_mention_links_to_the_definition_before_it_or_else_the_first():
    text = (
        "The PE. We saw pulmonary embolism (PE). The PE. Tubes are of polyethylene (PE). The PEs."
    )
    meanings = [each.meaning.long_form for each in Finder(fast=True).find(text).mentions]
    assert meanings == ["pulmonary embolism"] * 3 + ["polyethylene"] * 2
