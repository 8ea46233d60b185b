"""Cutting the tables that are drawn with lines into their cells."""

import re
import unicodedata
from bisect import bisect_left, bisect_right

from acronymist.readers.building.cells import Cell
from acronymist.readers.building.source_lines import TAB_WIDTH, Line

GRID_BORDER = re.compile(r"\+[-=][-=+]*[-=]\+")
SIMPLE_BORDER = re.compile(r"=+(?: +=+)+")


class MalformedTableError(Exception):
    """The lines do not make a table. The argument is the first that is wrong."""


class _Ruled:
    """A line of a table, by column: a wide character takes two, and an accent none."""

    def __init__(self, line: Line, margin: int) -> None:
        self.line = line
        column = line.indent - margin
        self._columns: range | list[int] = range(column, column + len(line.text) + 1)
        if not line.text.isascii() or "\t" in line.text:
            self._columns = [column]
            for character in line.text:
                column += _width(character, column + margin)
                self._columns.append(column)
        self.width = self._columns[-1]

    def __getitem__(self, column: int) -> str:
        index = bisect_left(self._columns, column + 1) - 1
        return self.line.text[index : index + 1] or " "

    def cut(self, start: int, end: int | None) -> Line:
        first = bisect_left(self._columns, start)
        written = self.line.text[first : end and bisect_left(self._columns, end)]
        first = min(first + len(written) - len(written.lstrip()), len(self.line.text))
        place = self.line.source, self.line.start + first
        return Line(written.strip(), *place, self._columns[first], is_fixed=True)


def _width(character: str, column: int) -> int:
    if character == "\t":
        return TAB_WIDTH - column % TAB_WIDTH
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def grid_rows(lines: list[Line]) -> list[list[Cell]]:
    """Return the rows of a grid table. A cell that spans several is in the first."""
    grid = [_Ruled(line, lines[0].indent) for line in lines]
    for ruled in grid:
        if ruled.width != grid[0].width or ruled.line.text[-1] not in "+|":
            raise MalformedTableError(ruled.line)
    rows: list[list[Cell]] = []
    # For the left edge of each column, the line down to which cells have been found.
    reached = dict.fromkeys(range(grid[0].width - 1), 0)
    for top in range(len(grid) - 1):
        rows.append([])
        left = 0
        while left < grid[0].width - 1:
            if reached[left] > top:
                left += 1
                continue
            right, bottom = _far_corner(grid, top, left)
            rows[-1].append([ruled.cut(left + 1, right) for ruled in grid[top + 1 : bottom]])
            reached.update(dict.fromkeys(range(left, right), bottom))
            left = right
    return rows


def _far_corner(grid: list[_Ruled], top: int, left: int) -> tuple[int, int]:
    for right in range(left + 1, grid[top].width):
        if grid[top][right] != "+":
            continue
        for bottom in range(top + 1, len(grid)):
            ruled = grid[bottom]
            if ruled[right] not in "+|":
                break
            is_cornered = ruled[left] == ruled[right] == "+"
            if is_cornered and all(ruled[column] in "+-=" for column in range(left, right)):
                return right, bottom
    raise MalformedTableError(grid[top].line)


def simple_table_end(lines: list[Line], start: int) -> int | None:
    """Return the index after a simple table, or None if its last border is missing."""
    borders = 0
    for index in range(start + 1, len(lines)):
        if _is_rule(lines[index], lines[start], "="):
            borders += 1
            if borders == 2 or index + 1 == len(lines) or not lines[index + 1].text:
                return index + 1
    return None


def simple_rows(lines: list[Line]) -> list[list[Cell]]:
    """Return the rows of a simple table. A line whose first cell is empty continues its row."""
    columns = _column_starts(lines[0])
    rows: list[list[Cell]] = []
    row: list[_Ruled] = []
    for line in lines[1:]:
        ruled = _Ruled(line, lines[0].indent)
        is_rule = _is_rule(line, lines[0], "=") or _is_rule(line, lines[0], "-")
        if row and (is_rule or ruled.cut(0, columns[1]).text):
            rows.append(_simple_cells(row, _column_starts(line) if is_rule else columns))
            row = []
        if not is_rule:
            row.append(ruled)
    return rows


def _is_rule(line: Line, top: Line, sign: str) -> bool:
    """Say whether a line is a border, or joins columns: unlike a cell, it reaches the last."""
    is_drawn = line.indent == top.indent and not line.text.strip(f"{sign} ")
    return is_drawn and len(line.text) > top.text.rfind(" ")


def _column_starts(border: Line) -> list[int]:
    return [run.start() for run in re.finditer("[-=]+", border.text)]


def _simple_cells(row: list[_Ruled], starts: list[int]) -> list[Cell]:
    cells: dict[int, Cell] = {}
    above = 0
    for ruled in row:
        # A line that stops short ends the paragraphs that the line above had in the other cells.
        reach = bisect_right(starts, ruled.width)
        count, above = max(reach, above), reach
        for index in range(count):
            start, end = starts[index], starts[index + 1] if index + 1 < len(starts) else None
            if start and ruled[start - 1].strip() and ruled[start].strip():
                raise MalformedTableError(ruled.line)
            cells.setdefault(start, []).append(ruled.cut(start, end))
    return list(cells.values())
