"""The learning curve of a generator's recipe, beside that of the paper's model."""

import random
from collections.abc import Sequence
from functools import partial

from acronymist.evaluation.generation import Coverage, score_generator
from acronymist.evaluation.pair_table import Pair
from acronymist.generation.generator import candidates
from acronymist.generation.memm import GROUPS
from acronymist.training.generator import memm, train
from acronymist.training.generator.batches import examples_of
from acronymist.training.generator.memm import PAPER_PAIRS, PAPER_WIDTH, aligned_sample
from acronymist.training.generator.pairs import require_kind, without_long_forms
from acronymist.training.recipe import Run

_CURVE_GROWTH = 4
_MAX_MEMM_PAIRS = 40_000


def learning_curves(run: Run, tested: Sequence[Pair]) -> dict[str, dict[int, Coverage]]:
    """Train the recipe's network, and the paper's model, on ever more of the recipe's pairs."""
    require_kind(run, "generator")
    settings = run.settings(train.Settings)
    pairs, _ = train.split(without_long_forms(settings.read(run), tested), settings.held_out)
    examples = examples_of(pairs, settings.source_weights)
    for_reranker = settings.reranker_examples(run, tested)
    shuffled = random.Random(settings.seed).sample(examples, len(examples))
    subsets, size = [], PAPER_PAIRS
    while 2 * size <= len(examples):
        subsets.append(shuffled[:size])
        size *= _CURVE_GROWTH
    curves: dict[str, dict[int, Coverage]] = {"network": {}, "MEMM": {}}
    # The last point is the recipe's own model, whose checkpoint may be there already.
    for subset in [*subsets, examples]:
        trained = train.fit_both(subset, for_reranker, settings, run.work)
        curves["network"][len(subset)] = trained.coverage(tested)
        if len(subset) <= _MAX_MEMM_PAIRS:
            aligned, _ = aligned_sample([Pair(e.short, e.long) for e in subset], None, 0)
            model = memm.fit(aligned, GROUPS, PAPER_WIDTH)
            curves["MEMM"][len(subset)] = score_generator(partial(candidates, model), tested)["all"]
    return curves
