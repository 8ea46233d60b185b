"""A document's text as pieces of HTML, with its short and long forms marked.

Each element with a `data-start` holds one character for each of the document's from there on, so
the view can find any range in it.
"""

import html
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from acronymist._document import Block, Document
from acronymist.system.workers import batched
from acronymist.tasks.review.shapes import Piece

# The line end of a wrapped paragraph, unlike the one before an item of a list.
_SOFT_WRAP = re.compile(r"\n(?<=[^\n]{55}\n)(?![ ]*(?:\n|[-*•]|\d+[.)]|[^\n]{0,20}\t))")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f\ud800-\udfff]")
_LONGEST_HEADING = 300
_PIECE_LENGTH = 4_000


class Mark(NamedTuple):
    """A form of a term. Its `kind` is "long", "known", "known defining" or "unknown"."""

    start: int
    end: int
    kind: str
    term: int


def escape(text: str) -> str:
    """Return text that stays text, in an element or an attribute, and keeps its length."""
    return html.escape(_UNPRINTABLE.sub("\ufffd", text).replace("\r", " "))


class MarkedText:
    """The text of one document. A long form's mark gives way to the short forms within it."""

    def __init__(self, document: Document, marks: Iterable[Mark]) -> None:
        self._document = document
        self._unwrapped = _SOFT_WRAP.sub(" ", document.text)
        ordered = sorted(marks)
        shorts = [each for each in ordered if each.kind != "long"]
        self._marks = _underlay(shorts, [each for each in ordered if each.kind == "long"])
        self._ends = [mark.end for mark in self._marks]

    def pieces(self) -> Iterator[Piece]:
        """Yield the text, a few blocks or a part of a long one at a time."""
        text = self._document.text
        blocks = self._document.blocks or [Block("body", 0, len(text))]
        parts = (part for block in blocks for part in _parts(text, block))
        for some in batched(parts, _PIECE_LENGTH, lambda part: part.end - part.start + 40):
            yield Piece(some[0].start, some[-1].end, "".join(map(self._block, some)))

    def _block(self, block: Block) -> str:
        text, kind, extent = self._document.text, block.kind, (block.start, block.end)
        if kind in ("table", "glossary") and "\t" in text[block.start : block.end]:
            rows = (
                "".join(self._run("td", text, *cell) for cell in _split(text, "\t", *row))
                for row in _split(text, "\n", *extent)
            )
            table = "".join(f"<tr>{row}</tr>" for row in rows)
            return f'<div class="wide" tabindex="0"><table>{table}</table></div>'
        if kind == "table" or (kind == "heading" and block.end - block.start > _LONGEST_HEADING):
            return f'<div class="wide" tabindex="0">{self._run("samp", text, *extent)}</div>'
        tag = "h3" if kind == "heading" else "p"
        return self._run(tag, self._unwrapped, *extent, f' class="{kind}"')

    def _run(self, tag: str, text: str, start: int, end: int, attributes: str = "") -> str:
        written = [f'<{tag}{attributes} data-start="{start}">']
        for index in range(bisect_right(self._ends, start), len(self._marks)):
            mark = self._marks[index]
            if mark.start >= end:
                break
            left, right = max(mark.start, start), min(mark.end, end)
            name = "mark" if mark.kind == "long" else "abbr"
            opening = f'<{name} class="{mark.kind}" data-term="{mark.term}">'
            written += [escape(text[start:left]), opening, escape(text[left:right]), f"</{name}>"]
            start = right
        return "".join([*written, escape(text[start:end]), f"</{tag}>"])


def _parts(text: str, block: Block) -> Iterator[Block]:
    """Cut a long block at a line's end, else a sentence's, else a word's."""
    start = block.start
    while block.end - start > 2 * _PIECE_LENGTH:
        window = start + _PIECE_LENGTH, start + 2 * _PIECE_LENGTH
        cuts = (text.find(gap, *window) + len(gap) - 1 for gap in ("\n", ". ", " "))
        cut = next((each for each in cuts if each > start), window[0])
        yield Block(block.kind, start, cut)
        start = cut + text[cut].isspace()
    yield Block(block.kind, start, block.end)


def _split(text: str, separator: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for piece in text[start:end].split(separator):
        yield start, start + len(piece)
        start += len(piece) + 1


def _underlay(upper: list[Mark], lower: list[Mark]) -> list[Mark]:
    """Add what shows of the lower marks between the upper ones, which do not overlap."""
    ends = [mark.end for mark in upper]
    shown = []
    done = 0
    for mark in lower:
        start, done = max(mark.start, done), max(mark.end, done)
        index = bisect_right(ends, start)
        while index < len(upper) and upper[index].start < mark.end:
            shown.append(mark._replace(start=start, end=upper[index].start))
            start = upper[index].end
            index += 1
        shown.append(mark._replace(start=start, end=mark.end))
    return sorted([*upper, *(mark for mark in shown if mark.start < mark.end)])
