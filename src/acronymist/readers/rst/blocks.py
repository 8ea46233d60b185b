"""The blocks of a page: sections, paragraphs, lists, tables, notes and comments."""

import re
from collections.abc import Callable

from acronymist._document import BlockKind
from acronymist.readers.building.cells import Cell
from acronymist.readers.building.inline_text import InlineText
from acronymist.readers.building.layout import DEEPEST, Layout
from acronymist.readers.building.prose import Prose
from acronymist.readers.building.sections import GUESSED
from acronymist.readers.building.source_lines import Line
from acronymist.readers.rst import tables
from acronymist.readers.rst.directives import Directives
from acronymist.readers.rst.inline import Definitions, Inline
from acronymist.readers.rst.project import Project
from acronymist.readers.rst.syntax import (
    ADORNMENT,
    BULLET,
    EXPLICIT,
    FIELD,
    OPTIONS,
    SHORTEST_RULE,
    Directive,
    end_of_indented,
    end_of_literal,
    end_of_paragraph,
    enumerator,
    hanging,
    is_underlined,
    item,
    margin_of,
    next_blank,
    text_at,
)

_LINE_BLOCK = re.compile(r"\|(?:\s+|$)")
_LITERAL_SIGN = re.compile(r"(?:^|\s)::\Z|(?<=[^\\]:):\Z")
_ATTRIBUTION = re.compile(r"(?:---?|—) *(?=[^\W\d_]|[`*])")
_METADATA = frozenset(
    """address author authors contact copyright date nocomments nosearch organization orphan
    revision tocdepth version""".split()
)
_TYPE_FIELD = re.compile(r"rtype|(?:var)?type .*")
# The rest of such a field's name is code.
_INTERFACE_FIELDS = frozenset(
    """arg argument cvar except exception ivar key keyword param parameter query raise raises
    reqheader resheader status statuscode var""".split()
)


class Blocks:
    """Writes the prose of lines. Each method for a construct returns the index after it."""

    def __init__(self, prose: Prose, project: Project, definitions: Definitions) -> None:
        self.prose = prose
        self.layout = Layout(prose)
        self._inline = Inline(prose, definitions)
        self._directives = Directives(self, project, definitions)
        self._levels: dict[tuple[str, bool], int] = {}
        self._depth = 0
        self._is_at_top = True

    def write(self, lines: list[Line]) -> None:
        """Write a body: a file, or what an item, a cell or a directive holds."""
        if self._depth > DEEPEST and lines:
            self.unread("block", "the markup is nested too deeply", lines[0])
            return
        self._depth += 1
        margin, index = margin_of(lines), 0
        while index < len(lines):
            if not lines[index].text:
                index += 1
            elif lines[index].indent > margin:
                index = self._indented(lines, index, margin)
            else:
                index = self._marked(lines, index) or self._text(lines, index)
        self._depth -= 1

    def paragraph(
        self, lines: list[Line], kind: BlockKind | None = None, level: int = GUESSED
    ) -> None:
        """Write lines that hold only inline markup."""
        if lines:
            self.layout.paragraph(kind, level)
            self._inline.write(InlineText.of(lines))

    def entry(self, terms: list[Line], definition: list[Line]) -> None:
        """Write terms and what they mean."""
        for term in terms:
            self.layout.term()
            self._inline.write(InlineText.of([term]))
        self.write(definition)
        self.layout.follows_term = False

    def table(self, rows: list[list[Cell]]) -> None:
        """Write a table."""
        for cell in self.layout.cells(rows):
            self.write(cell)

    def unread(self, name: str, message: str, line: Line) -> None:
        """Report what starts on this line."""
        self.prose.unread(name, message, line.place)

    def _indented(self, lines: list[Line], start: int, margin: int) -> int:
        end = end_of_indented(lines, start, margin)
        body = lines[start:end]
        last = next((line for line in reversed(body) if line.text), body[0])
        # Nearly all block quotes are the author's own words, indented for their looks.
        is_quoted = body[0].text.startswith(tuple('"“„«')) or _ATTRIBUTION.match(last.text)
        (self.quotation if is_quoted else self.write)(body)
        return end

    def quotation(self, lines: list[Line]) -> None:
        """Write a block quotation, with the name under it."""
        signs = [_ATTRIBUTION.match(line.text) for line in lines]
        body = [
            line.cut(sign.end())._replace(indent=line.indent) if sign else line
            for line, sign in zip(lines, signs, strict=True)
        ]
        with self.prose.within("quotation"):
            self.write(body)

    def _marked(self, lines: list[Line], start: int) -> int | None:
        """Write a construct that its first characters give away."""
        line = lines[start]
        if marker := EXPLICIT.match(line.text):
            return self._explicit(lines, start, marker)
        if marker := BULLET.match(line.text) or enumerator(lines, start):
            end = end_of_indented(lines, start + 1, line.indent)
            self.write(item(line.cut(marker.end()), lines[start + 1 : end]))
            return end
        if marker := FIELD.match(line.text) or OPTIONS.match(line.text):
            return self._field(lines, start, marker)
        if _LINE_BLOCK.match(line.text):
            return self._line_block(lines, start)
        if line.text.startswith(">>>") and line.text[3:4] in ("", " "):
            return next_blank(lines, start)
        if tables.GRID_BORDER.fullmatch(line.text):
            end = start
            while end < len(lines) and lines[end].text.startswith(("+", "|")):
                end += 1
            return self._drawn(tables.grid_rows, lines, start, end)
        if tables.SIMPLE_BORDER.fullmatch(line.text):
            return self._drawn(
                tables.simple_rows, lines, start, tables.simple_table_end(lines, start)
            )
        return self._overlined(lines, start) if ADORNMENT.fullmatch(line.text) else None

    def _explicit(self, lines: list[Line], start: int, marker: re.Match[str]) -> int:
        line = lines[start]
        if line.text == ".." and not text_at(lines, start + 1):
            return start + 1
        end = end_of_indented(lines, start + 1, line.indent)
        body = hanging(line.cut(marker.end()), lines[start + 1 : end])
        if marker["substitution"]:
            self._directives.define(
                marker["substitution"], Directive.of(marker["directive"], line, body)
            )
        elif marker["directive"]:
            self._directives.write(Directive.of(marker["directive"], line, body))
        elif marker["footnote"] or marker["citation"]:
            with self.layout.of_kind("footnote" if marker["footnote"] else "references"):
                self.write(body)
        else:
            # Its blank lines count, so that the "next line" is the next with text.
            self.prose.comment("\n".join(each.text for each in body), line.place)
        return end

    def _field(self, lines: list[Line], start: int, marker: re.Match[str]) -> int | None:
        line = lines[start]
        end = end_of_indented(lines, start + 1, line.indent)
        body = hanging(line.cut(marker.end()), lines[start + 1 : end])
        name = marker[1].lower().split() if marker.re is FIELD else []
        if not name and not any(each.text for each in body):
            return None
        if name == ["abstract"]:
            with self.layout.of_kind("abstract"):
                self.write(body)
        elif not (_TYPE_FIELD.fullmatch(" ".join(name)) or self._is_metadata(name)):
            is_term = name and name[0] not in _INTERFACE_FIELDS
            self.entry([line.cut(*marker.span(1))] if is_term else [], body)
        return end

    def _is_metadata(self, name: list[str]) -> bool:
        return self._is_at_top and self._depth == 1 and " ".join(name) in _METADATA

    def _line_block(self, lines: list[Line], start: int) -> int:
        end = start + 1
        while text_at(lines, end) and lines[end].indent > lines[start].indent:
            end += 1
        self.paragraph([lines[start].cut(1), *lines[start + 1 : end]])
        return end

    def _drawn(
        self,
        rows_of: Callable[[list[Line]], list[list[Cell]]],
        lines: list[Line],
        start: int,
        end: int | None,
    ) -> int:
        if end is None:
            self.unread("table", "the table has no bottom border", lines[start])
            return start + 1
        try:
            rows = rows_of(lines[start:end])
        except tables.MalformedTableError as error:
            self.unread("table", "the table is left out: its columns do not line up", *error.args)
        else:
            self.table(rows)
        return end

    def _overlined(self, lines: list[Line], start: int) -> int | None:
        rule = lines[start].text
        if (
            text_at(lines, start + 1)
            and text_at(lines, start + 2)[:SHORTEST_RULE] == rule[:SHORTEST_RULE]
        ):
            self._heading(lines[start + 1], (rule[0], True))
            return start + 3
        return start + 1 if len(rule) >= SHORTEST_RULE else None

    def _heading(self, title: Line, style: tuple[str, bool]) -> None:
        self.paragraph([title], "heading", self._levels.setdefault(style, len(self._levels) + 1))

    def _text(self, lines: list[Line], start: int) -> int:
        line, below = lines[start], text_at(lines, start + 1)
        if is_underlined(lines, start):
            self._heading(line, (below[0], False))
            return start + 2
        if below and lines[start + 1].indent > line.indent and not line.text.endswith("::"):
            end = end_of_indented(lines, start + 1, line.indent)
            self.entry([line], lines[start + 1 : end])
            return end
        end = end_of_paragraph(lines, start)
        *opening, last = lines[start:end]
        self._is_at_top = self._is_at_top and self._depth > 1
        sign = _LITERAL_SIGN.search(last.text)
        self.paragraph([*opening, last.cut(0, sign.start()) if sign else last])
        return end_of_literal(lines, end, line.indent) if sign else end
