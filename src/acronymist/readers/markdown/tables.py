"""The rows and cells of tables: those with bars, and Pandoc's, whose columns are underlined."""

import re
from itertools import groupby, pairwise

from acronymist.readers.building.prose import CELL, ROW, Prose
from acronymist.readers.markdown.inlines import Inlines
from acronymist.readers.markdown.lines import Lines, Row
from acronymist.readers.markdown.parsing.block_rules import COLUMN_RULE, RULE

_CELL = re.compile(r"(?:[^|\\`]++|\\.?|`[^`]*`(?!\w)|`)++")


def write_barred_row(prose: Prose, inlines: Inlines, row: Lines, start: int = 0) -> None:
    """The parser's own cells lose what is beyond the header's, and are split inside code."""
    prose.gap(ROW)
    for cell in _CELL.finditer(row.text, start):
        inlines.write(row, *cell.span())
        prose.gap(CELL)


def write_ruled_table(prose: Prose, inlines: Inlines, lines: Lines) -> None:
    """Write a table whose columns an edit would put out of line."""
    rule = next((text for text, _ in lines.rows if COLUMN_RULE.fullmatch(text)), "")
    starts = [run.start() for run in re.finditer("-+", rule)][1:]
    prose.begin("table")
    for row in _rows(lines):
        prose.gap(ROW)
        for cell in zip(*(_columns(line, starts) for line in row), strict=True):
            prose.gap(CELL)
            inlines.write(Lines(lines.source, cell, is_fixed=True))


def _rows(lines: Lines) -> list[list[Row]]:
    """Where blank lines part the rows, each may have several lines."""
    groups = groupby(lines.rows, lambda row: bool(row[0].strip()) and not RULE.fullmatch(row[0]))
    rows = [list(group) for is_text, group in groups if is_text]
    if all(text.strip() for text, _ in lines.rows):
        return [[line] for row in rows for line in row]
    return rows


def _columns(line: Row, starts: list[int]) -> list[Row]:
    """Cut a line where the columns start, but never inside a word."""
    text, offset = line
    cuts = [0, *(f"{text:{start}}".rfind(" ", 0, start) + 1 for start in starts), len(text)]
    return [(text[a:b].rstrip(), offset + min(a, len(text))) for a, b in pairwise(cuts)]
