"""Fitting the reranker, on long forms that neither the network nor the table has seen."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from acronymist.errors import InputError
from acronymist.generation.generator import searched_for_pools
from acronymist.generation.lattice import Model
from acronymist.generation.ranking.neighbours import Neighbourhood
from acronymist.generation.ranking.precedents import Precedents, table_of
from acronymist.generation.ranking.signals import SIGNALS, describe
from acronymist.system.progress import progress
from acronymist.system.workers import batched
from acronymist.training.generator.batches import Example

_HIDDEN, _EPOCHS, _BATCH_SIZE = 96, 12, 128
_LEARNING_RATE, _WEIGHT_DECAY = 0.004, 0.1
_PHRASES_AT_ONCE = 500
_ABSENT = -1e4

# The rows of a phrase's pool, the index of the real short form, and the example's weight.
Pool = tuple[NDArray[np.float32], int, float]


def _table(examples: Sequence[Example]) -> dict[str, NDArray[Any]]:
    return table_of((example.short, example.long, example.seen) for example in examples)


def packed_table(examples: Sequence[Example]) -> bytes:
    """Return the `.npz` file of the table of these examples."""
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **_table(examples))
    return file.getvalue()


def pools_of(model: Model, known: Sequence[Example], reserved: Sequence[Example]) -> list[Pool]:
    """Return the pool of each reserved example, if it holds the real short form."""
    table, pools = Neighbourhood(Precedents(_table(known))), []
    parts = list(batched(reserved, _PHRASES_AT_ONCE))
    with progress("reranker", len(parts)) as advance:
        for part in parts:
            searched = searched_for_pools(model, [example.long for example in part])
            for example, found in zip(part, searched, strict=True):
                if not found:
                    continue
                texts, rows = describe(table, example.long, found)
                if example.short in texts:
                    pools.append((rows, texts.index(example.short), example.weight))
            advance(f"{len(pools):,} examples")
    return pools


def fit_reranker(pools: Sequence[Pool], seed: int) -> dict[str, NDArray[np.float32]]:
    """Learn the layers that make each real short form the likeliest of its pool."""
    if not pools:
        raise InputError("no pairs to fit the reranker on; raise reranker_share, or set it to 0")
    everything = np.concatenate([rows for rows, _, _ in pools])
    mean, spread = everything.mean(0), everything.std(0) + np.float32(0.01)
    signals = torch.zeros(len(pools), max(len(rows) for rows, _, _ in pools), SIGNALS)
    priors = torch.full(signals.shape[:2], _ABSENT)
    for at, (rows, _, _) in enumerate(pools):
        signals[at, : len(rows)] = torch.from_numpy((rows - mean) / spread)
        priors[at, : len(rows)] = torch.from_numpy(rows[:, 0])
    answers = torch.tensor([answer for _, answer, _ in pools])
    weights = torch.tensor([weight for _, _, weight in pools])

    torch.manual_seed(seed)
    hidden, out = torch.nn.Linear(SIGNALS, _HIDDEN), torch.nn.Linear(_HIDDEN, 1, bias=False)
    layers = torch.nn.Sequential(hidden, torch.nn.ReLU(), out)
    optimizer = torch.optim.AdamW(layers.parameters(), weight_decay=_WEIGHT_DECAY)
    for epoch in range(_EPOCHS):
        optimizer.param_groups[0]["lr"] = _LEARNING_RATE * (1 - epoch / _EPOCHS)
        for batch in torch.split(torch.randperm(len(pools)), _BATCH_SIZE):
            scores = layers(signals[batch])[..., 0] + priors[batch]
            losses = torch.nn.functional.cross_entropy(scores, answers[batch], reduction="none")
            optimizer.zero_grad()
            torch.autograd.backward((losses * weights[batch]).mean())
            optimizer.step()
    scaled = hidden.weight.detach().numpy().T / spread[:, None]
    bias = hidden.bias.detach().numpy() - mean @ scaled
    return {
        "hidden": np.ascontiguousarray(scaled),
        "bias": bias,
        "out": out.weight.detach().numpy()[0],
    }
