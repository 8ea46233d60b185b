"""The forward algorithm, which sums over all the ways to spell a short form.

A pointer starts on a phrase's first place. Each character of the short form either moves it and
is copied from where it lands, or is inserted while it stays. The last move copies `END`.

Axes are named P (phrases), H (hypotheses for each), N (places), W (ways) and S (symbols).
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from acronymist.generation.arrays import NUMPY, Array, Arrays
from acronymist.generation.phrase import Phrase
from acronymist.generation.symbols import ALPHABET_CODES, END

# Stands for a probability of zero, whose logarithm and reciprocal must stay finite.
TINY = 1e-30


class Prefixes(NamedTuple):
    """The beginnings of short forms."""

    pointer: Array  # P H N: where the pointer is, given the prefix
    last: NDArray[np.integer]  # P H: the last code point
    memory: tuple[Array, ...]  # P H ...: whatever else the model keeps

    def first(self, count: int) -> "Prefixes":
        """Return the prefixes of the first phrases."""
        memory = tuple(part[:count] for part in self.memory)
        return Prefixes(self.pointer[:count], self.last[:count], memory)


class Choices(NamedTuple):
    """The ways in which prefixes can go on."""

    leaving: Array  # P H N: the pointer, over the total weight of the choices at its place
    copies: Array  # P H W N: the probability of moving to a place and copying it in a way
    insertions: Array  # P H S: times `leaving`, the probability of inserting a symbol
    memory: tuple[Array, ...]

    def select(self, phrases: NDArray[np.intp], hypotheses: NDArray[np.intp]) -> "Choices":
        """Return the choices of some phrases, with a row of `hypotheses` for each."""
        flat = phrases[:, None] * self.leaving.shape[1] + hypotheses
        leaving, copies, insertions, *memory = (
            part.reshape(-1, *part.shape[2:]).take(flat, axis=0)
            for part in (self.leaving, self.copies, self.insertions, *self.memory)
        )
        return Choices(leaving, copies, insertions, tuple(memory))


class Lattice(ABC):
    """What a model makes of a batch of phrases.

    Attributes:
        moves: P N N, the weight of moving from one place to another.
        codes: P W N, the code point that each way of copying a place gives.
        memory: What the model keeps before the first character.
    """

    arrays: Arrays = NUMPY
    moves: Array
    codes: NDArray[np.integer]
    memory: tuple[Array, ...] = ()

    @abstractmethod
    def weigh(self, prefixes: Prefixes) -> tuple[Array, Array, tuple[Array, ...]]:
        """Return the weights of the copies and the insertions that may follow, and the memory."""

    def sources(self, phrase: Phrase) -> list[int]:
        """Return the index in the written phrase of each place before the end."""
        return [phrase.sources[0], *phrase.sources]

    def start(self) -> Prefixes:
        """Return the empty prefix of each phrase."""
        phrases, _, places = self.codes.shape
        pointer = np.zeros((phrases, 1, places), np.float32)
        pointer[..., 0] = 1
        return Prefixes(self.arrays.of(pointer), np.full((phrases, 1), END), self.memory)

    def choices(self, prefixes: Prefixes) -> Choices:
        """Normalise the weights, so that the choices at each place sum to 1."""
        copies, insertions, memory = self.weigh(prefixes)
        totals = copies.sum(2) @ self.moves.swapaxes(1, 2) + insertions.sum(2)[..., None]
        leaving = prefixes.pointer / (totals + TINY)
        return Choices(leaving, copies * (leaving @ self.moves)[:, :, None], insertions, memory)

    def arrivals(self, choices: Choices, codes: NDArray[np.integer]) -> tuple[Array, Array]:
        """Return the probability of giving `codes` at each place: by copying, and by inserting."""
        copied = choices.copies * self.arrays.of(self.codes[:, None] == codes[..., None, None])
        inserted = choices.insertions * self.arrays.of(codes[..., None] == ALPHABET_CODES)
        return copied.sum(2), choices.leaving * inserted.sum(2)[..., None]

    def log_probabilities(self, shorts: Sequence[str]) -> Array:
        """Return the log-probability of each phrase's short form; fastest if the longest lead."""
        lengths = np.array([len(short) for short in shorts])
        codes = np.full((len(shorts), lengths.max() + 1), END)
        for row, short in zip(codes, shorts, strict=True):
            row[: len(short)] = [ord(character) for character in short]
        lattice, prefixes = self, self.start()
        totals = self.arrays.of(np.zeros(len(shorts), np.float32))
        for step in range(codes.shape[1]):
            unfinished = np.flatnonzero(step <= lengths)[-1] + 1
            if unfinished < 0.7 * len(prefixes.last):
                lattice, prefixes = lattice.select(slice(unfinished)), prefixes.first(unfinished)
            count = len(prefixes.last)
            choices, last = lattice.choices(prefixes), codes[:count, step, None]
            copied, inserted = lattice.arrivals(choices, last)
            arrived = copied + inserted
            probability = arrived.sum(2) + TINY
            counted = self.arrays.of(step <= lengths[:count])
            totals[:count] += self.arrays.log(probability[:, 0]) * counted
            prefixes = Prefixes(arrived / probability[..., None], last, choices.memory)
        return totals

    def select(self, phrases: slice | NDArray[np.intp]) -> Self:
        """Return the lattice of some phrases. Each array that it holds leads with axis P."""
        part = copy(self)
        vars(part).update({k: v[phrases] for k, v in vars(self).items() if hasattr(v, "shape")})
        return part


class Model(Protocol):
    """A model of short forms."""

    def lattice(self, phrases: Sequence[str]) -> Lattice:
        """Read a batch of cleaned phrases."""
