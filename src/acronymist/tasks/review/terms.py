"""The short forms of a work, sense by sense, with what the undefined ones may mean."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from acronymist._results import Analysis, Meaning, Span
from acronymist.identify.mentions.known import form_of
from acronymist.inventory.inventory import Inventory
from acronymist.lang.language import ENGLISH
from acronymist.tasks.review.marking import Mark
from acronymist.tasks.review.shapes import Guess

_GUESSES = 5

sense_key: Callable[[str], str] = lru_cache(4096)(ENGLISH.long_key)


@dataclass
class Gathered:
    """One sense, and the places that have it, by their documents. Definitions come first."""

    number: int
    form: str
    meaning: Meaning | None
    definitions: list[tuple[int, Span]] = field(default_factory=list)
    mentions: list[tuple[int, Span]] = field(default_factory=list)


class Senses:
    """Gathers the senses of one work, and numbers them from `first` on."""

    def __init__(self, first: int) -> None:
        self._first = first
        self._senses: dict[tuple[str, str | None], Gathered] = {}

    def __iter__(self) -> Iterator[Gathered]:
        return iter(self._senses.values())

    def marks(self, document: int, analysis: Analysis) -> list[Mark]:
        """Take in the analysis of a document, and return its marks."""
        marks = []
        for definition in analysis.definitions:
            sense = self._sense(definition.short, Meaning(definition.long_form, "document"))
            sense.definitions.append((document, definition.short))
            marks.append(Mark(definition.long.start, definition.long.end, "long", sense.number))
        for mention in analysis.mentions:
            span, own, meaning = mention.span, mention.definition, mention.meaning
            meaning = None if meaning and meaning.origin == "guess" else meaning
            sense = self._sense(own.short if own else span, meaning)
            sense.mentions.append((document, span))
            kind = "known defining" if own and own.short == span else "known"
            marks.append(Mark(span.start, span.end, kind if meaning else "unknown", sense.number))
        return marks

    def _sense(self, short: Span, meaning: Meaning | None) -> Gathered:
        form = form_of(short.text)
        key = form, sense_key(meaning.long_form) if meaning else None
        if key not in self._senses:
            self._senses[key] = Gathered(self._first + len(self._senses), form, meaning)
        return self._senses[key]


def guesses(inventory: Inventory, form: str, context: str, spelt: str = "") -> tuple[Guess, ...]:
    """Return the likeliest meanings, after any words of the work by which the form is `spelt`."""
    senses = inventory.lookup(form, context)[:_GUESSES]
    others = (each for each in senses if not spelt or sense_key(each.long) != sense_key(spelt))
    ranked = (Guess(each.long, round(each.confidence, 3)) for each in others)
    return (*[Guess(spelt, None)] * bool(spelt), *ranked)
