r"""Writing a short form in LaTeX with the document's own macro, such as `\gls` or `\ac`."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from acronymist._document import markup_of
from acronymist._results import Span
from acronymist._source_map import SourceRange
from acronymist.lang.language import ENGLISH
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.fixes.sites import Mend, Sites
from acronymist.tasks.check.manuscript import Term
from acronymist.tasks.editing.placing import Rewrite
from acronymist.tasks.editing.wording import fitting_article
from acronymist.tasks.passages import Role
from acronymist.text.sentences import ends_sentence

_USES_READ = 50
_DECLARATION_REACH = 400
_KEY = r"\{(?P<key>[^{}\\%#]+)\}"
_CALL = re.compile(rf"\\(?P<name>[a-zA-Z]+)\*?{_KEY}")
_DECLARATION = re.compile(
    rf"""\\(?:new(?:acronym|abbreviation|acro)|acro(?:def)?|DeclareAcronym)\s*(?:\[[^\]]*\]\s*)?
    {_KEY} (?:\s*[\[{{] (?:[^\\]*?\bshort\s*=\s*\{{?)?)?""",
    re.VERBOSE,
)


class _Family(NamedTuple):
    """A package's macros: those that spell out the first use, and those that never do."""

    usual: str
    plural: str
    short: str
    short_plural: str


_FAMILIES = (
    _Family("gls", "glspl", "acrshort", "acrshortpl"),
    _Family("gls", "glspl", "glsxtrshort", "glsxtrshortpl"),
    _Family("ac", "acp", "acs", "acsp"),
)


class Macro(NamedTuple):
    """A use as it is written. It `spells_out` the long form if it is the first."""

    text: str
    spells_out: bool


def use_macro(sites: Sites, problem: Problem) -> Iterator[Mend]:
    """Put the macro in the place of each short form that was typed."""
    term = sites.manuscript.terms[problem.form]
    for span in problem.spans:
        macro = macro_for(sites, term, span.text, span)
        if macro is None or not sites.is_open(span):
            continue
        rewrites = [Rewrite(span.start, span.end, span.text, macro.text)]
        if macro.spells_out:
            long_form = sites.manuscript.long_of(term.form) or span.text
            rewrites[:0] = fitting_article(sites.text, span, long_form)
        # It then prints just what was typed. An argument may also be a key, or be set elsewhere.
        passage = sites.manuscript.passage(span)
        is_prose = passage.role is Role.RUNNING and ends_sentence(sites.sentence(span).text)
        is_safe = is_prose and not macro.spells_out and not sites.touches_markup(span)
        yield Mend(f"Write {macro.text}", sites.edits(rewrites), is_safe)


def macro_for(sites: Sites, term: Term, short: str, span: Span) -> Macro | None:
    """Return the macro that prints `short` at a span, if the document shows which that is."""
    manuscript = sites.manuscript
    if short not in (term.form, term.form + "s") or not (key := _key(sites, term)):
        return None
    used = _commands(sites)
    family = max(_FAMILIES, key=lambda each: sum(used[name] for name in each))
    passage, is_many = manuscript.passage(span), short != term.form
    if not any(used[name] for name in family):
        return None
    # A caption is also printed in the list of figures, where it would take the first use.
    if passage.role is not Role.RUNNING or not (used[family.usual] or used[family.plural]):
        name = family.short_plural if is_many else family.short
        is_known = family.usual == "ac" or used[family.short] or used[family.short_plural]
        return Macro(rf"\{name}{{{key}}}", False) if is_known else None
    name = family.plural if is_many else family.usual
    is_first = not any(
        use.is_marked
        and use.span.start < span.start
        and not manuscript.has("restart", use.span.end, span.start)
        and (call := _call(sites, use.span)) is not None
        and call["name"].lower() in (family.usual, family.plural)
        for use in reversed(term.uses)
    )
    if is_first and family.usual == "gls" and ENGLISH.sentences.starts_at(sites.text, span.start):
        name = name.capitalize()
    return Macro(rf"\{name}{{{key}}}", is_first)


def _commands(sites: Sites) -> Counter[str]:
    """Count the macros that the document writes its short forms with."""
    if sites.commands is None:
        marked = (
            use
            for term in sites.manuscript.terms.values()
            for use in term.uses[:_USES_READ]
            if use.is_marked
        )
        calls = filter(None, (_call(sites, use.span) for use in marked))
        sites.commands = Counter(call["name"].lower() for call in calls)
    return sites.commands


def _key(sites: Sites, term: Term) -> str | None:
    """Return the entry's label: from its uses if they agree, else from its declaration."""
    declared = [each for each in term.definitions if each.is_declared]
    if len({ENGLISH.long_key(each.definition.long_form) for each in declared}) != 1:
        return None
    names = {name for family in _FAMILIES for name in family}
    calls = (_call(sites, use.span) for use in term.uses[:_USES_READ] if use.is_marked)
    keys = {call["key"] for call in calls if call and call["name"].lower() in names}
    if keys:
        return keys.pop() if len(keys) == 1 else None
    place = _source(sites, declared[0].definition.short)
    if place is None:
        return None
    reach = max(0, place.start - _DECLARATION_REACH), place.end + 1
    for found in _DECLARATION.finditer(place.source.text, *reach):
        if place.start in (found.start("key"), found.end()):
            return found["key"]
    return None


def _call(sites: Sites, span: Span) -> re.Match[str] | None:
    place = _source(sites, span)
    return _CALL.fullmatch(place.text) if place else None


def _source(sites: Sites, span: Span) -> SourceRange | None:
    number, own = sites.manuscript.on_its_page(span)
    markup = markup_of(sites.manuscript.pages[number])
    places = markup.source_map.sources(own.start, own.end) if markup.format == "latex" else []
    return places[0] if places else None
