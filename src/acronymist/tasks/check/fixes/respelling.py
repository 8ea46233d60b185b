"""Giving a short form, or its long form, the spelling that it has elsewhere."""

import re
from collections.abc import Iterator

from acronymist._results import Span
from acronymist.identify.mentions.known import form_of
from acronymist.lang.language import ENGLISH
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.fixes.macros import macro_for
from acronymist.tasks.check.fixes.sites import Mend, Sites, is_plain, is_plural
from acronymist.tasks.editing.placing import Rewrite
from acronymist.text.shapes import UNIT, count_capitals

# How many times commoner a spelling must be, for the other to be a slip.
_CLEAR_MAJORITY = 3


def respell(sites: Sites, problem: Problem) -> Iterator[Mend]:
    """Write the usual spelling at each place."""
    if problem.suggestion in sites.manuscript.terms:
        mend = _short_form
    else:
        mend = _unit if UNIT.fullmatch(problem.suggestion) else _long_form
    for span in problem.spans if problem.suggestion else ():
        yield mend(sites, problem, span)


def _unit(sites: Sites, problem: Problem, span: Span) -> Mend:
    # Never safe, since a change of case may change milli to mega.
    rewrites = [Rewrite(span.start, span.end, problem.suggestion)] * sites.is_open(span)
    return Mend(f"Write {problem.suggestion}", sites.edits(rewrites) if rewrites else [], False)


def _short_form(sites: Sites, problem: Problem, span: Span) -> Mend:
    manuscript, usual = sites.manuscript, sites.manuscript.terms[problem.suggestion]
    variant, message = problem.form, f"Write {usual.form}"
    # A last stop may be the sentence's too, or stand just outside the span.
    if not sites.is_open(span) or "." in variant + usual.form:
        return Mend(message, [], False)
    is_many = span.text != form_of(span.text) or (
        span.text.endswith("s") and not usual.form.lower().endswith("s")
    )
    short = usual.form + "s" * is_many
    macro = macro_for(sites, usual, short, span)
    markup = macro.text if macro and not macro.spells_out else ""
    edits = sites.edits([Rewrite(span.start, span.end, short, markup)])
    is_safe = (
        is_plain(short)
        # In lower case it may be a command, a package or a file.
        and count_capitals(variant) > 1
        and variant.upper() != usual.form.upper() + "S"
        and not (variant.endswith("S") and usual.form.endswith("s"))
        and not manuscript.words_outside_prose[variant]
        and len(usual.uses) + len(usual.definitions) >= _CLEAR_MAJORITY * len(problem.spans)
        and sites.is_in_a_sentence(span)
        and not sites.may_be_in_a_name(span)
    )
    return Mend(message, edits, is_safe)


def _long_form(sites: Sites, problem: Problem, span: Span) -> Mend:
    """Which of two long forms is right only the author knows, so this is never safe."""
    definitions = sites.manuscript.terms[problem.form].definitions
    stated = next(each for each in definitions if each.definition.short == span)
    long, words = stated.definition.long, problem.suggestion
    is_whole = ENGLISH.long_key(long.text) == ENGLISH.long_key(stated.definition.long_form)
    if not (is_whole and sites.is_open(long)):
        return Mend("", [], False)
    grammar = ENGLISH.grammar
    if sites.language(long) is ENGLISH:
        words = grammar.in_plural(words) if is_plural(long.text) else grammar.in_singular(words)
    elif sites.language(long).grammar.inflects:
        return Mend("", [], False)
    if re.match(r"[^\W\d_][a-z]", words) and words[0].lower() == long.text[0].lower():
        words = long.text[0] + words[1:]
    edits = sites.edits([Rewrite(long.start, long.end, words)]) if words != long.text else []
    return Mend(f'Write "{words}"', edits, False)
