# cython: boundscheck=False, wraparound=False
"""Finding which letters of a run of words best spell a short form."""

from acronymist.identify.core.codes import (
    ARTICLE,
    BOUNDARY,
    CONTENT,
    HYPHEN,
    INITIAL,
    MAX_SHORT_LETTERS,
    MAX_WORDS,
    NUMBER,
)
from acronymist.identify.core.words import Words, integers

# Of the places where a letter occurs, only the last so many are tried.
_MAX_HITS = 24
# Each letter has a row of cells for them, with room to spare.
_ROW_BITS = 5
# A spare cell, which loses to every hit.
_NO_HIT = (1 << _ROW_BITS) - 1
_WORST = -1_000_000
# At most so many letters of the short form in a row may go unmatched between two matches.
_MAX_MISSES = 3


class Aligner:
    """Aligns `short` with runs of `words`, by dynamic programming from the right.

    One `prepare(last)` serves every `align(first)` of a run that ends at the same word. The
    scores are fixed by hand and only choose the alignment; the linker learns what it is worth.
    """

    def __init__(self, short: Words, words: Words) -> None:
        self.short = short
        self.words = words
        # After `align`: for each letter of the short form, the letter that spells it, or -1.
        self.source = integers(MAX_SHORT_LETTERS)
        self._hit_count = integers(MAX_SHORT_LETTERS)
        self._hit = integers(MAX_SHORT_LETTERS << _ROW_BITS)
        self._best = integers(MAX_SHORT_LETTERS << _ROW_BITS)
        # Like `_best`, less the costs of skipping all earlier words and of entering the hit's own.
        self._entered = integers(MAX_SHORT_LETTERS << _ROW_BITS)
        self._next = integers(MAX_SHORT_LETTERS << _ROW_BITS)
        self._best[_NO_HIT] = self._entered[_NO_HIT] = _WORST
        # For each word and letter, the best hit to enter at in that word or a later one.
        self._entry = integers((MAX_WORDS + 1) << _ROW_BITS)
        # For each letter, its best and its latest hit in the word at hand.
        self._inside = integers(MAX_SHORT_LETTERS)
        self._latest = integers(MAX_SHORT_LETTERS)
        self._miss_cost = integers(MAX_SHORT_LETTERS + 1)
        self._skip_cost = integers(MAX_WORDS + 1)
        self._last = 0

    def prepare(self, last: int) -> None:
        """Work out, for each match of each letter, the best way to spell the rest up to `last`."""
        self._last = last
        self._sum_costs()
        short = self.short
        words = self.words
        wanted = 0
        for k in range(short.length):
            self._hit_count[k] = 0
            self._entry[((last + 1) << _ROW_BITS) + k] = _NO_HIT
            wanted |= _bit(short.letter[k])
        for word in range(last, -1, -1):
            for k in range(short.length):
                self._entry[(word << _ROW_BITS) + k] = self._entry[((word + 1) << _ROW_BITS) + k]
                self._inside[k] = self._latest[k] = _NO_HIT
            first = words.first_letter[word]
            for index in range(words.first_letter[word + 1] - 1, first, -1):
                if wanted & _bit(words.letter[index]):
                    self._add_hits(word, index, 0, 0)
            self._add_hits(word, first, words.sign[word], words.numeral[word])

    def _add_hits(self, word: int, index: int, sign: int, numeral: int) -> None:
        letter = self.words.letter[index]
        # In this order, a hit cannot go on to a later letter's hit at the same place.
        for k in range(self.short.length):
            wanted = self.short.letter[k]
            fits = (letter == wanted) | (sign == wanted) | (numeral == wanted)
            if fits and self._hit_count[k] < _MAX_HITS:
                self._add_hit(k, word, index)

    def _add_hit(self, k: int, word: int, index: int) -> None:
        cell = (k << _ROW_BITS) + self._hit_count[k]
        self._hit_count[k] += 1
        self._hit[cell] = index
        best = self._continue_from(k, word, cell) + self._gain(k, index)
        entered = best - self._skip_cost[word] - self._entry_cost(index)
        self._best[cell] = best
        self._entered[cell] = entered
        inside, entry = self._inside[k], self._entry[(word << _ROW_BITS) + k]
        self._latest[k] = cell
        self._inside[k] = cell if best >= self._best[inside] else inside
        self._entry[(word << _ROW_BITS) + k] = cell if entered >= self._entered[entry] else entry

    def align(self, first: int) -> int:
        """Fill `source` for the run that starts at word `first`, and return its score."""
        length = self.short.length
        best = self._skip_cost[first] - self._skip_cost[self._last + 1] - self._miss_cost[length]
        cell = -1
        for k in range(length):
            self.source[k] = -1
            hit = self._entry[(first << _ROW_BITS) + k]
            score = self._entered[hit] - self._miss_cost[k] + self._skip_cost[first]
            if score >= best:
                best, cell = score, hit
        while cell >= 0:
            self.source[cell >> _ROW_BITS] = self._hit[cell]
            cell = self._next[cell]
        return best

    def is_plural_ending(self, k: int) -> bool:
        """Say whether letter `k` of the short form is a final lower-case `s`."""
        short = self.short
        return 0 < k == short.length - 1 and short.letter[k] == ord("s") and not short.capital[k]

    def _sum_costs(self) -> None:
        """Accumulate the costs of leaving letters unmatched, and of skipping words."""
        words = self.words
        for k in range(self.short.length):
            cost = 1 if self.is_plural_ending(k) else 3 if self.short.is_digit(k) else 8
            self._miss_cost[k + 1] = self._miss_cost[k] + cost
        for word in range(self._last + 1):
            if words.depth[word] > 0:
                cost = 0
            elif words.role[word] == CONTENT:
                cost = 3 if words.gap[word] == HYPHEN else 5
            else:
                cost = 2 if words.role[word] == NUMBER else 1
            self._skip_cost[word + 1] = self._skip_cost[word] + cost

    def _continue_from(self, k: int, word: int, cell: int) -> int:
        """Choose the hit that follows `cell`, and return the score of the rest of the spelling."""
        length = self.short.length
        neighbour = self._hit[cell] + 1
        best = self._miss_cost[k + 1] - self._miss_cost[length]
        best -= self._skip_cost[self._last + 1] - self._skip_cost[word + 1]
        following = -1
        for later in range(k + 1, min(length, k + 2 + _MAX_MISSES)):
            missed = self._miss_cost[later] - self._miss_cost[k + 1]
            hit = self._entry[((word + 1) << _ROW_BITS) + later]
            score = self._entered[hit] - missed + self._skip_cost[word + 1]
            if score >= best:
                best, following = score, hit
            hit = self._inside[later]
            score = self._best[hit] - missed
            if score >= best:
                best, following = score, hit
            hit = self._latest[later]
            target = self._hit[hit]
            runs_on = (target == neighbour) & (self.words.standing[target] != BOUNDARY)
            score = self._best[hit] - missed + 3 * runs_on
            if score >= best:
                best, following = score, hit
        self._next[cell] = following
        return best

    def _gain(self, k: int, index: int) -> int:
        words = self.words
        word = words.word_of[index]
        if self.is_plural_ending(k) and index == words.first_letter[word + 1] - 1:
            return 7
        if words.numeral[word] == self.short.letter[k] and index == words.first_letter[word]:
            return 4
        gain = words.capital[index] & self.short.capital[k]
        if words.standing[index] == INITIAL:
            return gain + (6 if words.role[word] >= ARTICLE or words.depth[word] > 0 else 10)
        return gain + (8 if words.standing[index] == BOUNDARY else 2)

    def _entry_cost(self, index: int) -> int:
        """Return the cost of taking a word's first letter from its middle."""
        if self.words.standing[index] >= BOUNDARY:
            return 0
        return 12 if self.words.role[self.words.word_of[index]] >= ARTICLE else 6


def _bit(letter: int) -> int:
    bit = 1
    return bit << (letter & 31)
