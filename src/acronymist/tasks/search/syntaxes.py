"""Writing a query for an engine, so that no text becomes syntax and no concept counts twice."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from acronymist.errors import InputError
from acronymist.tasks.search.spellings import is_function_word, tokens_of
from acronymist.tasks.search.variants import Variant
from acronymist.text.folding import tidy
from acronymist.text.senses import storable

_FIELD = re.compile(r"[\w./ -]+")
_PUBMED_SYNTAX = re.compile(r'["“”„*\[\]]')
_LUCENE_SYNTAX = re.compile(r'["\\]')
_LUCENE_FIELD_SYNTAX = re.compile(r"[/ -]|\A(?=(?:AND|OR|NOT)\Z)")
_JOINT = re.compile("[-‐‑–—/()]")
_POSSESSIVE_LEFT = re.compile(r"\A['’]s\b")
_SIGNS_AROUND = ".,;:!?()/-‐‑–"


class Part(NamedTuple):
    """A stretch of a query: a concept, or with no variants, the words between two."""

    typed: str
    variants: Sequence[Variant]


def elasticsearch(parts: Sequence[Part], field: str | None) -> dict[str, Any]:
    """Return a `bool` query, with a `dis_max` for each concept."""

    def match(text: str, kind: str, **boost: float) -> dict[str, Any]:
        asked = {"query": storable(tidy(text)), **boost}
        if field:
            return {kind: {_checked(field): asked}}
        return {"multi_match": asked | ({"type": "phrase"} if kind == "match_phrase" else {})}

    def best_of(typed: str, variants: Sequence[Variant]) -> dict[str, Any]:
        phrases = (match(each.text, "match_phrase", boost=each.weight) for each in variants)
        return {"dis_max": {"queries": [match(typed, "match"), *phrases]}}

    others = [word for part in parts if not part.variants for word in _words(part.typed)]
    clauses = [best_of(*part) for part in parts if part.variants]
    return {"bool": {"should": clauses + ([match(" ".join(others), "match")] if others else [])}}


def lucene(parts: Sequence[Part], field: str | None) -> str:
    """Return a clause for each concept and each other word, joined by the engine's default."""
    query = " ".join(clause for part in parts for clause in _lucene_clauses(part))
    return f"{_lucene_prefix(field)}({query})" if field else query


def _lucene_clauses(part: Part) -> Iterator[str]:
    # In quotes, "low-level" would be a phrase, and find less than it does as it was typed.
    words = list(map(_quoted, _words(_JOINT.sub(" ", part.typed))))
    if not part.variants:
        yield from words
        return
    ways = [(1.0, part.typed, f"({' '.join(words)})" if len(words) > 1 else words[0])]
    ways += [(v.weight, v.text, f"{_quoted(v.text)}^{v.weight}") for v in part.variants]
    # The syntax has only sums, so each way is kept from the documents that hold a weightier one.
    choices, unless = [], ""
    for _, phrase, clause in sorted(ways, key=lambda way: -way[0]):
        choices.append(f"({clause}{unless})" if unless else clause)
        unless += f" -{_quoted(phrase)}"
    yield f"({' OR '.join(choices)})"


def any_in_lucene(phrases: Iterable[str], field: str | None) -> str:
    """Return a query for the documents that hold any of the phrases."""
    return f"{_lucene_prefix(field)}({' OR '.join(map(_quoted, phrases))})"


def pubmed(parts: Sequence[Part], field: str | None) -> str:
    """Return a query for the documents that hold every concept and every telling word."""
    needed = []
    for typed, variants in parts:
        # PubMed has no weights, so there a guess would count as much as what was typed.
        if known := [each.text for each in variants if each.origin == "inventory"]:
            needed.append([typed, *known])
        else:
            needed += [[word] for word in _words(typed) if not is_function_word(word)]
    # "to be or not to be" has nothing else.
    needed = needed or [["".join(part.typed for part in parts)]]
    return " AND ".join(dict.fromkeys(any_in_pubmed(phrases, field) for phrases in needed))


def any_in_pubmed(phrases: Iterable[str], field: str | None) -> str:
    """Return a query for the documents that hold any of the phrases."""
    # PubMed has no escapes, and ignores punctuation inside a phrase.
    plain = dict.fromkeys(storable(tidy(_PUBMED_SYNTAX.sub(" ", each))) for each in phrases)
    return "(" + " OR ".join(f'"{each}"[{_checked(field or "tiab")}]' for each in plain) + ")"


def _words(text: str) -> list[str]:
    # What is left of "MRI's" once its concept is taken out is no word to search for.
    text = _POSSESSIVE_LEFT.sub("", text)
    return [word.strip(_SIGNS_AROUND) for word in tidy(text).split() if tokens_of(word)]


def _quoted(text: str) -> str:
    return '"' + _LUCENE_SYNTAX.sub(r"\\\g<0>", storable(tidy(text))) + '"'


def _lucene_prefix(field: str | None) -> str:
    return _LUCENE_FIELD_SYNTAX.sub(r"\\\g<0>", _checked(field)) + ":" if field else ""


def _checked(field: str) -> str:
    if not _FIELD.fullmatch(field):
        raise InputError(f"{field!r} is not the name of a field")
    return field
