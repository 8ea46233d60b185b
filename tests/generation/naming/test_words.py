import pytest

import acronymist
from acronymist.text.lexicon import frequency


def words(phrase, n=10):
    return [candidate.text for candidate in acronymist.generate(phrase, n, words=True)]


@pytest.mark.parametrize(
    ("phrase", "word"),
    [
        ("Graph library for analysing social structure", "GLASS"),
        ("Sensors of Land and Rivers", "SOLAR"),
        ("planetary network", "PLANET"),
        ("Étude des Cultures Humaines Orales", "ECHO"),
    ],
)
def test_the_word_that_a_reader_would_see_is_near_the_top(phrase, word):
    assert word in words(phrase, 3)


def test_words_are_real_ranked_and_spelled_in_order():
    phrase = "  Mobile Atmospheric\tResearch Station"
    found = acronymist.generate(phrase, 30, words=True)
    shares = [candidate.probability for candidate in found]
    assert len({candidate.text for candidate in found}) == 30
    assert shares == sorted(shares, reverse=True)
    assert sum(shares) <= 1
    for candidate in found:
        assert frequency(candidate.text)
        assert list(candidate.positions) == sorted(set(candidate.positions))
        assert "".join(phrase[at] for at in candidate.positions).upper() == candidate.text


@pytest.mark.parametrize(
    ("phrase", "coarse"),
    [("Rapid Analysis Platform Engine Suite", {"RAPE", "RAPES"}), ("Smart Ear Xylophone", {"SEX"})],
)
def test_coarse_words_are_never_offered(phrase, coarse):
    assert all(map(frequency, coarse))
    assert not coarse & set(words(phrase, 1000))


def test_a_phrase_may_spell_nothing(command):
    done = command("generate", "zz", "中国", "--words")
    assert done.stdout == "zz\n\n中国\n"
    assert done.stderr.count("spell no English word") == 2
