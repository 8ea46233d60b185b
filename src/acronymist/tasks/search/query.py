"""Widening a search term to its known and likely variants."""

import json
import re
from dataclasses import dataclass
from typing import Literal

from acronymist._results import _Result
from acronymist.errors import InputError
from acronymist.generation.generator import Generator
from acronymist.identify.mentions.shouting import ORDINARY
from acronymist.inventory.entry import Row
from acronymist.inventory.inventory import Inventory, store_of
from acronymist.lang.language import ENGLISH
from acronymist.tasks.search.spellings import collides, distinct, long_spellings, short_spellings
from acronymist.text.folding import tidy
from acronymist.text.senses import storable

SCHEMA = 1

_MIN_PROBABILITY = 0.02
# "PET" is defined more often than "pet" is written; no count makes up for "who".
_ALWAYS_ORDINARY = 1000
_FIELD = re.compile(r"[\w./ -]+")
_PUBMED_SYNTAX = re.compile(r'["“”„*\[\]]')
_LUCENE_SYNTAX = re.compile(r'["\\]')
_LUCENE_FIELD_SYNTAX = re.compile(r"[/ -]")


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
    is_short = sum(sense.count for sense in senses) > sum(row.documents for row in rows)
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
        if not collides(short, min(max(ORDINARY, 2 * count), _ALWAYS_ORDINARY))
    }
    spellings = [*long_spellings(rows).items(), *shorts.items()]
    return [Term(text, "inventory", count) for text, count in spellings]


def as_pubmed(terms: list[Term], field: str | None) -> str:
    """Return a query of titles and abstracts, or of another field."""
    # PubMed has no escapes, and ignores punctuation inside a phrase.
    phrases = dict.fromkeys(tidy(_PUBMED_SYNTAX.sub(" ", term.text)) for term in terms)
    return "(" + " OR ".join(f'"{each}"[{_checked(field or "tiab")}]' for each in phrases) + ")"


def as_lucene(terms: list[Term], field: str | None) -> str:
    """Return a query in the syntax of Lucene, Solr and Elasticsearch's `query_string`."""
    phrases = (_LUCENE_SYNTAX.sub(r"\\\g<0>", term.text) for term in terms)
    prefix = _LUCENE_FIELD_SYNTAX.sub(r"\\\g<0>", _checked(field)) + ":" if field else ""
    return prefix + "(" + " OR ".join(f'"{each}"' for each in phrases) + ")"


def as_json(terms: list[Term]) -> str:
    """Return the terms with their origins, for a program that builds its own query."""
    record = {"schema": SCHEMA, "terms": [term.to_dict() for term in terms]}
    return json.dumps(record, ensure_ascii=False)


def _checked(field: str) -> str:
    if not _FIELD.fullmatch(field):
        raise InputError(f"{field!r} is not the name of a field")
    return field
