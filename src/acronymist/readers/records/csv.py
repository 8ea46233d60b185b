"""CSV and TSV: a record a row."""

import csv
from collections.abc import Iterator

from acronymist._document import Document
from acronymist.errors import ReadError
from acronymist.readers.records.fields import no_text_field, record_document, text_fields
from acronymist.readers.source import Source
from acronymist.text.tables import BROKEN_QUOTE, Layout, layout_of, rows_of


def table_layout(source: Source) -> Layout:
    """Return the layout of a table whose header names the text field."""
    return layout_of(source.opening, lambda names: text_fields(source, dict.fromkeys(names)))


def documents(source: Source) -> Iterator[Document | ReadError]:
    """Yield each row's document, or what is wrong with it."""
    delimiter, header, opening = table_layout(source)
    if not opening:
        return
    if header is None:
        widest = next((row for row in opening if sum(map(bool, row.cells)) > 1), opening[0])
        raise no_text_field(source, widest.cells, None)
    # The limit is the process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), min(source.longest_record, 2**31 - 1)))
    names = header.cells
    for line, cells, is_broken in rows_of(source.lines(), delimiter):
        if line <= header.line or cells == names:
            continue
        if is_broken:
            yield source.error(BROKEN_QUOTE, line)
        elif any(cell.strip() for cell in cells[len(names) :]):
            cause = f"{len(cells)} fields where the header has {len(names)}; quote the text"
            yield source.error(cause, line)
        else:
            # Of two columns with one name, the first counts.
            padded = zip(names, [*cells, *[""] * len(names)], strict=False)
            yield record_document(source, dict(reversed(list(padded))), line, "csv")
