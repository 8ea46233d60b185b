"""The table of known abbreviations, and its index from terms to long forms.

A long form is kept as the stems of its content words. Its *terms* are those stems, their two ends,
and each pair of neighbours.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from acronymist.generation.storage import pack_names, unpack_names
from acronymist.lang.language import ENGLISH
from acronymist.text.folding import GREEK_NAMES, fold

PRECEDENTS_FILE = "precedents.npz"
# What the end of a word, or a pair of words, counts for beside a whole word.
PART_WEIGHT = 0.5

_WORD = re.compile(r"[^\W\d_]+|\d+")
_PLURAL_OR_MARK = re.compile(r"s(?<=[^\n][^a-z\n]s)$|[^\w\n]", re.MULTILINE)
_GREEK = re.compile(f"[{''.join(GREEK_NAMES)}]")
_HEAD, _TAIL = 5, 6
# An end as common as "ation" says little, and would be most of a search's work.
_MAX_PART_HOLDERS = 600
# A term is 31 bits of a hash, and then a bit that marks a whole word.
_PART_MASK = 0xFFFF_FFFE
_PAIR_FACTOR = 1_000_003
_ENTRY_BITS = 32


class Stem(NamedTuple):
    """A content word, folded and without a final `s`, and its terms; one that it lacks is 0."""

    text: str
    whole: int
    head: int
    tail: int


def _word_terms(stems: Sequence[bytes]) -> tuple[list[int], list[int], list[int]]:
    return (
        [crc32(stem) | 1 for stem in stems],
        [crc32(stem[:_HEAD], 1) & _PART_MASK if len(stem) >= _HEAD else 0 for stem in stems],
        [crc32(stem[-_TAIL:], 2) & _PART_MASK if len(stem) >= _TAIL else 0 for stem in stems],
    )


@lru_cache(maxsize=20_000)
def _stem_of_word(word: str) -> Stem | None:
    plain = fold(word)
    if not plain or (len(word) > 1 and plain in ENGLISH.vocabulary.function_words):
        return None
    text = plain.removesuffix("s") if len(plain) > 3 else plain
    [whole], [head], [tail] = _word_terms([text.encode()])
    return Stem(text, whole, head, tail)


def stems_of(long: str) -> list[tuple[int, Stem]]:
    """Return the stem of each content word, with the index at which the word starts."""
    found = [(word.start(), _stem_of_word(word[0])) for word in _WORD.finditer(long)]
    return [(start, stem) for start, stem in found if stem]


def _pair_term(first: Any, second: Any) -> Any:
    return (first * _PAIR_FACTOR + (second >> 3)) & _PART_MASK


def terms_of(stems: Sequence[Stem]) -> list[int]:
    """Return the distinct terms of a long form."""
    terms = {term for stem in stems for term in stem[1:]}
    terms.update([_pair_term(first.whole, second.whole) for first, second in pairwise(stems)])
    return sorted(terms - {0})


def skeletons_of(shorts: Iterable[str]) -> list[str]:
    """Return what the spellings of each short form share: `IL-6Rs` and `Il6r` are `il6r`."""
    lines = _PLURAL_OR_MARK.sub("", "\n".join(shorts)).lower()
    return _GREEK.sub(lambda letter: GREEK_NAMES[letter[0]], lines).split("\n")


def table_of(pairs: Iterable[tuple[str, str, int]]) -> dict[str, NDArray[Any]]:
    """Return the arrays that store cleaned short and long forms, given with their counts."""
    counts: Counter[tuple[str, tuple[str, ...]]] = Counter()
    for short, long, count in pairs:
        if stems := tuple(stem.text for _, stem in stems_of(long)):
            counts[short, stems] += count
    entries = sorted(zip(skeletons_of(short for short, _ in counts), counts, strict=True))
    uses = Counter(stem for _, (_, stems) in entries for stem in stems)
    # Common words get small numbers, and each byte of a number its own row, to compress well.
    words = sorted(uses, key=lambda word: (-uses[word].bit_length(), word))
    number = {word: at for at, word in enumerate(words)}
    numbers = np.array([number[stem] for _, (_, stems) in entries for stem in stems], "<u4")
    senses = Counter(short for _, (short, _) in entries)
    return {
        "shorts": pack_names(list(senses)),
        "senses": np.array(list(senses.values()), np.uint32),
        "counts": np.array([min(counts[entry], 255) for _, entry in entries], np.uint8),
        "lengths": np.array([len(stems) for _, (_, stems) in entries], np.uint8),
        "words": pack_names(words),
        "numbers": np.ascontiguousarray(numbers.view(np.uint8).reshape(-1, 4).T),
    }


class Precedents:
    """The entries of a table, each a short and a long form, in the order of their skeletons.

    Attributes:
        shorts: The distinct short forms, and `skeletons` theirs.
        first_short: The number of the first short form that has each skeleton.
        first_entry: The first entry of each short form, and `short_of` the reverse.
        weights: What each entry counts for, by how often it was seen.
        first_word: Where each entry's words start in `numbers`, which index `words`.
        terms: The distinct terms, in order.
        first_holder: Where each term's entries start in `holders`.
        rarities: What each term counts for, and `sizes` their sum for each entry.
    """

    def __init__(self, stored: Mapping[str, NDArray[Any]]) -> None:
        self.shorts = unpack_names(stored["shorts"])
        self.skeletons = skeletons_of(self.shorts)
        last = len(self.shorts) - 1
        self.first_short = dict(zip(reversed(self.skeletons), range(last, -1, -1), strict=True))
        self.first_entry = _starts(stored["senses"])
        self.short_of = np.arange(last + 1, dtype=np.int32).repeat(stored["senses"])
        self.weights = 1 + np.log(stored["counts"], dtype=np.float32)
        self.words = unpack_names(stored["words"])
        self.first_word = _starts(stored["lengths"])
        self.numbers = np.ascontiguousarray(stored["numbers"].T).view("<i4")[:, 0].astype(np.int32)
        self._index(np.arange(len(self.weights)).repeat(stored["lengths"]))

    def _index(self, entry_of: NDArray[np.int64]) -> None:
        of_words = np.array(_word_terms([word.encode() for word in self.words]), np.int64)
        whole, head, tail = of_words.take(self.numbers, axis=1)
        pairs = _pair_term(whole, np.roll(whole, -1)) * (entry_of == np.roll(entry_of, -1))
        terms = np.stack([whole, head, tail, pairs])
        keys = np.sort((terms << _ENTRY_BITS | entry_of)[terms != 0].view(np.uint64))
        keys = keys[np.append(True, keys[1:] != keys[:-1])]
        terms, self.holders = (keys >> _ENTRY_BITS).astype(np.uint32), keys.astype(np.int32)
        starts = np.flatnonzero(np.append(True, terms[1:] != terms[:-1]))
        self.terms = terms[starts]
        self.first_holder = np.append(starts, len(keys)).astype(np.int32)
        holders = np.diff(self.first_holder)
        kinds = np.where(self.terms & 1, 1, PART_WEIGHT * (holders <= _MAX_PART_HOLDERS))
        rarities = np.log(1 + len(self.weights) / holders) * kinds
        self.rarities = rarities.astype(np.float32)
        self.sizes = np.bincount(self.holders, rarities.repeat(holders)).astype(np.float32)


def _starts(lengths: NDArray[Any]) -> NDArray[np.int32]:
    return np.append(0, lengths.cumsum(dtype=np.int64)).astype(np.int32)
