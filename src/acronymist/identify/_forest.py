# cython: boundscheck=False, wraparound=False
"""Boosted decision trees over rows of whole numbers."""

from array import array
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acronymist.identify._codes import MAX_FEATURES, STEPS_PER_LOGIT, TREE_DEPTH

# Many candidates are plainly wrong after a few trees, and the rest need not be asked.
_TREES_BETWEEN_CHECKS = 12
_HOPELESS = -5 * STEPS_PER_LOGIT


class Forest:
    """Full trees of one depth, which a processor can walk without guessing at branches.

    Each array has a row for each tree. Node 1 is the root. From node `n`, a row goes on to `2n`
    if its feature is at most the threshold, and else to `2n + 1`.
    """

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        features, thresholds, leaves = arrays["features"], arrays["thresholds"], arrays["leaves"]
        shapes = {features.shape, thresholds.shape, leaves.shape}
        if shapes != {(len(leaves), 1 << TREE_DEPTH)} or features.astype("B").max() >= MAX_FEATURES:
            raise ValueError("the trees have the wrong shape")
        self._trees = len(leaves)
        self._features = array("B", features.astype(np.uint8).tobytes())
        self._thresholds = array("h", thresholds.astype(np.int16).tobytes())
        self._leaves = array("h", leaves.astype(np.int16).tobytes())

    def margin(self, row: "array[int]") -> float:
        """Return the log-odds that the row describes a definition."""
        features = self._features
        thresholds = self._thresholds
        width = 1 << TREE_DEPTH
        total = 0
        tree = 0
        while tree < self._trees and total >= _HOPELESS:
            stop = min(self._trees, tree + _TREES_BETWEEN_CHECKS)
            while tree < stop:
                root = tree * width
                node = 1
                while node < width:
                    node = 2 * node + (row[features[root + node]] > thresholds[root + node])
                total += self._leaves[root + node - width]
                tree += 1
        return total / STEPS_PER_LOGIT
