"""A quick search for the run of tokens that best spells a short form, anywhere near it.

`alignment` scores the letters of a run that a pattern has chosen; this one searches for the run.
They share their words and signs, but cannot be one: stored linkers were trained on the scores of
that one, and stored taggers on the costs of this one.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from acronymist.lang.language import ENGLISH
from acronymist.lang.phrases import by_word
from acronymist.text.folding import fold, singular

_REACH = 30
_MAX_LETTERS = 12
_MAX_STARTS = 6
_SIGNS = by_word(ENGLISH.vocabulary.signs)

# What it costs to pass over a token. Any other mark ends a run.
_SKIP_COSTS = {
    **dict.fromkeys(["-", "‐", "‑", "–", "/", "'s", "’s", "'", "&", '"'], 0),
    **dict.fromkeys(ENGLISH.vocabulary.function_words, 1),
    ",": 2,
}
_SKIPPED_WORD = 4
_INNER_LETTER = 2
_MISSED_LETTER = 5
_DISTANT = 4


class Spelling(NamedTuple):
    """Tokens `start` up to `end` spell `letters` letters; a `quality` of 1 is initials alone."""

    start: int
    end: int
    letters: int
    quality: float
    adjacent: bool


def best_spelling(words: Sequence[str], form: str, start: int, end: int) -> Spelling | None:
    """Search the `words`, in lower case, around the short form at `start` up to `end`."""
    letters = fold(singular(form))
    if not 1 < len(letters) <= _MAX_LETTERS:
        return None
    allowance = min(len(letters) * 2, 10)
    best, least = None, allowance + _DISTANT
    for first in _starts(words, letters, start, end):
        limit = start if first < start else len(words)
        for stop, cost in _runs(words, letters, first, limit, allowance):
            adjacent = 0 <= start - stop <= 1 or 0 <= first - end <= 1
            rank = cost + (0 if adjacent else _DISTANT)
            if rank < least:
                best, least = Spelling(first, stop, len(letters), 4 / (4 + cost), adjacent), rank
    return best


def _starts(words: Sequence[str], letters: str, start: int, end: int) -> list[int]:
    """Return the nearest few words that could open a long form, in order."""
    initial, earliest = letters[0], max(0, start - _REACH)
    found = [
        index
        for index, word in enumerate(words[earliest : end + _REACH], earliest)
        if word[:1] == initial
        and not (start <= index < end or word in _SKIP_COSTS)
        # The short form itself, or its plural, spells nothing.
        and not (word.startswith(letters) and len(word) <= len(letters) + 1)
    ]
    return sorted(sorted(found, key=lambda index: abs(index - start))[:_MAX_STARTS])


def _runs(
    words: Sequence[str], letters: str, first: int, limit: int, allowance: int
) -> list[tuple[int, int]]:
    """Return the end and the cost of each way to spell the letters from word `first` on."""
    found = []
    # The least cost of having spelled so many letters.
    costs = {0: 0}
    for index in range(first, min(limit, first + _REACH)):
        word = words[index]
        skip = _SKIP_COSTS.get(word, _SKIPPED_WORD if word[:1].isalnum() else allowance + 1)
        after: dict[int, int] = {}
        for done, cost in costs.items():
            for count, extra in _takings(word, letters, done, skip):
                if cost + extra < after.get(count, allowance + 1):
                    after[count] = cost + extra
        if len(letters) in after:
            found.append((index + 1, after.pop(len(letters))))
        if not after:
            break
        costs = after
    return found


def _takings(word: str, letters: str, done: int, skip: int) -> list[tuple[int, int]]:
    """Return how many letters are spelled after the word, and at what cost, for each way."""
    ways = [(done, skip)] if done else []
    if word.startswith(letters[done]) or _SIGNS.get(word) == letters[done]:
        count, cost = done + 1, 0
    elif done and done + 1 < len(letters) and word.startswith(letters[done + 1]):
        count, cost = done + 2, _MISSED_LETTER
    else:
        return ways
    position = 0
    while count < len(letters):
        ways.append((count, cost))
        found = word.find(letters[count], position + 1, position + _REACH)
        if found < 0:
            # A last letter may stand for nothing, as the digit of `VGG2` does.
            if count > 1 and count + 1 == len(letters):
                ways.append((count + 1, cost + _MISSED_LETTER))
            return ways
        cost += 1 if found == position + 1 else _INNER_LETTER
        count, position = count + 1, found
    return [*ways, (count, cost)]


def spelling_fit(short: str, long: str) -> float:
    """Return 1 if the initials of all the words are the short form, and 0 if they cannot be."""
    words = re.findall(r"[^\W_]+", long.lower())
    found = best_spelling(words, short, len(words), len(words))
    # A description may spell the short form too, but with few of its words.
    return found.quality * (found.end - found.start) / len(words) if found else 0
