import pytest

from acronymist.identify.linker.linker import Linker, best_option, long_form_of
from acronymist.identify.patterns.propose import propose
from acronymist.lang.language import ENGLISH, Language
from acronymist.lang.phrases import expanded


def test_the_neutral_language_inflects_nothing():
    neutral = Language()
    grammar = neutral.grammar
    assert grammar.agreeing("Zentralbank", "ZB", "ZBs") == "Zentralbank"
    assert grammar.agreeing("petites entreprises", "PEs", "PE") == "petites entreprises"
    assert grammar.as_modifier("cells") == "cells"
    assert grammar.article_for("Europäische Zentralbank", "an") == "an"
    assert neutral.long_key("Haus") == "haus" != neutral.long_key("Hau")
    assert neutral.long_key("Zentral-Bank") == neutral.long_key("zentralbank")


def _long_forms(text, language):
    best = map(best_option, Linker.load().options(text, propose(text, language)))
    return [long_form_of(text, option) for option, score in best if score > 0.5]


def test_the_neutral_language_reads_brackets_and_no_cues():
    text = "We took the heart rate (HR) and the mean flow rate known as MFR."
    assert _long_forms(text, ENGLISH) == ["heart rate", "mean flow rate"]
    assert _long_forms(text, Language()) == ["heart rate"]


def test_a_language_is_a_folder_of_data(tmp_path):
    (tmp_path / "cues.toml").write_text(
        'adverbs = "hier"\n[after_short]\nplain = ["steht|stehen für"]', encoding="utf-8"
    )
    text = "HFV steht hier für Herz Frequenz Variabilität."
    assert _long_forms(text, Language.load(tmp_path)) == ["Herz Frequenz Variabilität"]


@pytest.mark.parametrize(
    ("notation", "phrases"),
    [("a|b c", ["a c", "b c"]), ("[a] b [c]", ["a b c", "a b", "b c", "b"])],
)
def test_the_notation_of_phrases(notation, phrases):
    assert list(map(" ".join, expanded([notation]))) == phrases
