"""How likely each sense is, by its count and by how well it fits a context."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acronymist.inventory.entry import Entry
from acronymist.inventory.vectors import Vector, default_vectors, unit, words_of
from acronymist.lang.language import ENGLISH
from acronymist.text.senses import similarity

# The words seen around a sense outweigh its own by at most this factor.
_MAX_TRUST = 2.0


class Evidence(NamedTuple):
    """What speaks for a sense, or the weight that each kind of it has.

    Attributes:
        documents: The logarithm of one more than the documents that define it.
        no_context: 1 if no words were kept, since a long form alone fits any context less well.
        topic: The cosine between the context and the sense, with the words seen around it.
        own_words: The share of the long form's own words that the context holds.
    """

    documents: float
    no_context: float
    topic: float
    own_words: float


# docs/research/senses.md says what each of these numbers was chosen on.
OPEN = Evidence(documents=1.25, no_context=0.7, topic=7.4, own_words=1.3)
# A caller who lists the senses vouches for each, so that counts matter less.
LISTED = Evidence(documents=0.5, no_context=0.85, topic=7.0, own_words=2.0)
_UNKNOWN_SCORE = 3.7
_UNKNOWN_GROWTH = 0.8


class Choice:
    """A long form that a short form may stand for, and what the inventory knows of it."""

    def __init__(self, long: str, entry: Entry) -> None:
        self.long = long
        self.key = ENGLISH.long_key(long)
        self.entry = entry

    @cached_property
    def _own_words(self) -> dict[str, int]:
        return dict.fromkeys(filter(default_vectors().weight, words_of(self.long)), 1)

    @cached_property
    def _topic(self) -> Vector:
        vectors = default_vectors()
        trust = np.float32(min(math.sqrt(self.entry.contexts), _MAX_TRUST))
        return unit(vectors.topic(self._own_words) + trust * vectors.topic(self.entry.words))

    def evidence(self, context: "Context") -> Evidence:
        """Return what speaks for this sense in a context."""
        weight = default_vectors().weight
        shared = sum(weight(word) for word in self._own_words if word in context.words)
        return Evidence(
            math.log1p(self.entry.count),
            not self.entry.contexts,
            float(self._topic @ context.topic),
            shared and shared / sum(map(weight, self._own_words)),
        )


class Context:
    """The telling words of the text around a short form, without the short form itself."""

    def __init__(self, text: str, short: str) -> None:
        itself = {*words_of(short), *words_of(f"{short}s")}
        words = (word for word in words_of(text) if word not in itself)
        self.words = {word: 1 for word in words if default_vectors().weight(word)}

    @cached_property
    def topic(self) -> Vector:
        """The unit vector of the words."""
        return default_vectors().topic(self.words)


def odds(choices: Sequence[Choice], context: Context, weights: Evidence) -> NDArray[np.float64]:
    """Return the odds of each choice, against a sense that the inventory lacks."""
    if context.words:
        evidence = np.array([choice.evidence(context) for choice in choices], dtype=float)
        support = np.exp(evidence @ weights - _UNKNOWN_SCORE)
    else:
        support = np.array([choice.entry.count or 0.5 for choice in choices])
    # The more senses a short form is known to have, the likelier it has yet another.
    return np.asarray(support / len(choices) ** _UNKNOWN_GROWTH)


def listed_choices(short: str, longs: Sequence[str], known: Sequence[Choice]) -> list[Choice]:
    """Give each listed long form the counts of the known senses that it is nearest to."""
    choices = [Choice(long, Entry(short)) for long in longs]
    for sense in known:
        alike = [similarity(choice.key, sense.key) for choice in choices]
        for choice, ratio in zip(choices, alike, strict=True):
            if ratio and ratio == max(alike):
                choice.entry.add(sense.entry)
    return choices
