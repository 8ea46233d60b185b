"""Rewriting a whole query, so that each of its concepts is found however it is written."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from acronymist._results import Span
from acronymist.errors import InputError
from acronymist.generation.generator import default_generator
from acronymist.generation.phrase import MAX_CHARACTERS
from acronymist.inventory.inventory import Inventory, default_inventory, store_of
from acronymist.lang.language import ENGLISH
from acronymist.tasks.guess import text_around
from acronymist.tasks.search import forms, variants
from acronymist.tasks.search.rarity import ESTABLISHED, in_general_text
from acronymist.tasks.search.rewritten import Concept, Query
from acronymist.tasks.search.spellings import is_function_word, tokens_of
from acronymist.tasks.search.variants import Proposal, Variant
from acronymist.text.extents import Extents
from acronymist.text.lexicon import frequency
from acronymist.text.shapes import UNIT, has_inner_capital

# A form wins over one that is a word shorter, unless that is e² times as often defined.
_WORTH_OF_A_WORD = 2.0
_REACH = 600
_OPENING = re.compile(r"\s*\(")


class Form(NamedTuple):
    """A stretch of a query, and what else it may be written as. `documents` define it."""

    span: Span
    is_long: bool
    documents: int
    proposals: list[Proposal]


def rewrite_query(
    text: str, inventory: Inventory | None = None, *, context: str | None = None, n: int = 2
) -> Query:
    """Find the short and long forms in a query, and give each its weighted variants.

    Args:
        text: What the user typed. Nothing in it is read as an operator.
        inventory: The senses, in place of those in the package; best mined from what is searched.
        context: More text that shows which senses are meant.
        n: How many short forms to generate for a long form, at most.

    Raises:
        InputError: The text has no letter or digit.
    """
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    if not ENGLISH.long_key(text):
        raise InputError(f"nothing to search for in {text!r}: it has no letter or digit")
    inventory = inventory or default_inventory()
    found = _known_forms(text, inventory, context)
    if n > 0:
        found = _with_guesses(text, found, inventory, n)
    found.sort(key=lambda form: form.span.start)
    return Query(text, tuple(each for each in _concepts(text, found) if each.variants))


def is_one_term(text: str, inventory: Inventory) -> bool:
    """Say whether a text names one thing, and is not a query that holds several.

    An unknown phrase is one term even if some author has shortened a part of it.
    """
    store = store_of(inventory)
    if len(text.split()) < 2 or store.of_long(text) or store.of_short(text):
        return True
    if forms.is_a_sentence(text):
        return False
    found = _known_forms(text, inventory, None)
    if len(found) != 1:
        return not found
    [(span, is_long, documents, _)] = found
    is_apart = any(map(is_function_word, _elsewhere(text, span).split()))
    return is_long and not is_apart and in_general_text(documents, inventory) < ESTABLISHED


def _known_forms(text: str, inventory: Inventory, context: str | None) -> list[Form]:
    """Return the forms that the inventory knows; of those that overlap, the best established."""
    found = [*_long_forms(text, inventory), *_short_forms(text, inventory, context)]
    taken: set[int] = set()
    chosen = []
    for form in sorted(found, key=_standing, reverse=True):
        extent = range(form.span.start, form.span.end)
        if form.proposals and taken.isdisjoint(extent):
            taken.update(extent)
            chosen.append(form)
    return chosen


def _standing(form: Form) -> float:
    return math.log1p(form.documents) + _WORTH_OF_A_WORD * len(tokens_of(form.span.text))


def _long_forms(text: str, inventory: Inventory) -> Iterator[Form]:
    for span, rows in forms.known_long_forms(text, inventory).items():
        documents = sum(row.documents for row in rows)
        yield Form(span, True, documents, variants.short_forms(rows, inventory))


def _short_forms(text: str, inventory: Inventory, context: str | None) -> Iterator[Form]:
    for span in forms.possible_short_forms(text):
        senses = inventory.lookup(span.text, f"{text_around(text, [span])} {context or ''}")
        if senses and not _is_rather_a_word(span.text, senses[0].count):
            yield Form(span, False, senses[0].count, variants.long_forms(senses))


def _is_rather_a_word(typed: str, documents: int) -> bool:
    """People type `mri` and `ms` without capitals, but `simian` is no project of that name."""
    if has_inner_capital(typed) or (UNIT.fullmatch(typed) and documents >= ESTABLISHED):
        return False
    return frequency(typed) > documents


def _with_guesses(text: str, found: list[Form], inventory: Inventory, n: int) -> list[Form]:
    if not forms.is_a_sentence(text):
        taken = Extents((form.span.start, form.span.end) for form in found)
        found = [*found, *(Form(span, True, 0, []) for span in forms.new_terms(text, taken))]
    if longs := [f for f in found if f.is_long and len(f.span.text) <= MAX_CHARACTERS]:
        generated = default_generator().generate_all([form.span.text for form in longs], n)
        for form, candidates in zip(longs, generated, strict=True):
            form.proposals.extend(variants.guesses(candidates, form.span.text, inventory))
    return found


def _concepts(text: str, found: list[Form]) -> Iterator[Concept]:
    """Yield a concept for each form, but one for both of `multiple sclerosis (MS)`."""
    waiting = found[::-1]
    while waiting:
        both = [waiting.pop()]
        start, end = both[0].span.start, both[0].span.end
        if waiting and _is_glossed(text, both[0], waiting[-1]):
            both.append(waiting.pop())
            end = both[1].span.end + len(")")
        span = Span(text[start:end], start, end)
        weighed: dict[tuple[str, ...], Variant] = {}
        for each in both:
            for variant in variants.weighed(each.span.text, each.proposals, _elsewhere(text, span)):
                weighed.setdefault(tokens_of(variant.text), variant)
        yield Concept(span, tuple(sorted(weighed.values(), key=lambda variant: -variant.weight)))


def _is_glossed(text: str, form: Form, gloss: Form) -> bool:
    if not _OPENING.fullmatch(text, form.span.end, gloss.span.start):
        return False
    known = {ENGLISH.long_key(each.text) for each in form.proposals}
    return text.startswith(")", gloss.span.end) and ENGLISH.long_key(gloss.span.text) in known


def _elsewhere(text: str, span: Span) -> str:
    return f"{text[max(0, span.start - _REACH) : span.start]} {text[span.end : span.end + _REACH]}"
