"""Counting, over a corpus, the evidence that the linker's features draw on."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acronymist.evaluation.pairs import Pair
from acronymist.identify.core import evidence as kinds
from acronymist.identify.core.evidence import LEVELS_PER_DOUBLING, Evidence, cased_key, evidence_key
from acronymist.identify.core.site import LONG_IN_BRACKETS, SHORT_IN_BRACKETS
from acronymist.identify.core.words import Words
from acronymist.identify.linker.candidates import Option, Workspace
from acronymist.identify.patterns.propose import propose
from acronymist.text.lexicon import word_counts

Table = dict[str, NDArray[Any]]

_MAX_PRECEDING_WORDS = 9


class Tally:
    """Counts keys, each once for a text. What was seen only once is mostly chance."""

    def __init__(self) -> None:
        self._workspace = Workspace(Evidence(np.zeros(0), np.zeros(0)), None)
        # Each reading of a compiled class's array would wrap it anew, which is slow.
        self._starts = memoryview(self._workspace.words.start)
        self._hashes = memoryview(self._workspace.words.hashed)
        self._kept_if_repeated = array("I")
        self._always_kept = array("I")

    def add_brackets(self, text: str) -> None:
        """Count the short forms at brackets, and the words before them."""
        workspace, keys = self._workspace, set()
        short, words = workspace.written, workspace.words
        for site in propose(text):
            if (
                site.pattern > LONG_IN_BRACKETS
                or site.extra_words
                or site.words_between
                or not workspace.load(text, site)
            ):
                continue
            keys.add(evidence_key(kinds.BRACKETED, cased_key(short), 0))
            if site.pattern == SHORT_IN_BRACKETS:
                short_key, last = short.key(0, short.count - 1), words.count - 1
                for first in range(max(0, words.count - _MAX_PRECEDING_WORDS), words.count):
                    keys.add(evidence_key(kinds.PRECEDED, short_key, words.key(first, last)))
        self._kept_if_repeated.extend(keys)

    def add_definitions(self, text: str, options: Iterable[Option]) -> None:
        """Count the pairs that a linker found, and the words at their edges."""
        workspace, pairs = self._workspace, set()
        short, words = workspace.written, workspace.words
        keys: set[int] = set()
        for option in options:
            if option.site.joined_end or not workspace.load(text, option.site):
                continue
            first = bisect_left(self._starts, option.start, hi=words.count)
            last = bisect_left(self._starts, option.end, hi=words.count) - 1
            short_key = short.key(0, short.count - 1)
            pairs.add(evidence_key(kinds.PAIR, short_key, words.key(first, last)))
            keys.add(evidence_key(kinds.DEFINED, cased_key(short), 0))
            keys.update(_word_keys(self._hashes, first, last))
        self._always_kept.extend(pairs)
        self._kept_if_repeated.extend(keys)

    def table(self) -> Table:
        """Return what was counted, as the arguments of `Evidence`."""
        keys, counts = np.unique(self._kept_if_repeated, return_counts=True)
        repeated = _table(keys[counts > 1], counts[counts > 1])
        return merged(repeated, _table(*np.unique(self._always_kept, return_counts=True)))


def _word_keys(hashed: Sequence[int], first: int, last: int) -> Iterator[int]:
    yield evidence_key(kinds.FIRST, hashed[first], 0)
    yield evidence_key(kinds.LAST, hashed[last], 0)
    if first > 0:
        yield evidence_key(kinds.BEFORE, hashed[first - 1], 0)
    for word in range(first, last):
        yield evidence_key(kinds.INSIDE, hashed[word], hashed[word + 1])


def listed_table(pairs: Iterable[Pair]) -> Table:
    """Return the pairs of published lists as evidence."""
    short_words, long_words, keys = Words(), Words(), set()
    for short, long in pairs:
        short_words.clear()
        long_words.clear()
        fits = short_words.read(short, 0, len(short), False)
        if (
            fits
            and long_words.read(long, 0, len(long), True)
            and short_words.count * long_words.count
        ):
            hashes = (each.key(0, each.count - 1) for each in (short_words, long_words))
            keys.add(evidence_key(kinds.LISTED, *hashes))
    return _table(np.array(sorted(keys)), np.ones(len(keys)))


def word_table() -> Table:
    """Return the lexicon's counts as evidence."""
    words, counts = Words(), {}
    for word, count in word_counts():
        words.clear()
        if words.read(word, 0, len(word), True) and words.count == 1:
            counts[evidence_key(kinds.WORD, words.hashed[0], 0)] = count
    return _table(np.array(list(counts)), np.array(list(counts.values())))


def _table(keys: NDArray[Any], counts: NDArray[Any]) -> Table:
    levels = np.round(LEVELS_PER_DOUBLING * np.log2(1 + counts))
    return {"keys": keys.astype(np.uint32), "levels": levels.astype(np.uint8)}


def merged(*tables: Table) -> Table:
    """Join tables. Where two hashes collide, the earlier table's level stands."""
    keys, places = np.unique(np.concatenate([t["keys"] for t in tables]), return_index=True)
    return {"keys": keys, "levels": np.concatenate([t["levels"] for t in tables])[places]}
