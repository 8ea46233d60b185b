"""Parquet: a record a row. Only the columns that are asked for are read, a batch at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from acronymist._document import Document
from acronymist.errors import MissingExtraError, ReadError
from acronymist.readers.records.fields import (
    field_named,
    no_text_field,
    record_document,
    text_fields,
    unless_all_bad,
)
from acronymist.readers.source import Source
from acronymist.system.extras import require

_ROWS_IN_BATCH = 64
_BUFFER_BYTES = 1 << 20


def documents(source: Source) -> Iterator[Document | ReadError]:
    """Yield each row's document, or what is wrong with it. A row's number stands for its line."""
    return unless_all_bad(_records(source))


def has_text_column(source: Source) -> bool:
    """Say whether the file has the text field."""
    with _opened(source) as file:
        return bool(text_fields(source, dict.fromkeys(file.schema_arrow.names)))


def _records(source: Source) -> Iterator[Document | ReadError]:
    with _opened(source) as file:
        names = file.schema_arrow.names
        texts = text_fields(source, dict.fromkeys(names))
        if not texts:
            raise no_text_field(source, names, None)
        asked = source.options.id_field
        identifier = asked if asked in names else field_named(asked, names)
        columns = list(dict.fromkeys(filter(None, [*texts, identifier])))
        batches = file.iter_batches(_ROWS_IN_BATCH, columns=columns, use_threads=False)
        rows = (row for batch in batches for row in _rows(source, batch))
        for number, row in enumerate(rows, 1):
            yield record_document(source, row, number, "parquet")


def _rows(source: Source, batch: Any) -> Iterator[dict[str, Any]]:
    if batch.nbytes > source.options.max_member_bytes:
        raise source.too_large(f"a batch of {len(batch)} rows")
    for row in batch.to_pylist():
        yield {name: _as_text(value) for name, value in row.items()}


def _as_text(value: Any) -> Any:
    """Older writers store strings as bytes, without saying that they are UTF-8."""
    return value.decode(errors="replace") if isinstance(value, bytes) else value


@contextmanager
def _opened(source: Source) -> Iterator[Any]:
    try:
        require("corpus", "pyarrow")
    except MissingExtraError as error:
        # Other files of the run can still be read.
        raise source.error(str(error)) from error
    import pyarrow
    from pyarrow.parquet import ParquetFile

    stream = source.seekable()
    try:
        yield ParquetFile(stream, buffer_size=_BUFFER_BYTES, pre_buffer=False)
    except (pyarrow.ArrowException, OSError, UnicodeDecodeError) as error:
        cause = str(error).partition("\n")[0]
        raise source.error(f"the Parquet file is truncated or damaged ({cause})") from None
