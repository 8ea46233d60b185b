"""Small word vectors, in which the words of one topic lie close together."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from acronymist.inventory.stored_keys import stored_singular
from acronymist.system.model_folder import BUNDLED, ModelFolder

WORDS_FILE = "words.txt"
VECTORS_FILE = "vectors.npz"

Vector = NDArray[np.float32]
Matrix = NDArray[np.float32]

_WORD = re.compile(r"(?<![^\W_])[^\W\d_][^\W_]{1,29}(?![^\W_])")


def words_of(text: str) -> Iterator[str]:
    """Yield the words of a text, in lower case and in the singular."""
    return map(stored_singular, _WORD.findall(text.lower()))


def unit(vector: Vector) -> Vector:
    """Return the vector at length 1, or as it is if it is zero."""
    return vector / np.float32(np.linalg.norm(vector) or 1)


def units(rows: Matrix) -> Matrix:
    """Return each row at length 1, or as it is if it is zero."""
    return np.asarray(rows / np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-6)[:, None])


class _Lengths(dict[str, float]):
    """The length of each word's vector, which says how much the word tells of a topic."""

    unknown = 0.0

    def __missing__(self, word: str) -> float:
        return self.unknown


class WordVectors:
    """A vector for every word.

    The commonest words have a zero vector. A word outside the vocabulary, such as a team's
    jargon, gets a short one made from its hash, so that it matches itself and little else.
    """

    def __init__(self, words: list[str], table: NDArray[np.int8]) -> None:
        self.words = words
        self._numbers = {word: number for number, word in enumerate(words)}
        self._table = table
        # Whole numbers are summed, so that every machine ranks the words alike.
        lengths = np.sqrt(np.einsum("ij,ij->i", table, table, dtype=np.int32))
        self._lengths = _Lengths(zip(words, lengths.tolist(), strict=True))
        self.typical = float(np.median(lengths))
        self._lengths.unknown = self.typical / 2
        self.weight = self._lengths.__getitem__

    @classmethod
    def load(cls, location: Path) -> Self:
        """Open a model folder."""
        return cls.of(ModelFolder.open(location, "vectors"))

    @classmethod
    def of(cls, folder: ModelFolder) -> Self:
        """Read the vectors in a folder that is open."""
        words = folder.file(WORDS_FILE).read_text(encoding="utf-8").split()
        return cls(words, folder.arrays(VECTORS_FILE)["table"])

    def topic(self, counts: Mapping[str, int]) -> Vector:
        """Return the unit vector of a bag of words; zero if none of them tells anything."""
        known = [word for word in counts if word in self._numbers]
        weights = np.array([counts[word] for word in known], dtype=np.float32)
        total = weights @ self._table[[self._numbers[word] for word in known]]
        for word, count in counts.items():
            if word not in self._numbers:
                total += count * self._hashed(word)
        return unit(total)

    def rows(self, words: Sequence[str]) -> Matrix:
        """Return the vector of each word."""
        numbers = [self._numbers.get(word, -1) for word in words]
        rows = self._table[numbers].astype(np.float32)
        for at, number in enumerate(numbers):
            if number < 0:
                rows[at] = self._hashed(words[at])
        return rows

    def sums(self, bags: Sequence[Mapping[str, int]]) -> Matrix:
        """Return the sum of each bag of words."""
        sums = np.zeros((len(bags), self._table.shape[1]), np.float32)
        if filled := [at for at, bag in enumerate(bags) if bag]:
            rows = self.rows([word for bag in bags for word in bag])
            rows *= np.array([count for bag in bags for count in bag.values()], np.float32)[:, None]
            sums[filled] = np.add.reduceat(rows, np.cumsum([0, *map(len, bags)])[filled])
        return sums

    def _hashed(self, word: str) -> Vector:
        digest = hashlib.shake_128(word.encode()).digest(self._table.shape[1])
        direction = unit(np.frombuffer(digest, np.int8).astype(np.float32))
        return direction * np.float32(self._lengths.unknown)


@cache
def default_vectors() -> WordVectors:
    """Return the vectors in the package."""
    return WordVectors.load(BUNDLED / "vectors")
