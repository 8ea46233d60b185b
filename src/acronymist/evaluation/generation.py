"""Scoring a generator by coverage: how often the real short form is among its first few."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from acronymist._results import Candidate
from acronymist.evaluation.pair_table import Pair
from acronymist.generation.actions import align
from acronymist.generation.phrase import MAX_CHARACTERS, clean

RANKS = range(1, 11)
HEADLINE_RANKS = (1, 5, 10)

_INITIAL = re.compile(r"(?<![^\W_])[^\W_]")

Generate = Callable[[Sequence[str], int], Iterable[list[Candidate]]]


@dataclass(frozen=True, slots=True)
class Coverage:
    """The percentage of the `pairs` that the top 1, top 2, ... hold, and that initials get."""

    pairs: int
    top: tuple[float, ...]
    initials: float

    @property
    def headline(self) -> tuple[float, ...]:
        """The coverage at the `HEADLINE_RANKS`."""
        return tuple(self.top[rank - 1] for rank in HEADLINE_RANKS)


def initials(phrase: str) -> str:
    """Return the paper's baseline: the first character of each word, as a capital."""
    return "".join(_INITIAL.findall(phrase)).upper()


def ranks_of(generate: Generate, pairs: Sequence[Pair]) -> list[int | None]:
    """Return the rank of each pair's short form among the candidates, by exact match."""
    phrases = [
        long
        for long in dict.fromkeys(pair.long for pair in pairs)
        if len(long) <= MAX_CHARACTERS and any(map(str.isalnum, long))
    ]
    ranks = {
        (candidate.text, phrase): rank
        for phrase, candidates in zip(phrases, generate(phrases, RANKS[-1]), strict=True)
        for rank, candidate in enumerate(candidates, start=1)
    }
    return [ranks.get((pair.short, pair.long)) for pair in pairs]


def coverage(pairs: Sequence[Pair], ranks: Sequence[int | None]) -> Coverage:
    """Sum up the ranks of the pairs."""
    found = [rank for rank in ranks if rank is not None]
    top = tuple(_percent(sum(rank <= most for rank in found), len(pairs)) for most in RANKS)
    by_initials = sum(initials(pair.long) == pair.short for pair in pairs)
    return Coverage(len(pairs), top, _percent(by_initials, len(pairs)))


def _percent(part: int, whole: int) -> float:
    return round(100 * part / max(whole, 1), 1)


def score_generator(generate: Generate, pairs: Iterable[Pair]) -> dict[str, Coverage]:
    """Score all the distinct pairs, and those that the paper's five actions can spell."""
    distinct = list(dict.fromkeys(Pair(pair.short, pair.long) for pair in pairs))
    ranks = dict(zip(distinct, ranks_of(generate, distinct), strict=True))
    spellable = [pair for pair in distinct if align(pair.short, clean(pair.long).text)]
    return {
        name: coverage(subset, [ranks[pair] for pair in subset])
        for name, subset in (("all", distinct), ("five actions", spellable))
    }
