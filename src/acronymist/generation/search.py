"""Finding the likeliest short forms of phrases.

A beam holds strings, not paths: each carries the sum of all its alignments, so none comes twice.
"""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acronymist._results import Candidate
from acronymist.generation.lattice import TINY, Choices, Lattice, Prefixes
from acronymist.generation.phrase import Phrase
from acronymist.generation.symbols import ALPHABET_CODES, END, NOTHING

_MIN_WIDTH, _MAX_WIDTH = 12, 2000
_MAX_LENGTH = 40
_ALPHABET = frozenset(ALPHABET_CODES.tolist())

Floats = NDArray[np.float32]


class _Step(NamedTuple):
    """How each prefix of one length came about, kept to trace its letters back."""

    parents: list[int]
    leaving: Floats
    was_copied: NDArray[np.bool_]


class _Beam:
    """One phrase's prefixes, and the best of its finished short forms."""

    def __init__(self, n: int) -> None:
        self.floor = 0.0
        self._n = n
        self._texts = [""]
        self._steps: list[_Step] = []
        self._finished: list[tuple[float, str, int, Floats]] = []

    def finish(self, probabilities: list[float], leaving: Floats) -> None:
        """Take the probability with which each prefix is a whole short form."""
        for row, probability in enumerate(probabilities):
            if probability > self.floor and _is_short_form(self._texts[row]):
                self._finished.append((-probability, self._texts[row], row, leaving))
        self._finished = sorted(self._finished)[: self._n]
        if len(self._finished) == self._n:
            self.floor = -self._finished[-1][0]

    def extend(self, step: _Step, codes: list[int]) -> None:
        """Add a character to each of the step's parents."""
        self._texts = [self._texts[p] + chr(c) for p, c in zip(step.parents, codes, strict=True)]
        self._steps.append(step)

    def candidates(self, moves: Floats, sources: Sequence[int]) -> list[Candidate]:
        """Walk back from each end, always to the likeliest place that the pointer came from."""
        found, into = [], np.ascontiguousarray(moves.T)
        for minus_probability, text, last_row, leaving in self._finished:
            row, positions = last_row, []
            place = (leaving[row] * into[len(sources)]).argmax()
            for step in reversed(self._steps[: len(text)]):
                positions.append(sources[place])
                if step.was_copied[row, place]:
                    place = (step.leaving[row] * into[place]).argmax()
                row = step.parents[row]
            found.append(Candidate(text, min(-minus_probability, 1.0), tuple(positions[::-1])))
        return found


def _is_short_form(text: str) -> bool:
    return text.isalnum() or (
        any(map(str.isalnum, text))
        and text == " ".join(text.split())
        and not unicodedata.category(text[0]).startswith("M")
    )


def search(lattice: Lattice, phrases: Sequence[Phrase], n: int) -> list[list[Candidate]]:
    """Return up to `n` short forms for each of the lattice's phrases, the likeliest first."""
    beams = [_Beam(n) for _ in phrases]
    _grow(beams, lattice, min(max(n + n // 5, _MIN_WIDTH), _MAX_WIDTH))
    return [
        beam.candidates(moves, lattice.sources(phrase))
        for beam, moves, phrase in zip(beams, lattice.moves, phrases, strict=True)
    ]


def _grow(beams: list[_Beam], lattice: Lattice, width: int) -> None:
    # The code points that can be given at all. `END` is the first.
    outputs = np.array(sorted(_ALPHABET.union(lattice.codes.ravel().tolist()) - {NOTHING}))
    gives = (lattice.codes.reshape(len(beams), -1, 1) == outputs).astype(np.float32)
    inserts = (ALPHABET_CODES[:, None] == outputs).astype(np.float32)
    prefixes, masses = lattice.start(), np.ones((len(beams), 1))
    for _ in range(_MAX_LENGTH + 1):
        choices = lattice.choices(prefixes)
        following = choices.copies.reshape(*masses.shape, -1) @ gives
        following += choices.insertions * choices.leaving.sum(2, keepdims=True) @ inserts
        following = following * masses[..., None]
        for index, ends in enumerate(following[..., END].tolist()):
            beams[index].finish(ends, choices.leaving[index])
        following[..., END] = 0
        following = following.reshape(len(beams), -1)
        # A prefix only loses mass as it grows, so one below the n-th short form is hopeless.
        hopeful = (following > [[beam.floor] for beam in beams]).sum(1)
        rows = hopeful.nonzero()[0]
        if not len(rows):
            return
        if len(rows) < len(beams):
            beams, lattice, gives = [beams[row] for row in rows], lattice.select(rows), gives[rows]
        count = min(width, hopeful.max())
        kept = following[rows].argpartition(-count, axis=1)[:, -count:]
        masses = following[rows[:, None], kept]
        parents, columns = np.divmod(kept, len(outputs))
        prefixes = _extend(beams, lattice, choices.select(rows, parents), parents, outputs[columns])


def _extend(
    beams: list[_Beam],
    lattice: Lattice,
    choices: Choices,
    parents: NDArray[np.intp],
    codes: NDArray[np.integer],
) -> Prefixes:
    copied, inserted = lattice.arrivals(choices, codes)
    steps = map(_Step, parents.tolist(), choices.leaving, copied >= inserted)
    for beam, step, added in zip(beams, steps, codes.tolist(), strict=True):
        beam.extend(step, added)
    arrived = copied + inserted
    return Prefixes(arrived / (arrived.sum(2, keepdims=True) + TINY), codes, choices.memory)
