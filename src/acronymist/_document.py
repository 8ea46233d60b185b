"""A document's prose, its structure, and the way back to the file it came from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from acronymist._results import Location as Location
from acronymist._results import Span, _Result
from acronymist._source_map import Making, Segment, SourceMap, SourceText

BlockKind = Literal[
    "heading", "body", "abstract", "table", "caption", "footnote", "glossary", "references"
]


@dataclass(frozen=True, slots=True)
class Block(_Result):
    """A paragraph, heading, table or the like: `Document.text[start:end]`."""

    kind: BlockKind
    start: int
    end: int


TraitKind = Literal["link", "cited", "quotation", "literal", "spelt-out", "restart"]


class Trait(NamedTuple):
    """What the markup says of a stretch of the text, beyond its block's kind.

    The kinds:
        link: It is the text of a link or a cross-reference.
        cited: A citation follows. The stretch is empty, and lies where the citation stood.
        quotation: It is someone else's words.
        literal: It is code, a value, or a label of an interface, whether it is kept or omitted.
        spelt-out: It is a marked use at which the long form is printed, at least the first time.
        restart: From here on every short form is introduced anew. The stretch is empty.
    """

    kind: TraitKind
    start: int
    end: int


class Declaration(NamedTuple):
    """A definition that the markup states outright. It `is_listed` if printed even when unused."""

    short: Span
    long: Span
    is_listed: bool = False


class Silence(NamedTuple):
    """A comment that turns `check` off from `line`: for the `rules` named, or for all if none."""

    path: str
    line: int
    rules: frozenset[str]
    lines: int = 1
    cell: int | None = None

    def covers(self, location: Location) -> bool:
        """Say whether a place is silenced."""
        is_here = (location.path, location.cell) == (self.path, self.cell)
        return is_here and 0 <= (location.line or 0) - self.line < self.lines


class Unread(NamedTuple):
    """Text that belongs at `offset` but could not be read. `name` is brief, as "pages 2-3" is."""

    offset: int
    location: Location
    name: str
    message: str

    def __str__(self) -> str:
        return f"{self.location}: {self.message}"


@dataclass(frozen=True, slots=True)
class Markup:
    """All that a reader learned besides the prose. It is no part of the public interface.

    Attributes:
        marked_mentions: The short forms that are written with a macro, a role or an element.
        levels: The level of the heading that starts at each offset, where the markup gives one.
        includes: The real path of each other file that was read into the document, in order,
            with that of the file that includes it.
        contents: The pages that the document's table of contents names, in order.
        language: The language that the markup declares, as a tag such as "de-CH".
    """

    format: str = "text"
    source_map: SourceMap = field(default_factory=SourceMap, compare=False)
    declarations: tuple[Declaration, ...] = ()
    marked_mentions: tuple[Span, ...] = ()
    traits: tuple[Trait, ...] = ()
    levels: Mapping[int, int] = field(default_factory=dict, hash=False)
    silences: tuple[Silence, ...] = ()
    unread: tuple[Unread, ...] = ()
    includes: Mapping[str, str] = field(default_factory=dict, hash=False)
    contents: tuple[str, ...] = ()
    language: str = ""


@dataclass(frozen=True, slots=True)
class Document:
    """The prose of a file, or of one record in it.

    Attributes:
        id: The file's path, or the record's own identifier.
        text: The prose. Blocks are set apart by a blank line, and table cells by a tab.
        blocks: What kind of text each part is, in order.
    """

    id: str
    text: str = field(repr=False)
    blocks: tuple[Block, ...] = field(default=(), repr=False)
    _markup: Markup = field(default_factory=Markup, repr=False, kw_only=True)

    def locate(self, offset: int, end: int | None = None) -> Location:
        """Return where in its file the character at `offset` of `text` is written.

        With `end`, the location also says where `text[offset:end]` ends.
        """
        if not 0 <= offset <= len(self.text):
            raise IndexError(f"offset {offset} is outside the text (0 to {len(self.text)})")
        source_map = self._markup.source_map
        if not source_map.segments:
            # A bare text is its own source.
            whole = SourceText.of_file(self.id, self.text).at(0, len(self.text))
            source_map.segments = (Segment(0, len(self.text), Making.COPIED, whole),)
        return source_map.locate(offset, offset if end is None else end)

    def to_dict(self) -> dict[str, Any]:
        """Return the id, text and blocks as plain values that `json.dumps` accepts."""
        return {"id": self.id, "text": self.text, "blocks": [b.to_dict() for b in self.blocks]}

    def __setstate__(self, state: list[Any]) -> None:
        name, text, blocks, *rest = state
        markup = rest[0] if len(rest) == 1 else _markup_of_first_release(text, *rest)
        Document.__init__(self, name, text, blocks, _markup=markup)


def as_document(text: str | Document) -> Document:
    """Return a string as a document that has no structure."""
    if not isinstance(text, str | Document):
        raise TypeError(
            f"expected a str or a Document, not {type(text).__name__}; read() opens a file"
        )
    return Document("text", text) if isinstance(text, str) else text


def markup_of(document: Document) -> Markup:
    """Return what a document's reader learned besides the prose."""
    return document._markup


def make_document(name: str, text: str, blocks: tuple[Block, ...], markup: Markup) -> Document:
    """Return a document with its markup."""
    return Document(name, text, blocks, _markup=markup)


class Anchor(NamedTuple):
    """What the first release had for segments. Its pickles hold this name."""

    offset: int
    location: Location
    verbatim: bool


def _markup_of_first_release(text: str, *state: Any) -> Markup:
    anchors, declarations, mentions, silences, form = state[:5]
    source_map = SourceMap(_segments_of(text, anchors))
    return Markup(form, source_map, declarations, mentions, silences=silences)


def _segments_of(text: str, anchors: tuple[Anchor, ...]) -> Iterator[Segment]:
    ends = [*(anchor.offset for anchor in anchors[1:]), len(text)]
    for (start, location, verbatim), end in zip(anchors, ends, strict=False):
        if verbatim:
            yield Segment(
                start, end, Making.COPIED, SourceText(location, text[start:end]).at(0, end - start)
            )
        else:
            yield Segment(start, end, Making.GENERATED, location)
