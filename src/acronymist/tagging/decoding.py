"""Turning a sentence's label probabilities into labels."""

import numpy as np

from acronymist.tagging.labels import LABEL_INDEX, LABELS, Probabilities

# For each `I-` label, the `B-` label that opens its span. Any other label may follow anything.
_OPENER = {
    index: LABEL_INDEX[f"B-{label[2:]}"]
    for index, label in enumerate(LABELS)
    if label.startswith("I-")
}
_OUTSIDE = LABEL_INDEX["O"]
_LEAST_PROBABILITY = 1e-9


def likeliest_labels(probabilities: Probabilities) -> list[str]:
    """Return each token's likeliest label, whatever its neighbours have."""
    return [LABELS[index] for index in probabilities.argmax(axis=1).tolist()]


def valid_labels(probabilities: Probabilities) -> list[str]:
    """Return the likeliest sequence in which every `I-` label continues a span of its kind."""
    path: list[int] = probabilities.argmax(axis=1).tolist()
    if not _is_valid(path):
        path = _viterbi(np.log(np.maximum(probabilities, _LEAST_PROBABILITY)).tolist())
    return [LABELS[index] for index in path]


def _is_valid(path: list[int]) -> bool:
    previous = _OUTSIDE
    for label in path:
        if label != previous and label in _OPENER and previous != _OPENER[label]:
            return False
        previous = label
    return True


def _viterbi(rows: list[list[float]]) -> list[int]:
    # With five labels, plain lists are several times quicker than a NumPy call for each token.
    totals = [0.0 if index == _OUTSIDE else -np.inf for index in range(len(LABELS))]
    trail = []
    for row in rows:
        sources = [totals.index(max(totals))] * len(LABELS)
        for inside, opener in _OPENER.items():
            sources[inside] = opener if totals[opener] >= totals[inside] else inside
        totals = [totals[source] + score for source, score in zip(sources, row, strict=True)]
        trail.append(sources)
    path = [totals.index(max(totals))]
    for sources in trail[:0:-1]:
        path.append(sources[path[-1]])
    return path[::-1]
