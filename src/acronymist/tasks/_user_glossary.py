"""Reading the user's own glossary: CSV as a spreadsheet saves it, or LaTeX."""

import csv
import io
import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from acronymist._encoding import read_text
from acronymist._errors import InputError
from acronymist._text import fold_without_s, singular, tidy
from acronymist.inventory._keys import long_key

_LATEX_SUFFIXES = (".tex", ".ltx", ".sty")
_WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")
_DELIMITERS = "\t;,|"
_DELIMITER_LINE = re.compile(r'"?sep=(.)"?[ \t]*(?=\n)', re.IGNORECASE)
# Spreadsheets keep a cell from being read as a number or a formula in these two ways.
_PROTECTED_CELL = re.compile(r"""="(.*)"|'([-=+@].*)""")

# Of two headings in one table, the earlier in its list is taken.
_SHORT_HEADINGS = (
    "short shortform shortname acronym abbreviation abbrev abbr initialism sf symbol term".split()
)
_LONG_HEADINGS = """long longform longname expansion expandedform fullform fullname fullterm
    standsfor lf meaning term phrase name definition description explanation""".split()


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]


class _Entry(NamedTuple):
    short: str
    long: str
    line: int | None


def read_glossary(path: str | PathLike[str]) -> dict[str, str]:
    """Return the long form of each short form that a CSV or LaTeX file lists.

    Raises:
        InputError: The file cannot be read, lists nothing, or gives a short form two meanings.
    """
    path = Path(path)
    if path.suffix.lower() in _WORKBOOK_SUFFIXES:
        raise InputError(f"{path}: a glossary is CSV or LaTeX; save this sheet as CSV")
    text = read_text(path)
    is_latex = path.suffix.lower() in _LATEX_SUFFIXES
    entries: dict[str, _Entry] = {}
    for entry in _latex_entries(text) if is_latex else _table_entries(text, path):
        first = entries.setdefault(singular(entry.short), entry)
        if long_key(first.long) != long_key(entry.long):
            raise InputError(
                f'{path}:{entry.line}: {entry.short} is "{entry.long}" here but "{first.long}" '
                f"on line {first.line}; keep one"
            )
    if not entries:
        expected = r"\newacronym or \acro lines" if is_latex else "a short and a long form a row"
        raise InputError(f"{path}: no glossary entries; expected {expected}")
    return {entry.short: entry.long for entry in entries.values()}


def _latex_entries(text: str) -> Iterator[_Entry]:
    from acronymist.readers._read import read_bytes

    for document in read_bytes(text.encode(), "glossary.tex"):
        for short, long in document._declarations:
            yield _Entry(tidy(short.text), tidy(long.text), document.locate(short.start).line)


def _table_entries(text: str, path: Path) -> Iterator[_Entry]:
    try:
        rows = _rows(text)
    except csv.Error as error:
        raise InputError(f"{path}: not valid CSV ({error})") from None
    # Titles and notes fill a single cell.
    table = [row for row in rows if len(row.filled()) > 1]
    if not table:
        return
    header = next((row for row in table if _named_columns(row)), None)
    short, long = (header and _named_columns(header)) or _likely_columns(table)
    for row in table:
        if header and (row.line <= header.line or row.cells == header.cells):
            continue
        if row.cell(short) and row.cell(long):
            yield _Entry(row.cell(short), row.cell(long), row.line)


def _rows(text: str) -> list[_Row]:
    """Split at the delimiter that the file names, else at the one that most rows hold."""
    if named := _DELIMITER_LINE.match(text):
        return _split(text[named.end() :], named[1])
    return max(
        (_split(text, delimiter) for delimiter in _DELIMITERS),
        key=lambda rows: sum(len(row.filled()) > 1 for row in rows),
    )


def _split(text: str, delimiter: str) -> list[_Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = [_Row(reader.line_num, [_unprotected(tidy(cell)) for cell in row]) for row in reader]
    return [row for row in rows if row.cells and not row.cells[0].startswith("# ")]


def _unprotected(cell: str) -> str:
    protected = _PROTECTED_CELL.fullmatch(cell)
    return (protected[1] or protected[2] or "") if protected else cell


def _named_columns(row: _Row) -> tuple[int, int] | None:
    """Return the columns of the short and the long form, if the row is a header."""
    headings = [fold_without_s(cell) for cell in row.cells]
    short = next((name for name in _SHORT_HEADINGS if name in headings), None)
    long = next((name for name in _LONG_HEADINGS if name in headings and name != short), None)
    return (headings.index(short), headings.index(long)) if short and long else None


def _likely_columns(table: list[_Row]) -> tuple[int, int]:
    """Of the first two columns that hold words, the narrower has the short forms."""
    columns = range(max(len(row.cells) for row in table))
    worded = [
        column
        for column in columns
        if 2 * sum(any(map(str.isalpha, row.cell(column))) for row in table) > len(table)
    ]
    pair = worded[:2] if len(worded) > 1 else table[0].filled()[:2]
    short, long = sorted(pair, key=lambda column: fmean(len(row.cell(column)) for row in table))
    return short, long
