"""What `query` prints: one term widened to its known and likely variants, or a whole query."""

import json
from dataclasses import dataclass
from typing import Literal

from acronymist._results import _Result
from acronymist.errors import InputError
from acronymist.generation.generator import Generator
from acronymist.inventory.entry import Row
from acronymist.inventory.inventory import Inventory, store_of
from acronymist.lang.language import ENGLISH
from acronymist.tasks.search.rewritten import Query
from acronymist.tasks.search.spellings import (
    collides,
    distinct,
    is_outweighed,
    long_spellings,
    short_spellings,
)
from acronymist.tasks.search.syntaxes import any_in_lucene, any_in_pubmed
from acronymist.text.folding import tidy
from acronymist.text.senses import storable

SCHEMA = 1

_MIN_PROBABILITY = 0.02


@dataclass(frozen=True, slots=True)
class Term(_Result):
    """One way to write what is searched for."""

    text: str
    origin: Literal["given", "inventory", "generated"]
    count: int | None = None
    probability: float | None = None


def widen(
    text: str, inventory: Inventory, generator: Generator | None, n: int, context: str | None = None
) -> list[Term]:
    """Return the text, its variants in the inventory, and up to `n` generated short forms.

    A short form is widened to one sense only: the likeliest in the `context`.
    """
    text = storable(tidy(text))
    if not ENGLISH.long_key(text):
        raise InputError(f"nothing to search for in {text!r}: it has no letter or digit")
    rows = store_of(inventory).of_long(text)
    # "heart" is a word, whatever trial was called HEART.
    senses = [] if text[1:].islower() and collides(text) else inventory.lookup(text, context)
    as_short, as_long = sum(sense.count for sense in senses), sum(row.documents for row in rows)
    is_short = bool(senses) and (as_short > as_long or not rows)
    if is_short:
        rows = store_of(inventory).of_long(senses[0].long)
    terms = [Term(text, "given"), *_known(rows)]
    if generator and not is_short:
        terms += [
            Term(candidate.text, "generated", probability=round(candidate.probability, 4))
            for candidate in generator.generate(text, n)
            if candidate.probability >= _MIN_PROBABILITY and not collides(candidate.text)
        ]
    return distinct(terms, lambda term: term.text)


def _known(rows: list[Row]) -> list[Term]:
    shorts = {
        short: count
        for short, count in short_spellings(rows).items()
        if not is_outweighed(short, count)
    }
    spellings = [*long_spellings(rows).items(), *shorts.items()]
    return [Term(text, "inventory", count) for text, count in spellings]


def written(terms: list[Term], syntax: str, field: str | None) -> str:
    """Return the query for any of one term's spellings, in "pubmed", "lucene" or "json"."""
    if syntax == "json":
        return _as_json(terms)
    any_of = any_in_pubmed if syntax == "pubmed" else any_in_lucene
    return any_of([term.text for term in terms], field)


def written_whole(query: Query, syntax: str, field: str | None) -> str:
    """Return a rewritten query in those syntaxes, or for "elasticsearch" as a request's body."""
    if syntax == "elasticsearch":
        return json.dumps({"query": query.to_elasticsearch(field)}, ensure_ascii=False)
    if syntax != "json":
        return query.to_pubmed(field) if syntax == "pubmed" else query.to_lucene(field)
    variants = (each for concept in query.concepts for each in concept.variants)
    terms = [Term(query.text, "given"), *(Term(each.text, each.origin) for each in variants)]
    return _as_json(terms, concepts=[concept.to_dict() for concept in query.concepts])


def _as_json(terms: list[Term], **more: object) -> str:
    record = {"schema": SCHEMA, "terms": [term.to_dict() for term in terms], **more}
    return json.dumps(record, ensure_ascii=False)
