"""The rule `undefined`."""

import re
from collections.abc import Iterator
from functools import cache

from acronymist._results import Span
from acronymist.identify.core.token_alignment import spelling_fit
from acronymist.identify.mentions.known import form_of
from acronymist.lang.language import Language
from acronymist.lang.phrases import any_of
from acronymist.tasks.check import signals
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.manuscript import Manuscript, Stated, Term, Use
from acronymist.tasks.check.phrases import Phrases
from acronymist.tasks.check.rules.spelling import respellings
from acronymist.tasks.check.signals import scaled
from acronymist.tasks.passages import Passage, Role

_NEAR = 250
_PARTS = re.compile(r"[-/]")
_BRACKET_BEFORE = re.compile(r"[^\W\d]\d?[\"”’]?\s[(\[][\"“‘]?\Z")
_BRACKET_AFTER = re.compile(r"[\"”’]?(?:[)\]]| ?[/(])")
_GLOSS_IN_BRACKETS = re.compile(r"\s\(([^()\d]{8,120})\)")
_ENTRY_START = re.compile(r"(?:\A|\n)([ \t]*)(?:[-*•] +|\w{1,2}[.)] +)?\Z")
_ENTRY_GOES_ON = re.compile(r" ?(?::|\t|[-–—=] )\s*[^\W\d]")
_INDENTED_NEXT = re.compile(r"\)?:?[ \t]*\n+([ \t]*)")


def undefined(manuscript: Manuscript) -> Iterator[Problem]:
    """A short form is used, and nothing that its reader has seen defines it."""
    respelt = {problem.form for problem in respellings(manuscript)}
    open_terms = []
    for form, term in manuscript.terms.items():
        yield from _only_in_the_glossary(term)
        if term.outside or form in respelt or not term.prose_uses:
            continue
        if term.definitions:
            yield from _in_other_scopes(manuscript, term)
        elif not _is_explained(manuscript, term):
            open_terms.append(term)
    if not open_terms:
        return
    phrases = Phrases(manuscript)
    defined = sum(bool(term.definitions) for term in manuscript.terms.values())
    # An author who defines the others has most likely overlooked this one.
    habit = {
        "author_defines": (defined + 1) / (defined + len(open_terms) + 1),
        "jargon": scaled(len(open_terms) / (len(manuscript.text) / 10_000 + 2), 15),
    }
    for term in open_terms:
        yield _nowhere_defined(manuscript, term, phrases, habit)


def _nowhere_defined(
    manuscript: Manuscript, term: Term, phrases: Phrases, habit: dict[str, float]
) -> Problem:
    text, uses = manuscript.text, term.prose_uses
    spans = [use.span for use in uses]
    phrase = phrases.of(term.form)
    roles = {use.passage.role for use in term.uses}
    found = {
        "uses": scaled(len(spans), 30),
        "used_thrice": len(spans) > 2,
        # What a work names on every page is its subject.
        "subject": len(spans) > 40 and Role.HEADING in roles,
        "used_once": len(spans) == 1,
        "used_twice": len(spans) == 2,
        "on_many_pages": scaled(len({use.passage.page for use in uses}) - 1, 10),
        "in_heading": Role.HEADING in roles,
        "in_notices": Role.FOREIGN in roles,
        "in_glossary": Role.LIST in roles,
        "first_linked": manuscript.has("link", spans[0].start, spans[0].end),
        "first_cited": signals.is_cited(manuscript, spans[0].end),
        "seems_defined": any(_seems_defined(text, use.span) for use in term.uses[:50]),
        "first_seems_defined": _seems_defined(text, spans[0]),
        "glossed": any(_gloss(manuscript.language).match(text, span.end) for span in spans[:3]),
        "keyed": any(_opens_an_entry(text, span) for span in spans[:50]),
        "part_of_defined": _extends_a_defined_form(manuscript, term.form),
        "spelt_in_work": bool(phrase),
        "attested_in_work": bool(phrase and phrase.is_attested),
        "spelt_just_before": bool(
            phrase and any(-_NEAR < at - spans[0].start < _NEAR for at in phrase.starts)
        ),
        **habit,
        **signals.of_form(manuscript, term.form),
        **signals.of_uses(manuscript, spans),
    }
    # A familiar short form that a work leans on, or that its field defines, may mean another thing.
    is_listed = max(found["household"], found["name"])
    found["other_sense"] = is_listed * found["two_letters"] * found["uses"]
    found["listed_yet_defined"] = max(is_listed, found["known"]) * max(found["field_defines"], 0)
    hint = f'; it may be "{phrase.text}"' if phrase else ""
    message = f"{term.form} is not defined{hint}"
    return Problem(term.form, spans, message, found, suggestion=phrase.text if phrase else "")


@cache
def _gloss(language: Language) -> re.Pattern[str]:
    space = r"\s" if language.writing.has_spaces else r"\s?"
    return re.compile(rf",?{space}{any_of(language.neighbours.glosses)}{space}")


def _only_in_the_glossary(term: Term) -> Iterator[Problem]:
    """The user's glossary excuses a short form, but its readers may never see that."""
    meaning, spans = term.outside, [use.span for use in term.prose_uses]
    if meaning and meaning.origin == "glossary" and spans and not term.definitions:
        message = f'{term.form} is defined only in your glossary, as "{meaning.long_form}"'
        yield Problem(term.form, spans, message, None, is_note=True)


def _in_other_scopes(manuscript: Manuscript, term: Term) -> Iterator[Problem]:
    """Yield the uses in an abstract, a body, a page or a chapter that must define it for itself."""
    sure = [stated for stated in term.definitions if stated.is_sure]
    if not sure or any(stated.is_declared for stated in term.definitions):
        return
    is_listed = any(stated.is_entry for stated in term.definitions)
    covered = {manuscript.scope(stated.passage) for stated in term.definitions}
    bare: dict[tuple[bool, int], list[Use]] = {}
    for use in term.prose_uses:
        scope = manuscript.scope(use.passage)
        if scope not in covered and (use.passage.is_abstract or not is_listed):
            bare.setdefault(scope, []).append(use)
    for scope, uses in bare.items():
        spans, here = [use.span for use in uses], uses[0].passage
        found = {
            "in_abstract": here.is_abstract,
            "house_style": manuscript.settings.scope != "work",
            "uses": scaled(len(spans), 30),
            **signals.of_form(manuscript, term.form),
            **signals.of_uses(manuscript, spans),
        }
        message = (
            f"{term.form} is not defined in the {_name_of(manuscript, here)}; "
            f'{_other(manuscript, here, sure[0])} has "{sure[0].definition.long_form}"'
        )
        yield Problem(term.form, spans, message, found, None, str(scope), "undefined-here")


def _name_of(manuscript: Manuscript, passage: Passage) -> str:
    scope = manuscript.settings.scope
    return "abstract" if passage.is_abstract else "body" if scope == "work" else scope


def _other(manuscript: Manuscript, here: Passage, stated: Stated) -> str:
    name = "glossary" if stated.is_entry else _name_of(manuscript, stated.passage)
    return f"another {name}" if name == _name_of(manuscript, here) else f"the {name}"


def _is_explained(manuscript: Manuscript, term: Term) -> bool:
    """Say whether it heads an entry of a glossary, or is made of short forms that stand alone."""
    text = manuscript.text
    for span, passage, _ in term.uses:
        is_entry = passage.role is Role.LIST and (
            passage.kind == "heading" or _before(_ENTRY_START, text, span)
        )
        if is_entry or _heads_an_indent(text, span):
            return True
    known = manuscript.model.known["general"]
    parts = [part for part in _PARTS.split(term.form) if len(part) > 1 and not part.isdigit()]
    is_compound = parts and parts != [term.form]
    return bool(is_compound) and all(p in known or form_of(p) in manuscript.terms for p in parts)


def _extends_a_defined_form(manuscript: Manuscript, form: str) -> bool:
    """Say whether it is a defined short form with a subscript or a prefix, as `TCRab` is."""
    pieces = (piece for cut in range(3, len(form)) for piece in (form[:cut], form[-cut:]))
    return any(manuscript.terms[each].definitions for each in pieces if each in manuscript.terms)


def _seems_defined(text: str, span: Span) -> bool:
    """Say whether brackets set it as in a definition, which the linker did not accept."""
    gloss = _GLOSS_IN_BRACKETS.match(text, span.end)
    if (
        gloss
        and " " in gloss[1]
        and (gloss[1][0].upper() in span.text or spelling_fit(span.text, gloss[1]))
    ):
        return True
    return bool(_BRACKET_AFTER.match(text, span.end) and _before(_BRACKET_BEFORE, text, span))


def _opens_an_entry(text: str, span: Span) -> bool:
    return bool(_ENTRY_GOES_ON.match(text, span.end) and _before(_ENTRY_START, text, span))


def _heads_an_indent(text: str, span: Span) -> bool:
    following = _INDENTED_NEXT.match(text, span.end, span.end + 60)
    line = following and following[1] and _before(_ENTRY_START, text, span)
    return bool(following and line and len(following[1]) > len(line[1]))


def _before(pattern: re.Pattern[str], text: str, span: Span) -> re.Match[str] | None:
    return pattern.search(text, max(0, span.start - 20), span.start)
