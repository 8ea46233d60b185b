"""Labelled texts for the linker, and the rows of features that they become."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from acronymist.evaluation.pairs import Pair, comparable
from acronymist.identify.core.evidence import Evidence
from acronymist.identify.core.site import Site
from acronymist.identify.linker.candidates import Workspace
from acronymist.identify.linker.linker import feature_names, long_form_of, rival_options
from acronymist.identify.patterns.propose import propose

# How often the short form of a real site is used again: too near the end to tell, no, yes.
_REUSE_VALUES = (-1, 0, 1)
_REUSE_WEIGHTS = {True: (40, 12, 48), False: (40, 35, 25)}
_SHARE_OF_NEW_PAIRS = 0.6
_MIN_OBVIOUS_MARGIN = 4.0


class Seed(NamedTuple):
    """A real definition, with the text before its long form and after its bracket."""

    before: str
    long: str
    short: str
    after: str


@dataclass(frozen=True)
class Example:
    """A text and its pairs.

    Attributes:
        labelled: The extent in which every short form without a pair is known to have none.
        sites: Sites to add to those of the patterns.
    """

    text: str
    pairs: list[Pair]
    labelled: range | None = None
    sites: list[Site] = field(default_factory=list)


@dataclass(frozen=True)
class Rows:
    """Candidates in groups of rivals, of which at most one reading is right."""

    features: NDArray[np.int16]
    right: NDArray[np.bool_]
    sizes: NDArray[np.int64]
    weights: NDArray[np.float64]

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        """Put several sets of rows together."""
        return cls(
            *(np.concatenate(columns) for columns in zip(*map(_columns, parts), strict=True))
        )


def _columns(rows: Rows) -> tuple[NDArray[np.generic], ...]:
    return rows.features, rows.right, rows.sizes, rows.weights


def rows_of(
    examples: Iterable[Example],
    evidence: Evidence,
    weight: float,
    disguise: random.Random | None = None,
) -> Rows:
    """Describe the examples' candidates.

    Constructed examples are short, and their pairs come from the corpus that the evidence
    counts. With `disguise`, the features that would give this away take lifelike values.
    """
    workspace, names = Workspace(evidence, None), feature_names(evidence)
    groups, right = [np.zeros((0, len(names)), np.int16)], []
    for example in examples:
        text, wanted = example.text, {comparable(*pair) for pair in example.pairs}
        for rivals in rival_options(workspace, text, _labelled_sites(example)):
            marks = [
                comparable(text[o.site.short_start : o.site.short_end], long_form_of(text, o))
                in wanted
                for o in rivals
            ]
            group = np.array([option.row for option in rivals]).clip(-32768, 32767)
            if disguise:
                _disguise(group, names, any(marks), disguise)
            groups.append(group.astype(np.int16))
            right += marks
    sizes = np.array([len(group) for group in groups[1:]], np.int64)
    return Rows(np.concatenate(groups), np.array(right, bool), sizes, np.full(len(sizes), weight))


def obvious_margin(examples: Iterable[Example], evidence: Evidence) -> float:
    """Return the log-odds that a seemingly obvious long form is right, or 0 if they are low."""
    workspace, verdicts = Workspace(evidence, None), [True, False]
    for example in examples:
        text, wanted = example.text, {comparable(*pair) for pair in example.pairs}
        for site in _labelled_sites(example):
            if workspace.load(text, site) and (option := workspace.obvious(text, site)):
                short = text[site.short_start : site.short_end]
                verdicts.append(comparable(short, long_form_of(text, option)) in wanted)
    margin = math.log(verdicts.count(True) / verdicts.count(False))
    return round(margin, 2) if margin >= _MIN_OBVIOUS_MARGIN else 0.0


def _labelled_sites(example: Example) -> list[Site]:
    return [
        site
        for site in propose(example.text) + example.sites
        if example.labelled is None or site.short_start in example.labelled
    ]


def _disguise(
    group: NDArray[np.int64], names: list[str], defined: bool, chance: random.Random
) -> None:
    (reused,) = chance.choices(_REUSE_VALUES, _REUSE_WEIGHTS[defined])
    group[:, names.index("short_reused")] = reused
    if chance.random() < _SHARE_OF_NEW_PAIRS:
        group[:, [name.startswith("pair_") for name in names]] = 0
        if defined and chance.random() < 0.5:
            group[:, [names.index("short_bracketed"), names.index("short_defined_share")]] = 0
