"""Matching words with a short form's letters, or with the words of one of its English senses.

Languages order their words differently, so order plays no part.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from acronymist.identify.core.codes import ARTICLE, CLAUSE, CONTENT
from acronymist.identify.translated.candidates import Candidate, Stretches
from acronymist.identify.translated.dictionary import ALPHABETIC, HAN, HANGUL, KATAKANA, stem_of
from acronymist.identify.translated.words import Term
from acronymist.text.folding import fold, singular

_SURE, _LIKELY = 100, 25
# For so many characters, a word may be a compound that stands for one more English word.
_COMPOUND = {ALPHABETIC: 11, KATAKANA: 7, HANGUL: 4, HAN: 4}
_NEAR_WORDS = 10
_FEATURES = (
    *("covered", "missed", "sure", "idle_words", "fit"),
    *("first_gives", "previous_would_give", "earlier_would_give"),
    *("first_offers", "first_offers_first", "first_offers_last"),
    *("last_offers", "last_offers_first", "last_offers_last"),
)


def letters_of(short: str) -> str:
    """Return the letters that words must give. A few small ones among capitals need no word."""
    plain = singular(short)
    capitals = "".join(each for each in plain if not each.islower())
    return fold(capitals if 2 * len(capitals) > len(plain) + 1 else plain)


def letter_offer(term: Term, letter: str) -> int:
    """Return how surely a word, or its translation, gives a letter."""
    if letter in term.capitals:
        return _SURE if term.role < ARTICLE else _LIKELY
    return term.initials.get(letter, 0) if term.role in (CONTENT, CLAUSE) else 0


def stem_offer(term: Term, stem: str) -> int:
    """Return how surely a word is, or means, the English word with this stem."""
    if term.role not in (CONTENT, CLAUSE):
        return 0
    return _SURE if stem_of(term.plain) == stem else term.entry.meanings.get(stem, 0)


def likeliest_sense(senses: list[list[str]], stretches: Stretches) -> list[str]:
    """Return the sense of which the words near the short form say most, if they say any."""
    near = [*stretches.before[-_NEAR_WORDS:], *stretches.left, *stretches.right[:_NEAR_WORDS]]
    said: dict[str, int] = {}
    for word in near if senses else ():
        for stem in (stem_of(word.term.plain), *word.term.entry.meanings):
            said[stem] = max(said.get(stem, 0), stem_offer(word.term, stem))
    return max(senses, key=lambda sense: sum(said.get(stem, -5) for stem in sense), default=[])


class _Match(NamedTuple):
    """The sum of the targets' strengths; how many are missed, or sure; how many words get none."""

    total: int
    missed: int
    sure: int
    idle: int


class Matcher:
    """Shares out letters or stems among the words of the candidates at one place."""

    def __init__(
        self, name: str, targets: Sequence[str], offer: Callable[[Term, str], int]
    ) -> None:
        self.targets = targets
        self._names = [f"{name}_{feature}" for feature in _FEATURES]
        self._offer = offer
        self._offers: dict[str, list[int]] = {}
        self._matches: dict[tuple[int, int, int], _Match] = {}

    def describe(self, candidate: Candidate) -> dict[str, int]:
        """Return the features of the match."""
        if not self.targets:
            return dict.fromkeys(self._names, 0)
        _, words, first, last, _ = candidate
        earlier = [0, 0, *(at for at in range(first) if words[at].term.role == CONTENT)]
        total, missed, sure, idle = self._match(candidate, first)
        opening, closing = self._offers_of(words[first].term), self._offers_of(words[last].term)
        values = (
            total // len(self.targets),
            missed,
            sure,
            idle,
            total - _LIKELY * idle,
            total - self._match(candidate, first + 1).total,
            self._match(candidate, earlier[-1]).total - total,
            self._match(candidate, earlier[-2]).total - total,
            *(max(opening), opening[0], opening[-1]),
            *(max(closing), closing[0], closing[-1]),
        )
        return dict(zip(self._names, values, strict=True))

    def _offers_of(self, term: Term) -> list[int]:
        if term.written not in self._offers:
            self._offers[term.written] = [self._offer(term, each) for each in self.targets]
        return self._offers[term.written]

    def _match(self, candidate: Candidate, first: int) -> _Match:
        """Match the candidate as if it began at `first`."""
        key = candidate.side, first, candidate.last
        if key not in self._matches:
            words = candidate.words[first : candidate.last + 1]
            self._matches[key] = self._share_out([word.term for word in words])
        return self._matches[key]

    def _share_out(self, terms: list[Term]) -> _Match:
        """Give each target to one word, surest first."""
        covered, taken = [0] * len(self.targets), [0] * len(terms)
        idle = {number for number, term in enumerate(terms) if term.role == CONTENT}
        offers = [
            (strength, number, target)
            for number, term in enumerate(terms)
            for target, strength in enumerate(self._offers_of(term))
            if strength
        ]
        for strength, number, target in sorted(offers, reverse=True):
            if not covered[target] and (not taken[number] or taken[number] < _room(terms[number])):
                covered[target] = strength
                taken[number] += 1
                if strength >= _LIKELY:
                    idle.discard(number)
        missed = sum(strength < _LIKELY for strength in covered)
        sure = sum(strength >= 2 * _LIKELY for strength in covered)
        return _Match(sum(covered), missed, sure, len(idle))


def _room(term: Term) -> int:
    """Return for how many English words one may stand."""
    parts = 1 + len(term.written) // _COMPOUND[term.script] if term.script in _COMPOUND else 1
    return max(len(term.capitals), parts)
