"""The paper's experiments: cross-validation, feature ablation and the learning curve."""

import dataclasses
import random
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from acronymist.errors import InputError
from acronymist.evaluation.generation import Coverage, coverage, ranks_of
from acronymist.evaluation.pair_table import Pair
from acronymist.generation.generator import candidates
from acronymist.generation.memm import GROUPS
from acronymist.system.progress import progress
from acronymist.training.generator import memm
from acronymist.training.generator.memm import PAPER_PAIRS, PAPER_WIDTH, Aligned, aligned_sample
from acronymist.training.generator.pairs import require_kind
from acronymist.training.recipe import Run

_FOLDS = 5
_CURVE_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2)


class PaperResults(NamedTuple):
    """Cross-validated coverage: with everything, by groups of features, and by training pairs."""

    full: Coverage
    ablation: dict[str, Coverage]
    curve: dict[int, Coverage]


def paper_experiments_of(run: Run) -> PaperResults:
    """Run the paper's experiments on a recipe's pairs, with its sample and width."""
    require_kind(run, "memm")
    # Cross-validation tests on its own pairs, so no other test set needs protecting.
    settings = dataclasses.replace(run.settings(memm.Settings), exclude=[])
    return paper_experiments(settings.read(run), settings.sample, settings.width, settings.seed)


def paper_experiments(
    pairs: Sequence[Pair], size: int | None = PAPER_PAIRS, width: float = PAPER_WIDTH, seed: int = 0
) -> PaperResults:
    """Cross-validate the paper's model on a sample of the pairs that can be aligned."""
    examples, _ = aligned_sample(pairs, size, seed)
    if len(examples) < _FOLDS:
        raise InputError(f"{_FOLDS} folds need {_FOLDS} aligned pairs, not {len(examples)}")
    random.Random(seed).shuffle(examples)
    most = len(examples) * (_FOLDS - 1) // _FOLDS
    with progress("cross-validating", len(GROUPS) + len(_CURVE_SHARES)) as advance:
        ablation, curve = {}, {}
        for count, group in enumerate(GROUPS, start=1):
            full = _cross_validate(examples, GROUPS[:count], width, len(examples))
            ablation[", ".join(GROUPS[:count])] = full
            advance(group)
        for share in _CURVE_SHARES:
            used = max(round(most * share), 1)
            curve[used] = _cross_validate(examples, GROUPS, width, used)
            advance(f"{used} pairs")
    return PaperResults(full, ablation, curve | {most: full})


def _cross_validate(
    examples: Sequence[Aligned], groups: Sequence[str], width: float, most: int
) -> Coverage:
    tested: list[Pair] = []
    ranks: list[int | None] = []
    for fold in range(_FOLDS):
        training = [example for at, example in enumerate(examples) if at % _FOLDS != fold]
        pairs = [example.pair for example in examples[fold::_FOLDS]]
        model = memm.fit(training[:most], groups, width)
        tested += pairs
        ranks += ranks_of(partial(candidates, model), pairs)
    return coverage(tested, ranks)
