"""How an ensemble makes one answer of its members' answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from acronymist.errors import InputError
from acronymist.tagging.decoding import likeliest_labels, valid_labels
from acronymist.tagging.labels import LABEL_INDEX, LABELS, Probabilities
from acronymist.tagging.spans import likely_spans
from acronymist.tagging.voting import repair_long, repair_short, vote

METHODS = ("mean", "paper", "spans")

_PAPER_LEAD = "roberta"


@dataclass(frozen=True)
class Rule:
    """A method with its settings. "paper" takes no `weights`, and alone takes the rest."""

    method: str = "mean"
    weights: list[float] | None = None
    lead: str | None = None
    repair_short: bool = True
    repair_long: bool = True

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"method must be {' or '.join(METHODS)}, not {self.method!r}")
        if self.method == "paper" and self.weights:
            raise InputError("weights belong to the method mean; the paper's rule has none")
        if self.method != "paper" and (self.lead or not (self.repair_short and self.repair_long)):
            raise InputError(
                f"the lead and the repairs belong to the method paper, not to {self.method}"
            )
        if not all(0 < weight < math.inf for weight in self.weights or ()):
            raise InputError("each weight must be above 0")


class Combiner:
    """A rule applied to named members. Its methods take one sentence, as each member sees it."""

    def __init__(self, rule: Rule, names: Sequence[str]) -> None:
        if not names:
            raise InputError("an ensemble needs at least one member")
        if rule.weights and len(rule.weights) != len(names):
            raise InputError(f"{len(names)} members need as many weights, not {len(rule.weights)}")
        if rule.lead and rule.lead not in names:
            raise InputError(f"the lead {rule.lead!r} is not a member; use {', '.join(names)}")
        self._rule = rule
        lead = rule.lead or _PAPER_LEAD
        self._lead = names.index(lead) if lead in names else 0

    def probabilities(self, members: Sequence[Probabilities]) -> Probabilities:
        """Return the members' mean. The paper's rule knows no doubt: its labels get 1."""
        if self._rule.method == "paper":
            return certainties(self.labels(members))
        mean = np.average(np.stack(members), axis=0, weights=self._rule.weights)
        return np.asarray(mean, dtype=np.float32)

    def labels(self, members: Sequence[Probabilities]) -> list[str]:
        """Return the ensemble's labels."""
        if self._rule.method == "mean":
            return valid_labels(self.probabilities(members))
        if self._rule.method == "spans":
            return likely_spans(members, self._rule.weights)
        labels = vote([likeliest_labels(member) for member in members], self._lead)
        if self._rule.repair_short:
            labels = repair_short(labels)
        return repair_long(labels) if self._rule.repair_long else labels


def certainties(labels: Sequence[str]) -> Probabilities:
    """Return the probabilities of a tagger that is sure of these labels."""
    return np.eye(len(LABELS), dtype=np.float32)[[LABEL_INDEX[label] for label in labels]]
