"""The loop that trains a small tagger."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import PositiveFloat, PositiveInt

from acronymist.errors import InputError
from acronymist.system.progress import progress
from acronymist.tagging.batching import batches_of_like_length
from acronymist.tagging.hashing import FEATURES
from acronymist.tagging.labels import LABELS, Probabilities
from acronymist.tagging.tagger import HINTS, Hints
from acronymist.training.recipe import Share
from acronymist.training.tagger.network import SmallNetwork

_LINKED = [column for column, name in enumerate(HINTS) if name.startswith("linked_")]
_WARMUP_RATIO = 0.05


class Example(NamedTuple):
    """A sentence as the network reads it, and the label probabilities that it should give."""

    hashes: NDArray[np.uint32]
    hints: Hints
    targets: Probabilities


@dataclass(frozen=True)
class FitSettings:
    """How a small tagger is trained. `docs/training.md` explains each setting."""

    epochs: PositiveInt = 2
    learning_rate: PositiveFloat = 4e-3
    embedding_learning_rate: PositiveFloat = 4e-3
    tokens_per_batch: PositiveInt = 1000
    dropout: Share = 0.1
    word_dropout: Share = 0.1
    link_dropout: Share = 0.3
    seed: int = 1


def fit(network: SmallNetwork, examples: Sequence[Example], settings: FitSettings) -> None:
    """Train the network on the examples."""
    batches = _batches(examples, settings)
    if not batches:
        raise InputError("there are no sentences to train on")
    chance = np.random.default_rng(settings.seed)
    dense = [*network.layers.parameters(), *network.head.parameters()]
    optimizers = [
        torch.optim.AdamW(dense, settings.learning_rate, fused=True),
        torch.optim.SparseAdam(network.table.parameters(), settings.embedding_learning_rate),
    ]

    def share(step: int) -> float:
        return min((step + 1) / (_WARMUP_RATIO * len(batches)), 1 - step / len(batches))

    schedules = [torch.optim.lr_scheduler.LambdaLR(each, share) for each in optimizers]
    mean_loss = 0.0
    with progress("tagger", len(batches)) as advance:
        for step, batch in enumerate(batches):
            rows, hints, targets = _noisy(batch, network.table.num_embeddings, settings, chance)
            logits = network(rows, hints, settings.dropout)
            # Padding has no target, and so adds nothing.
            loss = -(targets * logits.log_softmax(dim=2)).sum() / settings.tokens_per_batch
            loss.backward()
            torch.nn.utils.clip_grad_norm_(dense, 1.0)
            for optimizer, schedule in zip(optimizers, schedules, strict=True):
                optimizer.step()
                optimizer.zero_grad()
                schedule.step()
            mean_loss += (loss.item() - mean_loss) / min(step + 1, 200)
            advance(f"loss {mean_loss:.4f}")


def _batches(examples: Sequence[Example], settings: FitSettings) -> list[list[Example]]:
    chance = random.Random(settings.seed)
    batches = []
    for _ in range(settings.epochs):
        shuffled = chance.sample(examples, len(examples))
        lengths = [len(example.targets) for example in shuffled]
        epoch = list(batches_of_like_length(lengths, settings.tokens_per_batch))
        chance.shuffle(epoch)
        batches += [[shuffled[index] for index in batch] for batch in epoch]
    return batches


def _noisy(
    batch: list[Example], buckets: int, settings: FitSettings, chance: np.random.Generator
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Pad the batch, and hide some of what the network would otherwise lean on."""
    shape = (len(batch[-1].targets), len(batch))
    rows = np.zeros((*shape, len(FEATURES)), np.int64)
    hints = np.zeros((*shape, len(HINTS)), np.float32)
    targets = np.zeros((*shape, len(LABELS)), np.float32)
    for column, example in enumerate(batch):
        cells = slice(len(example.targets)), column
        rows[cells], hints[cells], targets[cells] = example
    # A word that training never saw lands on the rows of other words, and so do these.
    draws = chance.random(shape)
    for hidden, stop in (
        (draws < settings.word_dropout, 2),
        (draws < settings.word_dropout / 3, 4),
    ):
        rows[hidden, 1:stop] = chance.integers(buckets, size=(hidden.sum(), stop - 1))
    unlinked = np.flatnonzero(chance.random(len(batch)) < settings.link_dropout)
    hints[:, unlinked[:, None], _LINKED] = 0
    return torch.from_numpy(rows % buckets), torch.from_numpy(hints), torch.from_numpy(targets)
