"""What every tagger offers, whether it is small, an encoder or an ensemble."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from acronymist.tagging._labels import Probabilities

# The kinds of model folder that hold a tagger.
KINDS = ("tagger", "encoder", "ensemble")

Tokens = Sequence[str]

# One row for each token of a sentence: what the caller knows of who spells which short form.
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
