"""The way between a document's text and the files that it was read from, in both directions."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple

from acronymist._results import Location


@dataclass(frozen=True, eq=False)
class SourceText:
    """Text as its author wrote it: a whole file, a notebook's cell, or the text of a run in Word.

    Attributes:
        start: Where its first character stands. Lines and columns go on from there, if it has any.
        text: The text, decoded, in which every line ends with a line feed.
        part: In Word, the member of the archive.
        run: In Word, which of the part's `w:t` elements this is, from 0.
    """

    start: Location
    text: str
    part: str = ""
    run: int = 0

    @classmethod
    def of_file(cls, path: str, text: str) -> "SourceText":
        """Return the text of a whole file."""
        return cls(Location(path, 1, 1), text)

    @property
    def path(self) -> str:
        """The file's path."""
        return self.start.path

    def at(self, start: int, end: int | None = None) -> "SourceRange":
        """Return a range of the text; an empty one if no `end` is given."""
        return SourceRange(self, start, start if end is None else end)

    def position(self, offset: int) -> tuple[int | None, int | None]:
        """Return the line and the column of an offset."""
        line, column = self.start.line, self.start.column
        if line is None or column is None:
            return line, column
        index = bisect_right(self.line_starts, offset) - 1
        return line + index, offset - self.line_starts[index] + (1 if index else column)

    @cached_property
    def line_starts(self) -> list[int]:
        """The offset of each line."""
        return [0, *(match.end() for match in re.finditer("\n", self.text))]


class SourceRange(NamedTuple):
    """`source.text[start:end]`."""

    source: SourceText
    start: int
    end: int

    @property
    def text(self) -> str:
        """What is written there."""
        return self.source.text[self.start : self.end]

    @property
    def location(self) -> Location:
        """Where it starts and, unless it is empty or the format has no columns, where it ends."""
        first = self.source.start
        line, column = self.source.position(self.start)
        end = self.source.position(self.end) if column and self.end > self.start else (None, None)
        return Location(first.path, line, column, first.page, first.paragraph, first.cell, *end)

    def __str__(self) -> str:
        return str(self.location)


Place = SourceRange | Location
"""Where a piece of text came from. A format that is never edited knows only a location."""


def location_of(place: Place) -> Location:
    """Return a place as the user sees it."""
    return place.location if isinstance(place, SourceRange) else place


class Making(Enum):
    """How a piece of the text was made of its source."""

    COPIED = auto()  # character for character
    ESCAPED = auto()  # the source is another spelling of it, as `&amp;` and `\"o` are
    GENERATED = auto()  # by markup, a macro or the layout


class Segment(NamedTuple):
    """The text from `start` to `end`, and its origin. What lies between segments is white space."""

    start: int
    end: int
    making: Making
    place: Place


class SourceMap:
    """A document's segments, in the order of its text."""

    def __init__(self, segments: Iterable[Segment] = ()) -> None:
        self.segments = tuple(segments)

    def locate(self, start: int, end: int) -> Location:
        """Return where the text from `start` to `end` is written."""
        places = [place for _, place in self._touched(start, end)]
        if not places:
            before = bisect_right(self.segments, start, key=attrgetter("start")) - 1
            segment = self.segments[max(before, 0)]
            places = [_narrowed(segment, min(start, segment.end), start)]
        first, last = places[0], places[-1]
        if not isinstance(first, SourceRange):
            return first
        if isinstance(last, SourceRange) and last.source is first.source:
            first = first._replace(end=max(first.end, last.end))
        return first.location if end > start else first._replace(end=first.start).location

    def sources(self, start: int, end: int) -> list[SourceRange]:
        """Return the ranges of the source that a range of the text was made of."""
        return [place for _, place in self._touched(start, end) if isinstance(place, SourceRange)]

    def editable(self, start: int, end: int) -> SourceRange | None:
        """Return the range of the source that is this text and no more: no markup, no macro."""
        ranges = []
        for segment, place in self._touched(start, end):
            is_whole = (
                segment.making is Making.ESCAPED and start <= segment.start < segment.end <= end
            )
            if not isinstance(place, SourceRange) or not (
                segment.making is Making.COPIED or is_whole
            ):
                return None
            ranges.append(place)
        for before, after in pairwise(ranges):
            between = before.source.text[before.end : after.start]
            if before.source is not after.source or before.end > after.start or between.strip():
                return None
        return ranges[0]._replace(end=ranges[-1].end) if ranges else None

    def in_text(self, source: SourceText, start: int, end: int) -> list[tuple[int, int]]:
        """Return the ranges of the text that were made of a range of the source."""
        segments, reach = self._by_source.get(source, ([], []))
        found = []
        for index in range(bisect_right(reach, start), len(segments)):
            place, segment = segments[index]
            if place.start >= end:
                break
            if place.end > start and segment.making is Making.COPIED:
                shift = segment.start - place.start
                found.append((max(start, place.start) + shift, min(end, place.end) + shift))
            elif place.end > start:
                found.append((segment.start, segment.end))
        return sorted(found)

    @cached_property
    def source_texts(self) -> list[SourceText]:
        """The files, cells or runs that gave any text."""
        places = (each.place for each in self.segments)
        return list(dict.fromkeys(each.source for each in places if isinstance(each, SourceRange)))

    @cached_property
    def _by_source(self) -> dict[SourceText, tuple[list[tuple[SourceRange, Segment]], list[int]]]:
        """Each source's segments by where they start in it, and how far they reach up to there."""
        grouped: dict[SourceText, list[tuple[SourceRange, Segment]]] = {}
        for segment in self.segments:
            if isinstance(segment.place, SourceRange):
                grouped.setdefault(segment.place.source, []).append((segment.place, segment))
        for each in grouped.values():
            each.sort(key=lambda pair: pair[0].start)
        return {
            source: (pairs, list(accumulate((place.end for place, _ in pairs), max)))
            for source, pairs in grouped.items()
        }

    def _touched(self, start: int, end: int) -> Iterator[tuple[Segment, Place]]:
        first = bisect_right(self.segments, start, key=attrgetter("end"))
        stop = bisect_left(self.segments, end, first, key=attrgetter("start"))
        for segment in self.segments[first:stop]:
            yield segment, _narrowed(segment, start, end)


def _narrowed(segment: Segment, start: int, end: int) -> Place:
    place = segment.place
    if segment.making is not Making.COPIED or not isinstance(place, SourceRange):
        return place
    shift = place.start - segment.start
    return place.source.at(max(start, segment.start) + shift, min(end, segment.end) + shift)
