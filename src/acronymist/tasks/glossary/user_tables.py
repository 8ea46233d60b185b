"""Finding the short and the long forms in a table that someone keeps by hand."""

import io
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from statistics import fmean

from acronymist.errors import InputError
from acronymist.identify.core.token_alignment import spelling_fit
from acronymist.lang.catalogue import every_heading
from acronymist.lang.language import ENGLISH
from acronymist.lang.phrases import expanded
from acronymist.system.progress import warn
from acronymist.text.folding import tidy
from acronymist.text.tables import BROKEN_QUOTE, Row, layout_of, plain_cell, rows_of

_SHORT_HEADINGS, _LONG_HEADINGS = (
    [ENGLISH.long_key(" ".join(words)) for words in expanded(titles)]
    for titles in (every_heading().short_columns, every_heading().long_columns)
)

_ROWS_SAMPLED = 60
_COLUMNS_TRIED = 12
# The columns are beyond doubt if they spell this well, and no others spell nearly as well.
_WELL_SPELT = 0.3
_NEARLY = 0.75

_Columns = tuple[int, int]


def table_entries(text: str, path: Path) -> Iterator[tuple[str, str, int]]:
    """Yield the short form, the long form and the line of each row that has both forms."""
    delimiter = layout_of(text, _named_columns).delimiter
    rows = [
        _cleaned(row, path) for row in rows_of(io.StringIO(text), delimiter) if not _is_note(row)
    ]
    yield from row_entries(rows, path)


def row_entries(rows: list[Row], path: Path) -> Iterator[tuple[str, str, int]]:
    """Like `table_entries`, for a table that is already split into cells."""
    # Titles and notes fill a single cell.
    table = [row for row in rows if sum(map(bool, row.cells)) > 1]
    header = _header(table)
    if header:
        table = [row for row in table if row.line > header.line and row.cells != header.cells]
    if not table:
        return
    short, long = _columns(table, header, path)
    if not header and _is_a_title(table[0], short, long):
        del table[0]
    for row in table:
        if _cell(row, short) and _cell(row, long):
            yield _cell(row, short), _cell(row, long), row.line


def _is_note(row: Row) -> bool:
    return row.cells[0].lstrip().startswith("# ")


def _cleaned(row: Row, path: Path) -> Row:
    if row.is_broken or any(cell.startswith('"') and cell.count('"') == 1 for cell in row.cells):
        raise InputError(f"{path}:{row.line}: {BROKEN_QUOTE}")
    return row._replace(cells=[plain_cell(tidy(cell)) for cell in row.cells])


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _header(table: list[Row]) -> Row | None:
    """Return the row that names both columns, else a first row that names the short forms'."""
    named = next((row for row in table if _named_columns(row.cells)), None)
    # "SF" is a short form at least as often as a heading.
    words = {ENGLISH.long_key(cell) for row in table[:1] for cell in row.cells if len(cell) > 3}
    return named or (table[0] if not words.isdisjoint(_SHORT_HEADINGS) else None)


def _named_columns(cells: list[str]) -> _Columns | None:
    """Return the columns of the short and the long form, if the cells are a header."""
    headings = [ENGLISH.long_key(cell) for cell in cells]
    short = next((name for name in _SHORT_HEADINGS if name in headings), None)
    long = next((name for name in _LONG_HEADINGS if name in headings and name != short), None)
    return (headings.index(short), headings.index(long)) if short and long else None


def _columns(table: list[Row], header: Row | None, path: Path) -> _Columns:
    """Choose the columns in which the words spell the short forms, and warn if in doubt."""
    sample = table[:: -(-len(table) // _ROWS_SAMPLED)]
    named = _named_columns(header.cells) if header else None
    filled = {
        c for row in sample for c, cell in enumerate(row.cells) if any(map(str.isalpha, cell))
    }
    worded = sorted(filled if len(filled) > 1 else {0, 1})[:_COLUMNS_TRIED]
    fits = {
        (short, long): fmean(spelling_fit(_cell(row, short), _cell(row, long)) for row in sample)
        for short, long in [*([named] if named else []), *permutations(worded, 2)]
    }
    best = max(fits, key=fits.__getitem__)
    is_spelt = fits[best] >= _WELL_SPELT
    is_outspelt = named and is_spelt and fits[named] < fits[best] / 2
    if named and (not is_outspelt or _are_plainly_named(header, named)):
        return named
    if not is_spelt:
        narrow, wide = sorted(worded[:2], key=lambda c: sum(len(_cell(row, c)) for row in sample))
        best = narrow, wide
    rivals = sum(fit >= _NEARLY * fits[best] for fit in fits.values())
    if named or not is_spelt or rivals > 1:
        short, long = ((header and _cell(header, c)) or f"column {c + 1}" for c in best)
        warn(
            f'{path}: took the short forms from "{short}" and the long forms from "{long}"; '
            'to be sure of the columns, head them "Short" and "Long"'
        )
    return best


def _are_plainly_named(header: Row | None, columns: _Columns) -> bool:
    """A "Description" or a "Term" may be either thing; "Short" and "Long" are the user's word."""
    return bool(header and _cell(header, columns[1]).lower().startswith("long"))


def _is_a_title(row: Row, short: int, long: int) -> bool:
    """Tell a header in any language, such as `Kürzel, Bedeutung`, from the first entry."""
    word = _cell(row, short)
    is_a_word = len(word) > 4 and word.replace(" ", "").isalpha() and word[1:].islower()
    return is_a_word and not spelling_fit(word, _cell(row, long))
