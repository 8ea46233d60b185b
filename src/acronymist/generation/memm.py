"""The maximum-entropy Markov model of Tsuruoka, Ananiadou and Tsujii (2005)."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from acronymist.generation.actions import Action, outputs
from acronymist.generation.arrays import Array
from acronymist.generation.lattice import Decoder
from acronymist.generation.storage import pack_names, unpack_names
from acronymist.generation.symbols import END, NOTHING

KIND = "memm"
# In the order in which the paper's ablation adds them.
GROUPS = ("UNI", "BI", "TRI", "HIS", "ORT", "LEN", "DIS", "SEQ")

_WORD = re.compile(r"[^\W_]+")
_PADDING = "\x02" * 3
_GRAM_SIZES = {"UNI": 1, "BI": 2, "TRI": 3}
_SPELLING_ACTIONS = len(Action) - 1


def features(phrase: str, groups: Collection[str]) -> list[list[str]]:
    """Return the features of each character, but for the action before it."""
    padded, words = _PADDING + phrase + _PADDING, list(_WORD.finditer(phrase))
    grams = [
        (f"{group}{offset}:", len(_PADDING) + offset, size)
        for group, size in _GRAM_SIZES.items()
        if group in groups
        for offset in range(-size, 2)
    ]
    rows = []
    for index, character in enumerate(phrase):
        row = [name + padded[index + start : index + start + size] for name, start, size in grams]
        if "ORT" in groups:
            row.append(f"ORT:{character.isupper()}")
        if "LEN" in groups:
            row.append(f"LEN:{len(words)}")
        rows.append(["BIAS", *row])
    for word in words:
        for index in range(*word.span()):
            head, tail = phrase[word.start() : index + 1], phrase[index : word.end()]
            if "DIS" in groups:
                rows[index] += [f"DIS<:{len(head)}", f"DIS>:{len(tail)}"]
            if "SEQ" in groups:
                rows[index] += [f"SEQ<:{head}", f"SEQ>:{tail}", f"SEQ:{word[0]}"]
    return rows


def history_feature(previous: Action | None) -> str:
    """Return the feature for the action before, which is None at the start."""
    return f"HIS:{'START' if previous is None else previous.name}"


class Memm:
    """The features whose weights are not all zero, with a weight for each action."""

    def __init__(
        self, groups: Sequence[str], names: Sequence[str], weights: NDArray[np.float32]
    ) -> None:
        self.groups = tuple(groups)
        self._numbers = {name: number for number, name in enumerate(names)}
        # The last row is for every other feature.
        self._weights = np.vstack([weights, np.zeros(len(Action))])

    def __len__(self) -> int:
        return len(self._numbers)

    @classmethod
    def restore(cls, stored: Mapping[str, NDArray[Any]]) -> Self:
        """Read what `stored` gave."""
        return cls(unpack_names(stored["groups"]), unpack_names(stored["names"]), stored["weights"])

    def stored(self) -> dict[str, NDArray[np.generic]]:
        """Return the arrays to save."""
        return {
            "groups": pack_names(self.groups),
            "names": pack_names(list(self._numbers)),
            "weights": self._weights[:-1].astype(np.float32),
        }

    def log_probabilities(self, phrase: str) -> NDArray[np.float64]:
        """Return log p(action | action before, phrase), by character, action before and action.

        The action before the first character has the index after the last action's.
        """
        scores = self._scores(features(phrase, self.groups))[:, None]
        scores = scores + self._scores([[history_feature(before)] for before in [*Action, None]])
        normalised: NDArray[np.float64] = scores - np.log(np.exp(scores).sum(2, keepdims=True))
        return normalised

    def _scores(self, rows: list[list[str]]) -> NDArray[np.float64]:
        numbers = np.full((len(rows), max(map(len, rows), default=0)), -1)
        for numbered, row in zip(numbers, rows, strict=True):
            numbered[: len(row)] = [self._numbers.get(name, -1) for name in row]
        scores: NDArray[np.float64] = self._weights[numbers].sum(1)
        return scores

    def decoders(self, phrases: Sequence[str], rows: int) -> list[Decoder]:
        """Read a batch of cleaned phrases, and leave room for so many hypotheses of each."""
        return [_MemmDecoder(phrase, self.log_probabilities(phrase), rows) for phrase in phrases]


class _MemmDecoder:
    """Has a place for each character and action but `SKIP`; a move skips all that lies between."""

    def __init__(self, phrase: str, local: NDArray[np.float64], rows: int) -> None:
        spelled = [ord(given) for character in phrase for given in outputs(character)]
        self.codes: Array = np.array([NOTHING, *spelled, END])
        self.sources = [0, *(at // _SPELLING_ACTIONS for at in range(len(spelled)))]
        self.moves: Array = np.pad(_moves(local), ((0, 1), (1, 0))).astype(np.float32, "C")
        self.pointer: Array = np.zeros((rows, len(self.codes)), np.float32)
        self.weights: Array = np.ones_like(self.pointer)

    def weigh(self, texts: list[str], parents: list[int]) -> None:
        """The moves say all: each copy weighs 1, and nothing is inserted."""


def _moves(local: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return the probability of each move, from the start or a place to a place or the end."""
    length = len(local)
    # The end is one more character, at which the only action is certain.
    local = np.concatenate([local, np.zeros((1, *local.shape[1:]))])
    characters = np.arange(length).repeat(_SPELLING_ACTIONS)
    actions = np.tile(np.arange(1, len(Action)), length)
    next_character, before = np.append(0, characters + 1), np.append(len(Action), actions)
    target, action = np.append(characters, length), np.append(actions, Action.UPPER)
    skips = np.append(0, local[:, Action.SKIP, Action.SKIP].cumsum())
    leave = local[next_character, before, Action.SKIP] - skips[next_character + 1]
    arrive = skips[target] + local[target, Action.SKIP, action]
    gap = target - next_character[:, None]
    at_once = local[next_character, before][:, action]
    moves: NDArray[np.float64] = np.exp(
        np.select([gap > 0, gap == 0], [leave[:, None] + arrive, at_once], -np.inf)
    )
    return moves
