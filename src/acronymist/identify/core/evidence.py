# cython: boundscheck=False, wraparound=False
"""What a large corpus says about words and pairs: a table of hashed keys and log counts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from acronymist.identify.core.words import Words, mix

# What is counted. The first three and the last need no linker; the rest count what one mined.
WORD = 1  # a word, in lower case
BRACKETED = 2  # a short form in brackets
PRECEDED = 3  # a short form in brackets, with the words just before it
DEFINED = 4  # a short form
PAIR = 5  # a short form with its long form
FIRST = 6  # the first word of a long form
BEFORE = 7  # the word before a long form
LAST = 8  # the last word of a long form
INSIDE = 9  # two neighbouring words of a long form
LISTED = 10  # a short form with its long form, in a published list

LEVELS_PER_DOUBLING = 4

_MIN_SLOT_BITS = 18
_HUGE_PAGE = 1 << 21


def evidence_key(kind: int, one: int, other: int) -> int:
    """Return the table's key for one or two hashes."""
    hashed = mix(mix(mix(kind, one), one >> 15), other)
    return mix(hashed, hashed >> 13)


def cased_key(short: Words) -> int:
    """Hash a short form so that `MPa` and `MPA` differ, though `MP` and `MPs` do not."""
    hashed = short.key(0, short.count - 1)
    for index in range(short.length):
        if short.capital[index]:
            hashed = mix(hashed, index)
    return hashed


class Evidence:
    """`keys`, sorted, and for each its level: log2(1 + count) in `LEVELS_PER_DOUBLING` steps."""

    def __init__(self, keys: NDArray[Any], levels: NDArray[Any]) -> None:
        # An open hash table costs one cache miss a look-up. A key's high bits are its home slot,
        # so its level can take their place, and it lies there or in the next slot that is free.
        keys = keys.astype(np.uint32, copy=False)
        bits = max(_MIN_SLOT_BITS, (3 * len(keys) // 2).bit_length())
        self._shift = 32 - bits
        # Every run starts with this, so it makes few and narrow arrays.
        order = np.arange(len(keys), dtype=np.int32)
        slots = (keys >> (32 - bits)).view(np.int32)
        slots -= order
        np.maximum.accumulate(slots, out=slots)
        slots += order
        entries = _zeros_on_huge_pages(int(slots.max(initial=1 << bits)) + 2)
        entries[slots] = keys << 8 | levels.astype(np.uint8, copy=False)
        self._entries = entries.data
        self._fetched = 0

    def fetch(self, kind: int, one: int, other: int) -> None:
        """Bring an entry into the processor's cache. Fetches in a row wait for memory together."""
        self._fetched = self._entries[evidence_key(kind, one, other) >> self._shift]

    def level(self, kind: int, one: int, other: int) -> int:
        """Return how often something was seen, as a level; 0 is never."""
        key = evidence_key(kind, one, other)
        slot = key >> self._shift
        while self._entries[slot] != 0 and self._entries[slot] >> 8 != key & 0xFFFFFF:
            slot += 1
        return self._entries[slot] & 0xFF


def _zeros_on_huge_pages(length: int) -> NDArray[Any]:
    """NumPy asks for huge pages, which make look-ups much quicker, but they must be aligned."""
    room = np.zeros(4 * length + _HUGE_PAGE, np.uint8)
    start = -room.__array_interface__["data"][0] % _HUGE_PAGE
    return room[start : start + 4 * length].view(np.uint32)


def count_of(level: int) -> float:
    """Return about how many sightings a level stands for."""
    return float(2.0 ** (level / LEVELS_PER_DOUBLING)) - 1
