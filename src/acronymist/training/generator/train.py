"""Training the generator's network, by the likelihood of the short forms over all alignments."""

import random
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import PositiveFloat, PositiveInt

from acronymist.errors import InputError
from acronymist.evaluation.generation import Coverage, score_generator
from acronymist.evaluation.pair_table import Pair
from acronymist.generation.features import FRAGMENTS, UNKNOWN
from acronymist.generation.generator import candidates
from acronymist.generation.network import KIND, Batch, Network
from acronymist.generation.ranking.precedents import PRECEDENTS_FILE
from acronymist.generation.ranking.reranker import RERANKER_FILE, Reranker
from acronymist.generation.storage import WEIGHTS_FILE
from acronymist.system.model_folder import writing_model
from acronymist.system.progress import progress
from acronymist.training.checkpoint import RunState, load_checkpoint, save_checkpoint
from acronymist.training.generator.batches import (
    Example,
    batches_of,
    examples_of,
    in_another_script,
    vocabulary_of,
)
from acronymist.training.generator.network import TrainableNetwork
from acronymist.training.generator.pairs import (
    PairSources,
    card_scores,
    long_form_key,
    without_long_forms,
)
from acronymist.training.generator.reranker import fit_reranker, packed_table, pools_of
from acronymist.training.recipe import Run, Share

_STEPS_BETWEEN_CHECKPOINTS = 200
_WARM_UP_SHARE = 0.03
# Few pairs get smaller batches, so that there are still steps enough to learn from.
_MIN_STEPS, _MIN_BATCH_SIZE = 250, 8

_Item = TypeVar("_Item", Pair, Example)


@dataclass(frozen=True)
class Settings(PairSources):
    """A recipe of the kind "generator".

    Attributes:
        source_weights: How often an epoch shows a pair, by a pattern for the name of its source.
        held_out: The share of the long forms that is scored and not trained on.
        reranker_share: The share of the long forms that the reranker learns from, in place of the
            network. With 0 there is no reranker, and no table of known abbreviations.
        reranker_pairs: Tables or BioC corpora for the reranker and its table, but not the network.
        fragment_dropout: The share of the fragments that each step hides, as new words would.
    """

    source_weights: dict[str, PositiveFloat] = field(default_factory=dict)
    held_out: Share = 0.02
    reranker_share: Share = 0
    reranker_pairs: list[str] = field(default_factory=list)
    width: PositiveInt = 80
    fragment_width: PositiveInt = 32
    max_fragments: PositiveInt = 50_000
    epochs: PositiveInt = 4
    batch_size: PositiveInt = 128
    learning_rate: PositiveFloat = 0.01
    weight_decay: Share = 0.05
    dropout: Share = 0.2
    fragment_dropout: Share = 0.15

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.reranker_pairs and not self.reranker_share:
            raise InputError("reranker_pairs needs a reranker_share above 0")

    def reranker_examples(self, run: Run, tested: Sequence[Pair] = ()) -> list[Example]:
        """Return those of `reranker_pairs` whose long forms are not set aside for a test."""
        if not self.reranker_pairs:
            return []
        pairs = PairSources(pairs=self.reranker_pairs, exclude=self.exclude).read(run)
        kept, _ = split(without_long_forms(pairs, tested), self.held_out)
        return examples_of(kept, self.source_weights)


class Trained(NamedTuple):
    """What a model folder stores. Without a reranker, its `layers` and `table` are empty."""

    weights: dict[str, NDArray[Any]]
    layers: dict[str, NDArray[Any]]
    table: bytes

    def coverage(self, pairs: Sequence[Pair], *, reranked: bool = True) -> Coverage:
        """Score the model on some pairs."""
        reranker = Reranker(self.layers, self.table) if self.layers and reranked else None
        generate = partial(candidates, Network.restore(self.weights), reranker=reranker)
        return score_generator(generate, pairs)["all"]


def train(run: Run) -> None:
    """Train on the recipe's pairs, and score those that are held out."""
    settings = run.settings(Settings)
    pairs, held_out = split(settings.read(run), settings.held_out)
    examples = examples_of(pairs, settings.source_weights)
    trained = fit_both(examples, settings.reranker_examples(run), settings, run.work)
    scores = card_scores("Held-out", trained.coverage(held_out)) if held_out else {}
    if held_out and trained.layers:
        scores |= card_scores("Without the reranker", trained.coverage(held_out, reranked=False))
    sources = replace(settings, pairs=settings.pairs + settings.reranker_pairs)
    facts = {**sources.facts(run), "pairs": len(examples), "scores": scores}
    with writing_model(run.model, KIND, facts) as folder:
        np.savez_compressed(folder / WEIGHTS_FILE, allow_pickle=False, **trained.weights)
        if trained.layers:
            np.savez_compressed(folder / RERANKER_FILE, allow_pickle=False, **trained.layers)
            (folder / PRECEDENTS_FILE).write_bytes(trained.table)


def split(pairs: Sequence[_Item], share: float) -> tuple[list[_Item], list[_Item]]:
    """Hold out a share of the long forms, by a hash, so that more data moves none across."""
    kept: list[_Item] = []
    held_out: list[_Item] = []
    for pair in pairs:
        is_held_out = zlib.crc32(long_form_key(pair.long).encode()) < share * 2**32
        (held_out if is_held_out else kept).append(pair)
    return kept, held_out


def fit_both(
    examples: Sequence[Example], for_reranker: Sequence[Example], settings: Settings, work: Path
) -> Trained:
    """Learn a network, and a reranker from its mistakes on the long forms that it never saw."""
    if not settings.reranker_share:
        return Trained(fit(examples, settings, work).stored(), {}, b"")
    known, reserved = split(examples, settings.held_out + settings.reranker_share)
    if not (known and reserved):
        raise InputError(
            f"reranker_share leaves {len(reserved):,} of {len(examples):,} pairs to the reranker; "
            "it and the network each need some"
        )
    seen = {long_form_key(example.long) for example in known}
    reserved += [example for example in for_reranker if long_form_key(example.long) not in seen]
    weights = fit(known, settings, work).stored()
    layers = fit_reranker(pools_of(Network.restore(weights), known, reserved), settings.seed)
    return Trained(weights, layers, packed_table([*examples, *for_reranker]))


def fit(examples: Sequence[Example], settings: Settings, work: Path) -> Network:
    """Learn a network, going on from a checkpoint in `work` if these examples left one."""
    name = zlib.crc32(repr((settings, examples)).encode())
    checkpoint = work / f"checkpoint-{name:08x}.safetensors"
    examples = [*examples, *in_another_script(examples, random.Random(settings.seed))]
    vocabulary = vocabulary_of(examples, settings.max_fragments)
    phrases = [vocabulary.encode(example.long) for example in examples]
    chance = np.random.default_rng(settings.seed)
    shown = round(settings.epochs * sum(example.weight for example in examples))
    size = min(settings.batch_size, max(shown // _MIN_STEPS, _MIN_BATCH_SIZE))
    batches = list(batches_of(examples, settings.epochs, size, chance))

    torch.manual_seed(settings.seed)
    network = TrainableNetwork(
        vocabulary, settings.width, settings.fragment_width, settings.dropout
    )
    optimizer = network.optimizer(settings.weight_decay)
    state = load_checkpoint(checkpoint, network, optimizer) if checkpoint.exists() else RunState()
    with progress("generator", len(batches), state.step) as advance:
        for indices in batches[state.step :]:
            rate = settings.learning_rate * _schedule((state.step + 0.5) / len(batches))
            for group in optimizer.param_groups:
                group["lr"] = rate * group.get("rate", 1)
            # Each step has a seed of its own, so that a resumed run draws what this one would.
            torch.manual_seed(settings.seed * len(batches) + state.step)
            batch = Batch([phrases[index] for index in indices])
            _hide_fragments(batch, settings.fragment_dropout)
            loss = -network(batch, [examples[index].short for index in indices]).mean()
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimizer.step()
            state.step += 1
            if state.step % _STEPS_BETWEEN_CHECKPOINTS == 0 or state.step == len(batches):
                save_checkpoint(checkpoint, network, optimizer, state)
            advance(f"loss {loss.item():.2f}")
    return network.finished()


def _schedule(done: float) -> float:
    return min(done / _WARM_UP_SHARE, (1 - done) / (1 - _WARM_UP_SHARE))


def _hide_fragments(batch: Batch, share: float) -> None:
    """Hide single fragments, and all those of some words, since they repeat one another."""
    is_new_word = torch.rand(batch.words.shape[:2]).numpy() < share
    in_new_word = np.take_along_axis(is_new_word, batch.word_of, 1)
    for rows, is_new in ((batch.words, is_new_word), (batch.letters, in_new_word)):
        fragments = rows[..., FRAGMENTS]
        fragments[is_new[..., None] | (torch.rand(fragments.shape).numpy() < share)] = UNKNOWN
