"""The list of abbreviations of one or many documents."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from acronymist._results import _Result
from acronymist.identify.defaults import default_finder
from acronymist.identify.finder import Finder
from acronymist.identify.mentions.known import form_of
from acronymist.lang.language import ENGLISH
from acronymist.tasks.analysing import Analysed, Texts, analyse
from acronymist.tasks.expand.long_forms import dictionary_form
from acronymist.tasks.output.summary import summary
from acronymist.text.folding import fold


@dataclass(frozen=True, slots=True)
class GlossaryEntry(_Result):
    """One sense of a short form. Its `uses` leave out the mentions that define it."""

    short: str
    long: str
    uses: int = 0


def glossary(
    documents: Texts, *, finder: Finder | None = None, jobs: int = 1
) -> list[GlossaryEntry]:
    """Return the list of abbreviations: each sense once, in alphabetical order.

    Args:
        documents: Strings, documents or works. Of a work, the pages that were asked about count,
            with what they use of the others' definitions.
        finder: Use this finder in place of the default. Its glossary adds the short forms that
            the documents use, and wins over theirs.
        jobs: Worker processes.
    """
    finder = finder or default_finder()
    return glossary_entries(analyse(documents, finder=finder, jobs=jobs), finder.glossary)


def glossary_entries(analysed: Analysed, own: Mapping[str, str]) -> list[GlossaryEntry]:
    """Like `glossary`, for documents that are analysed. Each sense has its commonest spelling."""
    listed = {form_of(short): (short, long) for short, long in own.items()}
    spellings: defaultdict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
    uses: Counter[tuple[str, str]] = Counter()

    def note(spelling: tuple[str, str], times: int) -> tuple[str, str]:
        short, long = spelling = listed.get(form_of(spelling[0]), spelling)
        spellings[sense := (form_of(short), ENGLISH.long_key(long))][spelling] += times
        return sense

    for document, analysis in analysed:
        for definition in analysis.definitions:
            note(dictionary_form(definition, document.text), 1)
        for acronym in summary(analysis):
            if acronym.definition:
                uses[note(dictionary_form(acronym.definition, document.text), 0)] += acronym.uses
            elif acronym.meaning and acronym.meaning.origin != "guess":
                uses[note((form_of(acronym.short), acronym.meaning.long_form), 0)] += acronym.uses
    return in_order(
        GlossaryEntry(*counts.most_common(1)[0][0], uses[sense])
        for sense, counts in spellings.items()
    )


def in_order(entries: Iterable[GlossaryEntry]) -> list[GlossaryEntry]:
    """Sort entries alphabetically."""
    return sorted(entries, key=lambda entry: (fold(entry.short), entry.short, fold(entry.long)))
