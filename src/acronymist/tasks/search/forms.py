"""Finding the stretches of a query that are short or long forms."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from acronymist._results import Span
from acronymist.identify.mentions.lookalikes import is_other_use
from acronymist.inventory.entry import Row
from acronymist.inventory.inventory import Inventory, store_of
from acronymist.lang.language import ENGLISH
from acronymist.tasks.editing.guards import is_inside_a_name
from acronymist.tasks.search.spellings import collides, is_function_word
from acronymist.text.extents import Extents, addresses
from acronymist.text.shapes import MAX_LENGTH, UNIT, has_inner_capital

_MAX_WORDS = 10

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+(?:['’]s\b)?")
# What may stand between two words of one form.
_JOINT = re.compile(r"['’+]?\s*[-‐‑–/&]?\s*|[.,](?!\s)")
_POSSESSIVE = re.compile(r"['’]s\Z")
_OPERATORS = ("AND", "OR", "NOT")
_PARTS_OF_A_SHORT_FORM = 4
_WORDS_OF_A_NEW_TERM = range(3, 5)
_AFTER_A_NUMBER = re.compile(r"\d\s?\Z")


def known_long_forms(text: str, inventory: Inventory) -> dict[Span, list[Row]]:
    """Return each stretch that the inventory has as a long form, with its senses."""
    spans = [
        _span(text, run[first].start(), last.end())
        for run in _runs(text)
        for first in range(len(run))
        for last in run[first : first + _MAX_WORDS]
        if not is_function_word(last[0]) or last is not run[first]
    ]
    senses: dict[str, list[Row]] = {}
    for row in store_of(inventory).of_longs({span.text for span in spans}):
        senses.setdefault(ENGLISH.long_key(row.long), []).append(row)
    return {span: rows for span in spans if (rows := senses.get(ENGLISH.long_key(span.text)))}


def possible_short_forms(text: str) -> Iterator[Span]:
    """Yield each stretch that could be a short form, in capitals or typed without them."""
    for run in _runs(text):
        for first, word in enumerate(run):
            for last in run[first : first + _PARTS_OF_A_SHORT_FORM]:
                span = _span(text, word.start(), last.end())
                if len(span.text) > MAX_LENGTH or len(span.text.split()) > 1:
                    break
                if _could_be_short(text, span):
                    yield span


def _could_be_short(text: str, span: Span) -> bool:
    if is_inside_a_name(text, span) or is_other_use(text, span.start, span.end):
        return False
    is_like_a_unit = span.text[0].islower() or UNIT.fullmatch(span.text)
    if is_like_a_unit and _AFTER_A_NUMBER.search(text, max(0, span.start - 2), span.start):
        return False
    if has_inner_capital(span.text):
        # Whoever types OR or NOT in a query means the operator.
        return span.text not in _OPERATORS
    return not collides(span.text)


def new_terms(text: str, taken: Extents) -> Iterator[Span]:
    """Yield the few words in a row that no form or function word parts: perhaps an unknown term."""
    for run in _runs(text):
        for is_break, group in groupby(
            run, lambda word: is_function_word(word[0]) or taken.touch(*word.span())
        ):
            words = list(group)
            if not is_break and len(words) in _WORDS_OF_A_NEW_TERM:
                yield _span(text, words[0].start(), words[-1].end())


def is_a_sentence(text: str) -> bool:
    """Say whether a text is too long for a term, or has a word that only clauses have."""
    words = _WORD.findall(text)
    vocabulary = ENGLISH.vocabulary
    in_terms = vocabulary.articles | vocabulary.conjunctions | vocabulary.linking_words
    in_clauses = (word for word in words if is_function_word(word) and word.lower() not in in_terms)
    return len(words) > _MAX_WORDS or (len(words) > 1 and any(in_clauses))


def _runs(text: str) -> Iterator[Sequence[re.Match[str]]]:
    """Yield the words between two marks of punctuation, outside addresses."""
    closed = Extents(addresses(text))
    run: list[re.Match[str]] = []
    for word in _WORD.finditer(text):
        if closed.touch(*word.span()):
            continue
        if run and not _JOINT.fullmatch(text, run[-1].end(), word.start()):
            yield run
            run = []
        run.append(word)
    yield run


def _span(text: str, start: int, end: int) -> Span:
    words = _POSSESSIVE.sub("", text[start:end])
    return Span(words, start, start + len(words))
