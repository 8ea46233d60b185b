# cython: boundscheck=False, wraparound=False, cdivision=True
"""Finding the likeliest short forms of a phrase.

A beam holds strings, not paths: each carries the sum of all its alignments, so none comes twice.
A *choice* is a way of copying a place or, after all those, a symbol to insert.
"""

import unicodedata
from array import array
from heapq import heappush, heapreplace
from math import log

import numpy as np

from acronymist._results import Candidate
from acronymist.generation.lattice import Decoder
from acronymist.generation.layout import TINY
from acronymist.generation.symbols import ALPHABET, END, NOTHING
from acronymist.text.shapes import brackets_pair_up

_MIN_WIDTH, _MAX_WIDTH = 10, 2000
_MAX_LENGTH = 40
# The characters that can come next are numbered: the end, the alphabet, and the phrase's others.
_CODES = [END, *map(ord, ALPHABET)]
_COLUMNS = {NOTHING: -1} | {code: at for at, code in enumerate(_CODES)}


def width_for(n: int) -> int:
    """Return how many hypotheses a search for `n` short forms keeps."""
    return min(max(n, _MIN_WIDTH), _MAX_WIDTH)


def search(decoder: Decoder, n: int, least_share: float = 0.0) -> list[Candidate]:
    """Return up to `n` short forms of the decoder's phrase, the likeliest first.

    A prefix is given up if it has less than `least_share` of the likeliest one's probability.
    """
    beam = _Beam(decoder, n)
    while beam.grow(least_share):
        pass
    return [
        Candidate(text, min(probability, 1.0), beam.positions(len(text), row, decoder.sources))
        for probability, text, row in sorted(beam.finished, key=_likeliest_first)
    ]


def log_probability(decoder: Decoder, short: str) -> float:
    """Return the log-probability of a short form of the decoder's phrase, which is finite."""
    return _Beam(decoder, 1).spell(short)


def _likeliest_first(finished: tuple[float, str, int]) -> tuple[float, str]:
    return -finished[0], finished[1]


def _is_short_form(text: str) -> bool:
    return text.isalnum() or (
        any(map(str.isalnum, text))
        and text == " ".join(text.split())
        and not unicodedata.category(text[0]).startswith("M")
        and brackets_pair_up(text)
    )


class _Beam:
    """One phrase's prefixes, a row each, and a heap of the best of its finished short forms.

    Arrays are made once, since making one takes longer than filling it. NumPy is given those
    whose names end in `array`, and the compiled loops a view of the same.
    """

    def __init__(self, decoder: Decoder, n: int) -> None:
        width = len(decoder.pointer)
        self.finished: list[tuple[float, str, int]] = []
        self._decoder = decoder
        self._width, self._n, self._floor, self._best = width, n, 0.0, 0.0
        self._moves = decoder.moves
        self._weights = decoder.weights
        self._pointer = decoder.pointer
        self._places, self._copies = len(decoder.moves), len(decoder.codes)
        codes = decoder.codes.tolist()
        self._code_of = _CODES + sorted({code for code in codes if code not in _COLUMNS})
        columns = [_COLUMNS[c] if c in _COLUMNS else self._code_of.index(c) for c in codes]
        self._column_of = array("i", columns)
        self._following = array("f", bytes(4 * len(self._code_of)))
        self._before = self._before_array = np.empty((width, self._places), np.float32)
        self._after = self._after_array = np.empty((width, self._places), np.float32)
        self._texts, self._length = [""], 0
        self._masses = array("f", [1.0]) * width
        # The best prefixes of the next length, in order, each as its row and its column in one.
        self._next, self._next_masses = array("i", [0]) * width, array("f", [0.0]) * width
        self._pointer[0, 0] = 1
        # These have an entry for each length, to trace the letters back.
        self._parents = [[0]]
        self._leaving = np.empty((_MAX_LENGTH + 1, width, self._places), np.float32)
        self._was_copied = np.empty((_MAX_LENGTH + 1, width, self._places), np.uint8)

    def grow(self, least_share: float) -> bool:
        """Finish or extend each prefix, and say whether any is left."""
        self._decoder.weigh(self._texts, self._parents[self._length])
        self._leave()
        self._hopeful = 0
        least = least_share * max(self._masses[0], self._best)
        for row in range(len(self._texts)):
            self._follow(row)
            if self._following[0] > self._floor:
                self._finish(row)
            least = max(least, self._floor)
            for column in range(1, len(self._code_of)):
                if self._following[column] > least:
                    least = max(least, self._keep(row, column))
        # A prefix only loses mass as it grows, so one below the n-th short form is hopeless.
        while self._hopeful and self._next_masses[self._hopeful - 1] <= self._floor:
            self._hopeful -= 1
        if not self._hopeful or self._length == _MAX_LENGTH:
            return False
        self._extend()
        return True

    def _finish(self, row: int) -> None:
        if _is_short_form(self._texts[row]):
            put = heappush if len(self.finished) < self._n else heapreplace
            put(self.finished, (float(self._following[0]), self._texts[row], row))
            self._best = max(self._best, self._following[0])
            if len(self.finished) == self._n:
                self._floor = self.finished[0][0]

    def _keep(self, row: int, column: int) -> float:
        """Put a longer prefix in its place among the best, and return what the next must beat."""
        at = min(self._hopeful, self._width - 1)
        self._hopeful = at + 1
        while at and self._next_masses[at - 1] < self._following[column]:
            self._next_masses[at] = self._next_masses[at - 1]
            self._next[at] = self._next[at - 1]
            at -= 1
        self._next_masses[at] = self._following[column]
        self._next[at] = row * len(self._code_of) + column
        return self._next_masses[self._width - 1] if self._hopeful == self._width else 0.0

    def spell(self, text: str) -> float:
        """Follow one short form to its end, and return its log-probability."""
        total = 0.0
        for code in [*map(ord, text), END]:
            self._decoder.weigh(self._texts, [0])
            self._leave()
            self._follow(0)
            column = self._code_of.index(code) if code in self._code_of else len(self._code_of)
            chance = float(self._following[column]) if column < len(self._code_of) else 0.0
            total += log(chance + TINY)
            self._arrive(0, 0, column)
            self._texts = [chr(code)]
        return total

    def _leave(self) -> None:
        """Divide the pointer by the weight of all the choices at its place, and move it.

        That leaves in `_after` what each copy's weight must be multiplied by.
        """
        count, places, length = len(self._texts), self._places, self._length
        for row in range(count):
            for place in range(places):
                self._before[row, place] = 0
            for way in range(self._copies // places):
                for place in range(places):
                    if self._column_of[way * places + place] >= 0:
                        self._before[row, place] += self._weights[row, way * places + place]
        before, after, moves = (
            self._before_array[:count],
            self._after_array[:count],
            self._decoder.moves,
        )
        before.dot(moves.T, after)
        for row in range(count):
            insertions = TINY
            for choice in range(self._copies, self._weights.shape[1]):
                insertions += self._weights[row, choice]
            for place in range(places):
                leaving = self._pointer[row, place] / (self._after[row, place] + insertions)
                self._leaving[length, row, place] = leaving
                self._before[row, place] = leaving
        before.dot(moves, after)

    def _follow(self, row: int) -> None:
        """Work out the probability of a prefix with each character after it."""
        places, copies = self._places, self._copies
        mass = self._masses[row]
        staying = 0.0
        for place in range(places):
            staying += mass * self._before[row, place]
        for column in range(len(self._code_of)):
            self._following[column] = 0
        for choice in range(copies, self._weights.shape[1]):
            self._following[choice - copies + 1] = staying * self._weights[row, choice]
        for way in range(copies // places):
            for place in range(places):
                column = self._column_of[way * places + place]
                if column >= 0:
                    copied = self._weights[row, way * places + place] * self._after[row, place]
                    self._following[column] += mass * copied

    def _extend(self) -> None:
        self._length += 1
        texts, parents = [], []
        for row in range(self._hopeful):
            parent = self._next[row] // len(self._code_of)
            column = self._next[row] % len(self._code_of)
            texts.append(self._texts[parent] + chr(self._code_of[column]))
            parents.append(parent)
            self._masses[row] = self._next_masses[row]
            self._arrive(row, parent, column)
        self._texts = texts
        self._parents.append(parents)

    def _arrive(self, row: int, parent: int, column: int) -> None:
        """Set a row's pointer to where its parent's is after giving a character."""
        places = self._places
        choice = self._copies + column - 1
        insertion = (
            self._weights[parent, choice] if column and choice < self._weights.shape[1] else 0.0
        )
        total = TINY
        for place in range(places):
            copied = 0.0
            for way in range(self._copies // places):
                if self._column_of[way * places + place] == column:
                    copied += self._weights[parent, way * places + place]
            copied *= self._after[parent, place]
            inserted = insertion * self._before[parent, place]
            self._was_copied[self._length, row, place] = copied >= inserted
            self._pointer[row, place] = copied + inserted
            total += copied + inserted
        for place in range(places):
            self._pointer[row, place] /= total

    def positions(self, length: int, row: int, sources: list[int]) -> tuple[int, ...]:
        """Walk back from the end, always to the likeliest place that the pointer came from."""
        positions = []
        place = self._origin(length, row, len(sources))
        for at in range(length, 0, -1):
            positions.append(sources[place])
            parent = self._parents[at][row]
            if self._was_copied[at, row, place]:
                place = self._origin(at - 1, parent, place)
            row = parent
        positions.reverse()
        return tuple(positions)

    def _origin(self, length: int, row: int, target: int) -> int:
        best, most = 0, 0.0
        for place in range(self._places):
            weight = self._leaving[length, row, place] * self._moves[place, target]
            if weight > most:
                best, most = place, weight
        return best
