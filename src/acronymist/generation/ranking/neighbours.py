# cython: boundscheck=False, wraparound=False, cdivision=True
"""The entries of the table whose long forms are most like a phrase."""

import threading
from heapq import heappush, heapreplace
from math import log, sqrt

import numpy as np

from acronymist.generation.ranking.precedents import PART_WEIGHT, Precedents

_NEIGHBOURS = 16


class Neighbour:
    """An entry, and how much it shares with the phrase.

    Attributes:
        of_phrase: The share of the phrase's terms that it has, by their rarity.
        of_own: The share of its terms that the phrase has.
        similarity: The geometric mean of the two.
        vote: What it counts for among the neighbours.
    """

    def __init__(
        self, entry: int, text: str, skeleton: str, of_phrase: float, of_own: float, weight: float
    ) -> None:
        self.entry, self.text, self.skeleton = entry, text, skeleton
        self.of_phrase, self.of_own = of_phrase, of_own
        self.similarity = sqrt(of_phrase * of_own)
        self.vote = weight * (of_phrase * of_own) * (of_phrase * of_own)


class Senses:
    """What the table has under a short form, or under all its spellings.

    Attributes:
        count: How many long forms, and `weight` what they count for together.
        similarity: That of the one most like the phrase; `of_phrase` and `of_own` likewise.
        support: The sum of their weights, each by its similarity squared.
    """

    def __init__(self) -> None:
        self.count = self.weight = self.support = 0.0
        self.similarity = self.of_phrase = self.of_own = 0.0


class Neighbourhood:
    """Compares one phrase at a time with all of the table. Hold `lock` from `enter` to `leave`."""

    def __init__(self, table: Precedents) -> None:
        self.lock = threading.Lock()
        self._shorts, self._skeletons = table.shorts, table.skeletons
        self._first_short, self._words = table.first_short, table.words
        self._first_entry, self._short_of = table.first_entry, table.short_of
        self._first_holder, self._holders = table.first_holder, table.holders
        self._first_word, self._numbers = table.first_word, table.numbers
        self._weights, self._sizes, self._rarities = table.weights, table.sizes, table.rarities
        self._terms = table.terms
        # The rarity that each entry shares with the phrase, and the entries that share any.
        self._shared = np.zeros(len(table.weights), np.float32)
        self._touched = np.empty(len(table.weights), np.int32)
        self._touches, self._size = 0, 0.0

    def enter(self, terms: list[int]) -> list[Neighbour]:
        """Work out what each entry shares with these terms, and return the nearest, in order."""
        self._size = 1e-6
        for term in terms:
            self._add(term)
        best: list[tuple[float, int]] = []
        least = 0.0
        for at in range(self._touches):
            entry = self._touched[at]
            shared = self._shared[entry]
            # An entry shares at most its whole size, so most need not be looked at.
            if shared > least and shared * shared > least * self._sizes[entry]:
                closeness = shared * shared / self._sizes[entry]
                (heappush if len(best) < _NEIGHBOURS else heapreplace)(best, (closeness, entry))
                least = best[0][0] if len(best) == _NEIGHBOURS else 0.0
        best.sort(reverse=True)
        return [self._neighbour(each[1]) for each in best]

    def leave(self) -> None:
        """Forget the phrase."""
        for at in range(self._touches):
            self._shared[self._touched[at]] = 0
        self._touches = 0

    def _add(self, term: int) -> None:
        low, high = 0, self._terms.shape[0] - 1
        while low < high:
            middle = (low + high) // 2
            if self._terms[middle] < term:
                low = middle + 1
            else:
                high = middle
        if self._terms[low] != term:
            self._size += log(1 + self._shared.shape[0]) * (1 if term & 1 else PART_WEIGHT)
            return
        rarity = self._rarities[low]
        if not rarity:
            return
        self._size += rarity
        for at in range(self._first_holder[low], self._first_holder[low + 1]):
            entry = self._holders[at]
            if self._shared[entry] == 0:
                self._touched[self._touches] = entry
                self._touches += 1
            self._shared[entry] += rarity

    def _neighbour(self, entry: int) -> Neighbour:
        number, shared = self._short_of[entry], self._shared[entry]
        of_phrase, of_own = shared / self._size, shared / self._sizes[entry]
        text, skeleton = self._shorts[number], self._skeletons[number]
        return Neighbour(entry, text, skeleton, of_phrase, of_own, self._weights[entry])

    def stems(self, entry: int) -> list[str]:
        """Return an entry's long form."""
        words = self._words
        start, end = self._first_word[entry], self._first_word[entry + 1]
        return [words[self._numbers[at]] for at in range(start, end)]

    def count_senses(self, text: str, skeleton: str, exact: Senses, alike: Senses) -> None:
        """Add to `exact` the entries of a short form, and to `alike` those of its skeleton."""
        shorts, skeletons = self._shorts, self._skeletons
        number = self._first_short.get(skeleton, len(shorts))
        while number < len(shorts) and skeletons[number] == skeleton:
            self._count(number, alike)
            if shorts[number] == text:
                self._count(number, exact)
            number += 1

    def _count(self, number: int, senses: Senses) -> None:
        for entry in range(self._first_entry[number], self._first_entry[number + 1]):
            senses.count += 1
            senses.weight += self._weights[entry]
            if self._shared[entry]:
                of_phrase = self._shared[entry] / self._size
                of_own = self._shared[entry] / self._sizes[entry]
                senses.support += self._weights[entry] * of_phrase * of_own
                senses.similarity = max(senses.similarity, of_phrase * of_own)
                senses.of_phrase = max(senses.of_phrase, of_phrase)
                senses.of_own = max(senses.of_own, of_own)
