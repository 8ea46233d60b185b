"""Matching words with a short form's letters, or with the words of one of its English senses.

Languages order their words differently, so order plays no part.
"""

from collections.abc import Callable, Sequence

from acronymist.identify.core.codes import ARTICLE, CLAUSE, CONTENT
from acronymist.identify.translated.candidates import Candidate, Stretches
from acronymist.identify.translated.dictionary import ALPHABETIC, HAN, HANGUL, KATAKANA, stem_of
from acronymist.identify.translated.words import Term
from acronymist.text.folding import fold, singular

_SURE, _LIKELY = 100, 25
# For so many characters, a word may be a compound that stands for one more English word.
_COMPOUND = {ALPHABETIC: 11, KATAKANA: 7, HANGUL: 4, HAN: 4}
_NEAR_WORDS = 10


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


class Matcher:
    """Shares out letters or stems among the words of candidates."""

    def __init__(self, targets: Sequence[str], offer: Callable[[Term, str], int]) -> None:
        self.targets = targets
        self._offer = offer
        self._offers: dict[str, list[int]] = {}

    def describe(self, candidate: Candidate, name: str) -> dict[str, int]:
        """Return the features of the match, whose names start with `name`."""
        _, words, first, last, _ = candidate
        terms = [word.term for word in words[first : last + 1]]
        earlier = [word.term for word in words[:first] if word.term.role == CONTENT][-2:]
        covered, used = self._share_out(terms)
        total, count = sum(covered), max(len(covered), 1)
        idle = sum(g < _LIKELY and t.role == CONTENT for t, g in zip(terms, used, strict=True))
        opening, closing = self._offers_of(terms[0]), self._offers_of(terms[-1])
        features = {
            "covered": total // count,
            "missed": sum(strength < _LIKELY for strength in covered),
            "sure": sum(strength >= 2 * _LIKELY for strength in covered),
            "idle_words": idle,
            "fit": total - _LIKELY * idle,
            "first_gives": total - sum(self._share_out(terms[1:])[0]),
            "previous_would_give": sum(self._share_out([*earlier[-1:], *terms])[0]) - total,
            "earlier_would_give": sum(self._share_out([*earlier, *terms])[0]) - total,
            "first_offers": max(opening, default=0),
            "first_offers_first": sum(opening[:1]),
            "first_offers_last": sum(opening[-1:]),
            "last_offers": max(closing, default=0),
            "last_offers_first": sum(closing[:1]),
            "last_offers_last": sum(closing[-1:]),
        }
        return {f"{name}_{feature}": value for feature, value in features.items()}

    def _offers_of(self, term: Term) -> list[int]:
        if term.written not in self._offers:
            self._offers[term.written] = [self._offer(term, each) for each in self.targets]
        return self._offers[term.written]

    def _share_out(self, terms: list[Term]) -> tuple[list[int], list[int]]:
        """Give each target to one word, surest first. Return what each target and word gets."""
        covered, used = [0] * len(self.targets), [0] * len(terms)
        taken = [0] * len(terms)
        offers = [
            (strength, number, target)
            for number, term in enumerate(terms)
            for target, strength in enumerate(self._offers_of(term))
            if strength
        ]
        for strength, number, target in sorted(offers, reverse=True):
            if not covered[target] and (not taken[number] or taken[number] < _room(terms[number])):
                covered[target] = strength
                used[number] = max(used[number], strength)
                taken[number] += 1
        return covered, used


def _room(term: Term) -> int:
    """Return for how many English words one may stand."""
    parts = 1 + len(term.written) // _COMPOUND[term.script] if term.script in _COMPOUND else 1
    return max(len(term.capitals), parts)
