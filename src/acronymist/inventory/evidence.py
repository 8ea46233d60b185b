"""What speaks for each sense of a short form: how well it is known, and how it fits a context."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acronymist.inventory.entry import Description, Entry
from acronymist.inventory.vectors import Matrix, Vector, WordVectors, unit, units, words_of

# The words seen around a sense outweigh its own by at most this factor.
_MAX_TRUST = 2.0
_WORDS_MATCHED = 16
_ALL = 0.99
_UNMISTAKABLE = 4
# Hundreds of short forms are cached, so the vectors of their words are kept as bytes.
_BYTE = 127


class Standing(NamedTuple):
    """What is known of a sense. Counts are given as logarithms.

    Attributes:
        documents: Those that define it; `once` if that is one.
        no_words: No context words were kept, and a long form alone fits any context less well.
        initials: The short form is just the long form's initials.
        rank_1: With the other ranks, how common it is labelled to be.
        ranked_documents: The documents again if it has a rank, which says much the same.
        household: For the first rank, the letters beyond two: `ASAP` is the same in any context.
        written_out: The texts that have the long form alone.
        corpora: Those that define it, as `lists` are those that list it.
    """

    documents: float
    once: bool
    no_words: bool
    initials: bool
    one_word: bool
    rank_1: bool
    rank_2: bool
    rank_3: bool
    ranked_documents: float
    household: float
    written_out: float
    corpora: float
    lists: float
    only_listed: bool


class Fit(NamedTuple):
    """How each sense fits a context.

    Attributes:
        long: The cosine of the context and the long form.
        topic: The same, with the words seen around the sense.
        own_words: The share of the long form's words that the context holds.
        spelt_out: It holds them all.
        best_word: The best match of one of the sense's words with one of the context's.
    """

    long: Vector
    topic: Vector
    own_words: Vector
    spelt_out: Vector
    best_word: Vector


class Crowding(NamedTuple):
    """What tells how likely a short form is to have a sense that we lack."""

    bias: float
    senses: float
    documents: float
    shortness: float


class Context:
    """The words of the text around a short form, without the short form itself."""

    def __init__(self, text: str, short: str, vectors: WordVectors) -> None:
        itself = {*words_of(short), *words_of(f"{short}s")}
        self.words = dict.fromkeys(word for word in words_of(text) if word not in itself)
        if self.words:
            rows = vectors.rows(list(self.words))
            self.topic = unit(rows.sum(0))
            lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
            best = np.argsort(-lengths, kind="stable")[:_WORDS_MATCHED]
            # A word that tells little matches nothing well.
            self.telling = rows[best] / np.maximum(lengths[best], vectors.typical)[:, None]


class Choices:
    """The long forms that a short form may have, ready to be weighed in any context."""

    def __init__(self, senses: Sequence[tuple[str, Entry]], vectors: WordVectors) -> None:
        self.senses = senses
        self.has_sources = any(entry.sources for _, entry in senses)
        self._vectors = vectors

    @cached_property
    def descriptions(self) -> list[Description]:
        """What a `Sense` shows of each."""
        return [entry.described(long) for long, entry in self.senses]

    @cached_property
    def standing(self) -> Matrix:
        """The `Standing` of each."""
        return np.array([_standing(*each) for each in self.senses], np.float32)

    @cached_property
    def crowding(self) -> Crowding:
        """The `Crowding` of them all."""
        documents, short = sum(entry.count for _, entry in self.senses), self.senses[0][1].short
        return Crowding(1, math.log(len(self.senses)), math.log1p(documents), 1 / len(short or " "))

    def fit(self, context: Context) -> Fit:
        """Return how they fit a context that has words."""
        longs, topics = self._directions @ context.topic
        shared, (rows, starts) = np.zeros(len(longs), np.float32), self._word_rows
        for word in context.words.keys() & self._shares.keys():
            shared += self._shares[word]
        best = np.maximum.reduceat((context.telling @ rows).max(0) / _BYTE, starts)
        return Fit(longs, topics, shared, (shared > _ALL).astype(np.float32), best)

    @cached_property
    def _own_words(self) -> list[dict[str, int]]:
        return [dict.fromkeys(words_of(long), 1) for long, _ in self.senses]

    @cached_property
    def _shares(self) -> dict[str, Vector]:
        """For each word of the long forms, its share of the weight of each."""
        shares: dict[str, Vector] = {}
        for at, words in enumerate(self._own_words):
            total = sum(map(self._vectors.weight, words)) or 1
            for word in words:
                if word not in shares:
                    shares[word] = np.zeros(len(self.senses), np.float32)
                shares[word][at] = self._vectors.weight(word) / total
        return shares

    @cached_property
    def _directions(self) -> Matrix:
        longs = units(self._vectors.sums(self._own_words))
        seen = units(self._vectors.sums([entry.words for _, entry in self.senses]))
        trust = np.array([[min(e.contexts**0.5, _MAX_TRUST)] for _, e in self.senses], np.float32)
        return np.stack([longs, units(longs + trust * seen)])

    @cached_property
    def _word_rows(self) -> tuple[NDArray[np.int8], list[int]]:
        """The unit vectors of the senses' first words, as columns, and where each sense starts."""
        words = [
            [*own, *(word for word, _ in entry.words.most_common(_WORDS_MATCHED))] or [""]
            for own, (_, entry) in zip(self._own_words, self.senses, strict=True)
        ]
        rows = (_BYTE * units(self._vectors.rows([*chain(*words)]))).astype(np.int8)
        return rows.T, [0, *accumulate(map(len, words[:-1]))]


def _standing(long: str, entry: Entry) -> Standing:
    words, count = long.replace("-", " ").lower().split(), entry.count
    initials = ("".join(word[0] for word in words if len(word) > least) for least in (0, 2, 3))
    corpora = sum(map(bool, entry.sources.values()))
    lists = max(len(entry.sources) - corpora - bool(entry.rank), 0)
    return Standing(
        documents=math.log1p(count),
        once=count == 1,
        no_words=not entry.contexts,
        initials=entry.short.lower() in initials,
        one_word=len(words) == 1,
        rank_1=entry.rank == 1,
        rank_2=entry.rank == 2,
        rank_3=entry.rank == 3,
        ranked_documents=bool(entry.rank) * math.log1p(count),
        household=(entry.rank == 1) * (min(len(entry.short), _UNMISTAKABLE) - 2),
        written_out=math.log1p(entry.written_out),
        corpora=math.log1p(corpora),
        lists=math.log1p(lists),
        only_listed=bool(lists and not corpora),
    )
