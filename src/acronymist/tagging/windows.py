"""Cutting a sentence into the overlapping windows of word pieces that an encoder reads.

Training and inference share this module, so a model sees the same pieces in both.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from acronymist.errors import InputError
from acronymist.tagging.batching import batches_of_like_length
from acronymist.tagging.labels import LABELS, Probabilities
from acronymist.tagging.tagger import HINTS, Hints

if TYPE_CHECKING:
    from tokenizers import Tokenizer

# The pieces' "ids", their attention "mask" and, for a model that reads them, their "hints".
Inputs = dict[str, NDArray[Any]]

# Inputs in, logits out: the face that torch and ONNX models share.
Network = Callable[[Inputs], NDArray[np.float32]]

_PIECES_PER_BATCH = 1024


@dataclass(frozen=True, slots=True)
class Window:
    """A run of whole tokens, from `first_token`; `heads` index their first pieces in `ids`.

    `hints`, if the sentence has any, has a row for each piece.
    """

    first_token: int
    ids: list[int]
    heads: list[int]
    hints: Hints | None = None


class Windower:
    """Turns tokens into windows of at most `length` pieces, the special ones included."""

    def __init__(
        self, tokenizer: "Tokenizer", *, length: int, overlap: bool, pad_id: int, unknown_id: int
    ) -> None:
        self._encode = _plain_encoder(tokenizer)
        self.tokenizer = tokenizer
        self.length = length
        self.overlap = overlap
        self.pad_id = pad_id
        self.unknown_id = unknown_id
        framed, body = (self._encode("a", add_special_tokens=on).ids for on in (True, False))
        start = framed.index(body[0])
        self._opening: list[int] = framed[:start]
        self._closing: list[int] = framed[start + len(body) :]
        self._room = length - len(self._opening) - len(self._closing)
        if self._room < 1:
            raise InputError(f"a window of {length} pieces leaves no room for a token")

    def _pieces(self, token: str) -> list[int]:
        # Byte-level tokenizers mark the start of a word by its space; the others drop it.
        text = " " + token.encode("utf-8", "replace").decode("utf-8")
        ids: list[int] = self._encode(text, add_special_tokens=False).ids
        return ids[: self._room] or [self.unknown_id]

    def windows(self, tokens: Sequence[str], hints: Hints | None = None) -> list[Window]:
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
            spread = None if hints is None else self._spread(hints[first:end], pieces[first:end])
            windows.append(Window(first, ids + self._closing, heads, spread))
            if end == len(pieces) or not self.overlap:
                break
            first += max(1, (end - first) // 2)
        return windows

    def _spread(self, hints: Hints, pieces: list[list[int]]) -> Hints:
        """Give each piece the hints of its token, and the special pieces none."""
        rows = np.repeat(hints, list(map(len, pieces)), axis=0)
        return np.pad(rows, [(len(self._opening), len(self._closing)), (0, 0)])

    def pad(self, windows: Sequence[Window]) -> Inputs:
        """Return the windows as one batch."""
        shape = (len(windows), max(len(window.ids) for window in windows))
        ids = np.full(shape, self.pad_id, dtype=np.int64)
        mask = np.zeros(shape, dtype=np.int64)
        inputs: Inputs = {"ids": ids, "mask": mask}
        if windows[0].hints is not None:
            inputs["hints"] = np.zeros((*shape, len(HINTS)), np.float32)
        for row, window in enumerate(windows):
            ids[row, : len(window.ids)] = window.ids
            mask[row, : len(window.ids)] = 1
            if window.hints is not None:
                inputs["hints"][row, : len(window.ids)] = window.hints
        return inputs

    def probabilities(
        self,
        sentences: Sequence[Sequence[str]],
        network: Network,
        hints: Sequence[Hints] | None = None,
    ) -> list[Probabilities]:
        """Run the network over the sentences, blending the windows where they overlap."""
        totals = [np.zeros((len(tokens), len(LABELS)), np.float32) for tokens in sentences]
        jobs = [
            (total, window)
            for index, total in enumerate(totals)
            for window in self.windows(sentences[index], None if hints is None else hints[index])
        ]
        lengths = [len(window.ids) for _, window in jobs]
        for indices in batches_of_like_length(lengths, _PIECES_PER_BATCH):
            batch = [jobs[index] for index in indices]
            logits = network(self.pad([window for _, window in batch]))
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


def _plain_encoder(tokenizer: Any) -> Callable[..., Any]:
    """Return an `encode` that neither pads nor cuts, and to which "[SEP]" or "</s>" is text."""
    if hasattr(tokenizer, "compile"):
        encode = tokenizer.compile().encode
        return partial(encode, encode_special_tokens=True, padding=None, truncation=None)
    # Before version 1.0 of tokenizers, to which transformers still holds.
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return partial(tokenizer.encode)


def softmax(logits: NDArray[np.float32]) -> Probabilities:
    """Turn each row of logits into probabilities."""
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True), dtype=np.float32)
