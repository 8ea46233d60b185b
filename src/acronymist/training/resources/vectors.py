"""Learning word vectors that tell whether a phrase belongs with a sentence.

Two stretches of one document, the size of a sentence and of a long form, are drawn towards each
other and away from the other documents of the batch. The vector of a stretch is the sum of its
words' vectors, so a word's length comes to say how much it tells.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from acronymist.errors import InputError
from acronymist.inventory.vectors import VECTORS_FILE, WORDS_FILE, words_of
from acronymist.system.model_folder import writing_model
from acronymist.system.progress import progress
from acronymist.training.recipe import Run
from acronymist.training.texts import texts_of

_Numbers = NDArray[np.integer]
_Matrix = NDArray[np.float32]

# In words, without the commonest ones: from the first number up to but without the second.
_SENTENCE = (6, 20)
_PHRASE = (2, 4)
_CLAUSE = (5, 11)
_SHARE_OF_PHRASES = 0.7
_SHORTEST_DOCUMENT = _SENTENCE[1] + _CLAUSE[1]
# A typical word is stored at this length: coarse, so that the table packs to a third.
_STORED_LENGTH = 32


@dataclass(frozen=True)
class _Settings:
    texts: list[str]
    dimensions: int = 96
    min_documents: int = 8
    max_document_share: float = 0.15
    steps: int = 10_000
    batch_size: int = 512
    learning_rate: float = 0.25
    sharpness: float = 7.0
    seed: int = 0


class _Corpus:
    """The documents as numbers of the words that get a vector, end to end."""

    def __init__(self, texts: Iterable[str], settings: _Settings) -> None:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        running, distinct, starts = array("i"), array("i"), [0]
        for text in texts:
            document = [numbers[word] for word in words_of(text)]
            running.extend(document)
            distinct.extend(set(document))
            starts.append(len(running))
        documents = np.bincount(distinct, minlength=len(numbers))
        too_common = documents > settings.max_document_share * (len(starts) - 1)
        learned = (documents >= settings.min_documents) & ~too_common
        self.words = [word for word, number in numbers.items() if learned[number]]
        self.common_words = [word for word, number in numbers.items() if too_common[number]]
        kept = np.flatnonzero(learned[running])
        self._running = (np.cumsum(learned) - 1)[np.asarray(running)[kept]]
        bounds = np.searchsorted(kept, starts)
        long_enough = np.diff(bounds) >= _SHORTEST_DOCUMENT
        self._starts, self._lengths = bounds[:-1][long_enough], np.diff(bounds)[long_enough]
        if not len(self._starts):
            raise InputError("no text has enough words that other texts share; give more text")

    def batch(self, size: int, random: np.random.Generator) -> tuple[_Numbers, _Numbers]:
        """Return the words and sizes of `size` sentences, and then of a phrase for each."""
        chosen = np.tile(random.integers(len(self._starts), size=size), 2)
        lengths = self._lengths[chosen[:size]]
        sentence = random.integers(*_SENTENCE, size)
        phrase = np.where(
            random.random(size) < _SHARE_OF_PHRASES,
            random.integers(*_PHRASE, size),
            random.integers(*_CLAUSE, size),
        )
        first = random.integers(lengths)
        # A document is read as a ring, so that the two stretches never overlap.
        second = first + sentence + random.integers(lengths - sentence - phrase + 1)
        sizes = np.concatenate([sentence, phrase])
        owner = np.repeat(np.arange(2 * size), sizes)
        places = np.arange(len(owner)) + (np.r_[first, second] - np.cumsum(sizes) + sizes)[owner]
        document = chosen[owner]
        return self._running[self._starts[document] + places % self._lengths[document]], sizes


def train(run: Run) -> None:
    """Write the vocabulary and its vectors."""
    settings = run.settings(_Settings)
    files = run.files(settings.texts)
    corpus = _Corpus(texts_of(files), settings)
    vectors = _learn(corpus, settings)
    vectors *= _STORED_LENGTH / np.median(np.linalg.norm(vectors, axis=1))
    table = np.pad(vectors.round().clip(-127, 127), ((0, len(corpus.common_words)), (0, 0)))
    words = [*corpus.words, *corpus.common_words]
    order = sorted(range(len(words)), key=words.__getitem__)
    with writing_model(run.model, "vectors", run.facts(files)) as folder:
        (folder / WORDS_FILE).write_bytes("".join(f"{words[i]}\n" for i in order).encode())
        np.savez_compressed(folder / VECTORS_FILE, table=table[order].astype(np.int8))


def _learn(corpus: _Corpus, settings: _Settings) -> _Matrix:
    """Run AdaGrad, with one accumulator a word, on the rows that each batch touches."""
    random = np.random.default_rng(settings.seed)
    shape = (len(corpus.words), settings.dimensions)
    vectors = random.standard_normal(shape, np.float32) * np.float32(0.01)
    squares = np.full(len(vectors), 1e-3, np.float32)
    with progress("vectors", settings.steps) as advance:
        for step in range(settings.steps):
            words, sizes = corpus.batch(settings.batch_size, random)
            used, columns = np.unique(words, return_inverse=True)
            bags = csr_matrix((np.ones(len(words), np.float32), columns, np.r_[0, sizes.cumsum()]))
            loss, slopes = contrast(bags @ vectors[used], settings.sharpness)
            slopes = bags.T @ slopes
            squares[used] += np.einsum("ij,ij->i", slopes, slopes)
            rate = settings.learning_rate * (1 - step / settings.steps)
            vectors[used] -= slopes * (rate / np.sqrt(squares[used]))[:, None]
            advance(f"loss {loss:.2f}")
    return vectors


def contrast(sums: _Matrix, sharpness: float) -> tuple[float, _Matrix]:
    """Return the loss of matching sentences with phrases, both ways, and its slope by `sums`."""
    lengths = np.linalg.norm(sums, axis=1, keepdims=True)
    units = sums / lengths
    sentences, phrases = np.split(units, 2)
    odds = np.exp(sharpness * sentences @ phrases.T)
    errors = odds / odds.sum(axis=0)
    loss = -float(np.log(errors.diagonal()).mean())
    errors += odds / odds.sum(axis=1, keepdims=True)
    errors[np.diag_indices(len(errors))] -= 2
    slopes = np.concatenate([errors @ phrases, errors.T @ sentences])
    return loss, (slopes - units * (slopes * units).sum(axis=1, keepdims=True)) / lengths
