"""The English words that a phrase's letters spell, in order."""

import math
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acronymist._results import Candidate
from acronymist.lang.language import ENGLISH
from acronymist.text.folding import fold_character
from acronymist.text.lexicon import frequency, word_counts

_WORD = re.compile(r"[^\W_]+")
_PRONOUNCEABLE = re.compile(r"(?=.*[aeiouy])(?![ivx]+$)[a-z]{3,10}")
# The lexicon also holds slips and scraps of code. Those are rare, and are not inflected.
_COMMON = {3: 150, 4: 40}
_COMMON_IF_LONGER, _INFLECTED_IF_SHORTEST = 15, 30

# What a reader forgives, in nats: a letter that runs on from the one before, the initial of a
# function word, a letter from inside a word, and a word that gives none.
_RUN_ON, _FUNCTION_WORD, _INSIDE, _LEFT_OUT, _FIRST_LEFT_OUT = 1.0, 0.5, 3.5, 2.0, 4.0
# The generator knows what people write when they are not trying for a word, so it counts for less.
_LIKELIHOOD_WEIGHT = 0.3
_FAMILIARITY_WEIGHT = 0.15
# Almost any phrase spells some short words, and the generator is kind to them.
_FOR_EACH_LETTER, _LETTERS_REWARDED = 0.7, 6
_MIN_SCORED = 100


class _Letter(NamedTuple):
    """A letter of the phrase.

    Attributes:
        cost: What it costs to take, unless it runs on.
        before: What it costs to leave out all the words before its own, and `through` with it.
    """

    position: int
    cost: float
    before: float
    through: float


def words_spelled(
    phrase: str, n: int, log_probabilities: Callable[[list[str]], NDArray[np.float64]]
) -> list[Candidate]:
    """Return the best `n` words, in capitals. Each probability is a share among the words."""
    letters: dict[str, list[_Letter]] = {}
    for character, letter in _letters_of(phrase):
        letters.setdefault(character, []).append(letter)
    spelled = sorted(_spellings(letters))[: max(n, _MIN_SCORED)]
    if not spelled:
        return []
    texts = [word.upper() for _, word, _ in spelled]
    scores = _LIKELIHOOD_WEIGHT * log_probabilities(texts) - [cost for cost, _, _ in spelled]
    odds = np.exp(scores - scores.max())
    shares = (odds / odds.sum()).tolist()
    return [Candidate(texts[at], shares[at], spelled[at][2]) for at in np.argsort(-odds)[:n]]


def _letters_of(phrase: str) -> Iterator[tuple[str, _Letter]]:
    before = 0.0
    for word in _WORD.finditer(phrase):
        is_function_word = word[0].lower() in ENGLISH.vocabulary.function_words
        through = before + (0 if is_function_word else _LEFT_OUT if before else _FIRST_LEFT_OUT)
        for at, character in enumerate(word[0]):
            starts = not at or (character.isupper() and not phrase.isupper())
            cost = (0 if starts else _INSIDE) + _FUNCTION_WORD * is_function_word
            yield fold_character(character)[:1], _Letter(word.start() + at, cost, before, through)
        before = through


_Path = tuple[float, tuple[int, ...], _Letter]


def _spellings(letters: dict[str, list[_Letter]]) -> Iterator[tuple[float, str, tuple[int, ...]]]:
    """Yield the cost and positions of the cheapest spelling of each word that has one."""
    everything = max((each.through for same in letters.values() for each in same), default=0)

    @cache
    def paths(prefix: str) -> list[_Path]:
        """Return the cheapest spelling that ends on each letter."""
        ends = letters.get(prefix[-1], [])
        if len(prefix) == 1:
            return [(e.cost + e.before, (e.position,), e) for e in ends if e.cost < _INSIDE]
        earlier = paths(prefix[:-1])
        options = (
            [_step(path, end) for path in earlier if path[2].position < end.position]
            for end in (ends if earlier else [])
        )
        return [min(steps) for steps in options if steps]

    for word in _dictionary():
        if paths(word[0]) and (found := paths(word)):
            cost, positions = min((c + everything - end.through, at) for c, at, end in found)
            cost -= _FOR_EACH_LETTER * min(len(word), _LETTERS_REWARDED)
            yield cost - _FAMILIARITY_WEIGHT * math.log(frequency(word)), word, positions


def _step(path: _Path, letter: _Letter) -> _Path:
    cost, positions, last = path
    own = min(letter.cost, _RUN_ON) if letter.position == last.position + 1 else letter.cost
    return cost + own + max(letter.before - last.through, 0), (*positions, letter.position), letter


@cache
def _dictionary() -> list[str]:
    """Return the words that could be a name."""
    words = (word for word, _ in word_counts() if _PRONOUNCEABLE.fullmatch(word))
    unfit = ENGLISH.vocabulary.function_words | _coarse_words()
    return [word for word in words if word not in unfit and _is_real(word)]


def _is_real(word: str) -> bool:
    count = frequency(word)
    if count >= _COMMON.get(len(word), _COMMON_IF_LONGER):
        return True
    is_inflected = any(frequency(word + ending) for ending in ENGLISH.vocabulary.inflections)
    return is_inflected and (len(word) > 3 or count >= _INFLECTED_IF_SHORTEST)


def _coarse_words() -> frozenset[str]:
    vocabulary = ENGLISH.vocabulary
    endings = ("", *vocabulary.inflections)
    return frozenset(word + ending for word in vocabulary.coarse_words for ending in endings)
