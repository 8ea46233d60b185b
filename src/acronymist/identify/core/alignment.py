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
        self._miss_cost = integers(MAX_SHORT_LETTERS + 1)
        self._skip_cost = integers(MAX_WORDS + 1)
        self._last = 0

    def prepare(self, last: int) -> None:
        """Work out, for each match of each letter, the best way to spell the rest up to `last`."""
        self._last = last
        self._sum_costs()
        self._find_hits()
        for k in range(self.short.length - 1, -1, -1):
            for cell in range(k << _ROW_BITS, (k << _ROW_BITS) + self._hit_count[k]):
                self._continue_from(k, cell)

    def _find_hits(self) -> None:
        """List, from the right, the places that could give each letter of the short form."""
        short = self.short
        words = self.words
        wanted = 0
        for k in range(short.length):
            self._hit_count[k] = 0
            wanted |= _bit(short.letter[k])
        for word in range(self._last, -1, -1):
            first = words.first_letter[word]
            for index in range(words.first_letter[word + 1] - 1, first, -1):
                if wanted & _bit(words.letter[index]):
                    self._add_hits(index, 0, 0)
            self._add_hits(first, words.sign[word], words.numeral[word])

    def _add_hits(self, index: int, sign: int, numeral: int) -> None:
        letter = self.words.letter[index]
        for k in range(self.short.length):
            wanted = self.short.letter[k]
            fits = (letter == wanted) | (sign == wanted) | (numeral == wanted)
            # To write in any case is quicker than a branch that cannot be predicted.
            count = self._hit_count[k]
            self._hit[(k << _ROW_BITS) + count] = index
            self._hit_count[k] = count + (fits & (count < _MAX_HITS))

    def align(self, first: int) -> int:
        """Fill `source` for the run that starts at word `first`, and return its score."""
        words = self.words
        length = self.short.length
        best = self._skip_cost[first] - self._skip_cost[self._last + 1] - self._miss_cost[length]
        cell = -1
        for k in range(length):
            self.source[k] = -1
            for hit in range(k << _ROW_BITS, (k << _ROW_BITS) + self._hit_count[k]):
                index = self._hit[hit]
                if index < words.first_letter[first]:
                    break
                score = self._entered[hit] - self._miss_cost[k] + self._skip_cost[first]
                if score >= best:
                    best = score
                    cell = hit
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

    def _continue_from(self, k: int, cell: int) -> None:
        words = self.words
        length = self.short.length
        index = self._hit[cell]
        word = words.word_of[index]
        best = self._miss_cost[k + 1] - self._miss_cost[length]
        best -= self._skip_cost[self._last + 1] - self._skip_cost[word + 1]
        next_word = words.first_letter[word + 1]
        following = -1
        for later in range(k + 1, min(length, k + 2 + _MAX_MISSES)):
            missed = self._miss_cost[later] - self._miss_cost[k + 1]
            for hit in range(later << _ROW_BITS, (later << _ROW_BITS) + self._hit_count[later]):
                target = self._hit[hit]
                if target <= index:
                    break
                if target >= next_word:
                    score = self._entered[hit] - missed + self._skip_cost[word + 1]
                else:
                    score = self._best[hit] - missed
                    score += 3 * (target == index + 1 and words.standing[target] != BOUNDARY)
                if score >= best:
                    best = score
                    following = hit
        self._next[cell] = following
        self._best[cell] = best + self._gain(k, index)
        self._entered[cell] = self._best[cell] - self._skip_cost[word] - self._entry_cost(index)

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
