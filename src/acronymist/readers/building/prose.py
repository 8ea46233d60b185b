"""Putting a document together from the pieces that a reader finds."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from acronymist._document import (
    Anchor,
    Block,
    BlockKind,
    Declaration,
    Document,
    Location,
    Silence,
    Unread,
)
from acronymist._results import Span
from acronymist.readers.building.lines import Lines
from acronymist.readers.building.sections import GUESSED, Part, kinds_in_context
from acronymist.readers.source import Source

SPACE, LINE, CELL, ROW = range(1, 5)
"""The gaps between pieces. Where several meet, the greatest is kept."""

OMITTED = "…"
"""Stands for code or maths in a sentence, so that the words around it do not become neighbours."""

_LONGEST_SHORT_FORM = 60
_GAP_TEXT = ("", " ", "\n", "\t", "\n")
_IRREGULAR_SPACE = re.compile(r"\s{2,}|[^\S ]|^ | $")
_SILENCE = re.compile(r"acronymist:\s*ignore(-next-line)?(?![\w-])(?:\[([^\]]{0,500})\])?")

_Extent = tuple[int, int]


@dataclass(slots=True)
class _Draft:
    """A block that is being written. Its offsets count from its own start."""

    kind: BlockKind
    level: int = GUESSED
    pieces: list[str] = field(default_factory=list)
    size: int = 0
    gap: int = 0
    anchors: list[Anchor] = field(default_factory=list)
    mentions: list[_Extent] = field(default_factory=list)
    declarations: list[tuple[_Extent, _Extent]] = field(default_factory=list)
    preface: "_Draft | None" = None
    unread: list[Unread] = field(default_factory=list)


class Prose:
    """Collects blocks of text, collapsing white space and remembering where each piece was."""

    def __init__(self, source: Source, form: str) -> None:
        self._source = source
        self._form = form
        self._draft = _Draft("body")
        self._drafts = [self._draft]
        self._silences: list[Silence] = []
        self._declared: dict[str, str] = {}
        self._size = 0

    def begin(self, kind: BlockKind, level: int = GUESSED) -> None:
        """End the current block. What is added next is of this kind."""
        if self._draft.size:
            self._draft = _Draft(kind)
            self._drafts.append(self._draft)
        self._draft.kind, self._draft.level = kind, level

    @contextmanager
    def aside(self, kind: BlockKind) -> Iterator[None]:
        """Write blocks, such as a footnote's, that come after the one that they interrupt."""
        interrupted, self._draft = self._draft, _Draft(kind)
        self._drafts.append(self._draft)
        yield
        if interrupted.size:
            self._draft = interrupted
        else:
            self.begin(interrupted.kind, interrupted.level)

    def gap(self, gap: int) -> None:
        """Set the next piece apart, if one follows in this block."""
        self._draft.gap = max(self._draft.gap, gap)

    def add(self, text: str, place: Location) -> None:
        """Add text, all of which is reported at `place`."""
        if text[:1].isspace():
            self.gap(SPACE)
        self._append(" ".join(text.split()), place, verbatim=False)
        if text[-1:].isspace():
            self.gap(SPACE)

    def add_as_written(self, text: str, place: Location) -> None:
        """Like `add`, for text whose white space is content."""
        self._append(text, place, verbatim=False)

    def copy(self, lines: Lines, start: int, end: int) -> None:
        """Add a stretch of a file, each character of which is reported at its own column."""
        text = lines.text[start:end]
        index = 0
        for space in _IRREGULAR_SPACE.finditer(text):
            if index < space.start():
                self._append(text[index : space.start()], lines.at(start + index))
            self.gap(SPACE)
            index = space.end()
        if index < len(text):
            self._append(text[index:], lines.at(start + index))

    def omit(self, place: Location) -> None:
        """Note that code or maths is left out here."""
        if self._draft.size and self._draft.pieces[-1] != OMITTED:
            self.add(OMITTED, place)

    @property
    def position(self) -> int:
        """How much the current block holds, for `mark`."""
        return self._draft.size

    def added_since(self, start: int) -> str:
        """Return what was added since the position `start`, if it is as short as a short form."""
        wanted = self._draft.size - start
        if not 0 < wanted <= _LONGEST_SHORT_FORM:
            return ""
        return "".join(self._draft.pieces[-wanted:])[-wanted:].lstrip()

    def mark(self, start: int) -> None:
        """Say that what was added since the position `start` is a short form."""
        if self.added_since(start):
            self._draft.mentions.append((start, self._draft.size))

    def declare(self, short: str, long: str, at: Location, long_at: Location | None = None) -> None:
        """Put a definition that the markup states into a glossary before the current block."""
        short, long = " ".join(short.split()), " ".join(long.split())
        if not short or not long or self._declared.get(short) == long:
            return
        self._declared[short] = long
        current = self._draft
        self._draft = current.preface = current.preface or _Draft("glossary")
        extents = []
        for gap, text, place in ((ROW, short, at), (CELL, long, long_at or at)):
            self.gap(gap)
            self.add(text, place)
            extents.append((self.position - len(text), self.position))
        self._draft.declarations.append((extents[0], extents[1]))
        self._draft = current

    def unread(self, name: str, message: str, place: Location) -> None:
        """Note that text which belongs here could not be read."""
        self._draft.unread.append(Unread(self._draft.size, place, name, message))

    def comment(self, text: str, place: Location) -> None:
        """Take note of a comment that starts at `place`, in case it silences `check`."""
        match = _SILENCE.search(text)
        if match and place.line:
            line = place.line + (text.count("\n") + 1 if match[1] else 0)
            rules = frozenset((match[2] or "").replace(",", " ").split())
            self._silences.append(Silence(place.path, line, rules))

    def document(self, name: str | None = None) -> Document:
        """Return the finished document, whose id is `name` or else the file's."""
        drafts = [d for each in self._drafts for d in (each.preface, each) if d and d.size]
        parts = [Part(draft.kind, draft.level, "".join(draft.pieces)) for draft in drafts]
        text = "\n\n".join(part.text for part in parts)
        if len(text) > self._source.options.max_characters:
            raise self._source.too_long()
        blocks: list[Block] = []
        anchors: list[Anchor] = []
        mentions: list[Span] = []
        declarations: list[Declaration] = []
        start = 0
        for draft, kind in zip(drafts, kinds_in_context(parts), strict=True):
            blocks.append(Block(kind, start, start + draft.size))
            anchors += [Anchor(start + at, place, exact) for at, place, exact in draft.anchors]
            mentions += [_span(text, start, extent) for extent in draft.mentions]
            declarations += [
                Declaration(_span(text, start, short), _span(text, start, long))
                for short, long in draft.declarations
            ]
            start += draft.size + 2
        return Document(
            name or self._source.name,
            text,
            tuple(blocks),
            _anchors=tuple(anchors),
            _declarations=tuple(declarations),
            _marked_mentions=tuple(mentions),
            _silences=tuple(self._silences),
            _format=self._form,
            _unread=tuple(self._placed_unread(len(text))),
        )

    def _placed_unread(self, length: int) -> Iterator[Unread]:
        start = 0
        for draft in (d for each in self._drafts for d in (each.preface, each) if d):
            yield from (u._replace(offset=min(start + u.offset, length)) for u in draft.unread)
            start += draft.size and draft.size + 2

    def _append(self, text: str, place: Location, verbatim: bool = True) -> None:
        if not text:
            return
        draft = self._draft
        if draft.gap and draft.size:
            draft.pieces.append(_GAP_TEXT[draft.gap])
            draft.size += 1
        if verbatim or not draft.anchors or draft.anchors[-1][1:] != (place, False):
            draft.anchors.append(Anchor(draft.size, place, verbatim))
        draft.pieces.append(text)
        draft.size += len(text)
        draft.gap = 0
        self._size += len(text)
        if self._size > self._source.options.max_characters:
            raise self._source.too_long()


def _span(text: str, block_start: int, extent: _Extent) -> Span:
    end = block_start + extent[1]
    written = text[block_start + extent[0] : end].lstrip()
    return Span(written, end - len(written), end)
