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
from acronymist.generation.function_words import without_function_words
from acronymist.generation.lattice import Model
from acronymist.generation.naming.numeronyms import numeronyms_of, with_numeronyms
from acronymist.generation.naming.words import words_spelled
from acronymist.generation.phrase import MAX_CHARACTERS, Phrase, check, clean
from acronymist.generation.ranking.precedents import PRECEDENTS_FILE
from acronymist.generation.ranking.reranker import LEAST_SHARE, RERANKER_FILE, SEARCHED, Reranker
from acronymist.generation.search import log_probability, search, width_for
from acronymist.generation.storage import WEIGHTS_FILE
from acronymist.lang.catalogue import language_named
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
        self._reranker: Reranker | None = None
        if RERANKER_FILE in folder["checksums"]:
            table = folder.file(PRECEDENTS_FILE).read_bytes()
            self._reranker = Reranker(folder.arrays(RERANKER_FILE), table)

    def generate(
        self,
        phrase: str,
        n: int = 10,
        max_characters: int = MAX_CHARACTERS,
        *,
        words: bool = False,
        language: str | None = None,
    ) -> list[Candidate]:
        """Return up to `n` short forms of the phrase, the likeliest first.

        Args:
            phrase: The long form.
            n: How many short forms.
            max_characters: The limit on the phrase.
            words: Give only English words that the phrase's letters spell.
            language: The code of the language whose function words are skipped; if None, those
                words tell it.

        Raises:
            InputError: The phrase has no letter or digit, or more than `max_characters`.
        """
        _check_count(n)
        return self._answers([_read(phrase, "phrase", max_characters, language)], n, words)[0]

    def generate_all(
        self,
        phrases: Iterable[str],
        n: int = 10,
        max_characters: int = MAX_CHARACTERS,
        *,
        words: bool = False,
        language: str | None = None,
    ) -> Iterator[list[Candidate]]:
        """Yield what `generate` gives for each phrase, in order. It is quicker, by batching."""
        if isinstance(phrases, str):
            raise TypeError("generate_all takes many phrases; for one, call generate")
        _check_count(n)
        for pool in batched(phrases, _POOL_CANDIDATES, lambda _: max(n, 10)):
            read = [_read(phrase, "phrase", max_characters, language) for phrase in pool]
            yield from self._answers(read, n, words)

    def probability(
        self,
        short: str,
        long: str,
        max_characters: int = MAX_CHARACTERS,
        *,
        language: str | None = None,
    ) -> float:
        """Return the probability that `long` is shortened to `short`, summed over alignments.

        Raises:
            InputError: A form has no letter or digit, or more than `max_characters`.
        """
        check(short, "short form", max_characters)
        short, long = clean(short).text, _read(long, "long form", max_characters, language).text
        if self._reranker:
            [found] = searched_for_pools(self._model, [long])
            for candidate in _reranked(self._reranker, long, found, None):
                if candidate.text == short:
                    return candidate.probability
        return min(math.exp(log_probabilities(self, [(short, long)])[0]), 1.0)

    def _answers(self, phrases: list[Phrase], n: int, words: bool) -> list[list[Candidate]]:
        if words:
            return [self._words(phrase, n) for phrase in phrases]
        return _candidates(self._model, phrases, n, self._reranker)

    def _words(self, phrase: Phrase, n: int) -> list[Candidate]:
        def score(shorts: list[str]) -> NDArray[np.float64]:
            return log_probabilities(self, [(short, phrase.text) for short in shorts])

        return _as_written(words_spelled(phrase.text, n, score), phrase)


def _check_count(n: int) -> None:
    if n < 1:
        raise InputError(f"n must be at least 1, not {n}")


def _read(text: str, role: str, max_characters: int, language: str | None) -> Phrase:
    check(text, role, max_characters)
    return without_function_words(
        clean(text), None if language is None else language_named(language)
    )


def _as_written(found: list[Candidate], phrase: Phrase) -> list[Candidate]:
    """Turn positions in the phrase as it was read into positions in the text that was given."""
    if isinstance(phrase.sources, range):
        return found
    return [
        Candidate(each.text, each.probability, tuple(phrase.sources[at] for at in each.positions))
        for each in found
    ]


@one_blas_thread
def log_probabilities(
    generator: Generator, pairs: Sequence[tuple[str, str]]
) -> NDArray[np.float64]:
    """Score (short, long) pairs in batches, with no reranking. Each score of any text is finite."""
    shorts = [clean(short).text for short, _ in pairs]
    longs = [clean(long).text for _, long in pairs]
    scores = np.empty(len(pairs))
    for batch in _batches(longs):
        decoders = generator._model.decoders([longs[index] for index in batch], 1)
        scores[batch] = [*map(log_probability, decoders, [shorts[index] for index in batch])]
    return scores


def candidates(
    model: Model, written: Sequence[str], n: int, reranker: Reranker | None = None
) -> list[list[Candidate]]:
    """Return up to `n` of a model's short forms for each phrase."""
    return _candidates(model, [clean(text) for text in written], n, reranker)


def _candidates(
    model: Model, phrases: Sequence[Phrase], n: int, reranker: Reranker | None
) -> list[list[Candidate]]:
    texts = [phrase.text for phrase in phrases]
    if reranker is None:
        return [*map(_as_written, _searched(model, texts, n), phrases)]
    found = []
    for phrase, pool in zip(phrases, searched_for_pools(model, texts), strict=True):
        ranked = _reranked(reranker, phrase.text, pool, n)
        if n > SEARCHED or len(ranked) < n:
            # The pool is the same whatever `n` is, so that a short form has one probability.
            more = _searched(model, [phrase.text], n)[0]
            ranked = _merged(_reranked(reranker, phrase.text, pool, None), more)[:n]
        found.append(_as_written(ranked, phrase))
    return found


def searched_for_pools(model: Model, texts: Sequence[str]) -> list[list[Candidate]]:
    """Return the network's part of each cleaned phrase's pool."""
    return _searched(model, texts, SEARCHED, LEAST_SHARE)


@one_blas_thread
def _searched(
    model: Model, texts: Sequence[str], n: int, least_share: float = 0.0
) -> list[list[Candidate]]:
    found: dict[int, list[Candidate]] = {}
    for batch in _batches(texts):
        decoders = model.decoders([texts[index] for index in batch], width_for(n))
        found.update(
            zip(batch, [search(decoder, n, least_share) for decoder in decoders], strict=True)
        )
    return [found[index] for index in range(len(texts))]


def _reranked(
    reranker: Reranker, phrase: str, found: list[Candidate], n: int | None
) -> list[Candidate]:
    """Return the first `n` of the pool, or with None all of it."""
    if not found:
        return []
    if numeronyms_of(phrase):
        return with_numeronyms(phrase, reranker.rerank(phrase, found, None))[:n]
    return reranker.rerank(phrase, found, n)


def _merged(pool: list[Candidate], more: list[Candidate]) -> list[Candidate]:
    texts = {candidate.text for candidate in pool}
    others = [candidate for candidate in more if candidate.text not in texts]
    return sorted(pool + others, key=lambda candidate: -candidate.probability)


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


def generate(
    phrase: str,
    n: int = 10,
    max_characters: int = MAX_CHARACTERS,
    *,
    words: bool = False,
    language: str | None = None,
) -> list[Candidate]:
    """Return up to `n` short forms that people might make of the phrase, the likeliest first.

    With `words` they are English words. The function words of `language` are skipped.
    """
    return default_generator().generate(phrase, n, max_characters, words=words, language=language)
