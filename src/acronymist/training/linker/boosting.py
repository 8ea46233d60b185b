"""Growing the linker's trees, with a softmax over each group of rivals and "none of them"."""

from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

from acronymist.identify.core.codes import STEPS_PER_LOGIT, TREE_DEPTH
from acronymist.training.linker.rows import Rows

# More evidence for a candidate must never count against it, however the sample falls.
_DIRECTIONS = {
    "cue": 1,
    "headed": 1,
    "initials_share": 1,
    "pair_seen": 1,
    "pair_preceded_over_longer": 1,
    "first_opens_long_forms": 1,
    "short_defined_share": 1,
    "score": 1,
    "score_per_letter": 1,
    "pair_listed": 1,
    "spelled_entries": 1,
    "number_is_a_count": 1,
    "cuts_off_locant": -1,
    "body_before": -1,
    "is_trade": -1,
    "has_sibling": -1,
    "last_is_people": -1,
    "words_between": -1,
    "any_order_misfit": -1,
    "before_cohesion": -1,
    "before_opens_long_forms": -1,
    "missed_letters": -1,
    "missed_share": -1,
    "short_is_keyword": -1,
    "short_is_pointer": -1,
    "short_is_roman": -1,
    "short_is_unit": -1,
    "skipped_in_a_row": -1,
    "skipped_words": -1,
}


@dataclass(frozen=True)
class TreeSettings:
    """The size of the forest, on which the linker's speed depends, and how it is grown."""

    trees: int = 320
    leaves: int = 32
    learning_rate: float = 0.18
    feature_share: float = 0.2
    l2: float = 30.0
    seed: int = 1


def grow_forest(rows: Rows, names: list[str], settings: TreeSettings) -> dict[str, NDArray[Any]]:
    """Return the arrays of a `Forest`."""
    starts = np.cumsum(rows.sizes) - rows.sizes
    weights = np.repeat(rows.weights, rows.sizes)

    def group_sums(values: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.repeat(np.add.reduceat(values, starts), rows.sizes)

    def objective(margins: NDArray[np.float64], _: object) -> tuple[NDArray[Any], NDArray[Any]]:
        odds = np.exp(margins.clip(-30, 30))
        chances = odds / (1 + group_sums(odds))
        # Two patterns may propose the right words; they share the target as they share the odds.
        targets = odds * rows.right / np.maximum(group_sums(odds * rows.right), 1e-20)
        return weights * (chances - targets), weights * np.maximum(chances * (1 - chances), 1e-4)

    parameters = {
        "objective": objective,
        "num_leaves": settings.leaves,
        "max_depth": TREE_DEPTH,
        "learning_rate": settings.learning_rate,
        "feature_fraction": settings.feature_share,
        "lambda_l2": settings.l2,
        "min_data_in_leaf": 40,
        "max_delta_step": 3,
        "max_bin": 63,
        "monotone_constraints": [_DIRECTIONS.get(name, 0) for name in names],
        "seed": settings.seed,
        "deterministic": True,
        "force_row_wise": True,
        "num_threads": 1,
        "verbosity": -1,
    }
    booster = lightgbm.train(parameters, lightgbm.Dataset(rows.features), settings.trees)
    return _arrays(booster.dump_model()["tree_info"])


def _arrays(trees: list[dict[str, Any]]) -> dict[str, NDArray[Any]]:
    width = 1 << TREE_DEPTH
    features = np.zeros((len(trees), width), np.uint8)
    thresholds, leaves = np.zeros((2, len(trees), width), np.int16)

    def fill(tree: int, place: int, node: dict[str, Any]) -> None:
        if place >= width:
            leaves[tree, place - width] = round(node["leaf_value"] * STEPS_PER_LOGIT)
            return
        if "leaf_value" not in node:
            features[tree, place] = node["split_feature"]
            thresholds[tree, place] = np.floor(node["threshold"])
        # A leaf above the full depth is repeated on both sides.
        fill(tree, 2 * place, node.get("left_child", node))
        fill(tree, 2 * place + 1, node.get("right_child", node))

    for number, tree in enumerate(trees):
        fill(number, 1, tree["tree_structure"])
    return {"features": features, "thresholds": thresholds, "leaves": leaves}
