"""Defining a short form with the long form that the writer chose."""

from collections.abc import Iterator, Sequence

from acronymist._document import Document
from acronymist._results import Span
from acronymist.errors import InputError
from acronymist.identify.mentions.known import form_of
from acronymist.lang.catalogue import language_named
from acronymist.lang.language import ENGLISH
from acronymist.tasks.check.fixes.sites import Sites
from acronymist.tasks.check.manuscript import Use
from acronymist.tasks.editing.fixes import Fix
from acronymist.tasks.editing.placing import Rewrite, all_placed
from acronymist.tasks.editing.uninflected import appended
from acronymist.tasks.editing.wording import possessive_after, replacing_words
from acronymist.tasks.review.previews import changes_in
from acronymist.tasks.review.shapes import Change, Opening, Term

LONGEST_LONG_FORM = 500

_REACH = 100
_USES_TRIED = 20
# One wants "a" and the other "an", so between them they touch all that any long form would.
_TRIAL_PHRASES = "trial", "example"


def openings(sites: Sites, uses: Sequence[Use], first_document: int) -> Iterator[Opening]:
    """Yield the first use that can take a definition, in each scope that needs one."""
    manuscript = sites.manuscript
    scopes: dict[tuple[bool, int], list[Use]] = {}
    for use in uses:
        scopes.setdefault(manuscript.scope(use.passage), []).append(use)
    for own in scopes.values():
        in_prose_first = sorted(own[:_USES_TRIED], key=lambda use: use.passage.kind == "table")
        for span, passage, _ in in_prose_first:
            number, on_page = manuscript.on_its_page(span)
            start = max(passage.start, span.start - _REACH)
            text = manuscript.text[start : min(passage.end, span.end + _REACH)]
            offset = start - span.start + on_page.start
            extent = span.start - start, span.end - start
            opening = Opening(
                first_document + number, offset, text, *extent, sites.language(span).code
            )
            if _has_room(sites, span) and _can_be_edited(manuscript.pages[number], opening):
                yield opening
                break


def definition_at(text: str, start: int, end: int, long_form: str, language: str) -> list[Rewrite]:
    """Return what turns the short form `text[start:end]` into its definition."""
    if not 0 <= start < end <= len(text):
        raise InputError(f"{start} to {end} is no stretch of a text of {len(text)} characters")
    span, words = Span(text[start:end], start, end), checked_long_form(long_form)
    if language_named(language) is not ENGLISH:
        # We cannot inflect it, so it goes in brackets, where it needs no ending.
        return appended(text, span, words, language_named(language))
    words = ENGLISH.grammar.agreeing(words, form_of(span.text), span.text)
    return list(replacing_words(text, span, words, f" ({span.text})"))


def checked_long_form(long_form: str) -> str:
    """Return a long form on one line, or refuse it."""
    words = " ".join(long_form.split())
    if not 0 < len(words) <= LONGEST_LONG_FORM:
        raise InputError(f"a long form has from 1 to {LONGEST_LONG_FORM} characters")
    # Some scripts need their joiners.
    if not words.replace("\u200c", "").replace("\u200d", "").isprintable():
        raise InputError(f"the long form {words!a} has a character that cannot be printed")
    return words


def defining_fix(term: Term, long_form: str, documents: Sequence[Document]) -> Fix | None:
    """Return the fix that defines a term, or None if it is nowhere that can be edited."""
    edits = []
    for opening in term.openings:
        placed = all_placed(documents[opening.document], _rewrites(opening, long_form))
        if not placed:
            raise InputError(f'"{long_form}" cannot be written where {term.short} is first used')
        edits += placed
    return Fix(f'Define {term.short} as "{long_form}"', True, tuple(edits)) if edits else None


def defining_changes(term: Term, long_form: str, documents: Sequence[Document]) -> Iterator[Change]:
    """Yield what that fix does, as a writer is shown it."""
    for each in term.openings:
        yield from changes_in(
            documents[each.document].text, _rewrites(each, long_form), each.document
        )


def _rewrites(opening: Opening, long_form: str) -> Iterator[Rewrite]:
    for each in definition_at(
        opening.text, opening.start, opening.end, long_form, opening.language
    ):
        yield each._replace(start=each.start + opening.offset, end=each.end + opening.offset)


def _has_room(sites: Sites, span: Span) -> bool:
    is_bound = sites.is_alone_in_brackets(span) or possessive_after(sites.text, span)
    return not is_bound and sites.is_open(span)


def _can_be_edited(document: Document, opening: Opening) -> bool:
    return all(all_placed(document, _rewrites(opening, each)) for each in _TRIAL_PHRASES)
