"""The list of abbreviations of one or many documents."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice

from acronymist._document import Document
from acronymist._results import Analysis, Definition, _Result
from acronymist.identify.defaults import default_finder
from acronymist.identify.finder import Finder, chosen_language
from acronymist.identify.mentions.known import form_of
from acronymist.lang.catalogue import language_of
from acronymist.lang.language import ENGLISH, Language
from acronymist.tasks.analysing import Analysed, Texts, analyse
from acronymist.tasks.expand.long_forms import dictionary_form
from acronymist.tasks.likeness import Likeness, likeness
from acronymist.tasks.output.summary import summary
from acronymist.tasks.passages import Role, passages_of
from acronymist.text.extents import Extents

_Spelling = tuple[str, str]

# A corpus may give one short form thousands of senses.
_SENSES_COMPARED = 20


@dataclass(frozen=True, slots=True)
class GlossaryEntry(_Result):
    """One sense of a short form. Its `uses` leave out the mentions that define it."""

    short: str
    long: str
    uses: int = 0


def glossary(
    documents: Texts, *, finder: Finder | None = None, jobs: int = 1, language: str | None = None
) -> list[GlossaryEntry]:
    """Return the list of abbreviations: each sense once, in alphabetical order.

    Args:
        documents: Strings, documents or works. Of a work, the pages that were asked about count,
            with what they use of the others' definitions.
        finder: Use this finder in place of the default. Its glossary adds the short forms that
            the documents use, and wins over theirs.
        jobs: Worker processes.
        language: The documents' language, as a code such as "da"; else declared or detected.
            The alphabet is that of most of the text.
    """
    finder = finder or default_finder()
    language = chosen_language(finder) or language
    analysed = analyse(documents, finder=finder, jobs=jobs, language=language)
    return glossary_entries(analysed, finder.glossary)


def glossary_entries(analysed: Analysed, own: Mapping[str, str]) -> list[GlossaryEntry]:
    """Like `glossary`, for documents that are analysed. Each sense has its commonest spelling."""
    listed = {form_of(short): (short, long) for short, long in own.items()}
    # For each spelling of a sense: how often it is defined, and how often used.
    defined: Counter[_Spelling] = Counter()
    used: Counter[_Spelling] = Counter()
    sizes: Counter[Language] = Counter()
    for document, analysis in analysed:
        sizes[language_of(document)] += len(document.text)
        for spelling, definitions, uses in _spellings(document, analysis):
            spelling = listed.get(form_of(spelling[0]), spelling)
            defined[spelling] += definitions
            used[spelling] += uses
    language = max(sizes, key=sizes.__getitem__, default=ENGLISH)
    # A spelling that has no short form inside it stands for the others, else the commonest.
    long_forms = {form_of(short): long for (short, long), _ in reversed(defined.most_common())}
    ranked = sorted(
        defined, key=lambda s: (not long_forms.keys().isdisjoint(s[1].split()), -defined[s])
    )
    senses: defaultdict[str, Counter[_Spelling]] = defaultdict(Counter)
    for spelling in ranked:
        rivals = senses[form_of(spelling[0])]
        alike = (
            each
            for each in islice(rivals, _SENSES_COMPARED)
            if likeness(long_forms.get, each[1], spelling[1], language) is not Likeness.DIFFERENT
        )
        same = (
            each for each in rivals if language.long_key(each[1]) == language.long_key(spelling[1])
        )
        rivals[next(chain(alike, same), spelling)] += used[spelling]
    entries = (GlossaryEntry(*s, uses) for some in senses.values() for s, uses in some.items())
    return in_order(entries, language)


def _spellings(document: Document, analysis: Analysis) -> Iterator[tuple[_Spelling, int, int]]:
    """Yield what belongs in a list, with its definitions and its uses. A label does not."""
    passages, language = passages_of([document], [0]), language_of(document)
    foreign = Extents((each.start, each.end) for each in passages if each.role is Role.FOREIGN)
    spans = (mention.span for mention in analysis.mentions)
    in_prose = {form_of(span.text) for span in spans if not foreign.touch(span.start, span.end)}

    def belongs(definition: Definition) -> bool:
        form = form_of(definition.short.text)
        return form in in_prose and (len(form) > 1 or definition.source in ("list", "markup"))

    for definition in filter(belongs, analysis.definitions):
        yield dictionary_form(definition, document.text, language), 1, 0
    for acronym in summary(analysis):
        meaning = acronym.meaning
        if acronym.definition and belongs(acronym.definition):
            yield dictionary_form(acronym.definition, document.text, language), 0, acronym.uses
        elif meaning and meaning.origin in ("glossary", "work"):
            yield (form_of(acronym.short), meaning.long_form), 0, acronym.uses


def in_order(entries: Iterable[GlossaryEntry], language: Language) -> list[GlossaryEntry]:
    """Sort entries alphabetically."""
    key = language.sort_key
    return sorted(entries, key=lambda entry: (key(entry.short), entry.short, key(entry.long)))
