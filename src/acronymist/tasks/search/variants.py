"""The other ways to write a short or a long form, and how far to trust each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from acronymist._results import Candidate, _Result
from acronymist.inventory.entry import Row
from acronymist.inventory.inventory import Inventory, Sense, store_of
from acronymist.lang.language import ENGLISH
from acronymist.tasks.search.rarity import in_general_text, is_taken, rarity
from acronymist.tasks.search.spellings import (
    collides,
    holds,
    is_lost_in_analysis,
    is_outweighed,
    long_spellings,
    short_spellings,
    tokens_of,
)
from acronymist.text.lexicon import frequency
from acronymist.text.senses import similarity

# docs/research/search.md says what these were chosen on.
_MAX_WEIGHT = 2.0
_DOUBT_IN_DOCUMENTS = 0.5
# Below 1, since the rest of a query already favours the documents that mean the same sense.
_POWER_OF_SHARE = 0.25

_MAX_VARIANTS = 4
_LEAST_BELIEF = 0.25
_LEAST_SHARE = 0.1
_LIKELY_SENSE = 0.5
# A rarer spelling is a slip.
_LEAST_SHARE_OF_SPELLINGS = 0.05
# Someone has shortened "other" to OTH, but it is written out far more often than this.
_MAX_USES_PER_DEFINITION = 50
_LEAST_PROBABILITY = 0.1
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True, slots=True)
class Variant(_Result):
    """Another way to write a concept. It is searched for as a phrase.

    Attributes:
        text: The words.
        weight: What its score is multiplied by, so that it is worth about as much as what was
            typed, and less where it may mean something else. It is above 0, and at most 2.
        origin: Whether the inventory knows it or the generator predicts it.
    """

    text: str
    weight: float
    origin: Literal["inventory", "generated"]


class Proposal(NamedTuple):
    """A variant that is yet to be weighed. `belief` says how surely it means what was typed."""

    text: str
    belief: float
    origin: Literal["inventory", "generated"] = "inventory"


def long_forms(senses: Sequence[Sense]) -> list[Proposal]:
    """Return the spellings of the first of a short form's senses, if it is likely enough."""
    alike = _alike(senses[0].long, senses)
    belief = _belief(alike)
    if sum(sense.probability for sense in alike) < _LIKELY_SENSE or belief < _LEAST_BELIEF:
        return []
    least = _LEAST_SHARE_OF_SPELLINGS * sum(sense.count for sense in alike)
    return [
        Proposal(text, belief)
        for sense in alike
        for text in (sense.long, *sense.variants[:2])
        if sense.count >= least and not is_lost_in_analysis(sense.short, text)
    ]


def short_forms(rows: Sequence[Row], inventory: Inventory) -> list[Proposal]:
    """Return the short forms of one long form and, if there are any, its other spellings."""
    long, shorts = rows[0].long, []
    for short, documents in short_spellings(rows).items():
        count = in_general_text(documents, inventory)
        if is_outweighed(short, count) or is_lost_in_analysis(short, long):
            continue
        if frequency(long) > _MAX_USES_PER_DEFINITION * count:
            continue
        if (belief := _belief(_alike(long, inventory.lookup(short)))) >= _LEAST_BELIEF:
            shorts.append(Proposal(short, belief))
    return shorts and [*shorts, *(Proposal(text, 1.0) for text in long_spellings(rows))]


def guesses(candidates: Iterable[Candidate], long: str, inventory: Inventory) -> Iterator[Proposal]:
    """Yield the generated short forms that are not known to mean something else."""
    for candidate in candidates:
        short = candidate.text
        is_fit = not (collides(short) or is_lost_in_analysis(short, long))
        is_likely = candidate.probability >= _LEAST_PROBABILITY
        if is_fit and is_likely and not store_of(inventory).of_short(short):
            yield Proposal(short, candidate.probability / 2, "generated")


def weighed(typed: str, proposals: Iterable[Proposal], elsewhere: str) -> list[Variant]:
    """Return the first few variants that neither were `typed` nor stand `elsewhere` in the query.

    BM25 gives a rare word more than a common one, and three words more than one. The weight undoes
    that, or a document would gain or lose merely by how it spells the concept.
    """
    own = tokens_of(typed)
    variants: dict[tuple[str, ...], Variant] = {}
    for text, belief, origin in proposals:
        tokens = tokens_of(text)
        if tokens and tokens != own and not holds(elsewhere, text):
            most = _MAX_WEIGHT if len(tokens) < len(own) else 1.0
            weight = belief * min(most, rarity(typed) / rarity(text))
            variants.setdefault(tokens, Variant(text, max(round(weight, 2), 0.01), origin))
    return list(variants.values())[:_MAX_VARIANTS]


def _alike(long: str, senses: Iterable[Sense]) -> list[Sense]:
    """Return the senses that differ from a long form by a letter or two, and by no number."""
    key = ENGLISH.long_key(long)
    return [
        sense
        for sense in senses
        if similarity(key, other := ENGLISH.long_key(sense.long))
        and _DIGITS.findall(key) == _DIGITS.findall(other)
    ]


def _belief(alike: Sequence[Sense]) -> float:
    """Say how surely a short form means these spellings of one sense."""
    count = sum(sense.count for sense in alike)
    share = sum(sense.probability for sense in alike)
    if share < _LEAST_SHARE or is_taken(alike[0].short, alike[0].long, count):
        return 0.0
    # A sense from a list has no count.
    support = count / (count + _DOUBT_IN_DOCUMENTS) if count else alike[0].confidence
    return float(support * share**_POWER_OF_SHARE)
