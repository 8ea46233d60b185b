"""How likely each sense is: the model that weighs the evidence."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from acronymist.inventory.entry import Entry
from acronymist.inventory.evidence import Choices, Context, Crowding, Fit, Standing
from acronymist.inventory.likeness import folded
from acronymist.inventory.vectors import Matrix, Vector, WordVectors
from acronymist.lang.language import ENGLISH
from acronymist.system.model_folder import BUNDLED, ModelFolder
from acronymist.text.senses import similarity

KIND = "senses"
# The weights saw no shorter context, and would take one for a reason to be sure.
_FEWEST_WORDS = 6

# Senses with sources, those of a user's corpus, and those that a caller lists.
Setting = Literal["sourced", "mined", "listed"]
# Each has weights of its own: a setting, and whether there is a context.
QUESTIONS: dict[str, tuple[Setting, bool]] = {
    "sourced": ("sourced", True),
    "sourced alone": ("sourced", False),
    "mined": ("mined", True),
    "mined alone": ("mined", False),
    "listed": ("listed", True),
}


class Ranker:
    """A folder of kind "senses": word vectors, and what each kind of evidence is worth."""

    def __init__(self, location: Path) -> None:
        folder = ModelFolder.open(location, KIND)
        self.vectors = WordVectors.of(folder)
        self._weights = {
            (setting, has_context): [
                np.array([folder["weights"][name][part][each] for each in evidence])
                for part, evidence in names(has_context).items()
            ]
            for name, (setting, has_context) in QUESTIONS.items()
        }

    def odds(
        self, choices: Choices, text: str, short: str, *, is_listed: bool
    ) -> tuple[NDArray[np.float64], float]:
        """Return the odds of each choice, and of a sense that is not among them."""
        from acronymist.system.blas import one_blas_thread

        context = Context(text, short, self.vectors)
        setting: Setting = "sourced" if choices.has_sources else "mined"
        has_context = bool(context.words)
        known, unknown = self._weights[
            "listed" if is_listed and has_context else setting, has_context
        ]
        with one_blas_thread:
            senses, others = inputs(choices, context)
            odds = np.exp(senses @ known - others @ unknown)
        if setting == "mined" and not has_context:
            # In their own corpus, users expect the counts to decide.
            counts = np.array([entry.count or 0.5 for _, entry in choices.senses])
            return counts, counts.sum() / odds.sum()
        return odds, 1.0


def names(has_context: bool) -> dict[str, tuple[str, ...]]:
    """Return the names of the `inputs`."""
    return {
        "known": (*Fit._fields * has_context, *Standing._fields),
        "unknown": (*Crowding._fields, *("context_words",) * has_context),
    }


def inputs(choices: Choices, context: Context) -> tuple[Matrix, Vector]:
    """Return the evidence for each choice, and for a sense that is not among them."""
    if not context.words:
        return choices.standing, np.array(choices.crowding, np.float32)
    senses = np.column_stack([*choices.fit(context), choices.standing])
    length = math.log(max(len(context.words), _FEWEST_WORDS))
    return senses, np.array([*choices.crowding, length], np.float32)


def choices_of(short: str, entries: Sequence[Entry], vectors: WordVectors) -> Choices | None:
    """Return the senses in this case of letters, else in any. A user's stay as they were mined."""
    entries = [entry for entry in entries if entry.short == short] or entries
    if any(entry.sources for entry in entries):
        return Choices(folded(entries), vectors)
    return Choices([(entry.long, entry) for entry in entries], vectors) if entries else None


def listed_senses(
    short: str, longs: Sequence[str], known: Sequence[Entry]
) -> list[tuple[str, Entry]]:
    """Give each listed long form the counts of the known senses that it is nearest to."""
    senses, keys = [(long, Entry(short)) for long in longs], list(map(ENGLISH.long_key, longs))
    for entry in known:
        own = ENGLISH.long_key(entry.long)
        alike = [similarity(key, own) for key in keys]
        for (_, total), ratio in zip(senses, alike, strict=True):
            if ratio and ratio == max(alike):
                total.add(entry)
    return senses


@cache
def default_ranker() -> Ranker:
    """Return the model in the package."""
    return Ranker(BUNDLED / KIND)
