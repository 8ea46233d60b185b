# cython: boundscheck=False, wraparound=False, cdivision=True, cpow=True
"""The pool of a phrase's short forms, and the numbers that describe each to the reranker.

Stored rerankers read the numbers by their order, so a new one goes last.
"""

from collections.abc import Sequence
from math import log, log1p
from typing import Any

import numpy as np

from acronymist._results import Candidate
from acronymist.generation.features import frequencies
from acronymist.generation.ranking.analogy import Pieces, pieces_of
from acronymist.generation.ranking.neighbours import Neighbour, Neighbourhood, Senses
from acronymist.generation.ranking.precedents import skeletons_of, stems_of, terms_of
from acronymist.text.shapes import brackets_pair_up

SIGNALS = 50

_MAX_BORROWED, _MAX_MODELS = 6, 5
_BIGRAM_SLOTS = 1021


def describe(
    table: Neighbourhood, phrase: str, found: Sequence[Candidate]
) -> tuple[list[str], Any]:
    """Return the network's short forms and those that the table suggests, with a row for each."""
    located = stems_of(phrase)
    with table.lock:
        try:
            pool = _Pool(phrase, located, table.enter(terms_of([stem for _, stem in located])))
            return pool.describe(table, list(found))
        finally:
            table.leave()


class _Pool:
    """What is known of one phrase, and the row that is being written."""

    def __init__(self, phrase: str, located: list[Any], neighbours: list[Neighbour]) -> None:
        self._phrase = phrase
        self._starts = [start for start, _ in located]
        self._stems = [stem.text for _, stem in located]
        self._letters = "".join(self._stems)
        self._initials = "".join([stem[0] for stem in self._stems])
        self._is_plural = phrase.endswith("s")
        self._neighbours = neighbours
        self._analogies: dict[str, float] = {}
        # For each pair of characters: its votes as written and in skeletons, and its best source.
        self._bigrams: Any = np.zeros((3, _BIGRAM_SLOTS), np.float32)
        self._count_votes()

    def _count_votes(self) -> None:
        self._votes = 1e-3
        for each in self._neighbours:
            self._votes += each.vote
        for each in self._neighbours:
            self._count_bigrams(each)

    def describe(self, table: Neighbourhood, found: list[Candidate]) -> tuple[list[str], Any]:
        """Gather the pool, and write its rows."""
        texts = [candidate.text for candidate in found]
        scores = [log(candidate.probability) for candidate in found]
        borrowed = self._borrow()
        self._draw_analogies(table, found[0])
        texts = list(dict.fromkeys([*texts, *borrowed, *self._analogies]))
        rows = np.zeros((len(texts), SIGNALS), np.float32)
        self._rows = rows
        for row, skeleton in enumerate(skeletons_of(texts)):
            text = texts[row]
            self._row, self._column = row, 0
            # What the search did not find is less likely than the last that it did.
            self._put(scores[row] if row < len(scores) else scores[len(scores) - 1] - 1)
            self._put(row >= len(scores))
            self._put(scores[0])
            self._put(text in borrowed)
            analogy = self._analogies.get(text, 0.0)
            self._put(analogy / self._votes)
            self._put(analogy**0.25)
            self._put_senses(table, text, skeleton)
            self._put_neighbours(text, skeleton)
            self._put_bigrams(text, skeleton)
            self._put_shape(text, skeleton)
            self._put_spelling(text, skeleton)
        return texts, rows

    def _borrow(self) -> list[str]:
        """Return the nearest neighbours' short forms, in the number that the phrase may have."""
        borrowed: list[str] = []
        for each in self._neighbours:
            text = _singular(each.text)
            if text not in borrowed and len(borrowed) < _MAX_BORROWED:
                borrowed += [text, text + "s"] if self._is_plural else [text]
        return borrowed

    def _draw_analogies(self, table: Neighbourhood, best: Candidate) -> None:
        if not self._stems:
            return
        singular = _singular(best.text)
        own = Pieces(singular, list(best.positions), self._stems, self._starts)
        for each in self._neighbours[:_MAX_MODELS]:
            text = own.after(pieces_of(_singular(each.text), table.stems(each.entry)))
            if text and text[0].isalnum() and brackets_pair_up(text):
                text += best.text[len(singular) :]
                self._analogies[text] = self._analogies.get(text, 0.0) + each.vote

    def _put(self, value: float) -> None:
        self._rows[self._row, self._column] = value
        self._column += 1

    def _put_senses(self, table: Neighbourhood, text: str, skeleton: str) -> None:
        exact, alike = Senses(), Senses()
        table.count_senses(text, skeleton, exact, alike)
        for senses in (exact, alike):
            self._put(log1p(senses.count))
            self._put(log1p(senses.weight))
            self._put(log1p(10 * senses.support))
            self._put(senses.similarity**0.5)
        self._put(alike.of_phrase)
        self._put(alike.of_own)

    def _put_neighbours(self, text: str, skeleton: str) -> None:
        """Say which neighbours have this short form, a part of it, or a longer one."""
        same = alike = part = exact_part = long_part = whole = exact_whole = start = nearest = 0.0
        for each in self._neighbours:
            nearest = max(nearest, each.similarity)
            if each.skeleton == skeleton:
                alike += each.vote
                same += each.vote if each.text == text else 0.0
            elif 1 < len(each.skeleton) < len(skeleton) and each.skeleton in skeleton:
                fit = each.of_own * each.similarity
                part = max(part, fit)
                exact_part = max(exact_part, fit if each.text in text else 0.0)
                long_part = max(long_part, fit * len(each.skeleton) / len(skeleton))
            elif 1 < len(skeleton) < len(each.skeleton) and skeleton in each.skeleton:
                fit = each.of_phrase * each.similarity
                whole = max(whole, fit)
                exact_whole = max(exact_whole, fit if text in each.text else 0.0)
                start = max(start, fit if each.skeleton.startswith(skeleton) else 0.0)
        self._put(same / self._votes)
        self._put(alike / self._votes)
        self._put(part)
        self._put(exact_part)
        self._put(long_part)
        self._put(whole)
        self._put(exact_whole)
        self._put(start)
        self._put(nearest)

    def _count_bigrams(self, neighbour: Neighbour) -> None:
        share = neighbour.vote / self._votes
        for at in range(len(neighbour.text) + 1):
            self._bigrams[0, _bigram(neighbour.text, at)] += share
        for at in range(len(neighbour.skeleton) + 1):
            slot = _bigram(neighbour.skeleton, at)
            self._bigrams[1, slot] += share
            self._bigrams[2, slot] = max(self._bigrams[2, slot], neighbour.similarity)

    def _put_bigrams(self, text: str, skeleton: str) -> None:
        for kind in range(3):
            spelled = skeleton if kind else text
            total, least = 0.0, 1.0
            for at in range(len(spelled) + 1):
                total += self._bigrams[kind, _bigram(spelled, at)]
                least = min(least, self._bigrams[kind, _bigram(spelled, at)])
            self._put(total / (len(spelled) + 1))
            self._put(least if kind == 2 else total)

    def _put_shape(self, text: str, skeleton: str) -> None:
        capitals = digits = 0
        for character in text:
            capitals += 1 if character.isupper() else 0
            digits += 1 if character.isdigit() else 0
        self._put(min(len(text), 12))
        self._put(capitals / len(text))
        self._put(min(digits, 3))
        self._put(text[0].islower())
        self._put("-" in text)
        self._put(" " in text)
        self._put(len(_singular(text)) < len(text))
        self._put(self._is_plural)
        self._put(log1p(frequencies().get(skeleton, 0)) if len(skeleton) > 2 else 0.0)

    def _put_spelling(self, text: str, skeleton: str) -> None:
        """Say how well the phrase's letters spell it."""
        initials = self._initials
        missed = missed_digits = foreign = after = 0
        for character in initials:
            missed += character not in skeleton
            missed_digits += character.isdigit() and character not in skeleton
        for character in skeleton:
            foreign += character not in self._letters
            after = after if after < 0 else (self._letters.find(character, after) + 1 or -1)
        self._put(min(len(initials), 10))
        self._put(min(max(len(skeleton) - len(initials), -6), 6))
        self._put(skeleton == initials)
        self._put(skeleton[:1] == initials[:1])
        self._put(initials[len(initials) - 1 :] in skeleton[max(len(skeleton) - 2, 0) :])
        self._put(min(missed, 6))
        self._put(min(missed_digits, 2))
        self._put(min(foreign, 4))
        self._put(after >= 0)
        self._put(text in self._phrase)


def _singular(text: str) -> str:
    """Drop the `s` of `DCs` or `IL-2s`, but not that of `Ras` or `K8s`."""
    last = len(text) - 1
    if last < 2 or text[last] != "s":
        return text
    is_plural = text[last - 1].isupper() or (text[last - 1].isdigit() and last > 2)
    return text[:last] if is_plural else text


def _bigram(text: str, at: int) -> int:
    """Return the slot of the characters before and at an index; an end counts as one."""
    before = ord(text[at - 1]) if at else 0
    return (before * 131 + (ord(text[at]) if at < len(text) else 0)) % _BIGRAM_SLOTS
