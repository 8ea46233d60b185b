"""Cutting a table into rows and cells."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from acronymist.readers.building.cells import separated_values
from acronymist.readers.building.source_lines import Line

_SPECIFIER = re.compile(
    r"""(?<!\S)(?:(?P<columns>\d{1,3})?(?:\.(?P<rows>\d{1,4}))?(?P<sign>[*+]))?
    [<^>]?(?:\.[<^>])?(?P<style>[adehlmsv])?\Z""",
    re.VERBOSE,
)
_LONGEST_SPECIFIER = 16
_COLUMN = re.compile(r"(?:(\d{1,3})\*)?[^a-z]*([a-z]?)")
_DELIMITERS = {"csv": ",", "tsv": "\t", "dsv": ":"}
_FORMATS = {",": "csv", ":": "dsv"}


class Cell(NamedTuple):
    """A cell. Its style is a letter: `a` for blocks, `l` or `m` for code, and so on."""

    lines: list[Line]
    style: str = ""
    columns: int = 1
    rows: int = 1


def rows_of(lines: list[Line], fence: str, options: dict[str, str]) -> list[list[Cell]]:
    """Return the rows of the table whose delimiter starts with the character `fence`."""
    form = options.get("format") or _FORMATS.get(fence, "psv")
    separator = options.get("separator", "").replace("\\t", "\t") or _DELIMITERS.get(form, fence)
    if form in _DELIMITERS:
        return [[Cell(cell) for cell in row] for row in separated_values(lines, separator)]
    by_line = list(_cells(lines, separator))
    styles = _column_styles(options.get("cols", ""))
    width = len(styles) or sum(cell.columns for cell in next(filter(None, by_line), []))
    has_header = _has_header(lines, options)
    rows: list[list[Cell]] = []
    # How the number of columns that are taken by cells from above changes at each row.
    changes: Counter[int] = Counter()
    column, taken = width, 0
    for cell in (cell for cells in by_line for cell in cells):
        if column >= width:
            column = taken = taken + changes[len(rows)]
            rows.append([])
        is_styled = column < len(styles) and not (has_header and len(rows) == 1)
        rows[-1].append(cell._replace(style=cell.style or (styles[column] if is_styled else "")))
        column += cell.columns
        changes[len(rows)] += cell.columns
        changes[len(rows) + cell.rows - 1] -= cell.columns
    return rows


def _has_header(lines: list[Line], options: dict[str, str]) -> bool:
    flags = " ".join(options.get(name, "") for name in ("1", "options", "opts"))
    is_implied = len(lines) > 1 and bool(lines[0].text) and not lines[1].text
    return "noheader" not in flags and ("header" in flags or is_implied)


def _column_styles(columns: str) -> list[str]:
    if re.fullmatch(r"\d{1,3}", columns):
        return [""] * int(columns)
    specifiers = (_COLUMN.match(each.strip()) for each in re.split("[,;]", columns) if columns)
    return [each[2] for each in specifiers if each for _ in range(int(each[1] or 1))]


def _cells(lines: list[Line], separator: str) -> Iterator[list[Cell]]:
    """Yield the cells that start on each line. The last grows until another starts."""
    boundary = re.compile(rf"(?<!\\){re.escape(separator)}")
    current = None
    for line in lines:
        started, at = [], 0
        for found in [*boundary.finditer(line.text), None]:
            end = found.start() if found else len(line.text)
            specifier = found and _SPECIFIER.search(
                line.text, max(at, end - _LONGEST_SPECIFIER), end
            )
            written = line.text[at : specifier.start() if specifier else end]
            if current is None and written:
                started.append(current := Cell([]))
            if current and (written or not found):
                part = Line(written, line.source, line.start + at).cut(0)
                current.lines.append(part._replace(indent=0 if at else line.indent))
            if found:
                started.append(current := _cell(specifier))
                at = found.end()
        yield started


def _cell(specifier: re.Match[str] | None) -> Cell:
    if specifier is None:
        return Cell([])
    columns, rows = (max(int(specifier[name] or 1), 1) for name in ("columns", "rows"))
    return Cell([], specifier["style"] or "", columns, rows)
