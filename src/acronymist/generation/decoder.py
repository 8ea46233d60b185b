# cython: boundscheck=False, wraparound=False, cdivision=True
"""The network's decoder, for the search of one phrase.

It computes what `training.generator.forward` does. On a dozen prefixes NumPy's calls cost more than
their arithmetic, so NumPy does only what is long, and the rest is compiled.
"""

from collections.abc import Mapping
from math import exp, log1p
from typing import Any, NamedTuple

import numpy as np

from acronymist.generation.layout import (
    DAMPING,
    INSERTION_BIAS,
    KEY_WIDTH,
    LETTERS_BACK,
    LETTERS_ON,
    LINK_WIDTH,
    MAX_SCORE,
    SAME_WORD,
    SKIP_BIAS,
    WORDS_BACK,
    WORDS_ON,
)
from acronymist.generation.symbols import ALPHABET, SYMBOLS, WAYS, symbols_of

_SYMBOL_OF = {character: number for number, character in enumerate(ALPHABET)}
_END_SYMBOL, _OTHER_SYMBOL = SYMBOLS - 2, SYMBOLS - 1


class Layers(NamedTuple):
    """The decoder's weights. A layer's last row is its bias, and its last input is 1."""

    symbols: Any
    recurrence: Any
    plan: Any
    heads: Any


def layers_of(weights: Mapping[str, Any]) -> Layers:
    """Take the decoder's weights from the network's."""
    recurrence, plan, heads = [
        np.vstack([weights[name], weights[name + "_bias"]])
        for name in ("recurrence", "plan", "decoder_out")
    ]
    passes_one = np.eye(len(plan), 1, 1 - len(plan), np.float32)
    return Layers(weights["symbols"], recurrence, np.hstack([plan, passes_one]), heads)


class NetworkDecoder:
    """Keeps the state of each prefix, and the places and words that it has used.

    NumPy is given the arrays whose names end in `array`, and the loops a view of the same.
    """

    def __init__(self, layers: Layers, read: Any, index: int, places: int, rows: int) -> None:
        """Take one phrase of the encoder's `Encodings`, without its padding."""
        codes, letters = read.codes[index, :, :places], read.letters[index, :places]
        heads = read.heads[index, :places]
        places, width = letters.shape
        self.codes = codes.ravel()
        self.sources = [0, *range(places - 2)]
        self._layers, self._places, self._width = layers, places, width
        self._embeddings = layers.symbols
        self._symbols = symbols_of(self.codes).astype(np.int32)
        self._word_of = read.word_of[index]
        self._letter_heads = heads
        self._keys = DAMPING * heads[:, :KEY_WIDTH].T
        self.moves = self._moves(heads)
        reachable = self.moves * (codes[0] >= 0)
        # One product with the pointer gives the letters here, those ahead, and the latter's weight.
        self._views = np.concatenate(
            [letters, reachable.dot(letters), reachable.sum(1)[:, None]], 1
        )
        self._pointer = self.pointer = np.zeros((rows, places), np.float32)
        self._seen = self._seen_array = _rows(rows, 2 * width + 1)
        self._recalled = self._recalled_array = _rows(rows, len(layers.recurrence))
        self._squashed = self._squashed_array = _rows(rows, 2 * width)
        self._situation = self._situation_array = _rows(rows, len(layers.plan))
        self._plan_array = _rows(rows, len(layers.heads))
        self._heads = self._heads_array = _rows(rows, layers.heads.shape[1])
        self._matches = self._matches_array = _rows(rows * WAYS, places)
        self._scores = self.weights = _rows(rows, WAYS * places + len(ALPHABET))
        # A prefix's state is the last part of its situation.
        self._situation_array[0, 2 * width : 3 * width] = read.state[index]
        # For this step and the one before, by turns: how much of each place and word is used.
        self._used = np.zeros((2, rows, 2 * places), np.float32)
        self._turn = 0

    def _moves(self, heads: Any) -> Any:
        """Weigh each move by its length, by its two ends, and by the letters that it skips."""
        places, skip = self._places, KEY_WIDTH + WAYS
        links = heads.shape[1] - 2 * LINK_WIDTH
        moves = heads[:, links : links + LINK_WIDTH].dot(heads[:, links + LINK_WIDTH :].T)
        scores = moves
        costs = np.empty(places, np.float32)
        for place in range(places):
            costs[place] = log1p(exp(_clipped(self._letter_heads[place, skip] + SKIP_BIAS)))
        for origin in range(places):
            skipped = 0.0
            for target in range(places):
                words_on = self._word_of[target] - self._word_of[origin]
                if words_on:
                    jump = SAME_WORD + min(max(words_on, -WORDS_BACK), WORDS_ON)
                else:
                    jump = LETTERS_BACK + min(max(target - origin, -LETTERS_BACK), LETTERS_ON)
                score = (
                    DAMPING * scores[origin, target] + self._letter_heads[origin, skip + 1 + jump]
                )
                scores[origin, target] = _clipped(score - skipped)
                if target > origin:
                    skipped += costs[target]
        return np.exp(moves, moves)

    def weigh(self, texts: list[str], parents: list[int]) -> None:
        """Update the decoder with what was just spelled, and weigh each choice."""
        count, layers = len(texts), self._layers
        self._turn = 1 - self._turn
        self.pointer[:count].dot(self._views, self._seen_array[:count])
        for row in range(count):
            text = texts[row]
            last = _SYMBOL_OF.get(text[len(text) - 1], _OTHER_SYMBOL) if text else _END_SYMBOL
            self._recall(row, parents[row], last)
        squashed = self._recalled_array[:count].dot(layers.recurrence, self._squashed_array[:count])
        np.tanh(squashed, squashed)
        for row in range(count):
            self._update(row)
        plan = self._situation_array[:count].dot(layers.plan, self._plan_array[:count])
        heads = np.maximum(plan, 0, out=plan).dot(layers.heads, self._heads_array[:count])
        queries = heads[:, : WAYS * KEY_WIDTH].reshape(count * WAYS, -1)
        queries.dot(self._keys, self._matches_array[: count * WAYS])
        for row in range(count):
            self._score(row)
        scores = self.weights[:count]
        np.exp(scores, scores)

    def _recall(self, row: int, parent: int, last: int) -> None:
        """Gather the input of the recurrence, and add the pointer to what the parent had used."""
        width, places, turn = self._width, self._places, self._turn
        embedded = self._embeddings.shape[1]
        for at in range(width):
            self._recalled[row, at] = self._seen[row, at]
            self._recalled[row, width + embedded + at] = self._situation[parent, 2 * width + at]
        for at in range(embedded):
            self._recalled[row, width + at] = self._embeddings[last, at]
        self._recalled[row, 2 * width + embedded] = 1
        for at in range(2 * places):
            self._used[turn, row, at] = self._used[1 - turn, parent, at]
        for at in range(places):
            self._used[turn, row, at] += self._pointer[row, at]
            self._used[turn, row, places + self._word_of[at]] += self._pointer[row, at]

    def _update(self, row: int) -> None:
        width = self._width
        old = width + self._embeddings.shape[1]
        scale = 1 / (self._seen[row, 2 * width] + 1e-12)
        for at in range(width):
            state = self._recalled[row, old + at]
            state += (1 + self._squashed[row, at]) * (self._squashed[row, width + at] - state) / 2
            self._situation[row, at] = self._seen[row, at]
            self._situation[row, width + at] = self._seen[row, width + at] * scale
            self._situation[row, 2 * width + at] = state
        self._situation[row, 3 * width] = 1

    def _score(self, row: int) -> None:
        by_symbol = WAYS * KEY_WIDTH
        places, turn = self._places, self._turn
        again = by_symbol + SYMBOLS
        for place in range(places):
            word_used = min(self._used[turn, row, places + self._word_of[place]], 1)
            shared = self._heads[row, again] * self._used[turn, row, place]
            shared += self._heads[row, again + 1] * word_used
            for way in range(WAYS):
                at = way * places + place
                score = self._matches[row * WAYS + way, place] + shared
                score += self._letter_heads[place, KEY_WIDTH + way]
                score += self._heads[row, by_symbol + self._symbols[at]]
                self._scores[row, at] = _clipped(score)
        for at in range(self._scores.shape[1] - WAYS * places):
            score = self._heads[row, again + 2 + at] + INSERTION_BIAS
            self._scores[row, WAYS * places + at] = _clipped(score)


def _clipped(score: float) -> float:
    return min(max(score, -MAX_SCORE), MAX_SCORE)


def _rows(rows: int, columns: int) -> Any:
    return np.empty((rows, columns), np.float32)
