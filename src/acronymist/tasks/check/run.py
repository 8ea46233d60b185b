"""Running the rules on a document."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from acronymist._document import Document, Location, markup_of
from acronymist._results import Analysis, Span, _Result
from acronymist.errors import InputError
from acronymist.identify.defaults import default_finder
from acronymist.identify.finder import Finder
from acronymist.identify.mentions.known import form_of
from acronymist.inventory.inventory import Inventory, default_inventory
from acronymist.readers.markup.plain import plain_document
from acronymist.tasks.check.manuscript import Manuscript, Problem
from acronymist.tasks.check.rules import definitions, spelling, written_out
from acronymist.tasks.guess import with_guesses


def unread(manuscript: Manuscript) -> Iterator[Problem]:
    """A part of the document could not be read, and so is not checked."""
    for offset, location, name, message in markup_of(manuscript.document).unread:
        yield Problem(name, [Span("", offset, offset)], message, location=location)


RULES: dict[str, Callable[[Manuscript], Iterator[Problem]]] = {
    "undefined": definitions.undefined,
    "used-before-definition": definitions.used_before_definition,
    "defined-twice": definitions.defined_twice,
    "conflicting-definitions": definitions.conflicting_definitions,
    "unused": definitions.unused,
    "long-form-after-definition": written_out.long_form_after_definition,
    "inconsistent-spelling": spelling.inconsistent_spelling,
    "unread": unread,
}


@dataclass(frozen=True, slots=True)
class Finding(_Result):
    """A fault in the use of a short form.

    Attributes:
        rule: The name of the rule, such as "undefined".
        short: The short form, without a plural ending; for "unread", the part that is missing.
        message: One line for the author.
        location: Where in its file the fault is.
        span: Where in the text it is.
    """

    rule: str
    short: str
    message: str
    location: Location
    span: Span


def check(
    text: str | Document,
    *,
    select: Collection[str] | None = None,
    ignore: Collection[str] = (),
    allow: Collection[str] = (),
    finder: Finder | None = None,
    inventory: Inventory | None = None,
) -> list[Finding]:
    """Return the faults in a text's use of short forms, in the order of the text.

    Args:
        text: A document, or a string, which is read as a plain text file would be.
        select: The rules to run; by default, all.
        ignore: The rules to leave out.
        allow: The short forms that no rule reports.
        finder: Use this finder, and so its glossary, in place of the default.
        inventory: Suggest long forms from this inventory, in place of the one in the package.
    """
    checker = Checker(chosen_rules(select, ignore), allow, inventory or default_inventory())
    finder = finder or default_finder()
    document = finder._document(text)
    if isinstance(text, str):
        document = _with_structure(document)
    return checker.findings(document, finder.find(document))


def _with_structure(bare: Document) -> Document:
    """Find the headings, abstract and lines of a string, if its offsets can be kept."""
    read = plain_document(bare.id, bare.text.replace("\r\n", " \n").replace("\r", "\n"))
    return replace(read, text=bare.text) if len(read.text) == len(bare.text) else bare


def chosen_rules(select: Collection[str] | None, ignore: Collection[str]) -> list[str]:
    """Return the names of the rules to run, refusing a name that is no rule."""
    if isinstance(select, str) or isinstance(ignore, str):
        raise TypeError("select and ignore are lists of rules, not strings")
    for name in (*(select or ()), *ignore):
        if name not in RULES:
            raise InputError(f'there is no rule "{name}"; the rules are {", ".join(RULES)}')
    return [name for name in RULES if (select is None or name in select) and name not in ignore]


class Checker:
    """The choices of `check`."""

    def __init__(self, rules: list[str], allow: Collection[str], inventory: Inventory) -> None:
        if isinstance(allow, str):
            raise TypeError("allow is a list of short forms, not a string")
        self._rules = rules
        self._allowed = set(map(form_of, allow))
        self._inventory = inventory

    def findings(self, document: Document, analysis: Analysis) -> list[Finding]:
        """Return the findings of a document that has been analysed."""
        if "undefined" in self._rules:
            analysis = with_guesses(document, analysis, self._inventory)
        manuscript = Manuscript(document, analysis, self._inventory)
        findings = [finding for rule in self._rules for finding in self._apply(rule, manuscript)]
        return sorted(findings, key=lambda finding: finding.span.start)

    def _apply(self, rule: str, manuscript: Manuscript) -> Iterator[Finding]:
        document = manuscript.document
        silences = [s for s in markup_of(document).silences if rule in s.rules or not s.rules]
        for form, spans, message, other, location in RULES[rule](manuscript):
            for span in () if form in self._allowed and not location else spans:
                here = location or document.locate(span.start, span.end)
                if not any(silence.covers(here) for silence in silences):
                    there = _seen_from(here, document.locate(other.start)) if other else ""
                    yield Finding(rule, form, message + there, here, span)
                    break


def _seen_from(here: Location, there: Location) -> str:
    if there.path != here.path:
        return f" in {there}"
    if there == here:
        return ""
    if there.line:
        return f" on line {there.line}"
    return f" on page {there.page}" if there.page else f" in paragraph {there.paragraph}"
