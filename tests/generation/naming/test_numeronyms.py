import re

import pytest

from acronymist import Generator


@pytest.fixture(scope="module")
def generator():
    return Generator()


@pytest.mark.parametrize(
    ("word", "numeronym"),
    [("observability", "o11y"), ("Canonicalization", "c14n"), ("Canonicalization", "C14n")],
)
def test_a_long_word_has_one_among_its_ten(generator, word, numeronym):
    found = {candidate.text: candidate for candidate in generator.generate(word)}
    assert len(found) == 10
    assert found[numeronym].positions[-1] == len(word) - 1
    assert generator.probability(numeronym, word) == pytest.approx(found[numeronym].probability)
    assert sum(candidate.probability for candidate in found.values()) <= 1


@pytest.mark.parametrize("phrase", ["window", "heart rate variability", "中华人民共和国国家安全部"])
def test_other_phrases_have_none(generator, phrase):
    assert not [c for c in generator.generate(phrase) if re.fullmatch(r"\D\d+\D", c.text)]
