"""What a writer decided of a review, and the findings and the glossary that come of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from acronymist._document import Document
from acronymist._results import Span, _Result
from acronymist.errors import InputError
from acronymist.lang.catalogue import main_language
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.glossary.entries import GlossaryEntry, in_order
from acronymist.tasks.review.defining import checked_long_form, defining_changes, defining_fix
from acronymist.tasks.review.reviewer import Reviewed
from acronymist.tasks.review.shapes import Place, Term


@dataclass(frozen=True, slots=True)
class Decision(_Result):
    """The verdict on a finding. With a `long_form`, an undefined short form is defined by that."""

    verdict: Literal["accepted", "ignored"]
    long_form: str | None = None


Decisions = Mapping[str, Decision]


class Decided(NamedTuple):
    """A finding, with the fix that the writer chose. Its `verdict` is empty while it is open."""

    finding: Finding
    at: Place
    verdict: str


def decided(reviewed: Reviewed, decisions: Decisions) -> list[Decided]:
    """Return each finding, and one more for each short form that was defined unprompted."""
    documents, review = reviewed.documents, reviewed.review
    places = {each.id: each.at for each in review.findings}
    undefined = {term.id: term for term in review.terms if term.id}
    if stray := decisions.keys() - places.keys() - undefined.keys():
        raise InputError(f'nothing in these files has the id "{min(stray)}"; review them again')
    findings = dict(reviewed.findings)
    for term, long_form in _chosen(reviewed, decisions):
        finding = findings.get(term.id) or _not_defined(term, documents[term.at.document])
        findings[term.id] = replace(finding, fix=defining_fix(term, long_form, documents))
        places.setdefault(term.id, term.at)
    return [
        Decided(finding, places[key], decisions[key].verdict if key in decisions else "")
        for key, finding in findings.items()
    ]


def glossary_with(reviewed: Reviewed, decisions: Decisions) -> list[GlossaryEntry]:
    """Return the glossary, with the meanings that the writer chose."""
    found = (GlossaryEntry(e.short, e.long_form, e.uses) for e in reviewed.review.glossary)
    chosen = (GlossaryEntry(t.short, long, t.uses) for t, long in _chosen(reviewed, decisions))
    entries = {(each.short, each.long): each for each in (*chosen, *found)}
    return in_order(entries.values(), main_language(reviewed.documents))


def for_the_view(reviewed: Reviewed, decisions: Decisions) -> dict[str, dict[str, Any]]:
    """Return the decisions as the view holds them: a chosen meaning with its changes."""
    shown, documents = {key: each.to_dict() for key, each in decisions.items()}, reviewed.documents
    for term, long_form in _chosen(reviewed, decisions):
        changes = defining_changes(term, long_form, documents)
        shown[term.id]["changes"] = [each.to_dict() for each in changes]
    return shown


def _chosen(reviewed: Reviewed, decisions: Decisions) -> Iterator[tuple[Term, str]]:
    for term in reviewed.review.terms:
        decision = decisions.get(term.id) if term.id else None
        if decision and decision.verdict == "accepted" and decision.long_form is not None:
            yield term, checked_long_form(decision.long_form)


def _not_defined(term: Term, document: Document) -> Finding:
    start, end = term.at.start, term.at.end
    span, location = Span(document.text[start:end], start, end), document.locate(start, end)
    message = f"{term.short} is not defined"
    return Finding("undefined", term.short, message, location, span, "note", 0, count=term.uses)
