"""The lines of a source, for the readers that go by indentation."""

from typing import NamedTuple

from acronymist._source_map import SourceRange, SourceText

TAB_WIDTH = 8


class Line(NamedTuple):
    """A line, or a part of one, without the white space around it.

    Attributes:
        start: The offset of `text` in `source`.
        indent: The column in which `text` starts.
        is_fixed: An edit could break the layout, as it would in a table that is drawn.
    """

    text: str
    source: SourceText
    start: int
    indent: int = 0
    is_fixed: bool = False

    @property
    def place(self) -> SourceRange:
        """Where it is written."""
        return self.source.at(self.start, self.start + len(self.text))

    def cut(self, start: int, end: int | None = None) -> "Line":
        """Return a part of the line."""
        text = self.text[start:end].lstrip()
        start += len(self.text[start:end]) - len(text)
        indent = len(f"{'':{self.indent % TAB_WIDTH}}{self.text[:start]}".expandtabs(TAB_WIDTH))
        indent += self.indent - self.indent % TAB_WIDTH
        return Line(text.rstrip(), self.source, self.start + start, indent, self.is_fixed)


def lines_of(source: SourceText, start: int = 0, end: int | None = None) -> list[Line]:
    """Return the lines of a source, or of a range of it."""
    lines = []
    for written in source.text[start:end].split("\n"):
        text = written.lstrip()
        margin = len(written) - len(text)
        indent = len(written[:margin].expandtabs(TAB_WIDTH)) if "\t" in written else margin
        lines.append(Line(text.rstrip(), source, start + margin, indent))
        start += len(written) + 1
    return lines
