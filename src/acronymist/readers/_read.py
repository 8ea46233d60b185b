"""The way in: open an input, recognise its format, and hand it to that format's reader."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from importlib import import_module
from os import PathLike, fspath
from pathlib import Path

from acronymist._document import Document
from acronymist._encoding import naming_failures
from acronymist._errors import ReadError
from acronymist.readers._detection import detect_format
from acronymist.readers._source import MAX_CHARACTERS, MAX_MEMBER_BYTES, Options, Source

OnError = Callable[[ReadError], object]

STANDARD_INPUT = "<stdin>"


def read(
    path: str | PathLike[str],
    *,
    text_field: str = "text",
    id_field: str = "id",
    max_characters: int = MAX_CHARACTERS,
    max_member_bytes: int = MAX_MEMBER_BYTES,
    on_error: OnError | None = None,
) -> Iterator[Document]:
    """Yield the document in a file, or one for each of its records, as they are read.

    Args:
        path: The file, which may be gzipped; `-` is standard input.
        text_field: The field that holds a record's text in JSON Lines or CSV, or several
            joined by commas.
        id_field: The field that holds a record's id. Without one, the id is `path:line`.
        max_characters: Refuse a document whose text is longer.
        max_member_bytes: Refuse an archive member that is larger, unpacked.
        on_error: Is given each bad record's error, and reading goes on. If None, it is raised.

    Raises:
        ReadError: The file cannot be read. The message names it and the cause.
    """
    options = Options(text_field, id_field, max_characters, max_member_bytes)
    file = None if fspath(path) == "-" else Path(path)
    name = fspath(path) if file else STANDARD_INPUT
    with (
        naming_failures(name),
        file.open("rb") if file else nullcontext(sys.stdin.buffer) as stream,
    ):
        yield from documents_in(Source(stream, name, options, file), on_error)


def read_bytes(
    data: bytes,
    name: str,
    *,
    text_field: str = "text",
    id_field: str = "id",
    max_characters: int = MAX_CHARACTERS,
    max_member_bytes: int = MAX_MEMBER_BYTES,
    on_error: OnError | None = None,
) -> Iterator[Document]:
    """Like `read`, for a file that is in memory. It opens no other file, whatever it names."""
    options = Options(text_field, id_field, max_characters, max_member_bytes)
    with naming_failures(name):
        yield from documents_in(Source(io.BytesIO(data), name, options), on_error)


def documents_in(source: Source, on_error: OnError | None) -> Iterator[Document]:
    # A reader is imported when it is needed: lxml, pdfium and markdown-it are slow to load.
    reader = import_module(f"acronymist.readers._{detect_format(source)}")
    results: Iterable[Document | ReadError] = reader.documents(source)
    try:
        for result in results:
            if isinstance(result, Document):
                yield result
            elif on_error is None:
                raise result
            else:
                on_error(result)
    except RecursionError:
        raise source.error("its markup is nested too deeply") from None
