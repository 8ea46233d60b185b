"""Choosing the few words that say what a sense is about."""

import math
from collections import Counter

from acronymist.inventory.entry import Entry
from acronymist.inventory.vectors import default_vectors, words_of

_WORDS_PER_DOCUMENT = 32
_WORDS_OF_A_RARE_SENSE = 6
_MAX_WORDS = 80


def keywords(text: str) -> list[str]:
    """Return the words of a passage that tell most about its topic."""
    weight = default_vectors().weight
    words = sorted(dict.fromkeys(words_of(text)), key=weight, reverse=True)
    return list(filter(weight, words[:_WORDS_PER_DOCUMENT]))


def telling_words(entry: Entry) -> Counter[str]:
    """Return the entry's weightiest words: the more documents stand behind it, the more."""
    weight, words = default_vectors().weight, entry.words
    room = min(_MAX_WORDS, int(_WORDS_OF_A_RARE_SENSE * math.sqrt(entry.contexts)))
    # Every sense of a short form is seen with it, so it tells them apart not at all.
    others = sorted(words.keys() - words_of(entry.short))
    ranked = sorted(others, key=lambda word: words[word] * weight(word), reverse=True)
    return Counter({word: words[word] for word in ranked[:room]})
