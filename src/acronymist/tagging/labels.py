"""The BIO labels and the spans they mark."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

LABELS = ("O", "B-short", "I-short", "B-long", "I-long")
LABEL_INDEX = {label: index for index, label in enumerate(LABELS)}

# One row for each token of a sentence, one column for each of LABELS.
Probabilities = NDArray[np.float32]


class LabelledSpan(NamedTuple):
    """Tokens `start` up to `end` are a form of the given kind, "short" or "long"."""

    kind: str
    start: int
    end: int


def spans_of(labels: Sequence[str]) -> list[LabelledSpan]:
    """Return the spans as the shared task's scorer reads them.

    A span ends at `O` or at any `B-` label, and an `I-` label with nothing of its kind open
    starts one.
    """
    spans = []
    opened: dict[str, tuple[int, int]] = {}
    for index, label in enumerate([*labels, "O"]):
        if opened and not label.startswith("I-"):
            spans += [LabelledSpan(kind, *extent) for kind, extent in opened.items()]
            opened.clear()
        if label != "O":
            kind = label[2:]
            opened[kind] = (opened[kind][0] if kind in opened else index, index + 1)
    return spans
