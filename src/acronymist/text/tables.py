"""How a table in CSV or TSV is read (its delimiter, header and rows), and kept inert."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

BROKEN_QUOTE = "a quote is not closed, or stands in the middle of a field"

_DELIMITERS = "\t;,|"
_DELIMITER_LINE = re.compile(r'"?sep=(.)"?[ \t]*\n', re.IGNORECASE)
_OPENING = 1 << 16
_ROWS_SAMPLED = 100
# Spreadsheets put a title, a date or notes above the header.
_ROWS_ABOVE_HEADER = 30
# Spreadsheets keep a cell from being read as a number or a formula in these two ways.
_PROTECTED_CELL = re.compile(r"""="(.*)"|'([-=+@].*)""")


class Row(NamedTuple):
    """The cells of a row that starts on `line`. Where a quote is broken, they are a guess."""

    line: int
    cells: list[str]
    is_broken: bool = False


class Layout(NamedTuple):
    """How a table is written. `opening` has its first rows."""

    delimiter: str
    header: Row | None
    opening: list[Row]


def layout_of(text: str, is_header: Callable[[list[str]], object]) -> Layout:
    """Find the delimiter that a file names, else that of its header, else that of most rows."""
    named = _DELIMITER_LINE.match(text)
    lines = text[:_OPENING].split("\n")
    layouts = []
    for delimiter in named[1] if named else _DELIMITERS:
        opening = list(islice(rows_of((f"{line}\n" for line in lines), delimiter), _ROWS_SAMPLED))
        above = opening[:_ROWS_ABOVE_HEADER]
        header = next((row for row in above if is_header(row.cells)), None)
        layouts.append(Layout(delimiter, header, opening))
    return max(layouts, key=_fit)


def _fit(layout: Layout) -> tuple[int, int]:
    if layout.header:
        return len(layout.header.cells), 0
    return 0, sum(len(list(filter(str.strip, row.cells))) > 1 for row in layout.opening)


def rows_of(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """Yield the rows that are not blank. After a broken one, reading goes on at the next line."""
    rest = iter(lines)
    ahead: deque[str] = deque()
    taken: list[str] = []
    number, width = 1, 2

    def following() -> Iterator[str]:
        while line := ahead.popleft() if ahead else next(rest, ""):
            taken.append(line)
            yield line
            # A line with all its tabs starts a row; it is not the middle of a quoted one.
            is_row = delimiter == "\t" and line.count("\t") >= width - 1 and '"' not in line
            if is_row and len(taken) > 1:
                return

    while True:
        try:
            cells = next(csv.reader(following(), _Quoted, delimiter=delimiter), None)
            is_broken = False
        except csv.Error:
            ahead.extendleft(reversed(taken[1:]))
            del taken[1:]
            # Scripts write TSV without quoting, so there a quote may be just text.
            cells, is_broken = taken[0].rstrip("\n").split(delimiter), delimiter != "\t"
        if cells is None:
            return
        if "".join(cells).strip() and not (number == 1 and _DELIMITER_LINE.match(taken[0])):
            width = max(width, len(cells)) if number <= _ROWS_ABOVE_HEADER else width
            yield Row(number, cells, is_broken)
        number += len(taken)
        taken.clear()


def inert_cell(cell: str) -> str:
    """Return a CSV cell that no spreadsheet takes for a formula."""
    return "'" + cell if cell.startswith(("=", "+", "-", "@")) else cell


def plain_cell(cell: str) -> str:
    """Return a cell without what kept a spreadsheet from computing it."""
    protected = _PROTECTED_CELL.fullmatch(cell)
    return protected[1] or protected[2] or "" if protected else cell


class _Quoted(csv.excel):
    skipinitialspace = True
    strict = True
