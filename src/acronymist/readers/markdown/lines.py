"""Markdown that is on its way through the parser, and where each of its lines is written."""

from collections.abc import Iterable

from acronymist._source_map import SourceRange, SourceText
from acronymist.readers.building.excerpt import Excerpt
from acronymist.readers.building.source_lines import Line

Row = tuple[str, int]
"""A line's text, and its offset in the source."""


class Lines(Excerpt):
    """An excerpt that further excerpts are cut from.

    It `is_fixed` if an edit could break what is around it: a table that is drawn, or a string.
    """

    def __init__(self, source: SourceText, rows: Iterable[Row], *, is_fixed: bool = False) -> None:
        self.is_fixed = is_fixed
        self.rows = list(rows) or [("", 0)]
        super().__init__(source, self.rows)

    @classmethod
    def of(cls, written: SourceRange, *, is_fixed: bool = False) -> "Lines":
        """Return the lines of a range."""
        rows, offset = [], written.start
        # The parser replaces NUL, and its content must be found again.
        for text in written.text.replace("\0", "\ufffd").split("\n"):
            rows.append((text, offset))
            offset += len(text) + 1
        return cls(written.source, rows, is_fixed=is_fixed)

    def holding(self, content: str, first: int) -> "Lines":
        """Find a block's content, which has lost its indentation and markers, from row `first`."""
        texts = content.rstrip("\n").split("\n")
        pairs = zip(texts, self.rows[first : first + len(texts)], strict=False)
        rows = [
            (text, offset + written.rfind(text.strip()) - _margin(text))
            for text, (written, offset) in pairs
        ]
        return Lines(self.source, rows)

    def part(self, first: int, stop: int | None = None) -> "Lines":
        """Return some of the rows, without the indentation that they share."""
        rows = self.rows[first:stop]
        margin = min((_margin(text) for text, _ in rows if text.strip()), default=0)
        return Lines(self.source, ((text[margin:], offset + margin) for text, offset in rows))

    def indented(self) -> list[Line]:
        """Return the rows as the readers that go by indentation take them."""
        return [Line(text, self.source, offset).cut(0) for text, offset in self.rows]

    def place(self, row: int) -> SourceRange:
        """Return the range of a row, without its indentation."""
        text, offset = self.rows[row]
        return self.source.at(offset + _margin(text), offset + len(text))


def _margin(text: str) -> int:
    return len(text) - len(text.lstrip())
