"""A table of plural endings, which is read in both directions."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache


class Plurals:
    """Turns a word in lower case to its singular or plural, by its ending alone.

    Args:
        rows: A pattern for the end of a stem, then its singular and its plural ending. The first
            row that fits counts.
        never_plural: A pattern for the end of the words that only look plural.
    """

    def __init__(self, rows: Iterable[Sequence[str]], never_plural: str) -> None:
        endings = [(f"(?:{stem})\\Z", one, many) for stem, one, many, *_ in rows]
        self._to_plural = endings
        self._to_singular = [(stem, many, one) for stem, one, many in endings]
        self._plural_endings = tuple({many for _, _, many in endings})
        self._never_plural = re.compile(f"(?:{never_plural})\\Z")
        self.singular = lru_cache(maxsize=1 << 16)(self._singular)

    def _singular(self, word: str) -> str:
        if not word.endswith(self._plural_endings) or self._never_plural.search(word):
            return word
        return _with_other_ending(word, self._to_singular)

    def plural(self, word: str) -> str:
        """Return the plural of a word, which may be one already."""
        return _with_other_ending(word, self._to_plural) if self.singular(word) == word else word

    def stem(self, word: str) -> str:
        """Return what a word's forms share, even `womens`, which has two plural endings."""
        return self.singular(self.singular(word))


def _with_other_ending(word: str, rows: list[tuple[str, str, str]]) -> str:
    for stem, ending, other in rows:
        if word.endswith(ending) and re.search(stem, word.removesuffix(ending)):
            return word.removesuffix(ending) + other
    return word
