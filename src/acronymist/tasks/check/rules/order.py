"""The rules about where a definition stands: `used-before-definition` and `defined-twice`."""

from bisect import bisect_left
from collections.abc import Iterator

from acronymist.tasks.check import signals
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.manuscript import Manuscript, Stated, Term
from acronymist.tasks.check.signals import scaled
from acronymist.tasks.likeness import Likeness, likeness
from acronymist.tasks.passages import Role


def used_before_definition(manuscript: Manuscript) -> Iterator[Problem]:
    """A short form is used before the sentence that introduces it."""
    for term in manuscript.terms.values():
        if term.outside or any(stated.is_declared for stated in term.definitions):
            continue
        firsts: dict[object, Stated] = {}
        for stated in term.definitions:
            if not stated.is_entry or not firsts:
                firsts.setdefault(manuscript.scope(stated.passage), stated)
        for scope, first in firsts.items():
            is_late = first.is_sure and first.passage.role in (Role.RUNNING, Role.ASIDE)
            if is_late and (problem := _early_uses(manuscript, term, first, scope)):
                yield problem


def _early_uses(manuscript: Manuscript, term: Term, first: Stated, scope: object) -> Problem | None:
    uses = [
        use
        for use in term.prose_uses
        if use.span.start < first.extent[0]
        and manuscript.scope(use.passage) == scope
        and (manuscript.work.is_ordered or use.passage.page == first.passage.page)
    ]
    if not uses:
        return None
    spans = [use.span for use in uses]
    found = {
        "uses": scaled(len(spans), 10),
        "listed": any(stated.is_entry for stated in term.definitions),
        "defined_in_abstract": any(
            s.passage.is_abstract and s.extent < first.extent for s in term.definitions
        ),
        "definitions": scaled(len(term.definitions) - 1, 5),
        **signals.of_distance(
            manuscript, uses[0].passage, first.passage, first.extent[0] - spans[0].start
        ),
        **signals.of_form(manuscript, term.form),
        **signals.of_uses(manuscript, spans),
        **{f"definition_{k}": v for k, v in signals.of_definition(manuscript, first).items()},
    }
    message = f"{term.form} is used before it is defined"
    return Problem(term.form, spans, message, found, first.definition.short, str(scope))


def defined_twice(manuscript: Manuscript) -> Iterator[Problem]:
    """A short form is given the same long form again, with no fresh start between."""
    for form, term in manuscript.terms.items():
        last_in: dict[object, Stated] = {}
        starts = [use.span.start for use in term.prose_uses]
        for stated in term.definitions:
            is_listed = stated.is_entry and stated.definition.source == "list"
            if not (stated.is_sure and (stated.is_introduction or is_listed)):
                continue
            unit = is_listed, stated.passage.part, manuscript.scope(stated.passage)
            last, last_in[unit] = last_in.get(unit), stated
            if last is None:
                continue
            long_forms = last.definition.long_form, stated.definition.long_form
            if likeness(manuscript.long_of, *long_forms, manuscript.language) is Likeness.DIFFERENT:
                continue
            between = bisect_left(starts, stated.extent[0]) - bisect_left(starts, last.extent[1])
            found = {
                "listed_twice": is_listed,
                "uses_between": scaled(between, 10),
                "definitions": scaled(len(term.definitions) - 2, 8),
                **signals.of_distance(
                    manuscript, last.passage, stated.passage, stated.extent[0] - last.extent[1]
                ),
                **signals.of_form(manuscript, form),
                **signals.of_definition(manuscript, stated),
                **{f"first_{k}": v for k, v in signals.of_definition(manuscript, last).items()},
            }
            spans = [stated.definition.short]
            yield Problem(form, spans, f"{form} is already defined", found, last.definition.short)
