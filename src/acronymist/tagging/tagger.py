"""What every tagger offers, whether it is small, an encoder or an ensemble."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from acronymist.tagging.labels import Probabilities

# The kinds of model folder that hold a tagger.
KINDS = ("tagger", "encoder", "ensemble")

Tokens = Sequence[str]

# What the caller knows of a token, each from 0 to 1.
HINTS = (
    # Of the word alone: whether it looks like an acronym, and how often a corpus defines it
    # and writes it in lower case.
    "acronym_shape",
    "often_defined",
    "often_lower_case",
    # Whether the same short form stands earlier, or later, in the sentence.
    "repeats",
    "is_repeated",
    # How cleanly a run of words spells a short form nearby: on the run, then on the short form.
    "spelling_starts",
    "spelling_goes_on",
    "spelling_ends",
    "spelling_is_adjacent",
    "spelling_length",
    "is_spelled",
    # Whether its initial is the first letter, or any letter, of the next short form in brackets.
    "initial_opens",
    "initial_occurs",
    # The probability that it is part of a definition.
    "linked_long_starts",
    "linked_long_goes_on",
    "linked_short_starts",
    "linked_short_goes_on",
)

# One row for each token of a sentence, one column for each of HINTS.
Hints = NDArray[np.float32]


class Tagger(Protocol):
    """Labels tokens. `hints` has an array for each sentence, or is None if not `needs_hints`."""

    needs_hints: bool

    def probabilities(
        self, sentences: Sequence[Tokens], hints: Sequence[Hints] | None
    ) -> list[Probabilities]:
        """Return the label probabilities of each sentence's tokens."""

    def labels(self, sentences: Sequence[Tokens], hints: Sequence[Hints] | None) -> list[list[str]]:
        """Return the labels of each sentence's tokens."""
