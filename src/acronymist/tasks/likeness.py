"""Whether two long forms that one work gives a short form are one, respelt, or two."""

import re
from collections.abc import Callable
from enum import Enum, auto

from acronymist.lang.language import ENGLISH, Language
from acronymist.text.folding import singular
from acronymist.text.senses import similarity

LongOf = Callable[[str], str | None]
"""Gives the work's long form of a short form, if it has one."""

_WORD = re.compile(r"[^\W_]+(?:['’]s)?")
_ALIKE = 0.75


class Likeness(Enum):
    """How two long forms of one short form compare."""

    SAME = auto()
    RESPELT = auto()
    DIFFERENT = auto()


def likeness(long_of: LongOf, one: str, other: str, language: Language = ENGLISH) -> Likeness:
    """Compare long forms. Case, endings, hyphens, small words and added words do not count."""
    if language.long_key(one) == language.long_key(other):
        return Likeness.SAME
    fewer, more = sorted((key_words(long_of, each, language) for each in (one, other)), key=len)
    shorter, longer = sorted(map("".join, (fewer, more)), key=len)
    if shorter == longer or set(fewer) <= set(more):
        return Likeness.SAME
    pairs = list(zip(fewer, more, strict=True)) if len(fewer) == len(more) else [(shorter, longer)]
    # The "C." of "C. difficile" stands for its word.
    pairs = [pair for pair in pairs if min(pair, key=len) != max(pair, key=len)[0]]
    if all(one == other for one, other in pairs):
        return Likeness.SAME
    alike = all(similarity(one, other, _ALIKE) for one, other in pairs)
    return Likeness.RESPELT if alike else Likeness.DIFFERENT


def key_words(long_of: LongOf, long_form: str, language: Language = ENGLISH) -> list[str]:
    """Return the keys of the words that matter, with `MRI` in `functional MRI` spelt out."""
    words, small = [], language.small_words
    for word in _WORD.findall(long_form):
        inner = long_of(singular(word)) if len(word) > 1 else None
        words += _WORD.findall(inner) if inner else [word]
    return [language.long_key(word) for word in words if word == "A" or word.lower() not in small]
