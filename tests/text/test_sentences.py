import pytest

from acronymist.lang.language import ENGLISH
from acronymist.text.sentences import ends_sentence


@pytest.mark.parametrize("before", ["It fell. ", "Did it?” ", "(It fell.) ", "One\n\n", "下降。"])
def test_where_one_sentence_ends_another_starts(before):
    text = before + "HR rose"
    assert ENGLISH.sentences.end.search(text)
    assert ENGLISH.sentences.starts_at(text, len(before))


@pytest.mark.parametrize("before", ["See Fig. ", "As in e.g. ", "Li et al. ", "By J. ", "Of 3.5 "])
def test_the_stop_of_an_abbreviated_word_is_no_edge(before):
    text = before + "HR rose"
    assert not ENGLISH.sentences.end.search(text)
    assert not ENGLISH.sentences.starts_at(text, len(before))


def test_the_end_of_a_paragraph():
    assert all(map(ends_sentence, ["It fell.” ", "As follows:", "下降。"]))
    assert not any(map(ends_sentence, ["It fell,", "Methods", ""]))
