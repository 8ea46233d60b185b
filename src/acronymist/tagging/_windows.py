"""Cutting a sentence into the overlapping windows of word pieces that an encoder reads.

Training and inference share this module, so a model sees the same pieces in both.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from acronymist._errors import InputError
from acronymist.tagging._batching import batches_of_like_length
from acronymist.tagging._labels import LABELS, Probabilities

if TYPE_CHECKING:
    from tokenizers import Tokenizer

# Piece ids and attention mask in, logits out: the face that torch and ONNX models share.
Network = Callable[[NDArray[np.int64], NDArray[np.int64]], NDArray[np.float32]]

_PIECES_PER_BATCH = 1024


@dataclass(frozen=True, slots=True)
class Window:
    """A run of whole tokens, from `first_token`; `heads` index their first pieces in `ids`."""

    first_token: int
    ids: list[int]
    heads: list[int]


class Windower:
    """Turns tokens into windows of at most `length` pieces, the special ones included."""

    def __init__(
        self, tokenizer: "Tokenizer", *, length: int, overlap: bool, pad_id: int, unknown_id: int
    ) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # A literal "[SEP]" or "</s>" in a sentence is text.
        tokenizer.encode_special_tokens = True
        self.tokenizer = tokenizer
        self.length = length
        self.overlap = overlap
        self.pad_id = pad_id
        self.unknown_id = unknown_id
        probe = tokenizer.encode("a")
        body = [index for index, owner in enumerate(probe.sequence_ids) if owner is not None]
        self._opening: list[int] = probe.ids[: body[0]]
        self._closing: list[int] = probe.ids[body[-1] + 1 :]
        self._room = length - len(self._opening) - len(self._closing)
        if self._room < 1:
            raise InputError(f"a window of {length} pieces leaves no room for a token")

    def _pieces(self, token: str) -> list[int]:
        # Byte-level tokenizers mark the start of a word by its space; the others drop it.
        text = " " + token.encode("utf-8", "replace").decode("utf-8")
        ids: list[int] = self.tokenizer.encode(text, add_special_tokens=False).ids
        return ids[: self._room] or [self.unknown_id]

    def windows(self, tokens: Sequence[str]) -> list[Window]:
        """Cover the tokens with windows that overlap by half, or return only the first."""
        pieces = [self._pieces(token) for token in tokens]
        windows = []
        first = 0
        while first < len(pieces):
            ids, heads, end = list(self._opening), [], first
            limit = len(ids) + self._room
            while end < len(pieces) and len(ids) + len(pieces[end]) <= limit:
                heads.append(len(ids))
                ids += pieces[end]
                end += 1
            windows.append(Window(first, ids + self._closing, heads))
            if end == len(pieces) or not self.overlap:
                break
            first += max(1, (end - first) // 2)
        return windows

    def pad(self, windows: Sequence[Window]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Return the windows' ids as one array, and its attention mask."""
        shape = (len(windows), max(len(window.ids) for window in windows))
        ids = np.full(shape, self.pad_id, dtype=np.int64)
        mask = np.zeros(shape, dtype=np.int64)
        for row, window in enumerate(windows):
            ids[row, : len(window.ids)] = window.ids
            mask[row, : len(window.ids)] = 1
        return ids, mask

    def probabilities(
        self, sentences: Sequence[Sequence[str]], network: Network
    ) -> list[Probabilities]:
        """Run the network over the sentences, blending the windows where they overlap."""
        totals = [np.zeros((len(tokens), len(LABELS)), np.float32) for tokens in sentences]
        jobs = [
            (total, window)
            for total, tokens in zip(totals, sentences, strict=True)
            for window in self.windows(tokens)
        ]
        lengths = [len(window.ids) for _, window in jobs]
        for indices in batches_of_like_length(lengths, _PIECES_PER_BATCH):
            batch = [jobs[index] for index in indices]
            logits = network(*self.pad([window for _, window in batch]))
            for (total, window), row in zip(batch, logits, strict=True):
                count = len(window.heads)
                # A token near a window's edge sees little context, so that window counts less.
                weights = np.minimum(np.arange(1, count + 1), np.arange(count, 0, -1))
                covered = total[window.first_token : window.first_token + count]
                covered += softmax(row[window.heads]) * weights[:, None]
        for total in totals:
            # Only a model that was trained without overlap leaves tokens unread; they are `O`.
            total[total.sum(axis=1) == 0, 0] = 1
            total /= total.sum(axis=1, keepdims=True)
        return totals


def softmax(logits: NDArray[np.float32]) -> Probabilities:
    """Turn each row of logits into probabilities."""
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True), dtype=np.float32)
