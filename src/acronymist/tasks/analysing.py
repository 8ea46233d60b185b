"""Analysing works, whose pages explain each other's short forms."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from operator import itemgetter
from typing import TYPE_CHECKING

from acronymist._document import Document, as_document
from acronymist._results import Analysis, Meaning, Mention, Span
from acronymist.identify.defaults import default_finder
from acronymist.identify.finder import Finder
from acronymist.identify.mentions.assemble import not_prose
from acronymist.identify.mentions.known import Forms, form_of
from acronymist.lang.catalogue import in_language
from acronymist.readers.works import Work
from acronymist.text.extents import Extents
from acronymist.text.shapes import is_distinctive

if TYPE_CHECKING:
    from acronymist.inventory.inventory import Inventory

Texts = str | Document | Work | Iterable[str | Document | Work]
Analysed = Iterable[tuple[Document, Analysis]]


def analyse(
    texts: Texts,
    *,
    guess: bool = False,
    finder: Finder | None = None,
    inventory: "Inventory | None" = None,
    jobs: int = 1,
    language: str | None = None,
) -> Iterator[tuple[Document, Analysis]]:
    """Yield each document with its analysis, as the `find` command has them.

    Args:
        texts: Strings, documents or works. In a work, a short form that another page defines has
            a meaning of the origin "work", and only the pages that were asked about are yielded.
        guess: Give the mentions that still lack a meaning the inventory's guess.
        finder: Use this finder, and so its glossary, in place of the default.
        inventory: Your own senses. A short form that has just one there gets it, with the origin
            "inventory". Guesses come from it first, and then from the one in the package.
        jobs: Worker processes.
        language: The texts' language, as a code such as "de"; else declared or detected.
    """
    texts = works_in(language, texts)
    for work, analyses in analysed_works(texts, finder or default_finder(), jobs, whole=False):
        for document, analysis in zip(work.documents, analyses, strict=True):
            if not work.is_asked_about(document):
                continue
            yield document, explained(document, analysis, inventory, guess=guess)


def explained(
    document: Document, analysis: Analysis, inventory: "Inventory | None", *, guess: bool
) -> Analysis:
    """Add the last layers of meaning: what the user's inventories settle, and then guesses."""
    if inventory is None and not guess:
        return analysis
    from acronymist.inventory.inventory import default_inventory, store_of
    from acronymist.tasks.guess import with_guesses

    if inventory and store_of(inventory).own:
        from acronymist.tasks.jargon import jargon_in

        jargon = jargon_in(document, analysis, inventory)
        analysis = _with_mentions(analysis, jargon, not_prose(document))
    if guess:
        analysis = with_guesses(document, analysis, inventory or default_inventory())
    return analysis


def as_works(texts: Texts) -> Iterator[Work]:
    """Yield each string or document as a work of its own."""
    for each in [texts] if isinstance(texts, str | Document | Work) else texts:
        yield each if isinstance(each, Work) else Work((as_document(each),))


def works_in(language: str | None, texts: Texts) -> Iterator[Work]:
    """Like `as_works`, with each document in the language, if one was chosen."""
    for work in as_works(texts):
        pages = tuple(in_language(each, language) for each in work.documents)
        yield work if language is None else replace(work, documents=pages)


def analysed_works(
    texts: Texts, finder: Finder, jobs: int, *, whole: bool
) -> Iterator[tuple[Work, list[Analysis]]]:
    """Yield each work with an analysis for each document.

    Unless the `whole` is wanted, the pages that were not asked about give only their definitions.
    """
    waiting: deque[Work] = deque()

    def is_wanted(work: Work, document: Document) -> bool:
        return whole or work.is_asked_about(document)

    def wanted() -> Iterator[Document]:
        for work in as_works(texts):
            if documents := [each for each in work.documents if is_wanted(work, each)]:
                waiting.append(work)
                yield from documents

    found = finder.find_all(wanted(), jobs=jobs)
    for first in found:
        work, own = waiting.popleft(), chain([first], found)
        analyses = [
            next(own)
            if is_wanted(work, each)
            else Analysis(tuple(finder.find_definitions(each)), ())
            for each in work.documents
        ]
        yield work, shared(work.documents, analyses)


def shared(pages: Sequence[Document], analyses: list[Analysis]) -> list[Analysis]:
    """Give each page the meanings of the others: from the nearest before it, else the first."""
    if len(pages) == 1:
        return analyses
    from acronymist.tasks.expand.long_forms import SURE, dictionary_form

    meanings: dict[str, list[tuple[int, Meaning]]] = {}
    for number, (page, analysis) in enumerate(zip(pages, analyses, strict=True)):
        for each in analysis.definitions:
            form = form_of(each.short.text)
            if each.score >= SURE and is_distinctive(form):
                meaning = Meaning(dictionary_form(each, page)[1], "work")
                meanings.setdefault(form, []).append((number, meaning))
    forms = Forms(meanings)

    def meaning_on(number: int, form: str) -> Meaning:
        given = meanings[form]
        return given[max(bisect_left(given, number, key=lambda each: each[0]) - 1, 0)][1]

    return [
        _with_mentions(
            analysis,
            (
                Mention(Span(page.text[start:end], start, end), None, meaning_on(number, form))
                for start, end, form in forms.occurrences(page.text)
            ),
            not_prose(page),
        )
        for number, (page, analysis) in enumerate(zip(pages, analyses, strict=True))
    ]


def _with_mentions(
    analysis: Analysis, added: Iterable[Mention], closed: list[tuple[int, int]]
) -> Analysis:
    """Add the mentions that nothing explains yet. Each takes the place of the bare ones in it."""
    mentions = {_extent(each): each for each in analysis.mentions}
    bare = sorted(extent for extent, each in mentions.items() if each.meaning is None)
    taken = Extents([*closed, *(extent for extent, each in mentions.items() if each.meaning)])
    done = 0
    for mention in added:
        start, end = _extent(mention)
        first = bisect_right(bare, start, key=itemgetter(1))
        touched = bare[first : bisect_left(bare, end, key=itemgetter(0))]
        is_free = touched == [(start, end)] or not taken.touch(start, end)
        if start >= done and is_free and all(start <= a and b <= end for a, b in touched):
            for extent in touched:
                del mentions[extent]
            mentions[start, end], done = mention, end
    return replace(analysis, mentions=tuple(mentions[extent] for extent in sorted(mentions)))


def _extent(mention: Mention) -> tuple[int, int]:
    return mention.span.start, mention.span.end
