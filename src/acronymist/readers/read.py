"""The way in: open an input, recognise its format, and hand it to that format's reader."""

import gc
import io
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from importlib import import_module
from os import PathLike, fspath
from pathlib import Path
from typing import IO

from acronymist._document import Document, markup_of
from acronymist.errors import ReadError
from acronymist.lang.catalogue import in_language
from acronymist.readers.detection import detect_format
from acronymist.readers.source import MAX_CHARACTERS, Options, Source
from acronymist.system.encoding import MAX_MEMBER_BYTES
from acronymist.system.files import naming_failures, reading
from acronymist.system.progress import warn

OnError = Callable[[ReadError], object]

STANDARD_INPUT = "<stdin>"
UNREAD_LOG = "acronymist.unread"
_UNNAMED = "<bytes>"
_EMPTY = "the file is empty, or has no text to read"

# Each has `documents(source)`, and is imported when needed: lxml and its like are slow to load.
_READERS = {
    "asciidoc": "asciidoc.reader",
    "bioc_xml": "records.bioc_xml",
    "csv": "records.csv",
    "docx": "word.reader",
    "html": "markup.html",
    "jats": "markup.jats",
    "json": "records.json",
    "json_lines": "records.json_lines",
    "latex": "latex.reader",
    "markdown": "markdown.reader",
    "medline": "records.medline",
    "notebook": "markdown.notebook",
    "parquet": "records.parquet",
    "pdf": "pdf.reader",
    "pubmed": "records.pubmed",
    "rst": "rst.reader",
    "text": "markup.plain",
}


def read(
    path: str | PathLike[str] | bytes,
    *,
    name: str | None = None,
    encoding: str | None = None,
    language: str | None = None,
    root: str | PathLike[str] | None = None,
    text_field: str = "text",
    id_field: str = "id",
    max_characters: int = MAX_CHARACTERS,
    max_member_bytes: int = MAX_MEMBER_BYTES,
    on_error: OnError | None = None,
) -> Iterator[Document]:
    """Yield the document in a file, or one for each of its records, as they are read.

    Args:
        path: The file, which may be gzipped; `-` is standard input. Bytes are read as a file would
            be, but no other file is opened, whatever they include.
        name: What to call bytes or standard input. Its extension helps to tell the format.
        encoding: The text's encoding, in place of the one that is detected.
        language: The documents' language, as a code such as "de", whatever their markup declares.
        root: The folder that includes may not leave. By default it is the git checkout, else the
            current folder if that holds the file, else the file's own.
        text_field: The field that holds a record's text in JSON Lines, CSV or Parquet, or
            several joined by commas.
        id_field: The field that holds a record's id. Without one, the id is `path:line`.
        max_characters: Refuse a document whose text is longer.
        max_member_bytes: Refuse an archive member that is larger, unpacked.
        on_error: Is given each bad record's error, and reading goes on. If None, it is raised.

    Raises:
        ReadError: The file cannot be read. The message names it and the cause.
    """
    limits = max_characters, max_member_bytes
    options = Options(text_field, id_field, *limits, encoding, root, language=language)
    return read_with(options, path, name, on_error)


def read_with(
    options: Options,
    path: str | PathLike[str] | bytes,
    name: str | None,
    on_error: OnError | None,
    *,
    warns: bool = True,
) -> Iterator[Document]:
    """Like `read`, with its options gathered."""
    opened: AbstractContextManager[IO[bytes]]
    if isinstance(path, bytes):
        name, file, opened = name or _UNNAMED, None, io.BytesIO(path)
    else:
        # Standard input that is given a name stands for that file, and has its neighbours.
        name = (name or STANDARD_INPUT) if fspath(path) == "-" else fspath(path)
        file, opened = None if name == STANDARD_INPUT else Path(name), reading(path)
    holds_any = False
    with opened as stream, naming_failures(name):
        for document in documents_in(Source(stream, name, options, file), on_error):
            holds_any = True
            if warns:
                warn_of_gaps(document, says_empty=document.id == name)
            yield document
    if not holds_any:
        warn(f"{name}: {_EMPTY}")


def warn_of_gaps(document: Document, *, says_empty: bool = True) -> None:
    """Log what could not be read, and that a document has no text at all."""
    for part in markup_of(document).unread:
        warn(part, UNREAD_LOG)
    if says_empty and is_empty(document):
        warn(f"{document.id}: {_EMPTY}")


def is_empty(document: Document) -> bool:
    """Say whether a document has no text, read or unread."""
    return not (markup_of(document).unread or (document.text and not document.text.isspace()))


def documents_in(source: Source, on_error: OnError | None) -> Iterator[Document]:
    """Yield the documents of a source, with the reader of its format."""
    form = source.options.format or detect_format(source)
    reader = import_module(f"acronymist.readers.{_READERS[form]}")
    results: Iterator[Document | ReadError] = iter(reader.documents(source))
    try:
        while (result := _next_uninterrupted(results)) is not None:
            if isinstance(result, Document):
                yield in_language(result, source.options.language)
            elif on_error is None:
                raise result
            else:
                on_error(result)
    except RecursionError:
        raise source.error("its markup is nested too deeply") from None


def _next_uninterrupted(results: Iterator[Document | ReadError]) -> Document | ReadError | None:
    """Hold the cycle collector off while one document is read.

    A parser's tokens live just long enough to be taken for lasting, and so set off searches
    through every document that was read before: a sixth of the time for a site.
    """
    if not gc.isenabled():
        return next(results, None)
    gc.disable()
    try:
        return next(results, None)
    finally:
        gc.enable()
