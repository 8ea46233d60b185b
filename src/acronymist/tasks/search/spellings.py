"""Which spellings of a sense are fit to search for."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

from acronymist.identify.mentions.shouting import ORDINARY
from acronymist.inventory.entry import Row, spellings_of
from acronymist.lang.language import ENGLISH
from acronymist.text.lexicon import frequency
from acronymist.text.shapes import UNIT, has_inner_capital

_Term = TypeVar("_Term")

_TOKEN = re.compile(r"[^\W_]+(?:\.[^\W_]+)*")
# A hyphen between two words is spelling; these are part of the meaning.
_TELLING_SIGN = re.compile(r"[+#%*±⁺⁻′°$∆<>]|[-‐‑–−](?![^\W_])|\A[-‐‑–−.]|[^\W_]['’]\Z")
# "PET" is defined more often than "pet" is written; no count makes up for "who".
_ALWAYS_ORDINARY = 1000
_MAX_SPELLINGS = 6
# Rarer spellings are mostly slips of the author or of the finder.
_MIN_SHARE = 0.01


def tokens_of(text: str) -> tuple[str, ...]:
    """Return what an ordinary analyser keeps of a text: its words, in lower case."""
    return tuple(_TOKEN.findall(text.lower()))


def holds(text: str, phrase: str) -> bool:
    """Say whether a search for a phrase would find a text."""
    return f" {' '.join(tokens_of(phrase))} " in f" {' '.join(tokens_of(text))} "


def is_function_word(word: str) -> bool:
    """Say whether a word carries no topic. In capitals, as `WHO` or `US`, it may."""
    vocabulary = ENGLISH.vocabulary
    is_listed = (
        word.lower() in vocabulary.function_words or word.lower() in vocabulary.question_words
    )
    return is_listed and not has_inner_capital(word)


def is_lost_in_analysis(short: str, long: str) -> bool:
    """Say whether an analyser would leave a short form that no longer means its long form.

    It makes `hiv` of both `HIV+` and `HIV-`. And `T-2` is only a part of "T-2 toxin".
    """
    tokens = tokens_of(short)
    return (
        bool(_TELLING_SIGN.search(short))
        or all(map(str.isdigit, tokens))
        or (len(tokens) > 1 and all(map(is_function_word, tokens)))
        or holds(long, short)
    )


def collides(short: str, ordinary: int = ORDINARY) -> bool:
    """Say whether a search that ignores case would take a short form for a word or a letter.

    A word counts if it was seen `ordinary` times in lower case, and is not a unit such as `ms`.
    """
    tokens = tokens_of(short)
    if len(tokens) != 1:
        return not tokens
    word = tokens[0]
    if len(word) < 2 or word in ENGLISH.vocabulary.function_words:
        return True
    return frequency(word) >= ordinary and not UNIT.fullmatch(word)


def is_outweighed(short: str, count: int) -> bool:
    """Say whether a short form that `count` documents define is still more often a word."""
    return collides(short, min(max(ORDINARY, 2 * count), _ALWAYS_ORDINARY))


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
