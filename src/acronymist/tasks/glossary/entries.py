"""The list of abbreviations of one or many documents."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from acronymist._document import Document
from acronymist._results import Analysis
from acronymist.identify.mentions.known import form_of
from acronymist.lang.language import ENGLISH
from acronymist.tasks.expand.grammar import mid_sentence
from acronymist.text.folding import fold


class Entry(NamedTuple):
    """One sense of a short form."""

    short: str
    long: str


def glossary_entries(
    analysed: Iterable[tuple[Document, Analysis]], glossary: Mapping[str, str]
) -> list[Entry]:
    """Return each sense once, in its commonest spelling and in alphabetical order.

    The user's `glossary` adds the short forms that the documents use, and wins over theirs.
    """
    listed = {form_of(short): Entry(short, long) for short, long in glossary.items()}
    senses: defaultdict[tuple[str, str], Counter[Entry]] = defaultdict(Counter)
    for document, analysis in analysed:
        for entry in _entries(document, analysis, listed):
            senses[form_of(entry.short), ENGLISH.long_key(entry.long)][entry] += 1
    return in_order(spellings.most_common(1)[0][0] for spellings in senses.values())


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    """Sort entries alphabetically."""
    return sorted(entries, key=lambda entry: (fold(entry.short), entry.short, fold(entry.long)))


def _entries(
    document: Document, analysis: Analysis, listed: Mapping[str, Entry]
) -> Iterator[Entry]:
    for form in {form_of(mention.span.text) for mention in analysis.mentions} & listed.keys():
        yield listed[form]
    for definition in analysis.definitions:
        written, form = " ".join(definition.short.text.split()), form_of(definition.short.text)
        if form in listed:
            continue
        phrase = mid_sentence(definition, document.text)
        in_singular = ENGLISH.grammar.agreeing(phrase, written, form)
        # "GaAs" only looks plural, which its long form shows.
        keeps_its_s = in_singular == phrase and not form[1:].isupper()
        yield Entry(written if keeps_its_s else form, in_singular)
