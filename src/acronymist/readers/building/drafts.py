"""Blocks that are being written, and how they become a document."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from acronymist._document import (
    Block,
    BlockKind,
    Declaration,
    Document,
    Markup,
    Trait,
    TraitKind,
    Unread,
    make_document,
)
from acronymist._results import Span
from acronymist._source_map import Making, Place, Segment, SourceMap, SourceRange
from acronymist.lang.detection import belies
from acronymist.readers.building.sections import GUESSED, Part, kinds_in_context

_Extent = tuple[int, int]
# This takes half the time that the class does, and there is a segment for every few words.
_segment: Callable[[tuple[int, int, Making, Place]], Segment] = partial(tuple.__new__, Segment)


@dataclass(slots=True)
class Draft:
    """A block that is being written. Its offsets count from its own start."""

    kind: BlockKind
    level: int = GUESSED
    pieces: list[str] = field(default_factory=list)
    size: int = 0
    gap: int = 0
    segments: list[Segment] = field(default_factory=list)
    traits: dict[TraitKind, list[_Extent]] = field(default_factory=dict)
    mentions: list[_Extent] = field(default_factory=list)
    declarations: list[tuple[_Extent, _Extent, bool]] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    preface: "Draft | None" = None

    def append(self, text: str, making: Making, place: Place) -> None:
        """Add a piece. Its segment joins the one before, if it goes on from it."""
        start, end = self.size, self.size + len(text)
        if self.segments and (whole := _joined(self.segments[-1], start, making, place)):
            start, place = self.segments.pop().start, whole
        self.segments.append(_segment((start, end, making, place)))
        self.pieces.append(text)
        self.size = end
        self.gap = 0

    def give(self, trait: TraitKind, start: int, end: int, joins: int = -1) -> None:
        """Give a stretch a trait, as one with the last such stretch if that ends at `joins`."""
        extents = self.traits.setdefault(trait, [])
        extents.append((extents.pop()[0] if extents and extents[-1][1] == joins else start, end))


def _joined(last: Segment, start: int, making: Making, place: Place) -> Place | None:
    """Return the place of a segment and of the piece after it, if they can be one segment."""
    _, end, last_making, before = last
    if last_making is not making or making is Making.ESCAPED:
        return None
    if making is Making.GENERATED:
        return before if before is place or before == place else None
    assert isinstance(before, SourceRange) and isinstance(place, SourceRange)
    if end == start and before.end == place.start and before.source is place.source:
        return SourceRange(before.source, before.start, place.end)
    return None


def assembled(
    name: str, drafts: list[Draft], lists_all: bool, language: str, **markup: Any
) -> Document:
    """Join the drafts. `markup` has the fields of `Markup` that do not come from them."""
    parts = [Part(each.kind, each.level, "".join(each.pieces)) for each in drafts if each.size]
    text = "\n\n".join(part.text for part in parts)
    kinds = kinds_in_context(parts)
    blocks: list[Block] = []
    segments: list[Segment] = []
    traits: list[Trait] = []
    mentions: list[Span] = []
    declarations: list[Declaration] = []
    unread: list[Unread] = []
    levels = {}
    at = 0
    for draft in drafts:
        segments += [_segment((at + a, at + b, making, p)) for a, b, making, p in draft.segments]
        for kind, extents in draft.traits.items():
            traits += [Trait(kind, at + start, at + end) for start, end in extents]
        for extent in draft.mentions:
            mentions.append(_span(text, at, extent))
        for short, long, listed in draft.declarations:
            spans = _span(text, at, short), _span(text, at, long)
            declarations.append(Declaration(*spans, listed or lists_all))
        for each in draft.unread:
            unread.append(each._replace(offset=at + each.offset))
        if draft.size:
            blocks.append(Block(next(kinds), at, at + draft.size))
            if draft.kind == "heading" and draft.level != GUESSED:
                levels[at] = draft.level
            at = min(at + draft.size + 2, len(text))
    found = Markup(
        source_map=SourceMap(segments),
        declarations=tuple(declarations),
        marked_mentions=tuple(mentions),
        traits=tuple(sorted(traits, key=lambda trait: trait.start)),
        levels=levels,
        unread=tuple(unread),
        language="" if language and belies(text, language) else language,
        **markup,
    )
    return make_document(name, text, tuple(blocks), found)


def _span(text: str, block_start: int, extent: _Extent) -> Span:
    end = block_start + extent[1]
    written = text[block_start + extent[0] : end].lstrip()
    return Span(written, end - len(written), end)
