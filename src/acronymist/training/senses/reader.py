"""Distilling the teacher into word vectors, and training those to tell senses apart.

Each word starts as the teacher reads it alone, beside its vector of the open texts' topics. Sums of
words are then drawn towards what the teacher makes of the same words together, and each context
towards its own long form and away from the others of the batch.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.sparse import csr_matrix, vstack

from acronymist.inventory.vectors import Matrix, default_vectors, units, words_of
from acronymist.system.progress import progress
from acronymist.training.resources.vectors import contrast
from acronymist.training.senses.material import Task


@dataclass(frozen=True)
class ReaderSettings:
    """The table `[reader]` of the recipe.

    Attributes:
        dimensions: How many of the teacher's are kept.
        topics: The length, beside the teacher's 1, at which a word's `vectors` start.
        windows: How many stretches of text the teacher reads.
        common: The share of running text at which a word starts with half its weight.
        imitation: The weight of agreeing with the teacher, against that of matching pairs.
    """

    dimensions: int = 128
    topics: float = 0.7
    windows: int = 40_000
    common: float = 0.001
    steps: int = 1500
    batch_size: int = 256
    learning_rate: float = 0.4
    sharpness: float = 10.0
    imitation: float = 10.0


def learn(
    words: Mapping[str, Matrix],
    windows: Mapping[str, Matrix],
    tasks: Sequence[Task],
    settings: ReaderSettings,
    seed: int,
) -> Matrix:
    """Return a vector for each word, learned by AdaGrad with one accumulator a word.

    Args:
        words: The teacher's vector of each word.
        windows: Its vector of each stretch of text.
        tasks: Kinds of pairs of a context and a phrase. Each step takes a batch of each kind.
        settings: How to learn.
        seed: Fixes the batches.
    """
    numbers, random = {word: at for at, word in enumerate(words)}, np.random.default_rng(seed)
    stretches = _bags(windows, numbers)
    tasks = [task for task in tasks if task.pairs]
    sides = [[_bags(side, numbers) for side in zip(*task.pairs, strict=True)] for task in tasks]
    table, targets = _projected([*words.values()], [*windows.values()], settings.dimensions)
    shares = np.bincount(stretches.indices, minlength=len(words)) / stretches.nnz
    table *= (settings.common / (settings.common + shares))[:, None]
    topics = default_vectors()
    table = np.hstack([table, topics.rows([*words]) * (settings.topics / topics.typical)])
    squares = np.full(len(words), 0.1, np.float32)
    with progress("reader", settings.steps) as advance:
        for step in range(settings.steps):
            read = random.integers(len(targets), size=settings.batch_size)
            batches = [stretches[read]]
            for task, (contexts, phrases) in zip(tasks, sides, strict=True):
                chosen = random.integers(len(task.pairs), size=task.batches * settings.batch_size)
                batches.append(_thinned(contexts[chosen], task.kept_of_context, random))
                batches.append(_thinned(phrases[chosen], task.kept_of_phrase, random))
            whole = vstack(batches, "csr")
            used, columns = np.unique(whole.indices, return_inverse=True)
            bags = csr_matrix((whole.data, columns, whole.indptr))
            # The shift gives even an empty bag a direction.
            sums = bags @ table[used] + np.float32(1e-3)
            slopes = [settings.imitation * _imitation(sums[: len(read)], targets[read])]
            ends = np.cumsum([len(read), *(2 * task.batches * len(read) for task in tasks)])
            for pairs in np.split(sums, ends)[1:-1]:
                slopes.append(contrast(pairs, settings.sharpness)[1])
            slope = bags.T @ np.vstack(slopes)
            squares[used] += np.einsum("ij,ij->i", slope, slope)
            rate = settings.learning_rate * (1 - step / settings.steps)
            table[used] -= slope * (rate / np.sqrt(squares[used]))[:, None]
            advance("")
    return table


def _bags(texts: Iterable[str], numbers: Mapping[str, int]) -> csr_matrix:
    bags = [[numbers[w] for w in dict.fromkeys(words_of(text)) if w in numbers] for text in texts]
    columns, starts = [*chain(*bags)], np.cumsum([0, *map(len, bags)])
    ones = np.ones(len(columns), np.float32)
    return csr_matrix((ones, columns, starts), shape=(len(bags), len(numbers)))


def _thinned(bags: csr_matrix, kept: float, random: np.random.Generator) -> csr_matrix:
    bags.data *= random.random(bags.nnz) < kept
    bags.eliminate_zeros()
    return bags


def _imitation(sums: Matrix, targets: Matrix) -> Matrix:
    """Return the slope, by `sums`, of one less the cosine with the teacher's vectors."""
    ours, rest = np.hsplit(sums, [targets.shape[1]])
    slopes = units(ours) * (units(ours) * targets).sum(1, keepdims=True) - targets
    return np.hstack([slopes / np.linalg.norm(ours, axis=1, keepdims=True), np.zeros_like(rest)])


def _projected(words: list[Matrix], windows: list[Matrix], dimensions: int) -> list[Matrix]:
    """Keep the directions in which the vectors differ most. A lone word has a mean of its own."""
    centred = [np.stack(each) - np.mean(each, axis=0) for each in (words, windows)]
    spread = sum(each.T @ each / len(each) for each in centred)
    axes = np.linalg.eigh(spread)[1][:, -dimensions:]
    return [units(each @ axes) for each in centred]
