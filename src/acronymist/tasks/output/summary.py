"""An analysis in brief: each short form with its meaning, its place and how often it is used."""

from dataclasses import dataclass

from acronymist._results import Analysis, Definition, Meaning, Span, is_also_a_use
from acronymist.identify.mentions.known import form_of
from acronymist.lang.language import ENGLISH
from acronymist.text.folding import tidy


@dataclass
class Acronym:
    """One sense of a short form in one document.

    Attributes:
        first: Where it is first defined; if nowhere, where it is first used.
        definition: Its first definition.
        uses: Its mentions, not counting those that define it.
    """

    first: Span
    definition: Definition | None
    meaning: Meaning | None
    uses: int = 0

    @property
    def short(self) -> str:
        """The short form, on one line."""
        return tidy(self.first.text)


def summary(analysis: Analysis) -> list[Acronym]:
    """Return the defined short forms in order of definition, then the others in order of use."""
    acronyms: dict[tuple[str, str], Acronym] = {}
    for definition in analysis.definitions:
        meaning = Meaning(definition.long_form, "document")
        acronym = Acronym(definition.short, definition, meaning)
        acronyms.setdefault(sense_of(definition.short, definition), acronym)
    for mention in analysis.mentions:
        sense = sense_of(mention.span, mention.definition)
        acronym = acronyms.setdefault(sense, Acronym(mention.span, None, mention.meaning))
        if mention.meaning and mention.meaning.origin == "glossary":
            acronym.meaning = mention.meaning
        own = mention.definition
        acronym.uses += own is None or own.short != mention.span or is_also_a_use(own)
    return list(acronyms.values())


def sense_of(short: Span, definition: Definition | None) -> tuple[str, str]:
    """Return the folded short and long form; the second is empty if there is no definition."""
    if definition is None:
        return form_of(short.text), ""
    return form_of(definition.short.text), ENGLISH.long_key(definition.long_form)
