"""The network: convolutions read the phrase, and a recurrent decoder steers the pointer.

Axes are named as in `_lattice`, and V counts words.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from acronymist.generation.arrays import NUMPY, Array, Arrays
from acronymist.generation.features import (
    FRAGMENTS,
    OUTPUTS,
    SHAPE_VALUES,
    SHAPES,
    Encoded,
    Vocabulary,
)
from acronymist.generation.lattice import Lattice, Prefixes
from acronymist.generation.storage import pack_names, unpack_names
from acronymist.generation.symbols import ALPHABET, NOTHING, SYMBOLS, WAYS, symbols_of

KIND = "generator"

_KEY_WIDTH, _LINK_WIDTH = 32, 16
_LETTERS_BACK, _LETTERS_ON, _WORDS_BACK, _WORDS_ON = 2, 6, 3, 4
_LETTER_JUMPS = _LETTERS_BACK + 1 + _LETTERS_ON
_JUMPS = _LETTER_JUMPS + _WORDS_BACK + 1 + _WORDS_ON
# Scores are clipped, so that a product of two weights fits a 32-bit float.
_MAX_SCORE = 25.0
# Keeps the product of two learned vectors as tame as a single output.
_DAMPING = 0.25
# Training starts from cheap skips and rare insertions.
_SKIP_BIAS, _INSERTION_BIAS = -2, -4


def _columns(*widths: int) -> list[slice]:
    return [slice(*ends) for ends in pairwise(accumulate(widths, initial=0))]


# One layer gives all that is asked of a letter, and one all that is asked of the decoder.
_LETTER_HEADS = _columns(_KEY_WIDTH, WAYS, 1, _JUMPS, _LINK_WIDTH, _LINK_WIDTH)
_DECODER_HEADS = _columns(WAYS * _KEY_WIDTH, SYMBOLS, 1, 1, len(ALPHABET))
_SHAPE_OFFSETS = SHAPE_VALUES * np.arange(SHAPES.stop, dtype=np.int32)


def layer_sizes(width: int, fragment_width: int) -> dict[str, tuple[int, int]]:
    """Return the inputs and outputs of each affine layer."""
    wide = width * 3 // 2
    sizes = {"letter": (fragment_width, width), "word": (fragment_width, width)}
    for block in ("near", "words", "phrase", "last"):
        sizes |= {f"{block}_in": (3 * width, wide), f"{block}_out": (wide, width)}
    return sizes | {
        "pool": (width, width),
        "summary": (width, width),
        "spread": (width, width),
        "letters_out": (width, _LETTER_HEADS[-1].stop),
        "first_state": (width, width),
        "recurrence": (2 * width + fragment_width, 2 * width),
        "plan": (3 * width, wide),
        "decoder_out": (wide, _DECODER_HEADS[-1].stop),
    }


def table_sizes(
    vocabulary: Vocabulary, width: int, fragment_width: int
) -> dict[str, tuple[int, int]]:
    """Return the rows and columns of each table of embeddings."""
    return {
        "letter_shapes": (SHAPE_VALUES * SHAPES.stop, width),
        "word_shapes": (SHAPE_VALUES * SHAPES.stop, width),
        "fragments": (len(vocabulary.fragments) + 1, fragment_width),
        "symbols": (SYMBOLS, fragment_width),
    }


class Batch:
    """Encoded phrases, padded to one length."""

    def __init__(self, phrases: Sequence[Encoded]) -> None:
        self.letters = _padded([phrase.letters for phrase in phrases])
        self.words = _padded([phrase.words for phrase in phrases])
        self.word_of = np.full(self.letters.shape[:2], -1, np.int32)
        for row, phrase in zip(self.word_of, phrases, strict=True):
            row[: len(phrase.letters)] = np.arange(len(phrase.words)).repeat(phrase.word_lengths)
        self.letters[self.word_of < 0, OUTPUTS] = NOTHING


def _padded(tables: Sequence[NDArray[np.int32]]) -> NDArray[np.int32]:
    padded = np.zeros((len(tables), max(map(len, tables)), tables[0].shape[1]), np.int32)
    for rows, table in zip(padded, tables, strict=True):
        rows[: len(table)] = table
    return padded


def _limited(distances: NDArray[np.int32], back: int, on: int) -> Array:
    return np.minimum(np.maximum(distances + back, 0), back + on)


class NetworkLattice(Lattice):
    """The network's reading of a batch."""

    def __init__(self, weights: Mapping[str, Array], batch: Batch, arrays: Arrays = NUMPY) -> None:
        self.arrays, self._weights = arrays, weights
        self.codes = np.ascontiguousarray(batch.letters[..., OUTPUTS].swapaxes(1, 2))
        self._symbols = arrays.of(symbols_of(self.codes).reshape(len(self.codes), 1, -1))
        self._possible = arrays.of((self.codes != NOTHING).astype(np.float32))[:, None]
        members = batch.word_of[..., None] == np.arange(batch.words.shape[1])
        self._members = arrays.of(members.astype(np.float32))  # P N V
        self._letters = self._encode(batch)
        heads = self._layer("letters_out", self._letters)
        keys, ways, *for_moves = arrays.split(heads, _LETTER_HEADS)
        self._keys, self._ways = _DAMPING * keys.swapaxes(1, 2), ways.swapaxes(1, 2)[:, None]
        self.moves = self._moves(batch.word_of, *for_moves)
        state = arrays.tanh(self._layer("first_state", self._letters[:, :1]))
        self.memory = (state, arrays.of(np.zeros_like(batch.word_of, np.float32))[:, None])

    def _layer(self, name: str, values: Array) -> Array:
        return self.arrays.linear(values, self._weights[name], self._weights[name + "_bias"])

    def _convolve(self, name: str, rows: Array, present: Array) -> Array:
        hidden = self._layer(name + "_in", self.arrays.window(rows * present))
        return rows + self._layer(name + "_out", self.arrays.relu(hidden))

    def _embed(self, name: str, rows: NDArray[np.int32]) -> Array:
        embed = self.arrays.embed
        shapes = embed(self._weights[name + "_shapes"], rows[..., SHAPES] + _SHAPE_OFFSETS)
        fragments = embed(self._weights["fragments"], rows[..., FRAGMENTS])
        return shapes + self._layer(name, fragments)

    def _encode(self, batch: Batch) -> Array:
        """Read the letters, then the words that they make, then the letters in that light."""
        members, dropout = self._members, self.arrays.dropout
        is_letter, lengths = members.sum(2)[..., None], members.sum(1)[..., None]
        is_word = self.arrays.within(lengths, 1)
        words = dropout(self._embed("word", batch.words))
        letters = self._embed("letter", batch.letters) + members @ words
        letters = self._convolve("near", letters, is_letter)
        words = words + self._layer("pool", members.swapaxes(1, 2) @ letters / (lengths + 1))
        words = self._convolve("words", words, is_word)
        mean = (words * is_word).sum(1) / is_word.sum(1)
        words = self._convolve("phrase", words + self._layer("summary", mean[:, None]), is_word)
        letters = letters + members @ self._layer("spread", dropout(words))
        return self.arrays.normalise(self._convolve("last", letters, is_letter))

    def _moves(
        self,
        word_of: NDArray[np.int32],
        skips: Array,
        by_jump: Array,
        origins: Array,
        targets: Array,
    ) -> Array:
        """Weigh each move by its length, by its two ends, and by the letters that it skips."""
        arrays = self.arrays
        places = np.arange(word_of.shape[1], dtype=np.int32)
        letters_on, words_on = places - places[:, None], word_of[:, None] - word_of[..., None]
        jumps = np.where(
            words_on == 0,
            _limited(letters_on, _LETTERS_BACK, _LETTERS_ON),
            _limited(words_on, _WORDS_BACK, _WORDS_ON) + _LETTER_JUMPS,
        )
        links = origins * _DAMPING @ targets.swapaxes(1, 2)
        costs = arrays.log(1 + self._weight(skips + _SKIP_BIAS))
        so_far = costs.cumsum(1)
        skipped = ((so_far - costs).swapaxes(1, 2) - so_far) * arrays.of(letters_on > 0)
        return self._weight(arrays.pick(by_jump, arrays.of(jumps)) + links - skipped)

    def _weight(self, scores: Array) -> Array:
        return self.arrays.exp(self.arrays.within(scores, _MAX_SCORE))

    def weigh(self, prefixes: Prefixes) -> tuple[Array, Array, tuple[Array, ...]]:
        """Update the decoder with what was just spelled, and score what may come next."""
        arrays, (state, used) = self.arrays, prefixes.memory
        used = used + prefixes.pointer
        reachable = prefixes.pointer @ self.moves * self._possible[:, :, 0]
        here = prefixes.pointer @ self._letters
        ahead = reachable / (reachable.sum(2)[..., None] + 1e-12) @ self._letters
        last = self._weights["symbols"][arrays.of(symbols_of(prefixes.last))]
        squashed = arrays.tanh(self._layer("recurrence", arrays.join([here, last, state])))
        gate, update = squashed[..., : state.shape[2]], squashed[..., state.shape[2] :]
        state = state + (0.5 + 0.5 * gate) * (update - state)
        plan = arrays.dropout(arrays.relu(self._layer("plan", arrays.join([here, ahead, state]))))
        queries, by_symbol, letter_again, word_again, insertions = arrays.split(
            self._layer("decoder_out", plan), _DECODER_HEADS
        )

        phrases, hypotheses, places = used.shape
        shape = (phrases, hypotheses, WAYS, places)
        scores = (queries.reshape(phrases, -1, _KEY_WIDTH) @ self._keys).reshape(shape) + self._ways
        scores = scores + arrays.pick(by_symbol, self._symbols).reshape(shape)
        # Knowing which letters and words are used lets the pointer go back for the others.
        words_used = arrays.within(used @ self._members, 1) @ self._members.swapaxes(1, 2)
        scores = scores + (letter_again * used + word_again * words_used)[:, :, None]
        copies = self._weight(scores) * self._possible
        return copies, self._weight(insertions + _INSERTION_BIAS), (state, used)


class Network:
    """A vocabulary and the weights that go with it."""

    def __init__(self, vocabulary: Vocabulary, weights: Mapping[str, NDArray[np.float32]]) -> None:
        self.vocabulary = vocabulary
        self.weights = weights

    def lattice(self, phrases: Sequence[str]) -> Lattice:
        """Read a batch of cleaned phrases."""
        return NetworkLattice(self.weights, Batch([self.vocabulary.encode(p) for p in phrases]))

    @classmethod
    def restore(cls, stored: Mapping[str, NDArray[Any]]) -> Self:
        """Read what `stored` gave."""
        weights = {
            name: values * stored[name + "_step"]
            for name, values in stored.items()
            if name + "_step" in stored
        }
        return cls(Vocabulary(unpack_names(stored["names"])), weights)

    def stored(self) -> dict[str, NDArray[np.generic]]:
        """Return the arrays to save: each weight as a whole number of its column's steps."""
        stored: dict[str, NDArray[np.generic]] = {"names": pack_names([*self.vocabulary.fragments])}
        for name, values in self.weights.items():
            # The fragments are most of the file, and few levels compress well.
            levels = 24 if name == "fragments" else 127
            step = np.abs(values).max(0) / np.float32(levels) + np.float32(1e-12)
            stored |= {name: np.rint(values / step).astype(np.int8), name + "_step": step}
        return stored
