"""Boosted decision trees over rows of whole numbers."""

from array import array
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Leaves are stored in whole steps of a log-odds, so that every machine sums them alike.
STEPS_PER_LOGIT = 4096

# Most candidates are plainly wrong after a few trees, and the rest need not be asked.
_TREES_BETWEEN_CHECKS = 16
_HOPELESS = -6 * STEPS_PER_LOGIT


class Forest:
    """Each row of `nodes` is a feature, a threshold, and the children for at most and above it.

    A child below 0 is the leaf `-1 - child`.
    """

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._roots = array("i", arrays["roots"].astype(np.int32).tobytes())
        self._nodes = array("i", arrays["nodes"].astype(np.int32).tobytes())
        self._leaves = array("i", arrays["leaves"].astype(np.int32).tobytes())

    def margin(self, row: "array[int]") -> float:
        """Return the log-odds that the row describes a definition."""
        total = 0
        for tree in range(len(self._roots)):
            if tree % _TREES_BETWEEN_CHECKS == 0 and total < _HOPELESS:
                break
            node = self._roots[tree]
            while node >= 0:
                above = row[self._nodes[4 * node]] > self._nodes[4 * node + 1]
                node = self._nodes[4 * node + 2 + above]
            total += self._leaves[-1 - node]
        return total / STEPS_PER_LOGIT
