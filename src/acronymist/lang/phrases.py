"""The notation of a language's phrases: `denote|denoted [as|by]` stands for six of them."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby, product
from operator import itemgetter

Phrase = tuple[str, ...]


def expanded(phrases: Iterable[str]) -> list[Phrase]:
    """Return the words of each phrase that the notation stands for."""
    return [
        tuple(filter(None, words))
        for phrase in phrases
        for words in product(*map(_choices, phrase.split()))
    ]


def _choices(slot: str) -> list[str]:
    return [*slot[1:-1].split("|"), ""] if slot.startswith("[") else slot.split("|")


def by_word(table: Mapping[str, str]) -> dict[str, str]:
    """Turn a table that lists words under each key into one that gives each word's key."""
    return {word: key for key, words in table.items() for word in words.split()}


def any_of(phrases: Iterable[str], gap: str = r"\s+") -> str:
    """Return a pattern for the phrases, longest first. With no phrase, it matches nothing."""
    texts = sorted({" ".join(words) for words in expanded(phrases)})
    return f"(?:{_branches(texts, gap) or '(?!)'})"


def _branches(texts: list[str], gap: str) -> str:
    """Write what sorted texts start with only once, since `re` would try each in turn."""
    if len(texts) == 1:
        return gap.join(map(re.escape, texts[0].split(" ")))
    branches = [
        (gap if first == " " else re.escape(first)) + _branches([each[1:] for each in group], gap)
        for first, group in groupby(filter(None, texts), itemgetter(0))
    ]
    branches += [""] * ("" in texts)
    return f"(?:{'|'.join(branches)})" if len(branches) > 1 else "".join(branches)
