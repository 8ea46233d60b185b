"""The generator: the short forms of a phrase, and how likely each is."""

import math
from collections.abc import Sequence
from functools import cache
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from acronymist._errors import InputError
from acronymist._folder import BUNDLED, ModelFolder
from acronymist._parallel import batched
from acronymist._results import Candidate
from acronymist.generation import _memm, _network
from acronymist.generation._lattice import Model
from acronymist.generation._phrase import MAX_CHARACTERS, check, clean
from acronymist.generation._search import search

# A batch of about this many characters stays in the processor's cache.
_BATCH_CHARACTERS = 1000


class Generator:
    """Predicts the short forms that people would make of a phrase.

    It is safe to share between threads, and can be pickled.

    Args:
        model: A folder that `acronymist train` wrote; the model in the package if None.
    """

    def __init__(self, model: str | PathLike[str] | None = None) -> None:
        location = BUNDLED / "generator" if model is None else model
        folder = ModelFolder.open(location, _network.KIND, _memm.KIND)
        restore = _memm.Memm.restore if folder["kind"] == _memm.KIND else _network.Network.restore
        self._model: Model = restore(folder.arrays(_network.WEIGHTS_FILE))

    def generate(
        self, phrase: str, n: int = 10, max_characters: int = MAX_CHARACTERS
    ) -> list[Candidate]:
        """Return up to `n` short forms of the phrase, the likeliest first.

        Raises:
            InputError: The phrase has no letter or digit, or more than `max_characters`.
        """
        check(phrase, "phrase", max_characters)
        if n < 1:
            raise InputError(f"n must be at least 1, not {n}")
        return candidates(self._model, phrase, n)

    def probability(self, short: str, long: str, max_characters: int = MAX_CHARACTERS) -> float:
        """Return the probability that `long` is shortened to `short`, summed over alignments.

        Raises:
            InputError: A form has no letter or digit, or more than `max_characters`.
        """
        check(short, "short form", max_characters)
        check(long, "long form", max_characters)
        return min(math.exp(self._log_probabilities([(short, long)])[0]), 1.0)

    def _log_probabilities(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float64]:
        """Score (short, long) pairs in batches. Any text is taken, and each score is finite."""
        shorts = [clean(short).text for short, _ in pairs]
        longs = [clean(long).text for _, long in pairs]
        scores = np.empty(len(pairs))
        by_length = sorted(range(len(pairs)), key=lambda index: len(longs[index]))
        for batch in batched(by_length, _BATCH_CHARACTERS, lambda index: len(longs[index]) + 2):
            batch.sort(key=lambda index: -len(shorts[index]))
            lattice = self._model.lattice([longs[index] for index in batch])
            scores[batch] = lattice.log_probabilities([shorts[index] for index in batch])
        return scores


def candidates(model: Model, written: str, n: int) -> list[Candidate]:
    """Return up to `n` of a model's short forms for a phrase."""
    phrase = clean(written)
    return search(model.lattice([phrase.text]), phrase, n)


@cache
def default_generator() -> Generator:
    """Return the generator with the model in the package."""
    return Generator()


def generate(phrase: str, n: int = 10, max_characters: int = MAX_CHARACTERS) -> list[Candidate]:
    """Return up to `n` short forms that people might make of the phrase, the likeliest first."""
    return default_generator().generate(phrase, n, max_characters)
