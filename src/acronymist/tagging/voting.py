"""The ensemble rule of Kubal and Nagvenkar (2021), and its two repairs."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise


def vote(members: Sequence[Sequence[str]], lead: int) -> list[str]:
    """Combine the members' labels for one sentence.

    The lead member's label wins unless it is `O`. Then the commonest label other than `O` does,
    ties going to the earliest member; so a token is `O` only when every member says so.
    """
    return [_winner(labels, lead) for labels in zip(*members, strict=True)]


def _winner(labels: Sequence[str], lead: int) -> str:
    if labels[lead] != "O":
        return labels[lead]
    counts = Counter(label for label in labels if label != "O")
    return max(counts, key=counts.__getitem__, default="O")


def repair_short(labels: Sequence[str]) -> list[str]:
    """Give `B-short` to a short form that starts with `I-short`."""
    return [
        "B-short" if label == "I-short" and not before.endswith("-short") else label
        for before, label in pairwise(["O", *labels])
    ]


def repair_long(labels: Sequence[str]) -> list[str]:
    """Turn `O, I-long` into `B-long, I-long`, which extends the span one token leftwards."""
    return [
        "B-long" if label == "O" and after == "I-long" else label
        for label, after in pairwise([*labels, "O"])
    ]
