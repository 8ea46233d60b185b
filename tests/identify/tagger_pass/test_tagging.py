"""What the tagger adds to `find`."""

import subprocess
import sys

import pytest

import acronymist
from acronymist.system.model_folder import BUNDLED
from acronymist.tagging.small import SmallTagger


def mentioned(text):
    mentions = acronymist.find(text).mentions
    assert all(text[each.span.start : each.span.end] == each.span.text for each in mentions)
    return [each.span.text for each in mentions]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("The LSTM-based parser ran on two GPUs in the U.S. last year.", ["LSTM", "GPUs", "U.S."]),
        ("Serum IL-6 and mRNA rose, and the NHS's costs too.", ["IL-6", "mRNA", "NHS"]),
        ("A peer MUST close the BGP session, and SHOULD NOT log it.", ["BGP"]),
        ("NOTE: a SELECT with no WHERE clause slows the DBMS.", ["DBMS"]),
        ("GENERAL SAFETY RULES\n\nWear PPE in the yard.", ["PPE"]),
        ("Louis XIV is in Volume III, on a DVD.", ["DVD"]),
        ("In T cells, Ca and P were seen by NMR.", ["NMR"]),
        ("RNA polymerase (RNAP) binds first.", ["RNA", "RNAP"]),
        (
            "Positron emission tomography (PET) beat MRI. PET/CT did too.",
            ["PET", "MRI", "PET", "CT"],
        ),
        ("The first system uses the full feature set (FULL) and wins.", ["FULL"]),
        ("See https://example.org/API/JSON for the SDK.", ["SDK"]),
        ("我们使用GPU进行训练。", ["GPU"]),
    ],
)
def test_undefined_short_forms(text, wanted):
    assert mentioned(text) == wanted


def test_the_sentence_decides_what_shape_leaves_in_doubt():
    text = "The AIM of this study was to time the GPU."
    assert [each.span.text for each in acronymist.Finder(fast=True).find(text).mentions] == [
        "AIM",
        "GPU",
    ]
    assert mentioned(text) == ["GPU"]


def test_a_tagger_of_the_user_judges_every_word(monkeypatch):
    monkeypatch.setattr(SmallTagger, "labels", lambda _, batch, __: [["O"] * len(s) for s in batch])
    text = "The GPU measures heart rate (HR)."
    own = acronymist.Finder(tagger=BUNDLED / "tagger")
    assert [each.span.text for each in own.find(text).mentions] == ["HR"]
    assert mentioned(text) == ["GPU", "HR"]


def test_later_uses_follow_the_first_unless_they_are_something_else():
    assert mentioned("The FAA met. Set FAA_MODE on. Then the FAA left.") == ["FAA", "FAA"]


def test_a_long_form_that_no_pattern_sees_is_paired():
    text = "The International Monetary Fund lent more, and the IMF chief said so. The IMF met."
    assert acronymist.find_definitions(text) == []
    analysis = acronymist.find(text)
    [found] = analysis.definitions
    assert (found.short.text, found.long_form, found.source) == (
        "IMF",
        "International Monetary Fund",
        "tagger",
    )
    assert [mention.definition for mention in analysis.mentions] == [found, found]


def test_a_text_with_no_space_or_stop_is_read_to_its_end():
    assert mentioned("x" * 2_000_000 + ",the,GPU,ran," + "y" * 1000 + ",NASA") == ["GPU", "NASA"]


def test_a_batch_gives_what_single_texts_give():
    texts = ["The GPU ran.", "", "No acronym.", "A PDF from the FBI. " * 50]
    assert list(acronymist.Finder().find_all(texts)) == list(map(acronymist.find, texts))


def test_a_wrong_tagger_is_refused_before_any_text(tmp_path):
    with pytest.raises(acronymist.ModelError, match="not a model folder"):
        acronymist.Finder(tagger=tmp_path)


def test_the_network_is_loaded_only_for_something_in_doubt():
    script = """if True:
        import sys, acronymist
        acronymist.find_definitions("The GPU measures heart rate (HR).")
        acronymist.find("The GPU measures heart rate (HR).")
        assert "onnxruntime" not in sys.modules
        acronymist.find("The AIM of the study is clear.")
        assert "onnxruntime" in sys.modules and "torch" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", script], check=True)
