import numpy as np
import pytest

from acronymist import Candidate
from acronymist.generation.ranking.neighbours import Neighbourhood
from acronymist.generation.ranking.precedents import Precedents, skeletons_of, table_of
from acronymist.generation.ranking.signals import describe

KNOWN = [
    ("IL-8R", "interleukin 8 receptor", 3),
    ("PTHrP", "parathyroid hormone-related protein", 1),
    ("NMJs", "neuromuscular junctions", 1),
    ("TO", "the of", 1),
]


@pytest.fixture(scope="module")
def table():
    return Neighbourhood(Precedents(table_of(KNOWN)))


@pytest.mark.parametrize(
    ("phrase", "best", "positions", "suggested"),
    [
        ("Interleukin-6 receptors", "I6Rs", (0, 12, 14, 22), "IL-6Rs"),
        ("parathyroid hormone related peptide", "PHRP", (0, 12, 20, 28), "PTHrP"),
        ("mouse neuromuscular junction", "mNJ", (0, 6, 20), "mNMJ"),
    ],
)
def test_like_phrases_suggest_short_forms(table, phrase, best, positions, suggested):
    texts, rows = describe(table, phrase, [Candidate(best, 0.5, positions)])
    assert texts[0] == best
    assert suggested in texts
    assert len(rows) == len(texts)
    assert np.isfinite(rows).all()


@pytest.mark.parametrize("phrase", ["quartz", "of the"])
def test_a_phrase_like_none_gets_none_and_leaves_no_trace(table, phrase):
    found = [Candidate("Q", 0.5, (0,))]
    texts, before = describe(table, phrase, found)
    describe(table, "interleukin 8", found)
    assert texts == ["Q"]
    assert (describe(table, phrase, found)[1] == before).all()


def test_spellings_share_a_skeleton():
    shorts = ["IL-6Rs", "Il6r", "TNF-α", "TNFalpha", "Ras", "As"]
    assert skeletons_of(shorts) == ["il6r", "il6r", "tnfalpha", "tnfalpha", "ras", "as"]
