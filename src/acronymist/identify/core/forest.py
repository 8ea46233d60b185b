# cython: boundscheck=False, wraparound=False
"""Boosted decision trees over rows of whole numbers."""

from array import array
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acronymist.identify.core.codes import MAX_FEATURES, STEPS_PER_LOGIT, TREE_DEPTH

# Many candidates are plainly wrong after a few trees, and the rest need not be asked. Later
# trees only refine, so they are left out wherever the answer is clear.
_TREES_BEFORE_CHECKS = 12
_HOPELESS = -5 * STEPS_PER_LOGIT
_COARSE_TREES = 96
_UNLIKELY = -3 * STEPS_PER_LOGIT
_CERTAIN = 5 * STEPS_PER_LOGIT


class Forest:
    """Full trees of one depth, which a processor can walk without guessing at branches.

    Each array has a row for each tree. Node 1 is the root. From node `n`, a row goes on to `2n`
    if its feature is at most the threshold, and else to `2n + 1`.

    Attributes:
        obvious_margin: The log-odds of a definition so plain that the trees are not asked, or 0
            if they are to be asked about all.
    """

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        features, thresholds, leaves = arrays["features"], arrays["thresholds"], arrays["leaves"]
        shapes = {features.shape, thresholds.shape, leaves.shape}
        if shapes != {(len(leaves), 1 << TREE_DEPTH)} or features.astype("B").max() >= MAX_FEATURES:
            raise ValueError("the trees have the wrong shape")
        self.obvious_margin = float(arrays["obvious"]) if "obvious" in arrays else 0.0
        # Empty trees fill up the last four.
        padding = ((0, -len(leaves) % 4), (0, 0))
        self._features = array("B", np.pad(features, padding).astype(np.uint8).tobytes())
        self._thresholds = array("h", np.pad(thresholds, padding).astype(np.int16).tobytes())
        self._leaves = array("h", np.pad(leaves, padding).astype(np.int16).tobytes())

    def margin(self, row: "array[int]") -> float:
        """Return the log-odds that the row describes a definition."""
        features = self._features
        thresholds = self._thresholds
        leaves = self._leaves
        width = 1 << TREE_DEPTH
        total = 0
        tree = 0
        while tree * width < len(leaves) and (tree < _TREES_BEFORE_CHECKS or total >= _HOPELESS):
            if tree >= _COARSE_TREES and not _UNLIKELY < total < _CERTAIN:
                break
            # Four trees are walked side by side, so that none waits for memory alone.
            a = tree * width
            b = a + width
            c = b + width
            d = c + width
            in_a = in_b = in_c = in_d = 1
            while in_a < width:
                in_a = 2 * in_a + (row[features[a + in_a]] > thresholds[a + in_a])
                in_b = 2 * in_b + (row[features[b + in_b]] > thresholds[b + in_b])
                in_c = 2 * in_c + (row[features[c + in_c]] > thresholds[c + in_c])
                in_d = 2 * in_d + (row[features[d + in_d]] > thresholds[d + in_d])
            total += leaves[a + in_a - width] + leaves[b + in_b - width]
            total += leaves[c + in_c - width] + leaves[d + in_d - width]
            tree += 4
        return total / STEPS_PER_LOGIT
