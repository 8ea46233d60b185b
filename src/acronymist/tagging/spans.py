"""Combining members span by span, since a mean of tokens can splice a span that none proposed."""

from collections.abc import Sequence

import numpy as np

from acronymist.tagging.decoding import valid_labels
from acronymist.tagging.labels import LABEL_INDEX, LabelledSpan, Probabilities, spans_of

# A span raises the expected F1 if it is likelier than half of that F1, which is about 0.95.
_LEAST = 0.475


def likely_spans(members: Sequence[Probabilities], weights: Sequence[float] | None) -> list[str]:
    """Label the members' spans that are likely enough on average; of rivals, the likeliest."""
    proposed = sorted({span for member in members for span in spans_of(valid_labels(member))})
    views = np.stack(members)
    chances = {span: np.average(_chances(views, span), weights=weights) for span in proposed}
    labels = ["O"] * views.shape[1]
    for span in sorted(chances, key=lambda each: -chances[each]):
        kind, start, end = span
        if chances[span] > _LEAST and set(labels[start:end]) == {"O"}:
            labels[start:end] = [f"B-{kind}", *[f"I-{kind}"] * (end - start - 1)]
    return labels


def _chances(views: Probabilities, span: LabelledSpan) -> Probabilities:
    """Return each member's belief in the weakest of a span's start, its inside and its end."""
    kind, start, end = span
    opens, goes_on = (views[:, :, LABEL_INDEX[f"{part}-{kind}"]] for part in "BI")
    steps = [
        opens[:, start : start + 1],
        goes_on[:, start + 1 : end],
        1 - goes_on[:, end : end + 1],
    ]
    return np.asarray(np.hstack(steps).min(axis=1))
