"""The blocks of a document: sections, paragraphs, lists, and what stands between delimiters."""

import re
from contextlib import ExitStack

from acronymist._document import BlockKind
from acronymist.readers.asciidoc import syntax, tables
from acronymist.readers.asciidoc.attributes import Attributes, attribute_list, texts_of
from acronymist.readers.asciidoc.inline import Inline
from acronymist.readers.asciidoc.preprocessor import Lines
from acronymist.readers.building.inline_text import InlineText
from acronymist.readers.building.layout import DEEPEST, Layout
from acronymist.readers.building.prose import Prose
from acronymist.readers.building.source_lines import Line

_KINDS: dict[str, BlockKind] = {
    "abstract": "abstract",
    "bibliography": "references",
    "glossary": "glossary",
}
_LABEL = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s+")
_NOT_PROSE = frozenset(
    """asciimath comment ditaa graphviz latexmath listing literal mermaid pass plantuml source stem
    wavedrom""".split()
)
_SENTENCE = re.compile(r"^(?=.* [a-z]).*[.:?!]$")
_QUOTATIONS = ("quote", "verse")


class Blocks:
    """Writes the prose of a document, or of a cell that holds blocks."""

    def __init__(
        self,
        lines: Lines,
        prose: Prose,
        layout: Layout,
        inline: Inline,
        attributes: Attributes,
        depth: int = 0,
    ) -> None:
        self._lines = lines
        self._prose = prose
        self._layout = layout
        self._inline = inline
        self._attributes = attributes
        # The delimiters of the blocks that are open, and what ends with each.
        self._open: dict[str, tuple[Line, ExitStack]] = {}
        # What the lines above have said of the next block.
        self._style = ""
        self._options: dict[str, str] = {}
        self._is_attached = False
        self._is_at_top = not depth
        self._depth = depth
        self._kinds: list[tuple[int, BlockKind]] = [(0, layout.kind)]

    def write(self) -> None:
        """Write all the lines."""
        for line in self._lines:
            if line.text and not self._note(line):
                self._block(line)
                self._is_at_top = False
                self._style, self._options, self._is_attached = "", {}, line.text == "+"
        self._close_down_to("")

    def _note(self, line: Line) -> bool:
        """Take note of a line that comes before a block, if this is one."""
        if line.indent:
            return False
        if syntax.is_comment(line):
            self._prose.comment(line.text, line.place)
        elif line.text.startswith("////") and syntax.is_fence(line):
            self._delimited(line, "comment")
        elif entry := syntax.ENTRY.fullmatch(line.text):
            parts = [entry[2] or ""]
            while parts[-1].endswith((" \\", " +")) and (more := next(self._lines, None)):
                parts[-1:] = parts[-1][:-2], more.text
            self._attributes.set(entry[1], " ".join(parts), line.place)
        elif syntax.BLOCK_ATTRIBUTES.fullmatch(line.text):
            if not line.text.startswith("[["):
                values = attribute_list(self._filled_in([line.cut(1, -1)]))
                self._options |= texts_of(values)
                self._style = re.split("[#.%]", self._options.get("1", ""))[0] or self._style
                self._title(values.get("title"))
        elif syntax.BLOCK_TITLE.fullmatch(line.text):
            self._title(self._filled_in([line.cut(1)]))
        else:
            return False
        return True

    def _title(self, title: InlineText | None) -> None:
        if title:
            self._layout.paragraph("caption")
            self._inline.write(title)

    def _block(self, line: Line) -> None:
        text = line.text
        if syntax.is_fence(line):
            self._delimited(line, self._style)
        elif not line.indent and (marker := syntax.HEADING.match(text)):
            title = line.cut(marker.end(), len(text.removesuffix(f" {marker[1]}")))
            self._heading(title, len(marker[1]))
        elif self._style in _NOT_PROSE:
            self._rest_of_paragraph()
        elif syntax.BREAK.fullmatch(text):
            return
        elif macro := syntax.BLOCK_MACRO.fullmatch(text):
            self._title(attribute_list(self._filled_in([line.cut(*macro.span(2))])).get("title"))
        elif syntax.starts_item(line):
            self._list(line)
        else:
            self._unmarked(line)

    def _list(self, first: Line) -> None:
        """Write items for as long as they follow one another, since a style is for them all."""
        with self._styled(self._style):
            self._item(first)
            for line in self._lines:
                if syntax.is_comment(line) or not line.text:
                    self._prose.comment(line.text, line.place)
                elif syntax.starts_item(line):
                    self._item(line)
                elif line.text == "+" and syntax.is_plain(self._lines.peek()):
                    self._paragraph(next(self._lines), in_list=True)
                elif self._layout.follows_term and not syntax.interrupts(line):
                    self._paragraph(line, in_list=True)
                else:
                    self._lines.put_back(line)
                    break

    def _item(self, line: Line) -> None:
        if marker := syntax.ITEM.match(line.text):
            self._paragraph(line.cut(marker.end()), in_list=True)
        elif marker := syntax.TERM_END.search(line.text):
            self._layout.term()
            self._inline.write(self._filled_in([line.cut(0, marker.start())]))
            if marker.end() < len(line.text):
                self._paragraph(line.cut(marker.end()), in_list=True)

    def _unmarked(self, line: Line) -> None:
        if line.indent and not self._style:
            self._rest_of_paragraph()
        elif not self._open and (level := syntax.underlined_level(line, self._lines.peek())):
            next(self._lines)
            self._heading(line, level)
        else:
            with self._styled("quote" if line.text.startswith("> ") else self._style):
                self._paragraph(line)

    def _heading(self, title: Line, level: int) -> None:
        is_first = level == 1 and self._is_at_top
        level = max(level + self._attributes.level_offset, 1)
        if self._style not in ("discrete", "float") and not self._open:
            while self._kinds[-1][0] >= level:
                self._kinds.pop()
            self._kinds.append((level, _KINDS.get(self._style, self._kinds[-1][1])))
            self._layout.kind = self._kinds[-1][1]
        self._layout.paragraph("heading", level)
        if self._style == "appendix":
            self._prose.note("restart")
        self._inline.write(self._filled_in([title]))
        if is_first:
            self._attributes.set("doctitle", title.text, title.place)
            self._pass_authors()

    def _pass_authors(self) -> None:
        """Pass the lines of the header that give the authors and the revision."""
        passed = 0
        while (line := next(self._lines, None)) and line.text:
            if not self._note(line):
                passed += 1
                if passed > 2 or syntax.interrupts(line) or _SENTENCE.search(line.text):
                    self._lines.put_back(line)
                    return

    def _paragraph(self, first: Line, *, in_list: bool = False) -> None:
        self._layout.paragraph()
        if label := _LABEL.match(first.text):
            first = first.cut(label.end())
        lines = [first, *self._rest_of_paragraph(in_list=in_list)]
        if first.text.startswith("> "):
            lines = [line.cut(line.text.startswith(">")) for line in lines]
        self._inline.write(self._filled_in(lines))

    def _rest_of_paragraph(self, *, in_list: bool = False) -> list[Line]:
        lines = []
        self._lines.in_code = self._style in _NOT_PROSE
        for line in self._lines:
            if syntax.is_comment(line):
                self._prose.comment(line.text, line.place)
            elif syntax.ends_paragraph(line, in_list=in_list or self._is_attached):
                self._lines.put_back(line)
                break
            else:
                lines.append(line)
        self._lines.in_code = False
        return lines

    def _styled(self, style: str) -> ExitStack:
        """Start what a style means for the text, until the result is closed."""
        stack = ExitStack()
        if style in _QUOTATIONS:
            stack.enter_context(self._prose.within("quotation"))
        elif style in _KINDS:
            stack.enter_context(self._layout.of_kind(_KINDS[style]))
        return stack

    def _delimited(self, fence: Line, style: str) -> None:
        sign = fence.text[0]
        if fence.text in self._open:
            self._close_down_to(fence.text)
        elif sign in "|,:!":
            self._table(fence)
        elif sign == "/" or style == "comment":
            self._lines.in_comment = True
            lines = [fence, *self._enclosed(fence), fence]
            self._prose.comment("\n".join(line.text for line in lines), fence.place)
        elif style in _NOT_PROSE or (sign in "-.+`" and fence.text != "--"):
            self._lines.in_code, self._layout.follows_term = True, False
            self._enclosed(fence)
        else:
            self._open[fence.text] = fence, self._styled("quote" if sign == "_" else style)
        self._lines.in_code = self._lines.in_comment = False

    def _enclosed(self, fence: Line) -> list[Line]:
        """Take the lines up to the closing delimiter."""
        closing = "```" if fence.text.startswith("`") else fence.text
        lines: list[Line] = []
        for line in self._lines:
            if not line.indent and line.text == closing:
                return lines
            if not line.indent and line.text in self._open:
                self._lines.put_back(line)
                break
            lines.append(line)
        self._left_open(fence)
        return lines

    def _close_down_to(self, delimiter: str) -> None:
        while self._open:
            text, (fence, stack) = self._open.popitem()
            stack.close()
            if text == delimiter:
                return
            self._left_open(fence)

    def _left_open(self, fence: Line) -> None:
        message = f"the block that {fence.text} opens is never closed"
        self._prose.unread(fence.text, message, fence.place)

    def _table(self, fence: Line) -> None:
        lines = []
        for line in self._enclosed(fence):
            if syntax.is_comment(line):
                self._prose.comment(line.text, line.place)
            else:
                lines.append(line)
        if self._depth > DEEPEST:
            self._prose.unread("table", "the markup is nested too deeply", fence.place)
            return
        with self._styled(self._style):
            for cell in self._layout.cells(tables.rows_of(lines, fence.text[0], self._options)):
                self._cell(cell)

    def _cell(self, cell: tables.Cell) -> None:
        if cell.style == "a":
            shared = self._prose, self._layout, self._inline, self._attributes
            Blocks(Lines(iter(cell.lines)), *shared, self._depth + 1).write()
        elif cell.lines and cell.style in ("l", "m"):
            self._prose.omit(InlineText.of(cell.lines).at())
        elif cell.lines:
            self._inline.write(self._filled_in(cell.lines))

    def _filled_in(self, lines: list[Line]) -> InlineText:
        return self._attributes.substituted(InlineText.of(lines))
