"""A document's prose, its structure, and the way back to the file it came from."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from acronymist._results import Span, _Result

BlockKind = Literal[
    "heading", "body", "abstract", "table", "caption", "footnote", "glossary", "references"
]


@dataclass(frozen=True, slots=True)
class Block(_Result):
    """A paragraph, heading, table or the like: `Document.text[start:end]`."""

    kind: BlockKind
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Location(_Result):
    """A place in a file. Numbers start at 1; those that the format lacks are None."""

    path: str
    line: int | None = None
    column: int | None = None
    page: int | None = None
    paragraph: int | None = None

    def to_dict(self) -> dict[str, Any]:
        """Return the fields that are known."""
        values = ((name, getattr(self, name)) for name in self.__slots__)
        return {name: value for name, value in values if value is not None}

    def __str__(self) -> str:
        position = "".join(f":{number}" for number in (self.line, self.column) if number)
        if position:
            return self.path + position
        if self.page:
            return f"{self.path}, page {self.page}"
        return f"{self.path}, paragraph {self.paragraph}" if self.paragraph else self.path


class Anchor(NamedTuple):
    """Says where the text from `offset` on came from, up to the next anchor.

    If it is `verbatim`, lines and columns advance with the text.
    """

    offset: int
    location: Location
    verbatim: bool


class Declaration(NamedTuple):
    """A definition that the markup states outright."""

    short: Span
    long: Span


class Silence(NamedTuple):
    """A comment that turns `check` off for one line: for the `rules` named, or for all if none."""

    path: str
    line: int
    rules: frozenset[str]


class Unread(NamedTuple):
    """Text that belongs at `offset` but could not be read. `name` is brief, as "pages 2-3" is."""

    offset: int
    location: Location
    name: str
    message: str

    def __str__(self) -> str:
        return f"{self.location}: {self.message}"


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
    _anchors: tuple[Anchor, ...] = field(default=(), repr=False, kw_only=True)
    _declarations: tuple[Declaration, ...] = field(default=(), repr=False, kw_only=True)
    _marked_mentions: tuple[Span, ...] = field(default=(), repr=False, kw_only=True)
    _silences: tuple[Silence, ...] = field(default=(), repr=False, kw_only=True)
    _format: str = field(default="text", repr=False, kw_only=True)
    # Filled when `locate` first needs it.
    _line_starts: list[int] = field(default_factory=list, init=False, repr=False, compare=False)
    # Pickles hold the fields by position, so new ones go last.
    _unread: tuple[Unread, ...] = field(default=(), repr=False, kw_only=True)

    def __setstate__(self, state: list[Any]) -> None:
        """Fill in the fields that an earlier release's pickle lacks."""
        for index, each in enumerate(fields(self)):
            object.__setattr__(
                self, each.name, state[index] if index < len(state) else each.default
            )

    def locate(self, offset: int) -> Location:
        """Return where in its file the character at `offset` of `text` is written."""
        if not 0 <= offset <= len(self.text):
            raise IndexError(f"offset {offset} is outside the text (0 to {len(self.text)})")
        index = bisect_right(self._anchors, offset, key=lambda anchor: anchor.offset) - 1
        start, place, verbatim = (
            self._anchors[max(index, 0)]
            if self._anchors
            else Anchor(0, Location(self.id, 1, 1), True)
        )
        if not verbatim or place.line is None or place.column is None or offset < start:
            return place
        if not self._line_starts:
            self._line_starts[:] = [0, *(each.end() for each in re.finditer("\n", self.text))]
        line = bisect_right(self._line_starts, offset)
        lines = line - bisect_right(self._line_starts, start)
        column = offset + (1 - self._line_starts[line - 1] if lines else place.column - start)
        return Location(place.path, place.line + lines, column, place.page, place.paragraph)

    def to_dict(self) -> dict[str, Any]:
        """Return the id, text and blocks as plain values that `json.dumps` accepts."""
        return {"id": self.id, "text": self.text, "blocks": [b.to_dict() for b in self.blocks]}
