"""Telling acronyms from the other things that are written in capitals."""

import re

from acronymist.lang.language import ENGLISH
from acronymist.text.lexicon import frequency

# A word that was seen this often in lower case is an ordinary word.
ORDINARY = 30

_REACH = 40
_CAPITALS_BEFORE = re.compile(r"(?<![\w-])(?:([A-Z]+)[ \n]{1,3})?([A-Z]+)[ \n]{1,3}\Z")
_CAPITALS_AFTER = re.compile(r"[ \n]{1,3}([A-Z]+)(?:[ \n]{1,3}([A-Z]+))?(?![\w-])")


def is_ordinary(word: str) -> bool:
    """Say whether the word is common in lower case."""
    return frequency(word) >= ORDINARY


def is_shouted(text: str, start: int, end: int) -> bool:
    """Say whether a word in capitals is an ordinary word among others, as in `AS IS`."""
    word = text[start:end]
    if not (word.isupper() and word.isalpha()):
        return False
    neighbours: list[str] = []
    if start > 1 and text[start - 1].isspace() and not text[start - 2].islower():
        before = _CAPITALS_BEFORE.search(text, max(0, start - _REACH), start)
        neighbours += filter(None, before.groups() if before else ())
    after = _CAPITALS_AFTER.match(text, end, end + _REACH)
    neighbours += filter(None, after.groups() if after else ())
    # Two acronyms may stand side by side, as in "PET CT", so a short neighbour proves nothing.
    words = [
        other
        for other in neighbours
        if (len(other) > 3 and is_ordinary(other))
        or (len(other) > 1 and other.lower() in ENGLISH.vocabulary.function_words)
    ]
    if not words:
        return False
    if len(word) > 5 or word.lower() in ENGLISH.vocabulary.function_words:
        return is_ordinary(word) or len(words) > 1
    return is_ordinary(word) and (len(word) > 3 or len(words) > 1)
