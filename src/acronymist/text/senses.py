"""What the spellings of one sense share. Changing a key here changes the inventory's format."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import lru_cache

from acronymist.text.folding import fold, singular, tidy

_ONE_DASH = str.maketrans("‐‑–", "---")
_POSSESSIVE = re.compile(r"['’][sS]\b")
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")


def short_key(short: str) -> str:
    """Return a short form with its case kept and its plural dropped."""
    return singular(storable(tidy(short)).translate(_ONE_DASH))


def words_in(long: str) -> list[str]:
    """Return the words of a long form, without possessives."""
    return _WORD.findall(_POSSESSIVE.sub("", tidy(long)))


@lru_cache(maxsize=1 << 16)
def word_key(word: str, stem: Callable[[str], str]) -> str:
    """Return a word without case, accents, an acronym's plural, or whatever `stem` drops."""
    return stem(fold(singular(word)))


@lru_cache(maxsize=1 << 14)
def similarity(key: str, other: str, least: float = 0.9) -> float:
    """Return how alike two keys are, or 0 if less than `least`. By default, a slip or two."""
    if 2 * min(len(key), len(other)) < least * (len(key) + len(other)):
        return 0.0
    matcher = SequenceMatcher(None, key, other)
    alike = matcher.quick_ratio() >= least and matcher.ratio()
    return alike if alike >= least else 0.0


def storable(text: str) -> str:
    """Return the text without lone surrogates, which JSON may hold and SQLite may not."""
    return text if text.isascii() else text.encode(errors="replace").decode()
