"""Making the review of some works, or of findings alone."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from acronymist._document import Document, markup_of
from acronymist._results import Analysis, Span
from acronymist.identify.finder import Finder, chosen_language
from acronymist.identify.mentions.known import form_of
from acronymist.inventory.inventory import Inventory
from acronymist.lang.catalogue import language_of
from acronymist.readers.works import Work
from acronymist.tasks.check.checker import Checker
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.check.fixes.sites import Sites
from acronymist.tasks.check.manuscript import Manuscript
from acronymist.tasks.check.model import default_model
from acronymist.tasks.check.settings import Settings
from acronymist.tasks.glossary.entries import glossary_entries
from acronymist.tasks.guess import text_around
from acronymist.tasks.review.defining import openings
from acronymist.tasks.review.marking import MarkedText
from acronymist.tasks.review.names import Ids, Names
from acronymist.tasks.review.previews import as_shown, changes_in, excerpt_of
from acronymist.tasks.review.shapes import (
    Change,
    Entry,
    MarkedDocument,
    Place,
    Proposal,
    Remark,
    Review,
    Term,
)
from acronymist.tasks.review.terms import Gathered, Senses, guesses, sense_key

# As opposed to one that is only not defined in the abstract, or in a chapter.
_NOWHERE_DEFINED = re.compile(r" is not defined(?:;|$)")


@dataclass(frozen=True, slots=True)
class Reviewed:
    """A review, and what it was made of. `findings` has each of its remarks' by their ids."""

    review: Review
    findings: Mapping[str, Finding]
    names: Names
    analysed: Sequence[tuple[Document, Analysis]] = field(default=())

    @property
    def documents(self) -> list[Document]:
        """The documents, as places number them."""
        return [document for document, _ in self.analysed]


def review_works(
    works: Iterable[tuple[Work, Sequence[Analysis]]],
    finder: Finder,
    inventory: Inventory,
    settings: Settings | None = None,
) -> Reviewed:
    """Check analysed works, notes and all, and return their review."""
    works = list(works)
    analysed = [pair for work, own in works for pair in zip(work.documents, own, strict=True)]
    names = Names.of_files(document for document, _ in analysed)
    settings = replace(settings or Settings(), language=chosen_language(finder))
    checker = Checker(settings, default_model(), inventory, notes=True)
    draft = _Draft(names, inventory, [document for document, _ in analysed])
    audience = ""
    for work, analyses in works:
        manuscript = checker.manuscript(work, analyses)
        draft.add(manuscript, analyses, checker)
        audience = audience or max(manuscript.audience, key=manuscript.audience.__getitem__)
    shown = [each.name for each in draft.marked]
    files = [names.within(document.locate(0).path) for document, _ in analysed]
    review = Review(
        _title(files if len(set(files)) == 1 < len(files) else shown),
        audience,
        (),
        tuple(draft.marked),
        tuple(draft.remarks),
        tuple(draft.terms),
        tuple(_glossary(analysed, finder, draft.terms)),
    )
    return Reviewed(review, draft.findings, names, analysed)


def review_findings(findings: Iterable[Finding], inventory: Inventory) -> Reviewed:
    """Return the review of findings whose documents are not at hand."""
    findings = list(findings)
    places = [place for each in findings for place in (each.location, *each.others)]
    # A message may name one more file, where the definition is.
    named = (re.search(r" in ([^\n\"]+?)(?::cell \d+)?:\d+:\d+$", f.message) for f in findings)
    names = Names([*(place.path for place in places), *(each[1] for each in named if each)])
    remarks, terms = [], []
    for number, finding in enumerate(findings):
        at = Place(0, finding.span.start, finding.span.end, names.label(finding.location))
        edits = finding.fix.edits if finding.fix else ()
        changes = [Change(0, 0, 0, "", each.span.text, as_shown(each).text, "") for each in edits]
        remarks.append(_remark(str(number), finding, at, changes, names))
        if finding.rule == "undefined" and _NOWHERE_DEFINED.search(finding.message):
            likely = guesses(inventory, finding.short, finding.excerpt)
            terms.append(Term(finding.short, None, "", at, finding.count, str(number), likely))
    title = _title([names.located(each.location).path for each in findings]) or "Findings"
    review = Review(title, "", (), (), tuple(remarks), tuple(terms), ())
    return Reviewed(review, {str(number): each for number, each in enumerate(findings)}, names)


class _Draft:
    """The parts of a review, to which one work after another is added."""

    def __init__(self, names: Names, inventory: Inventory, documents: Sequence[Document]) -> None:
        self.marked: list[MarkedDocument] = []
        self.remarks: list[Remark] = []
        self.terms: list[Term] = []
        self.findings: dict[str, Finding] = {}
        self._names, self._inventory, self._documents = names, inventory, documents
        self._ids = Ids()

    def add(self, manuscript: Manuscript, analyses: Sequence[Analysis], checker: Checker) -> None:
        """Add a work's documents, terms and findings."""
        first, senses = len(self.marked), Senses(len(self.terms))
        for document, analysis in zip(manuscript.pages, analyses, strict=True):
            pieces = MarkedText(document, senses.marks(len(self.marked), analysis)).pieces()
            name, form = self._names.within(document.id), markup_of(document).format
            language = language_of(document).code
            self.marked.append(MarkedDocument(name, first, form, language, tuple(pieces)))
        judged = list(checker.judged(manuscript))
        spelt = {f.short: problem.suggestion for _, f, problem in judged if f.rule == "undefined"}
        sites = Sites(manuscript)
        terms = [self._term(each, sites, first, spelt.get(each.form, "")) for each in senses]
        self.terms += terms
        undefined = {term.short: term.id for term in terms if term.id}
        found = [(at, finding) for at, finding, _ in judged] + list(checker.unread(manuscript))
        for at, finding in sorted(found, key=lambda each: each[0]):
            number = first + manuscript.on_its_page(Span("", at, at))[0]
            is_open = finding.rule == "undefined" and _NOWHERE_DEFINED.search(finding.message)
            term_id = undefined.pop(finding.short, "") if is_open else ""
            self._add_finding(finding, number, range(first, len(self.marked)), term_id)

    def _term(self, sense: Gathered, sites: Sites, first: int, spelt: str) -> Term:
        number, span = (sense.definitions or sense.mentions)[0]
        at, uses = self._place(number, span), len(sense.mentions)
        if sense.meaning:
            return Term(sense.form, sense.meaning.long_form, sense.meaning.origin, at, uses)
        own = sites.manuscript.terms[sense.form]
        spans = [use.span for use in own.prose_uses or own.uses]
        context = text_around(sites.text, spans) if spans else ""
        return Term(
            sense.form,
            None,
            "",
            at,
            uses,
            self._ids.new(self.marked[first].name, sense.form),
            guesses(self._inventory, sense.form, context, spelt),
            tuple(openings(sites, own.prose_uses, first)),
        )

    def _add_finding(self, finding: Finding, number: int, work: range, term_id: str) -> None:
        finding = replace(finding, message=self._names.within(finding.message))
        changes: list[Change] = []
        edits = finding.fix.edits if finding.fix else ()
        for name, own in groupby(edits, lambda edit: edit.document):
            edited = next(each for each in work if self._documents[each].id == name)
            changes += changes_in(self._documents[edited].text, map(as_shown, own), edited)
        # A fix that has changed since it was accepted must be shown again.
        facts = finding.rule, finding.short, finding.excerpt, *(c.old + c.new for c in changes)
        key = term_id or self._ids.new(self.marked[number].name, *facts)
        at = self._place(number, finding.span)
        if finding.rule == "unread":
            at = replace(at, label=self._names.label(finding.location))
        self.findings[key] = finding
        self.remarks.append(_remark(key, finding, at, changes, self._names))

    def _place(self, number: int, span: Span) -> Place:
        document = self._documents[number]
        location, name = document.locate(span.start), self.marked[number].name
        is_record = location.path != document.id and not markup_of(document).includes
        label = name if is_record and len(self._documents) > 1 else self._names.label(location)
        return Place(number, span.start, span.end, label)


def _remark(key: str, finding: Finding, at: Place, changes: list[Change], names: Names) -> Remark:
    return Remark(
        key,
        finding.rule,
        finding.short,
        names.within(finding.message),
        finding.level,
        at,
        excerpt_of(finding),
        finding.count,
        tuple(dict.fromkeys(filter(None, map(names.label, finding.others)))),
        Proposal(finding.fix.message, finding.fix.safe, tuple(changes)) if finding.fix else None,
    )


def _glossary(
    analysed: Sequence[tuple[Document, Analysis]], finder: Finder, terms: Sequence[Term]
) -> Iterator[Entry]:
    numbers: dict[tuple[str, str], int] = {}
    for number, term in enumerate(terms):
        if term.long_form:
            numbers.setdefault((term.short, sense_key(term.long_form)), number)
            numbers.setdefault((term.short, ""), number)
    for entry in glossary_entries(analysed, finder.glossary):
        form = form_of(entry.short)
        own = numbers.get((form, sense_key(entry.long)), numbers.get((form, "")))
        yield Entry(entry.short, entry.long, entry.uses, own)


def _title(names: Iterable[str]) -> str:
    first, *rest = dict.fromkeys(names) or [""]
    return f"{first} and {len(rest):,} more" if rest else first
