"""The functions that run on the default finder."""

from collections.abc import Iterable, Sequence
from functools import cache

from acronymist._document import Document
from acronymist._results import Analysis, Definition
from acronymist.identify.finder import Finder


@cache
def default_finder() -> Finder:
    """Return the finder with the models in the package."""
    return Finder()


def find(text: str | Document) -> Analysis:
    """Return the definitions and mentions of a text, found by patterns and the tagger."""
    return default_finder().find(text)


def find_definitions(text: str | Document) -> list[Definition]:
    """Return the definitions that patterns find, with no neural model: the fast path."""
    return default_finder().find_definitions(text)


def tag(sentences: Iterable[Sequence[str]]) -> list[list[str]]:
    """Return the BIO labels that the open tagger gives each list of tokens, in order."""
    return default_finder().tag(sentences)
