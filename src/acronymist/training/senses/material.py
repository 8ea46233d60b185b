"""What the reader of contexts learns from: its words, stretches of text, and pairs."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from acronymist.inventory.entry import Entry
from acronymist.inventory.vectors import default_vectors, words_of
from acronymist.training.senses.examples import sentences_of

_WINDOW = 13
_SENSES_OF_A_WORD = 4


class Task(NamedTuple):
    """Pairs of a context and a phrase. A step takes some `batches`, and a share of their words."""

    pairs: list[tuple[str, str]]
    kept_of_context: float = 0.8
    kept_of_phrase: float = 1.0
    batches: int = 1


def vocabulary(entries: Sequence[Entry], teachers_words: Iterable[str]) -> list[str]:
    """Return the words that get a vector. The teacher knows English alone."""
    counts = Counter(word for entry in entries for word in set(words_of(entry.long)))
    common = (chain(words_of(each.long), each.words) for each in entries if each.rank)
    words = {
        *default_vectors().words,
        *words_of(" ".join(teachers_words)),
        *(word for word, count in counts.items() if count >= _SENSES_OF_A_WORD),
        *chain.from_iterable(common),
    }
    return sorted(filter(str.isascii, words))


def windows(texts: Sequence[str], most: int, seed: int) -> list[str]:
    """Return short stretches of the texts: the teacher's time goes by the word."""
    chance = random.Random(seed)
    sentences = [each for text in texts[:most] for each in sentences_of(text)]
    chance.shuffle(sentences)
    return [_stretch(each, _WINDOW, chance) for each in sentences[:most]]


def neighbours(texts: Iterable[str]) -> Task:
    """Pair each sentence with a few words of the next, which stand in for a long form."""
    pairs = [pair for text in texts for pair in pairwise(sentences_of(text))]
    return Task(pairs, kept_of_context=0.7, kept_of_phrase=0.4, batches=2)


def described(entries: Iterable[Entry]) -> Task:
    """Pair the long forms of lists with the words that describe them."""
    pairs = [
        (" ".join(entry.words), entry.long)
        for entry in entries
        if (entry.rank or not entry.count) and entry.words
    ]
    return Task(pairs, kept_of_context=0.4)


def _stretch(text: str, length: int, chance: random.Random) -> str:
    words = text.split()
    start = chance.randrange(max(len(words) - length, 0) + 1)
    return " ".join(words[start : start + length])
