"""The blocks of a text that is, or may be, Markdown, and the places where it is best cut."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from acronymist._document import Document
from acronymist.lang.language import ENGLISH
from acronymist.tasks.editing.guards import marked_extents
from acronymist.tasks.editing.wording import PARAGRAPH_BREAK
from acronymist.text.extents import Extents

_Extent = tuple[int, int]

_LINE_END = re.compile(r"\r\n?|\n")
_SPACE = re.compile(r"\s|(?<=[，、；])")
_TAG = re.compile(r"<[A-Za-z/!][^<>]{0,2000}>")
_GAP = re.compile(r"\s*")
_LIST_MARKER = re.compile(r"[^\s>]")
_BLOCKS = MarkdownIt().enable("table").disable("inline")


class Fence(NamedTuple):
    """A fenced block of code, whose lines lie from `first` to `last`, and what encloses them."""

    first: int
    last: int
    opening: str
    closing: str


class Layout:
    """Where a text may be cut, and where words may be added.

    Args:
        source: The text that is cut: Markdown as it is written, or a document's prose.
        whole: Other stretches that should not be cut.

    Attributes:
        code: The fenced blocks, whose short forms are not explained.
        rigid: Where added words would change code or markup.
    """

    def __init__(self, source: Document, whole: Iterable[_Extent]) -> None:
        text = self._text = source.text
        lines = [0, *(end.end() for end in _LINE_END.finditer(text)), len(text)]
        blocks: dict[str, list[_Extent]] = {}
        self._fences: list[Fence] = []
        # A reader has already taken the markup out of a document that has blocks.
        for token in () if source.blocks else _BLOCKS.parse(text):
            if token.map is None:
                continue
            start, end = (lines[number] for number in token.map)
            fence = _fence(token, text, lines) if token.type == "fence" else None
            # In plain text, a row of tildes that nothing closes may underline a heading.
            kind = "code_block" if token.type == "fence" and not fence else token.type
            blocks.setdefault(kind, []).append((start, end))
            self._fences += [fence] if fence else []
        fenced, indented = blocks.get("fence", []), blocks.get("code_block", [])
        headings = blocks.get("heading_open", [])
        headings += [(each.start, each.end) for each in source.blocks if each.kind == "heading"]
        tags = [tag.span() for tag in _TAG.finditer(text)]
        self._headings = [start for start, _ in headings]
        self.code = Extents(fenced)
        self.rigid = Extents([*fenced, *indented, *headings, *tags, *blocks.get("html_block", [])])
        # A heading stays with the first word under it.
        led = [(start, self.start_after(end) + 1) for start, end in headings]
        kept = [
            *fenced,
            *blocks.get("table_open", []),
            *led,
            *tags,
            *marked_extents(source),
            *whole,
        ]
        # Cuts lie between characters, and one at either end of a stretch leaves it whole.
        self._kept = Extents(
            (start + 1, len(text[start:end].rstrip()) + start) for start, end in kept
        )

    def start_after(self, offset: int) -> int:
        """Return where the piece after a cut starts: at its first word, or that line's indent."""
        gap = _GAP.match(self._text, offset)
        assert gap
        if gap.end() == len(self._text):
            return gap.end()
        line = max(gap[0].rfind("\n"), gap[0].rfind("\r")) + 1
        return offset + line if line or not offset else gap.end()

    def cut(self, start: int, limit: int) -> int:
        """Return the best end for a piece, which is at most `limit`."""
        if limit >= len(self._text):
            return len(self._text)
        first_word = start + len(self._text[start:limit]) - len(self._text[start:limit].lstrip())
        headings = self._headings[
            bisect_right(self._headings, first_word) : bisect_right(self._headings, limit)
        ]
        paragraphs, lines, spaces = (
            [gap.start() for gap in pattern.finditer(self._text, first_word + 1, limit + 1)]
            for pattern in (PARAGRAPH_BREAK, _LINE_END, _SPACE)
        )
        ends = ENGLISH.sentences.end.finditer(self._text, first_word + 1, limit + 2)
        sentences = [end.end() for end in ends if end.end() <= limit]
        strong, weak = (headings, paragraphs, sentences), (lines, spaces)
        # A better place is worth a shorter piece, but not a much shorter one.
        for share, choices in ((0.5, strong), (0.25, strong), (0.5, weak), (0, strong + weak)):
            for offsets in choices:
                free = (at for at in reversed(offsets) if not self._kept.touch(at, at + 1))
                if (offset := next(free, start)) > start + share * (limit - start):
                    return offset
        return (lines or spaces or [limit])[-1]

    def fence_around(self, offset: int) -> Fence | None:
        """Return the block of code that a cut at `offset` would leave open."""
        line_end = _LINE_END.match(self._text, offset)
        index = bisect_right(
            self._fences, line_end.end() if line_end else offset, key=lambda fence: fence.first
        )
        fence = self._fences[index - 1] if index else None
        return fence if fence and offset <= fence.last else None


def _fence(token: Token, text: str, lines: list[int]) -> Fence | None:
    """Return a fenced block, if it is closed. `lines` are the offsets at which lines start."""
    opening, after = token.map or (0, 0)
    inside = token.content.removesuffix("\n").count("\n") + bool(token.content)
    if opening + 1 + inside == after:
        return None
    lead = text[lines[opening] : text.index(token.markup, lines[opening])]
    closing = _LIST_MARKER.sub(" ", lead) + token.markup
    return Fence(lines[opening + 1], lines[after - 1], closing + token.info, closing)
