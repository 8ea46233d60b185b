"""What a search asks of a model.

A pointer starts on a phrase's first place. Each character of the short form either moves it and
is copied from where it lands, or is inserted while it stays. The last move copies `END`.

Axes are named P (phrases), H (hypotheses), N (places) and W (ways).
"""

from collections.abc import Sequence
from typing import Protocol

from acronymist.generation.arrays import Array


class Decoder(Protocol):
    """A model's part in the search of one phrase.

    Attributes:
        moves: N N, the weight of moving from one place to another.
        codes: W*N, the code point that each way of copying a place gives.
        sources: The index in the phrase of each place before the end.
        pointer: H N, which starts as zeros and which the search fills.
        weights: For each hypothesis, the weights of the copies, then those of any insertions.
    """

    moves: Array
    codes: Array
    sources: list[int]
    pointer: Array
    weights: Array

    def weigh(self, texts: list[str], parents: list[int]) -> None:
        """Fill `weights`. `parents` gives the row that each prefix had in the call before."""


class Model(Protocol):
    """A model of short forms."""

    def decoders(self, phrases: Sequence[str], rows: int) -> list[Decoder]:
        """Read a batch of cleaned phrases, and leave room for so many hypotheses of each."""
