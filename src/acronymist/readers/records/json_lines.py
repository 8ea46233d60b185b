"""JSON Lines: a record a line."""

import json
from collections.abc import Iterator
from functools import partial

from acronymist._document import Document
from acronymist.errors import ReadError
from acronymist.readers.records.fields import record_document, unless_all_bad
from acronymist.readers.source import Source

# Not strict, because scripts often leave a raw tab in a string.
_decode = json.JSONDecoder(strict=False).decode


def documents(source: Source) -> Iterator[Document | ReadError]:
    """Yield each record's document, or what is wrong with it."""
    return unless_all_bad(_records(source))


def _records(source: Source) -> Iterator[Document | ReadError]:
    next_line = partial(source.characters.readline, source.longest_record)
    for number, line in enumerate(iter(next_line, ""), 1):
        if len(line) == source.longest_record:
            while line and not line.endswith("\n"):
                line = next_line()
            yield source.too_long(number)
        elif not line.isspace():
            yield _record(source, line, number)


def _record(source: Source, line: str, number: int) -> Document | ReadError:
    try:
        # Files joined by `cat` keep their byte order marks.
        record = _decode(line.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        return source.error(f"not valid JSON ({getattr(error, 'msg', 'too complex')})", number)
    return record_document(source, record, number, "json_lines")
