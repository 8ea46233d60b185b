"""Finding a phrase's likeliest short forms.

The beam holds strings, not paths: each carries the sum of all its alignments, so none comes twice.
"""

import unicodedata
from bisect import insort
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acronymist._results import Candidate
from acronymist.generation._lattice import TINY, Choices, Lattice, Prefixes
from acronymist.generation._phrase import Phrase
from acronymist.generation._symbols import ALPHABET_CODES, END, NOTHING

_MIN_BEAM, _MAX_BEAM = 12, 2000
_MAX_LENGTH = 40


class _Step(NamedTuple):
    """How each prefix of one length came about, kept to trace the letters back."""

    parents: NDArray[np.intp]
    leaving: NDArray[np.float32]
    was_copied: NDArray[np.bool_]


class _Finished(NamedTuple):
    probability: float
    text: str
    row: int
    leaving: NDArray[np.float32]


class _Outputs:
    """The distinct code points that can follow in one phrase; `END` is the first."""

    def __init__(self, lattice: Lattice) -> None:
        copied = lattice.codes.ravel()
        self.codes = np.union1d(copied[copied != NOTHING], ALPHABET_CODES)
        self._of_copies = (copied[:, None] == self.codes).astype(np.float32)
        self._of_insertions = self.codes.searchsorted(ALPHABET_CODES)

    def probabilities(self, choices: Choices) -> NDArray[np.float32]:
        """Return, for each prefix, the probability that each code point comes next."""
        copies, leaving = choices.copies[0], choices.leaving[0]
        following: NDArray[np.float32] = copies.reshape(len(copies), -1) @ self._of_copies
        following[:, self._of_insertions] += choices.insertions[0] * leaving.sum(1, keepdims=True)
        return following


def search(lattice: Lattice, phrase: Phrase, n: int) -> list[Candidate]:
    """Return up to `n` short forms of the lattice's one phrase, the likeliest first."""
    beam = min(max(n + n // 5, _MIN_BEAM), _MAX_BEAM)
    outputs = _Outputs(lattice)
    prefixes, texts, masses = lattice.start(), [""], np.ones(1)
    steps: list[_Step] = []
    finished: list[_Finished] = []
    floor = 0.0
    for _ in range(_MAX_LENGTH + 1):
        choices = lattice.choices(prefixes)
        following = outputs.probabilities(choices) * masses[:, None]
        for row, probability in enumerate(following[:, END].tolist()):
            if probability > floor and _is_short_form(texts[row]):
                done = _Finished(probability, texts[row], row, choices.leaving[0, row])
                insort(finished, done, key=lambda one: -one.probability)
                del finished[n:]
                floor = finished[-1].probability if len(finished) == n else 0.0
        following[:, END] = 0
        # A prefix only loses mass as it grows, so one below the n-th short form is hopeless.
        kept = np.flatnonzero(following > floor)
        if not len(kept):
            break
        kept = kept[np.argsort(-following.take(kept), kind="stable")[:beam]]
        parents, columns = np.divmod(kept, len(outputs.codes))
        codes, masses = outputs.codes[columns], following.take(kept)
        texts = [texts[p] + chr(c) for p, c in zip(parents.tolist(), codes.tolist(), strict=True)]
        prefixes, step = _extend(lattice, choices, parents, codes)
        steps.append(step)
    return [
        Candidate(one.text, min(one.probability, 1.0), _positions(lattice, phrase, one, steps))
        for one in finished
    ]


def _is_short_form(text: str) -> bool:
    return (
        any(map(str.isalnum, text))
        and text == " ".join(text.split())
        and not unicodedata.category(text[0]).startswith("M")
    )


def _extend(
    lattice: Lattice, choices: Choices, parents: NDArray[np.intp], codes: NDArray[np.integer]
) -> tuple[Prefixes, _Step]:
    leaving, copies, insertions, *memory = (
        part.take(parents, axis=1) for part in (*choices[:3], *choices.memory)
    )
    copied, inserted = lattice.arrivals(Choices(leaving, copies, insertions, ()), codes[None])
    arrived = copied + inserted
    pointer = arrived / (arrived.sum(2, keepdims=True) + TINY)
    step = _Step(parents, leaving[0], copied[0] >= inserted[0])
    return Prefixes(pointer, codes[None], tuple(memory)), step


def _positions(
    lattice: Lattice, phrase: Phrase, finished: _Finished, steps: list[_Step]
) -> tuple[int, ...]:
    """Walk back from the end, each time to the likeliest place that the pointer came from."""
    moves, row = lattice.moves[0], finished.row
    place = int((finished.leaving * moves[:, -1]).argmax())
    indices = []
    for step in reversed(steps[: len(finished.text)]):
        indices.append(lattice.character_at(place))
        if step.was_copied[row, place]:
            place = int((step.leaving[row] * moves[:, place]).argmax())
        row = step.parents[row]
    last = len(phrase.text) - 1
    return tuple(phrase.sources[min(max(index, 0), last)] for index in reversed(indices))
