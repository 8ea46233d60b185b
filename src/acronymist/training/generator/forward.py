"""The forward algorithm, which sums over all the ways to spell a short form, in torch.

It is the decoder and the search of `generation`, for a batch and with gradients. Axes are named
P (phrases), N (places), V (words), W (ways) and S (symbols); each prefix keeps an axis of length 1.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from acronymist.generation import layout
from acronymist.generation.network import Encodings
from acronymist.generation.symbols import ALPHABET_CODES, END, NOTHING, WAYS, symbols_of

_ALPHABET = torch.from_numpy(ALPHABET_CODES)


class _Batch(NamedTuple):
    """What the encoder made of the phrases, and the state of each one's prefix."""

    codes: Tensor  # P W N
    symbols: Tensor  # P 1 W*N
    members: Tensor  # P N V
    letters: Tensor  # P N width
    keys: Tensor  # P key N
    ways: Tensor  # P W N
    moves: Tensor  # P N N
    state: Tensor  # P 1 width
    pointer: Tensor  # P 1 N: where the pointer is, given the prefix
    used: Tensor  # P 1 N: where it has been


def log_probabilities(
    weights: Mapping[str, Tensor], encodings: Encodings, shorts: Sequence[str], dropout: float
) -> Tensor:
    """Return the log-probability of each phrase's short form; fastest if the longest lead."""
    lengths = np.array([len(short) for short in shorts])
    codes = np.full((len(shorts), lengths.max() + 2), END)
    for row, short in zip(codes, shorts, strict=True):
        row[1 : len(short) + 1] = [ord(character) for character in short]
    batch, totals = _start(encodings), torch.zeros(len(shorts))
    for step in range(lengths.max() + 1):
        unfinished = np.flatnonzero(step <= lengths)[-1] + 1
        if unfinished < 0.7 * len(batch.codes):
            batch = _Batch(*[part[:unfinished] for part in batch])
        count = len(batch.codes)
        last = weights["symbols"][torch.from_numpy(symbols_of(codes[:count, step, None]))]
        batch, copies, insertions = _weigh(weights, batch, last, dropout)
        arrived = _arrivals(batch, copies, insertions, torch.from_numpy(codes[:count, step + 1]))
        probability = arrived.sum(2) + layout.TINY
        totals[:count] += probability[:, 0].log() * torch.from_numpy(step <= lengths[:count])
        batch = batch._replace(pointer=arrived / probability[..., None])
    return totals


def _start(encodings: Encodings) -> _Batch:
    codes, word_of, letters, heads, state = encodings
    keys, ways, *for_moves = heads.split(layout.LETTER_HEADS, -1)
    pointer = torch.zeros(len(codes), 1, codes.shape[2])
    pointer[..., 0] = 1
    return _Batch(
        codes=torch.from_numpy(codes),
        symbols=torch.from_numpy(symbols_of(codes).reshape(len(codes), 1, -1)),
        members=torch.from_numpy(word_of[..., None] == np.arange(word_of.max() + 1)).float(),
        letters=letters,
        keys=layout.DAMPING * keys.mT,
        ways=ways.mT,
        moves=_moves(torch.from_numpy(word_of).long(), *for_moves),
        state=state,
        pointer=pointer,
        used=torch.zeros_like(pointer),
    )


def _weight(scores: Tensor) -> Tensor:
    return functional.hardtanh(scores, -layout.MAX_SCORE, layout.MAX_SCORE).exp()


def _moves(
    word_of: Tensor, skips: Tensor, by_jump: Tensor, origins: Tensor, targets: Tensor
) -> Tensor:
    """Weigh each move by its length, by its two ends, and by the letters that it skips."""
    places = torch.arange(word_of.shape[1])
    letters_on, words_on = places - places[:, None], word_of[:, None] - word_of[..., None]
    jumps = torch.where(
        words_on == 0,
        letters_on.clamp(-layout.LETTERS_BACK, layout.LETTERS_ON) + layout.LETTERS_BACK,
        words_on.clamp(-layout.WORDS_BACK, layout.WORDS_ON) + layout.SAME_WORD,
    )
    links = origins * layout.DAMPING @ targets.mT
    costs = (1 + _weight(skips + layout.SKIP_BIAS)).log()
    so_far = costs.cumsum(1)
    skipped = ((so_far - costs).mT - so_far) * (letters_on > 0)
    return _weight(by_jump.gather(2, jumps) + links - skipped)


def _weigh(
    weights: Mapping[str, Tensor], batch: _Batch, last: Tensor, dropout: float
) -> tuple[_Batch, Tensor, Tensor]:
    """Update the decoder with what was just spelled, and weigh the copies and the insertions."""

    def layer(name: str, *parts: Tensor) -> Tensor:
        values = torch.cat(parts, -1) if len(parts) > 1 else parts[0]
        return functional.linear(values, weights[name].T, weights[name + "_bias"])

    possible = batch.codes != NOTHING
    used = batch.used + batch.pointer
    reachable = batch.pointer @ batch.moves * possible[:, :1]
    here = batch.pointer @ batch.letters
    ahead = reachable / (reachable.sum(2, keepdim=True) + 1e-12) @ batch.letters
    gate, update = layer("recurrence", here, last, batch.state).tanh().chunk(2, -1)
    state = batch.state + (0.5 + 0.5 * gate) * (update - batch.state)
    plan = functional.dropout(layer("plan", here, ahead, state).relu(), dropout)
    heads = torch.split(layer("decoder_out", plan), layout.DECODER_HEADS, -1)
    queries, by_symbol, letter_again, word_again, insertions = heads

    scores = queries.reshape(len(used), WAYS, -1) @ batch.keys + batch.ways
    scores = scores + by_symbol.gather(2, batch.symbols).reshape(scores.shape)
    # Knowing which letters and words are used lets the pointer go back for the others.
    words_used = functional.hardtanh(used @ batch.members) @ batch.members.mT
    copies = _weight(scores + (letter_again * used + word_again * words_used)) * possible
    return (
        batch._replace(state=state, used=used),
        copies,
        _weight(insertions + layout.INSERTION_BIAS),
    )


def _arrivals(batch: _Batch, copies: Tensor, insertions: Tensor, codes: Tensor) -> Tensor:
    """Return the probability of giving each code with the pointer at each place."""
    totals = copies.sum(1, keepdim=True) @ batch.moves.mT + insertions.sum(2, keepdim=True)
    leaving = batch.pointer / (totals + layout.TINY)
    copied = (copies * (batch.codes == codes[:, None, None])).sum(1, keepdim=True)
    inserted = (insertions * (codes[:, None, None] == _ALPHABET)).sum(2, keepdim=True)
    return copied * (leaving @ batch.moves) + leaving * inserted
