"""Training the paper's generator: align the pairs, and classify each letter's action."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import NamedTuple

import numpy as np
from pydantic import PositiveFloat, PositiveInt
from scipy.sparse import csr_array

from acronymist.errors import InputError
from acronymist.evaluation.pair_table import Pair
from acronymist.generation.actions import Action, actions_at, align
from acronymist.generation.memm import GROUPS, KIND, Memm, features, history_feature
from acronymist.generation.phrase import MAX_CHARACTERS, clean
from acronymist.generation.storage import WEIGHTS_FILE
from acronymist.system.model_folder import writing_model
from acronymist.training.generator.maxent import fit_maxent
from acronymist.training.generator.pairs import PairSources, report_left_out
from acronymist.training.recipe import Run

PAPER_PAIRS, PAPER_WIDTH = 1901, 1.0


@dataclass(frozen=True)
class Settings(PairSources):
    """A recipe of the kind "memm".

    Attributes:
        features: The groups of features to use.
        width: The width of the inequality constraints; a wider one leaves fewer features.
        sources: Patterns for the names of the sources whose pairs are used.
        sample: How many distinct pairs to draw; all if unset.
    """

    features: list[str] = field(default_factory=lambda: list(GROUPS))
    width: PositiveFloat = PAPER_WIDTH
    sources: list[str] = field(default_factory=lambda: ["*"])
    sample: PositiveInt | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.features or not set(self.features) <= set(GROUPS):
            raise InputError(f"features must be some of {', '.join(GROUPS)}, not {self.features}")

    def read(self, run: Run) -> list[Pair]:
        """Return the pairs of the chosen sources."""
        pairs = super().read(run)
        return [p for p in pairs if any(fnmatchcase(p.source, name) for name in self.sources)]


class Aligned(NamedTuple):
    """A cleaned pair, and the action for each character of its long form."""

    pair: Pair
    actions: list[Action]


def train(run: Run) -> None:
    """Train on the recipe's pairs."""
    settings = run.settings(Settings)
    examples, unaligned = aligned_sample(settings.read(run), settings.sample, settings.seed)
    model = fit(examples, settings.features, settings.width)
    counts = {"pairs": len(examples), "unaligned_pairs": unaligned, "active_features": len(model)}
    facts = {**settings.facts(run), "features": settings.features, **counts}
    with writing_model(run.model, KIND, facts) as folder:
        np.savez_compressed(folder / WEIGHTS_FILE, allow_pickle=False, **model.stored())


def aligned_sample(pairs: Sequence[Pair], size: int | None, seed: int) -> tuple[list[Aligned], int]:
    """Return distinct pairs in a random order, and how many on the way could not be aligned.

    Occurrences are drawn and repeats dropped, as if reading abstracts until there are enough.
    """
    chance = random.Random(seed)
    drawn: dict[tuple[str, str], Pair] = {}
    for pair in sorted(pairs, key=lambda pair: chance.expovariate(pair.seen)):
        if pair.positions or (pair.short, pair.long) not in drawn:
            drawn[pair.short, pair.long] = pair
    examples, unaligned = [], []
    for pair in drawn.values():
        if example := _aligned(pair):
            examples.append(example)
        else:
            unaligned.append(pair)
        if len(examples) == size:
            break
    report_left_out(unaligned, len(examples) + len(unaligned), "cannot be aligned")
    return examples, len(unaligned)


def _aligned(pair: Pair) -> Aligned | None:
    short, (long, sources) = clean(pair.short).text, clean(pair.long)
    if len(long) > MAX_CHARACTERS:
        return None
    if pair.positions is None:
        positions = align(short, long)
    else:
        positions = tuple(sources.index(p) if p in sources else -1 for p in pair.positions)
    actions = actions_at(short, long, positions) if positions else None
    return Aligned(Pair(short, long), actions) if actions else None


def fit(examples: Sequence[Aligned], groups: Sequence[str], width: float) -> Memm:
    """Learn the weights of the features in `groups`."""
    rows: list[list[str]] = []
    for pair, actions in examples:
        described = features(pair.long, groups)
        if "HIS" in groups:
            for row, previous in zip(described, [None, *actions[:-1]], strict=True):
                row.append(history_feature(previous))
        rows += described
    # A feature that is seen no more often than the width meets its constraint at zero.
    counts = Counter(name for row in rows for name in row)
    names = [name for name, count in counts.items() if count > width]
    numbers = {name: number for number, name in enumerate(names)}
    columns = [[numbers[name] for name in row if name in numbers] for row in rows]
    starts = np.cumsum([0, *map(len, columns)])
    flat = np.array([column for row in columns for column in row], int)
    matrix = csr_array((np.ones(len(flat)), flat, starts), shape=(len(rows), len(names)))
    labels = np.concatenate([example.actions for example in examples])
    weights = fit_maxent(matrix, labels, len(Action), width)
    active = np.flatnonzero(weights.any(1))
    return Memm(groups, [names[number] for number in active], weights[active].astype(np.float32))
