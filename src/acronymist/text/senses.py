"""What the spellings of one sense share. Changing a key here changes the inventory's format."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import lru_cache

from acronymist.text.folding import fold, singular, tidy

_ONE_DASH = str.maketrans("‐‑–", "---")
_POSSESSIVE = re.compile(r"['’]s\b")
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_folded = lru_cache(maxsize=1 << 16)(fold)


def short_key(short: str) -> str:
    """Return a short form with its case kept and its plural dropped."""
    return singular(storable(tidy(short)).translate(_ONE_DASH))


def folded_words(long: str) -> list[str]:
    """Return the words of a long form, without case, accents or possessives."""
    return list(map(_folded, _WORD.findall(_POSSESSIVE.sub("", tidy(long).lower()))))


def sense_key(long: str, stem: Callable[[str], str]) -> str:
    """Return a long form folded for case, hyphens, white space, and whatever `stem` drops."""
    return "".join(map(stem, folded_words(long)))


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
