"""The rules about where a short form is defined, and whether it is used."""

from collections.abc import Iterator
from string import ascii_lowercase, digits

from acronymist._results import Definition, Span
from acronymist.identify.mentions.known import form_of
from acronymist.tasks.check.exemptions import (
    is_household,
    is_plain,
    is_symbol_or_name,
    parts_of,
)
from acronymist.tasks.check.manuscript import (
    ABSTRACT,
    BODY,
    GLOSSARY,
    Manuscript,
    Problem,
    Term,
)
from acronymist.tasks.check.rules.spelling import Likeness, departures, likeness, respellings
from acronymist.tasks.check.surroundings import (
    is_among_genes,
    is_headword,
    is_name,
    is_used_where_defined,
    looks_defined,
)
from acronymist.text.folding import fold

# A list with this many unused entries is kept for other documents as well.
_SHARED_LIST_ENTRIES = 10
_SHARED_LIST_SHARE = 1 / 3
_SHORTEST_GLUED_PART = 2
_OTHER_AUTHORS = 3
_USES_READ = 100


def undefined(manuscript: Manuscript) -> Iterator[Problem]:
    """A short form is used in a scope that does not define it."""
    respelt = {problem.form for problem in respellings(manuscript)}
    guesses = {
        form_of(mention.span.text): mention.meaning.long_form
        for mention in manuscript.analysis.mentions
        if mention.meaning and mention.meaning.origin == "guess"
    }
    for form, term in manuscript.terms.items():
        if form in respelt or not _needs_definition(manuscript, term):
            continue
        spans = _unexplained(manuscript, term)
        if spans and term.definitions:
            definition, (scope, _) = term.definitions[0]
            message = f"{form} is not defined in the {manuscript.place(spans[0]).scope}; "
            yield Problem(form, spans, message + f'the {scope} has "{definition.long_form}"')
        elif spans and form in guesses:
            yield Problem(form, spans, f'{form} is not defined; it may be "{guesses[form]}"')
        elif spans and not is_among_genes(manuscript.document.text, spans[0]):
            yield Problem(form, spans, f"{form} is not defined")


def _unexplained(manuscript: Manuscript, term: Term) -> list[Span]:
    """Return the uses in the scopes that no definition covers."""
    bare = {
        scope
        for scope in {use.place.scope for use in term.uses}
        if scope and not any(placed.covers(scope) for placed in term.definitions)
    }
    uses = [use for use in term.uses if use.place.scope in bare][:_USES_READ]
    plain = [use.span for use in uses if not is_name(manuscript.document.text, use.span)]
    # What is mostly part of a name, as in "RFC 4271", is a name where it stands alone too.
    return plain if 2 * len(plain) > len(uses) else []


def _needs_definition(manuscript: Manuscript, term: Term) -> bool:
    if term.outside or not term.uses or is_household(term.form):
        return False
    if term.definitions:
        return any(placed.is_sure for placed in term.definitions)
    text, spans = manuscript.document.text, [use.span for use in term.uses]
    # The author has explained it, in a way that no pattern knows.
    if looks_defined(text, spans[0]) or any(is_headword(text, span) for span in spans):
        return False
    if is_symbol_or_name(term.form) or _is_compound(manuscript, term.form):
        return False
    # A word of mixed case or with digits is a name, unless other authors spell it out.
    return is_plain(term.form) or (
        sum(sense.count for sense in manuscript.inventory.lookup(term.form)) >= _OTHER_AUTHORS
    )


def _is_compound(manuscript: Manuscript, form: str) -> bool:
    """`LC-MS`, or `TCR` with the subscript `HIV`, needs nothing that its parts do not."""

    def stands_alone(part: str) -> bool:
        return is_household(part) or form_of(part) in manuscript.terms

    parts = parts_of(form)
    if len(parts) > 1:
        return all(stands_alone(part) or is_symbol_or_name(part) for part in parts)
    cuts = range(_SHORTEST_GLUED_PART, len(form) - _SHORTEST_GLUED_PART + 1)
    return any(form[:cut] in manuscript.terms and stands_alone(form[cut:]) for cut in cuts)


def used_before_definition(manuscript: Manuscript) -> Iterator[Problem]:
    """A short form is used before the sentence that introduces it."""
    text = manuscript.document.text
    for form, term in manuscript.terms.items():
        if any(use.is_marked for use in term.uses):
            continue
        for scope in (ABSTRACT, BODY):
            covering = [placed for placed in term.definitions if placed.covers(scope)]
            first = next((placed for placed in covering if placed.is_introduction), None)
            if first is None or not first.is_sure:
                continue
            spans = [
                use.span
                for use in term.uses
                if use.place == (scope, True)
                and use.span.start < covering[0].definition.short.start
                and not is_name(text, use.span)
            ]
            if spans:
                message = f"{form} is used before it is defined"
                yield Problem(form, spans, message, first.definition.short)


def defined_twice(manuscript: Manuscript) -> Iterator[Problem]:
    """A scope gives a short form the same long form again."""
    for form, term in manuscript.terms.items():
        first_in: dict[str | None, Definition] = {}
        for placed in term.definitions:
            definition, (scope, _) = placed
            if not (placed.is_sure and (placed.is_introduction or placed.is_entry)):
                continue
            first = first_in.setdefault(scope, definition)
            if first is definition:
                continue
            if likeness(manuscript, first.long_form, definition.long_form) is Likeness.DIFFERENT:
                first_in[scope] = definition
            else:
                yield Problem(form, [definition.short], f"{form} is already defined", first.short)


def conflicting_definitions(manuscript: Manuscript) -> Iterator[Problem]:
    """A short form is given two meanings, or another than the user's glossary gives."""
    return departures(manuscript, Likeness.DIFFERENT)


def unused(manuscript: Manuscript) -> Iterator[Problem]:
    """A short form is defined and never used."""
    text, terms = manuscript.document.text, manuscript.terms.values()
    # A use in another spelling, in a compound, or with a prefix or a number is still a use.
    used = {
        fold(form_of(part))
        for term in terms
        if term.uses
        for part in (term.form, term.form.strip(digits + ascii_lowercase), *parts_of(term.form))
    }
    used |= {fold(problem.form) for problem in respellings(manuscript)}
    used |= {
        fold(term.form)
        for term in terms
        for placed in term.definitions
        if placed.is_introduction and is_used_where_defined(text, placed.definition)
    }
    idle = [term for term in terms if fold(term.form) not in used]
    lists_count = not _keeps_a_shared_list(manuscript, idle)
    for term in idle:
        # What a legend or a heading defines may be used in a picture, which is not read.
        if all(placed.is_introduction or placed.is_entry for placed in term.definitions):
            spans = [
                placed.definition.short
                for placed in term.definitions
                if placed.is_sure and (lists_count or not placed.is_entry)
            ]
            yield Problem(term.form, spans, f"{term.form} is defined but never used")


def _keeps_a_shared_list(manuscript: Manuscript, idle: list[Term]) -> bool:
    blocks = manuscript.document.blocks
    if blocks and all(block.kind in (GLOSSARY, "heading") for block in blocks):
        return True
    entries, idle_entries = (
        sum(any(placed.is_entry for placed in term.definitions) for term in terms)
        for terms in (manuscript.terms.values(), idle)
    )
    return idle_entries >= max(_SHARED_LIST_ENTRIES, _SHARED_LIST_SHARE * entries)
