"""A document as the rules see it: for each short form, its definitions and uses, by scope."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from acronymist._document import Block, Document, Location, markup_of
from acronymist._results import Analysis, Definition, Meaning, Span, is_also_a_use
from acronymist.identify.mentions.known import form_of
from acronymist.inventory.inventory import Inventory
from acronymist.tasks.check.surroundings import is_only_cited
from acronymist.text.extents import Extents, addresses

ABSTRACT, BODY, GLOSSARY = "abstract", "body", "glossary"

# Tables, captions and footnotes belong to the body, but are not read in its order.
_ASIDES = ("table", "caption", "footnote")
# Statements about the authors are full of initials and grant codes, and notices are not theirs.
_BACK_MATTER = re.compile(
    r"""[\W\d]*(?:acknowledge?ments?|funding|financial\ (?:disclosure|support)|competing\ interests?
    |conflicts?\ of\ interests?|(?:author|editor|contributor)s?['’]?s?\ (?:contributions?|details
    |information|address(?:es)?|affiliations?)|contributors|declarations?\ of\ interests?
    |(?:full\ )?copyright(?:\ notice|\ statement)?|intellectual\ property
    |licen[cs]e|disclaimer)\W*""",
    re.VERBOSE | re.IGNORECASE,
)
_STATEMENT = re.compile(
    r"conceived (?:and designed |of )?the|(?:wrote|drafted) the (?:paper|manuscript)"
    r"|contributed equally|(?:We|authors) thank"
    r"|(?:work|study|research) was (?:funded|supported) by",
    re.IGNORECASE,
)
_OPENING = 200
# A definition that the linker doubts may excuse a use, but is never itself found fault with.
_SURE = 0.75


class Place(NamedTuple):
    """Where a span stands. `scope` is None where nothing is reported, as in a heading."""

    scope: str | None
    in_running_text: bool


class Use(NamedTuple):
    """A mention that is not part of a definition of its own."""

    span: Span
    place: Place
    is_marked: bool


class PlacedDefinition(NamedTuple):
    """A definition, and where it stands."""

    definition: Definition
    place: Place

    @property
    def is_sure(self) -> bool:
        """Whether a rule may report it."""
        is_symbol = len(self.definition.short.text) == 1
        return self.place.scope is not None and self.definition.score >= _SURE and not is_symbol

    @property
    def is_introduction(self) -> bool:
        """Whether it is part of a sentence, as opposed to a list, a legend or markup."""
        return self.place.in_running_text and self.definition.source not in ("list", "markup")

    @property
    def is_entry(self) -> bool:
        """Whether it is an entry of a list of abbreviations, or a declaration that makes one."""
        return self.place.scope == GLOSSARY and self.definition.source in ("list", "markup")

    def covers(self, scope: str) -> bool:
        """Say whether it explains the short form to a reader of that scope."""
        if self.definition.source == "markup" or self.place.scope in (None, scope):
            return True
        return scope == GLOSSARY or (scope == BODY and self.place.scope == GLOSSARY)


@dataclass
class Term:
    """One short form. `outside` is what the user's glossary says of it."""

    form: str
    definitions: list[PlacedDefinition] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    outside: Meaning | None = None


class Problem(NamedTuple):
    """What a rule yields. It is reported once, at the first of its spans that is not silenced.

    The place of `other` is added to the message. A fault outside the text has its `location`.
    """

    form: str
    spans: list[Span]
    message: str
    other: Span | None = None
    location: Location | None = None


class Manuscript:
    """The terms of one document, and the inventory of what other authors define."""

    def __init__(self, document: Document, analysis: Analysis, inventory: Inventory) -> None:
        self.document = document
        self.analysis = analysis
        self.inventory = inventory
        self._blocks = list(_with_back_matter_as_headings(document))
        self._addresses = Extents(addresses(document.text))
        self.terms: dict[str, Term] = {}
        for definition in analysis.definitions:
            place = self.place(definition.short)
            if place.in_running_text and is_only_cited(document.text, definition):
                place = Place(place.scope, False)
            placed = PlacedDefinition(definition, place)
            self._term(definition.short).definitions.append(placed)
        defining = {each.short.start for each in analysis.definitions if not is_also_a_use(each)}
        marked = {span.start for span in markup_of(document).marked_mentions}
        for mention in analysis.mentions:
            span, own = mention.span, mention.definition
            term = self._term(span)
            if mention.meaning and mention.meaning.origin == "glossary":
                term.outside = mention.meaning
            is_own = span.start in defining or (own and own.long.start <= span.start < own.long.end)
            if span.start in marked or not is_own:
                term.uses.append(Use(span, self.place(span), span.start in marked))

    def _term(self, span: Span) -> Term:
        form = form_of(span.text)
        return self.terms.get(form) or self.terms.setdefault(form, Term(form))

    def place(self, span: Span) -> Place:
        """Return the scope that a span is in."""
        index = bisect_right(self._blocks, span.start, key=lambda block: block.start) - 1
        kind = self._blocks[index].kind if index >= 0 else BODY
        if kind in ("heading", "references") or self._addresses.touch(span.start, span.end):
            return Place(None, False)
        return Place(BODY, False) if kind in _ASIDES else Place(kind, kind != GLOSSARY)


def _with_back_matter_as_headings(document: Document) -> Iterator[Block]:
    in_back_matter = False
    for block in document.blocks:
        if block.kind == "heading":
            in_back_matter = bool(_BACK_MATTER.fullmatch(document.text, block.start, block.end))
        opening = document.text[block.start : min(block.end, block.start + _OPENING)]
        is_statement = _STATEMENT.search(opening)
        is_quiet = block.kind in (BODY, "footnote") and (in_back_matter or is_statement)
        yield Block("heading", block.start, block.end) if is_quiet else block
