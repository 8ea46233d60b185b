"""From a range of a Word document's text to its runs, and from a fix to tracked changes."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from operator import attrgetter
from typing import NamedTuple

from acronymist._document import Document, markup_of
from acronymist._source_map import Making, Segment, SourceRange
from acronymist.tasks.editing.fixes import Fix, SourceEdit
from acronymist.tasks.word.runs import Point, Runs

_TOKEN = re.compile(r"\w+|\W")


class Stretch(NamedTuple):
    """Some text of one part."""

    part: str
    start: Point
    end: Point


class Change(NamedTuple):
    """What becomes of a stretch. Words go `before` or `after` it, and it may be deleted."""

    stretch: Stretch
    is_deleted: bool = False
    before: str = ""
    after: str = ""


def stretch_at(document: Document, start: int, end: int) -> Stretch | None:
    """Return the words of a range or, if none of them is in a run, the nearest before it."""
    source_map = markup_of(document).source_map
    ranges = source_map.sources(start, end) if end > start else []
    ranges = [each for each in ranges if each.text and each.source.part == ranges[0].source.part]
    index = bisect_left(source_map.segments, start, key=attrgetter("start"))
    while not ranges and index:
        index -= 1
        if isinstance(place := source_map.segments[index].place, SourceRange):
            ranges = [place._replace(start=place.start + place.text.rstrip().rfind(" ") + 1)]
    if not ranges:
        return None
    first = min(Point(each.source.run, each.start) for each in ranges)
    last = max(Point(each.source.run, each.end) for each in ranges)
    return Stretch(ranges[0].source.part, first, last)


def changes_of(fix: Fix, document: Document, parts: Mapping[str, Runs]) -> list[Change]:
    """Return all the changes that a fix takes, or none if one of them cannot be tracked."""
    changes = []
    for start, end, change in (each for edit in fix.edits for each in _differences(edit)):
        stretch = _exactly(document, start, end, parts)
        if stretch is None:
            return []
        changes.append(Change(stretch, *change))
    return changes


def _differences(edit: SourceEdit) -> Iterator[tuple[int, int, tuple[bool, str, str]]]:
    """Yield the words that change, so that those which stay keep their looks."""
    old, new = _TOKEN.findall(edit.span.text), _TOKEN.findall(edit.text)
    start, end = edit.span.start, edit.span.end
    kept = SequenceMatcher(None, old, new, autojunk=False).find_longest_match()
    words = "".join(old[kept.a : kept.a + kept.size])
    if not words.strip() and kept.size < len(old):
        yield start, end, (True, "", edit.text)
        return
    first = start + len("".join(old[: kept.a]))
    last = first + len(words)
    before, after = "".join(new[: kept.b]), "".join(new[kept.b + kept.size :])
    if start < first:
        yield start, first, (True, "", before)
    elif before:
        yield first, last, (False, before, "")
    if last < end:
        yield last, end, (True, "", after)
    elif after:
        yield first, last, (False, "", after)


def _exactly(document: Document, start: int, end: int, parts: Mapping[str, Runs]) -> Stretch | None:
    """Return the stretch that is this text and no more, unless a field computes some of it."""
    segments = markup_of(document).source_map.segments
    # A space between two segments is in neither, so the stretch is bounded by its neighbour.
    first = bisect_right(segments, start, key=attrgetter("start")) - 1
    last = bisect_left(segments, end, key=attrgetter("end"))
    if first < 0 or last == len(segments):
        return None
    inner = (each for each in segments[first : last + 1] if each.start < end and start < each.end)
    opening, closing = _point(segments[first], start), _point(segments[last], end)
    if any(each.making is Making.GENERATED for each in inner) or not (opening and closing):
        return None
    stretch, runs = Stretch(opening[0], opening[1], closing[1]), parts[opening[0]]
    if closing[0] != stretch.part or not runs.share_a_paragraph(stretch.start, stretch.end):
        return None
    written = re.sub(r"\s+", " ", runs.written(stretch.start, stretch.end))
    return stretch if written.upper() == document.text[start:end].upper() else None


def _point(segment: Segment, offset: int) -> tuple[str, Point] | None:
    place = segment.place
    if not isinstance(place, SourceRange):
        return None
    within = place.start + max(offset - segment.start, 0) if offset < segment.end else place.end
    return place.source.part, Point(place.source.run, within)
