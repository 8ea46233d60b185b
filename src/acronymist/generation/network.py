"""The network: convolutions read the phrase, and a recurrent decoder steers the pointer.

Axes are named as in `lattice`, and V counts words.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from acronymist.generation.arrays import NUMPY, Array, Arrays
from acronymist.generation.decoder import NetworkDecoder, layers_of
from acronymist.generation.features import (
    FRAGMENTS,
    OUTPUTS,
    SHAPE_VALUES,
    SHAPES,
    Encoded,
    Vocabulary,
)
from acronymist.generation.lattice import Decoder
from acronymist.generation.layout import DECODER_HEADS, LETTER_HEADS
from acronymist.generation.storage import pack_names, unpack_names
from acronymist.generation.symbols import NOTHING, SYMBOLS

KIND = "generator"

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
        "letters_out": (width, sum(LETTER_HEADS)),
        "first_state": (width, width),
        "recurrence": (2 * width + fragment_width, 2 * width),
        "plan": (3 * width, wide),
        "decoder_out": (wide, sum(DECODER_HEADS)),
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
        self.is_padded = len(phrases) > 1
        if self.is_padded:
            self.letters[self.word_of < 0, OUTPUTS] = NOTHING


def _padded(tables: Sequence[NDArray[np.int32]]) -> NDArray[np.int32]:
    padded = np.zeros((len(tables), max(map(len, tables)), tables[0].shape[1]), np.int32)
    for rows, table in zip(padded, tables, strict=True):
        rows[: len(table)] = table
    return padded


class Encodings(NamedTuple):
    """What the encoder makes of a batch."""

    codes: NDArray[np.int32]  # P W N
    word_of: NDArray[np.int32]  # P N, which is -1 in the padding
    letters: Array  # P N width
    heads: Array  # P N, and the columns of `LETTER_HEADS`
    state: Array  # P 1 width: the decoder's first


class Encoder:
    """Reads batches with some weights."""

    def __init__(self, weights: Mapping[str, Array], arrays: Arrays = NUMPY) -> None:
        self.arrays, self._weights = arrays, weights

    def __call__(self, batch: Batch) -> Encodings:
        """Read a batch."""
        letters = self._encode(batch)
        codes = np.ascontiguousarray(batch.letters[..., OUTPUTS].swapaxes(1, 2))
        state = self.arrays.tanh(self._layer("first_state", letters[:, :1]))
        return Encodings(codes, batch.word_of, letters, self._layer("letters_out", letters), state)

    def _layer(self, name: str, values: Array) -> Array:
        return self.arrays.linear(values, self._weights[name], self._weights[name + "_bias"])

    def _convolve(self, name: str, rows: Array, present: Array | None) -> Array:
        window = self.arrays.window(rows if present is None else rows * present)
        return rows + self._layer(
            name + "_out", self.arrays.relu(self._layer(name + "_in", window))
        )

    def _embed(self, name: str, rows: NDArray[np.int32]) -> Array:
        embed = self.arrays.embed
        shapes = embed(self._weights[name + "_shapes"], rows[..., SHAPES] + _SHAPE_OFFSETS)
        fragments = embed(self._weights["fragments"], rows[..., FRAGMENTS])
        return shapes + self._layer(name, fragments)

    def _encode(self, batch: Batch) -> Array:
        """Read the letters, then the words that they make, then the letters in that light."""
        is_member = batch.word_of[..., None] == np.arange(batch.words.shape[1])  # P N V
        members, dropout = self.arrays.of(is_member.astype(np.float32)), self.arrays.dropout
        lengths = members.sum(1)[..., None]
        is_letter = members.sum(2)[..., None] if batch.is_padded else None
        is_word = lengths.clip(max=1) if batch.is_padded else None
        words = dropout(self._embed("word", batch.words))
        letters = self._embed("letter", batch.letters) + members @ words
        letters = self._convolve("near", letters, is_letter)
        words = words + self._layer("pool", members.swapaxes(1, 2) @ letters / (lengths + 1))
        words = self._convolve("words", words, is_word)
        if is_word is None:
            mean = words.sum(1) / words.shape[1]
        else:
            mean = (words * is_word).sum(1) / is_word.sum(1)
        words = self._convolve("phrase", words + self._layer("summary", mean[:, None]), is_word)
        letters = letters + members @ self._layer("spread", dropout(words))
        return self.arrays.normalise(self._convolve("last", letters, is_letter))


class Network:
    """A vocabulary and the weights that go with it."""

    def __init__(self, vocabulary: Vocabulary, weights: Mapping[str, NDArray[np.float32]]) -> None:
        self.vocabulary = vocabulary
        self.weights = weights
        self._encoder, self._layers = Encoder(weights), layers_of(weights)

    def decoders(self, phrases: Sequence[str], rows: int) -> list[Decoder]:
        """Read a batch of cleaned phrases, and leave room for so many hypotheses of each."""
        # `find` only scores, and a few phrases at that.
        encoded = [self.vocabulary.encode(phrase, in_bulk=rows > 1) for phrase in phrases]
        read = self._encoder(Batch(encoded))
        return [
            NetworkDecoder(self._layers, read, index, len(phrase) + 2, rows)
            for index, phrase in enumerate(phrases)
        ]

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
