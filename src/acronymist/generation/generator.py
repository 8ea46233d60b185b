"""The generator: the short forms of a phrase, and how likely each is."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from acronymist._results import Candidate
from acronymist.errors import InputError
from acronymist.generation import memm, network
from acronymist.generation.lattice import Model
from acronymist.generation.phrase import MAX_CHARACTERS, check, clean
from acronymist.generation.search import search
from acronymist.generation.storage import WEIGHTS_FILE
from acronymist.system.blas import one_blas_thread
from acronymist.system.model_folder import BUNDLED, ModelFolder
from acronymist.system.workers import batched

# A batch of about this many characters stays in the processor's cache.
_BATCH_CHARACTERS = 600
_POOL_CANDIDATES = 2560


class Generator:
    """Predicts the short forms that people would make of a phrase.

    It is safe to share between threads, and can be pickled.

    Args:
        model: A folder that `acronymist train` wrote; the model in the package if None.
    """

    def __init__(self, model: str | PathLike[str] | None = None) -> None:
        location = BUNDLED / "generator" if model is None else model
        folder = ModelFolder.open(location, network.KIND, memm.KIND)
        restore = memm.Memm.restore if folder["kind"] == memm.KIND else network.Network.restore
        self._model: Model = restore(folder.arrays(WEIGHTS_FILE))

    def generate(
        self, phrase: str, n: int = 10, max_characters: int = MAX_CHARACTERS
    ) -> list[Candidate]:
        """Return up to `n` short forms of the phrase, the likeliest first.

        Raises:
            InputError: The phrase has no letter or digit, or more than `max_characters`.
        """
        return next(self.generate_all([phrase], n, max_characters))

    def generate_all(
        self, phrases: Iterable[str], n: int = 10, max_characters: int = MAX_CHARACTERS
    ) -> Iterator[list[Candidate]]:
        """Yield what `generate` gives for each phrase, in order. It is quicker, by batching."""
        if isinstance(phrases, str):
            raise TypeError("generate_all takes many phrases; for one, call generate")
        if n < 1:
            raise InputError(f"n must be at least 1, not {n}")
        for pool in batched(phrases, _POOL_CANDIDATES, lambda _: max(n, 10)):
            for phrase in pool:
                check(phrase, "phrase", max_characters)
            yield from candidates(self._model, pool, n)

    def probability(self, short: str, long: str, max_characters: int = MAX_CHARACTERS) -> float:
        """Return the probability that `long` is shortened to `short`, summed over alignments.

        Raises:
            InputError: A form has no letter or digit, or more than `max_characters`.
        """
        check(short, "short form", max_characters)
        check(long, "long form", max_characters)
        return min(math.exp(log_probabilities(self, [(short, long)])[0]), 1.0)


@one_blas_thread
def log_probabilities(
    generator: Generator, pairs: Sequence[tuple[str, str]]
) -> NDArray[np.float64]:
    """Score (short, long) pairs in batches. Any text is taken, and each score is finite."""
    shorts = [clean(short).text for short, _ in pairs]
    longs = [clean(long).text for _, long in pairs]
    scores = np.empty(len(pairs))
    for batch in _batches(longs):
        batch.sort(key=lambda index: -len(shorts[index]))
        lattice = generator._model.lattice([longs[index] for index in batch])
        scores[batch] = lattice.log_probabilities([shorts[index] for index in batch])
    return scores


@one_blas_thread
def candidates(model: Model, written: Sequence[str], n: int) -> list[list[Candidate]]:
    """Return up to `n` of a model's short forms for each phrase."""
    phrases = [clean(text) for text in written]
    found: dict[int, list[Candidate]] = {}
    for batch in _batches([phrase.text for phrase in phrases]):
        lattice = model.lattice([phrases[index].text for index in batch])
        found.update(zip(batch, search(lattice, [phrases[i] for i in batch], n), strict=True))
    return [found[index] for index in range(len(phrases))]


def _batches(texts: Sequence[str]) -> list[list[int]]:
    """Group the indices of texts of like length."""
    batches: list[list[int]] = []
    for index in sorted(range(len(texts)), key=lambda index: len(texts[index])):
        if not batches or (len(batches[-1]) + 1) * (len(texts[index]) + 2) > _BATCH_CHARACTERS:
            batches.append([])
        batches[-1].append(index)
    return batches


@cache
def default_generator() -> Generator:
    """Return the generator with the model in the package."""
    return Generator()


def generate(phrase: str, n: int = 10, max_characters: int = MAX_CHARACTERS) -> list[Candidate]:
    """Return up to `n` short forms that people might make of the phrase, the likeliest first."""
    return default_generator().generate(phrase, n, max_characters)
