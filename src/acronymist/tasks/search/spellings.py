"""Which spellings of a sense are fit to search for."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

from acronymist.identify.mentions.shouting import ORDINARY
from acronymist.inventory.entry import Row, spellings_of
from acronymist.lang.language import ENGLISH
from acronymist.text.lexicon import frequency
from acronymist.text.shapes import UNIT

_Term = TypeVar("_Term")

_TOKEN = re.compile(r"[^\W_]+(?:\.[^\W_]+)*")
_MAX_SPELLINGS = 6
# Rarer spellings are mostly slips of the author or of the finder.
_MIN_SHARE = 0.01


def collides(short: str, ordinary: int = ORDINARY) -> bool:
    """Say whether a search that ignores case would take a short form for a word or a letter.

    A word counts if it was seen `ordinary` times in lower case, and is not a unit such as `ms`.
    """
    tokens = _TOKEN.findall(short.lower())
    if len(tokens) != 1:
        return not tokens
    word = tokens[0]
    if len(word) < 2 or word in ENGLISH.vocabulary.function_words:
        return True
    return frequency(word) >= ordinary and not UNIT.fullmatch(word)


def distinct(terms: Iterable[_Term], text: Callable[[_Term], str] = str) -> list[_Term]:
    """Keep the first of the terms that differ only in case."""
    first: dict[str, _Term] = {}
    for term in terms:
        first.setdefault(text(term).lower(), term)
    return list(first.values())


def short_spellings(rows: Iterable[Row]) -> dict[str, int]:
    """Return the short forms of the rows with their counts, commonest first."""
    return _commonest((short, n) for row in rows for short, _, n in spellings_of(row))


def long_spellings(rows: Iterable[Row]) -> dict[str, int]:
    """Return the long forms of the rows with their counts, commonest first."""
    return _commonest((long, n) for row in rows for _, long, n in spellings_of(row))


def _commonest(counted: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Count spellings that differ only in case as one, under the first of them."""
    counts: Counter[str] = Counter()
    written: dict[str, str] = {}
    for text, count in sorted(counted, key=lambda each: -each[1]):
        counts[written.setdefault(text.lower(), text)] += count
    least = _MIN_SHARE * counts.total()
    return {text: count for text, count in counts.most_common(_MAX_SPELLINGS) if count >= least}
