"""CSV and TSV: a record a row."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from acronymist._document import Document
from acronymist._errors import ReadError
from acronymist.readers._records import no_text_field, record_document, text_fields
from acronymist.readers._source import Source

_DELIMITERS = ",\t;|"
# Spreadsheets put a title, or a line such as "sep=;", above the header.
_LINES_ABOVE_HEADER = 10


def documents(source: Source) -> Iterator[Document | ReadError]:
    """Yield each row's document, or what is wrong with it."""
    if not source.opening.strip():
        return
    above, delimiter, header = _header(source)
    # The limit is the process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), min(source.longest_record, 2**31 - 1)))
    lines = islice(source.lines(), above + 1, None)
    rows = _tab_rows(lines, len(header)) if delimiter == "\t" else _quoted_rows(lines, delimiter)
    line = above + 2
    for cells, height in rows:
        if cells is None:
            yield source.error("a quote is not closed, or stands in the middle of a field", line)
        elif any(cell.strip() for cell in cells[len(header) :]):
            cause = f"{len(cells)} fields where the header has {len(header)}; quote the text"
            yield source.error(cause, line)
        elif any(cell.strip() for cell in cells) and cells != header:
            # Of two columns with one name, the first counts.
            padded = zip(header, [*cells, *[""] * len(header)], strict=False)
            yield record_document(source, dict(reversed(list(padded))), line, "csv")
        line += height


def _header(source: Source) -> tuple[int, str, list[str]]:
    """Find the first line that names the text field: its index, delimiter and names."""
    lines = source.opening.split("\n")[:_LINES_ABOVE_HEADER]
    candidates = []
    for index, line in enumerate(lines):
        delimiter = max(_DELIMITERS, key=re.sub(r'"[^"]*"', "", line).count)
        names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        if text_fields(source, dict.fromkeys(names)):
            # The rows of a single column are not split at their commas.
            return index, delimiter if len(names) > 1 else "\t", names
        candidates.append(names)
    raise no_text_field(
        source, next((c for c in candidates if sum(map(bool, c)) > 1), candidates[0]), None
    )


def _quoted_rows(lines: Iterator[str], delimiter: str) -> Iterator[tuple[list[str] | None, int]]:
    """Yield each row's cells, or None if it is broken, and the number of lines that it takes."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        before = reader.line_num
        try:
            cells: list[str] | None = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        yield cells, reader.line_num - before


def _tab_rows(lines: Iterator[str], width: int) -> Iterator[tuple[list[str] | None, int]]:
    """Like `_quoted_rows`, but scripts write TSV without quoting, so a quote may be just text."""
    ahead: deque[str] = deque()

    def following(taken: list[str]) -> Iterator[str]:
        while line := ahead.popleft() if ahead else next(lines, ""):
            taken.append(line)
            yield line
            # A line with all its fields starts a row; it is not the middle of a quoted one.
            if len(taken) > 1 and line.count("\t") >= max(width - 1, 1) and '"' not in line:
                return

    while True:
        taken: list[str] = []
        cells, height = next(_quoted_rows(following(taken), "\t"), (None, 0))
        if not taken:
            return
        if cells is None:
            cells, height = taken[0].rstrip("\n").split("\t"), 1
            ahead.extendleft(reversed(taken[1:]))
        yield cells, height
