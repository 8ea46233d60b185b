import subprocess
import sys

import pytest

import acronymist
from acronymist.lang.catalogue import codes, language_named, language_of
from acronymist.lang.language import ENGLISH

SENTENCES = {
    "da": "Mange små virksomheder har brug for hjælp til at søge støtte.",
    "de": "Der Filter darf während der Reinigung im Gerät bleiben.",
    "es": "El sistema de nombres de dominio (DNS) traduce los nombres.",
    "fr": "Chaque vanne doit être fermée avant le nettoyage.",
    "it": "Ogni valvola deve essere chiusa prima della pulizia.",
    "ja": "ドメインネームシステム（DNS）を使います。",
    "ko": "응용 프로그램 인터페이스(API)는 중요합니다.",
    "nl": "Elke klep moet voor het schoonmaken worden gesloten.",
    "pt": "Cada válvula não pode ficar aberta durante a limpeza.",
    "ru": "Он учится в МГУ.",
    "zh": "分布式文件系统（DFS）",
}


def test_every_folder_has_a_sentence_here():
    assert set(codes()) == {"en", *SENTENCES}


@pytest.mark.parametrize(("code", "text"), SENTENCES.items())
def test_one_sentence_tells_its_language(code, text):
    assert language_of(text).code == code


def test_a_text_in_capitals_tells_its_language():
    assert language_of("CARTA DE FECHA 3 DE MAYO DIRIGIDA AL PRESIDENTE DEL CONSEJO").code == "es"


def test_a_language_without_a_folder_is_the_neutral_one():
    swedish = language_of("Många små och medelstora företag behöver hjälp.")
    assert swedish is language_named("sv") is language_named("pl")
    assert (swedish.code, swedish.vocabulary.function_words) == ("", frozenset())


@pytest.mark.parametrize(
    "text",
    [
        "",
        "heart rate (HR)",
        "CPU GPU RAM SSD PCI USB",
        "kubectl apply nginx ingress ctrl (IC)",
        "fasciculus longitudinalis medialis (FLM)",
        "We thank the Deutsches Zentrum für Luft- und Raumfahrt (DLR).",
        "Our 分布式文件系统 (DFS) is fast.",
        SENTENCES["de"] * 20 + " The valve and the filter stay in the device." * 100,
    ],
)
def test_short_or_mixed_text_stays_english(text):
    assert language_of(text) is ENGLISH


def test_english_names_do_not_make_a_text_english():
    text = "Le rapport des Centers for Disease Control and Prevention (CDC) a été publié hier."
    assert language_of(text).code == "fr"


def test_english_never_loads_the_detector():
    program = (
        "import sys, acronymist; acronymist.find_definitions('heart rate (HR)');"
        "sys.exit('py3langid' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_a_choice_wins_and_may_name_a_region():
    assert language_of(SENTENCES["de"], "pt-BR") is language_named("PT_br")
    assert language_named("pt-BR").code == "pt"


@pytest.mark.parametrize(("long", "short"), [("eng", "en"), ("ger", "de"), ("deu-CH", "de")])
def test_a_code_may_have_three_letters(long, short):
    assert language_named(long) is language_named(short)


@pytest.mark.parametrize("code", ["german", "../en", "d"])
def test_what_is_no_code_is_refused_by_name(code):
    with pytest.raises(acronymist.InputError, match=r"is no language code; give one of da, de"):
        acronymist.expand("text", language=code)


@pytest.mark.parametrize("code", SENTENCES)
def test_a_folder_is_whole_and_in_the_case_that_is_matched(code):
    language = language_named(code)
    words, headings = language.vocabulary, language.headings
    assert all(word == word.lower() for word in words.function_words)
    assert all(word.isupper() for word in words.shouted_keywords)
    for name in ("references", "abbreviations", "glossary", "captions"):
        assert len(getattr(headings, name)) > len(getattr(ENGLISH.headings, name))
    assert set(language.cues.before_short["naming"]) > set(ENGLISH.cues.before_short["naming"])
    # English grammar is never borrowed.
    assert not language.grammar.indefinite_articles
    assert not language.grammar.plural_endings


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [
        ("de", "Europäische Zentralbank", "Europäischen Zentralbank"),
        ("de", "Bürgerliches Gesetzbuch", "Bürgerlichen Gesetzbuchs"),
        ("ru", "операционная система", "операционной системы"),
        ("fr", "réseau local", "réseaux locaux"),
        ("es", "red privada virtual", "redes privadas virtuales"),
        ("pt", "organização não governamental", "organizações não governamentais"),
        ("it", "rete privata", "reti private"),
        ("da", "europæisk centralbank", "europæiske centralbanks"),
        ("nl", "algemeen netwerk", "algemeen netwerken"),
    ],
)
def test_the_forms_of_a_phrase_are_one_sense(code, one, other):
    key = language_named(code).long_key
    assert key(one) == key(other) != key(one + " X")
