"""From pairs to the examples, vocabulary and batches that train the generator's network."""

import math
import random
import string
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from acronymist.evaluation.pair_table import Pair
from acronymist.generation.features import (
    Vocabulary,
    letter_fragments,
    pair_fragments,
    spelling,
    word_fragments,
    words_of,
)
from acronymist.generation.phrase import clean
from acronymist.generation.symbols import ALPHABET, outputs
from acronymist.system.workers import batched
from acronymist.training.generator.pairs import report_left_out, weight_of_source

# What is longer is a mistake of mining, and would slow its whole batch.
_MAX_SHORT, _MAX_LONG = 20, 160
_MIN_FRAGMENT_COUNT = 3
_BATCHES_SORTED_TOGETHER = 100

_CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
_TO_CYRILLIC = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_FOREIGN_SHARE = 0.01


class Example(NamedTuple):
    """A cleaned pair, how many times an epoch shows it on average, and how often it was seen."""

    short: str
    long: str
    weight: float
    seen: int = 1


def examples_of(pairs: Sequence[Pair], source_weights: dict[str, float]) -> list[Example]:
    """Merge equal pairs. One weighs what its best source does, and more if it is common."""
    equal: defaultdict[tuple[str, str], list[Pair]] = defaultdict(list)
    for pair in pairs:
        equal[clean(pair.short).text, clean(pair.long).text].append(pair)
    weights = {name: weight_of_source(name, source_weights) for name in {p.source for p in pairs}}
    examples, left_out = [], []
    for (short, long), copies in equal.items():
        if _is_learnable(short, long):
            seen = sum(pair.seen for pair in copies)
            best = max(weights[pair.source] for pair in copies)
            examples.append(Example(short, long, best * (1 + math.log(seen) / 2), seen))
        else:
            left_out.append(copies[0])
    report_left_out(left_out, len(equal), "are too long or cannot be spelled")
    return examples


def _is_learnable(short: str, long: str) -> bool:
    if not (0 < len(short) <= _MAX_SHORT and 0 < len(long) <= _MAX_LONG):
        return False
    rare = {ord(character) for character in short if character not in ALPHABET}
    return not rare or rare <= {c for word in words_of(long) for c in chain(*outputs(*word))}


def in_another_script(examples: Sequence[Example], chance: random.Random) -> list[Example]:
    """Respell a few examples, to teach what to do with letters that have never been seen."""
    respelled = (
        Example(short.translate(_TO_CYRILLIC), long.translate(_TO_CYRILLIC), weight)
        for short, long, weight, _ in examples
        if chance.random() < _FOREIGN_SHARE
    )
    return [example for example in respelled if _is_learnable(example.short, example.long)]


def vocabulary_of(examples: Sequence[Example], max_fragments: int) -> Vocabulary:
    """Number the fragments that the most long forms have."""
    phrases = [words_of(long) for long in dict.fromkeys(example.long for example in examples)]
    counts: Counter[str] = Counter()
    for words in phrases:
        counts.update(pair_fragments([spelling(word) for word in words]))
    for word, times in Counter(chain(*phrases)).items():
        letters = letter_fragments(spelling(word)) if word.text else []
        for name in chain(word_fragments(word), *letters):
            counts[name] += times
    common = counts.most_common(max_fragments)
    return Vocabulary(sorted(name for name, count in common if count >= _MIN_FRAGMENT_COUNT))


def batches_of(
    examples: Sequence[Example], epochs: int, size: int, chance: np.random.Generator
) -> Iterator[list[int]]:
    """Yield the indices of each batch's examples, which are of like lengths."""
    weights = np.array([example.weight for example in examples])
    for _ in range(epochs):
        times = (weights + chance.random(len(weights))).astype(int)
        shown = chance.permutation(np.arange(len(weights)).repeat(times)).tolist()
        batches: list[list[int]] = []
        for pool in batched(shown, size * _BATCHES_SORTED_TOGETHER):
            # Only the phrase's length is used: batches of alike short forms would pull apart.
            pool.sort(key=lambda index: len(examples[index].long))
            batches += batched(pool, size)
        for number in chance.permutation(len(batches)):
            yield sorted(batches[number], key=lambda index: -len(examples[index].short))
