"""The reranker: one hidden layer corrects the network's score of each short form in the pool."""

import io
import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acronymist._results import Candidate
from acronymist.generation.ranking.analogy import align
from acronymist.generation.ranking.neighbours import Neighbourhood
from acronymist.generation.ranking.precedents import Precedents
from acronymist.generation.ranking.signals import describe
from acronymist.text.folding import fold

RERANKER_FILE = "reranker.npz"
# How many of the network's short forms enter the pool.
SEARCHED = 10
# What the network finds so much less likely than its best is as good as never the real one.
LEAST_SHARE = 0.002
# Mining clips some long forms, which teaches that "rate variability" may be HRV. A suggestion whose
# first letter the phrase lacks stays so many nats behind.
_CLIPPED_MARGIN = 5.0


class Reranker:
    """The layers, and the `.npz` file of a table, which is indexed when it is first needed."""

    def __init__(self, layers: Mapping[str, NDArray[np.float32]], table: bytes) -> None:
        self._layers, self._packed_table = layers, table

    def __reduce__(self) -> tuple[Any, ...]:
        return Reranker, (self._layers, self._packed_table)

    @cached_property
    def _table(self) -> Neighbourhood:
        with np.load(io.BytesIO(self._packed_table), allow_pickle=False) as stored:
            return Neighbourhood(Precedents(dict(stored)))

    def rerank(self, phrase: str, found: Sequence[Candidate], n: int | None) -> list[Candidate]:
        """Share out over the pool the probability of what was `found`, and return the best `n`."""
        texts, rows = describe(self._table, phrase, found)
        layers = self._layers
        hidden = rows[:, : len(layers["hidden"])].dot(layers["hidden"]) + layers["bias"]
        scores = np.maximum(hidden, 0).dot(layers["out"]) + rows[:, 0]
        margins: list[float] = scores.tolist()
        letters, ceiling = fold(phrase), max(margins[: len(found)]) - _CLIPPED_MARGIN
        for at in range(len(found), len(texts)):
            if margins[at] > ceiling and fold(texts[at])[:1] not in letters:
                margins[at] = ceiling
        best = max(margins)
        odds = [math.exp(margin - best) for margin in margins]
        scale = min(sum([candidate.probability for candidate in found]), 1) / sum(odds)
        return [
            Candidate(
                texts[at],
                odds[at] * scale,
                found[at].positions if at < len(found) else _positions(texts[at], phrase),
            )
            for at in sorted(range(len(odds)), key=odds.__getitem__, reverse=True)[:n]
        ]


def _positions(short: str, phrase: str) -> tuple[int, ...]:
    """Return the positions of a short form that the search did not spell."""
    positions, last = [], 0
    for position in align(short, phrase):
        last = max(position, last)
        positions.append(last)
    return tuple(positions)
