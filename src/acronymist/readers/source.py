"""An open input: its name, its bytes, and the limits that it is read under."""

import gzip
import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path, PurePath
from typing import IO, Any

from acronymist._source_map import SourceText
from acronymist.errors import ReadError
from acronymist.lang.catalogue import language_named
from acronymist.system.encoding import (
    GZIP_MAGIC,
    MAX_MEMBER_BYTES,
    checked_encoding,
    decoding,
    detect_encoding,
    too_large,
)

MAX_CHARACTERS = 50_000_000

# A stream's encoding is judged by its head, and its format by the head's opening.
_HEAD_BYTES = 1 << 22
_OPENING_BYTES = 1 << 16
_QUICKLY_PARSED = 1_000_000
_MOST_BYTES_PER_CHARACTER = 4


@dataclass(frozen=True, slots=True)
class Options:
    """What the caller of `read` chose.

    Attributes:
        format: The format, in place of the one that is detected.
        is_sealed: The files are a stranger's, so what lies outside `root` is as if it were absent.
    """

    text_field: str = "text"
    id_field: str = "id"
    max_characters: int = MAX_CHARACTERS
    max_member_bytes: int = MAX_MEMBER_BYTES
    encoding: str | None = None
    root: str | PathLike[str] | None = None
    format: str | None = None
    is_sealed: bool = False
    language: str | None = None

    def __post_init__(self) -> None:
        language_named(self.language or "")


class _Replay(io.RawIOBase):
    """Gives back the bytes that were looked at, then the rest, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes] | gzip.GzipFile) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def suffix_of(name: str) -> str:
    """Return a file's extension in lower case, looking past `.gz`."""
    return PurePath(name.lower().removesuffix(".gz")).suffix


class Source:
    """A stream that is unpacked if gzipped, and whose `head` can be looked at first.

    `path` is None unless the stream is a file whose neighbours may be opened.
    """

    def __init__(
        self, stream: IO[bytes], name: str, options: Options, path: Path | None = None
    ) -> None:
        self.name = name
        self.options = options
        self.path = path
        # The real path of each file that it has included, with that of the file that did.
        self.included: dict[str, str] = {}
        # An escape takes six characters, and a record has other fields than its text.
        self.longest_record = 6 * options.max_characters + (1 << 20)
        # A large file's markup counts too, so that it is refused before the work of parsing it.
        self.longest_markup = max(options.max_characters, _QUICKLY_PARSED)
        self._given = stream
        self.head = stream.read(_HEAD_BYTES)
        self.stream = io.BufferedReader(_Replay(self.head, stream), _OPENING_BYTES)
        self._packed = self.head.startswith(GZIP_MAGIC)
        if self._packed:
            unpacked = gzip.GzipFile(fileobj=self.stream)
            self.head = unpacked.read(_HEAD_BYTES)
            self.stream = io.BufferedReader(_Replay(self.head, unpacked), _OPENING_BYTES)

    @cached_property
    def encoding(self) -> str | None:
        """The encoding, or None if this is not text."""
        chosen = self.options.encoding
        return checked_encoding(chosen) if chosen else detect_encoding(self.head)

    @cached_property
    def opening(self) -> str:
        """The start of the head, as text."""
        return self._decoding(io.BytesIO(self.head[:_OPENING_BYTES]), "replace").read()

    @cached_property
    def characters(self) -> IO[str]:
        """The stream as text, in which every line ends with a line feed."""
        return self._decoding(self.stream)

    def lines(self) -> Iterator[str]:
        """Yield each line, and stop at one that no record could fill."""
        while line := self.characters.readline(self.longest_record):
            if len(line) == self.longest_record:
                raise self.too_long()
            yield line

    def whole_bytes(self) -> bytes:
        """Return all the bytes."""
        limit = self.options.max_member_bytes
        data = self.stream.read(limit + 1 if self._packed else -1)
        if self._packed and len(data) > limit:
            raise self.too_large()
        return data

    def seekable(self) -> IO[bytes]:
        """Return the bytes for reading in any order. Only a pipe or a gzipped file is loaded."""
        is_direct = not self._packed and self._given.seekable()
        return self._given if is_direct else io.BytesIO(self.whole_bytes())

    def whole_text(self) -> str:
        """Return all the text, markup included."""
        data = self.whole_bytes()
        if len(data) > _MOST_BYTES_PER_CHARACTER * self.longest_markup:
            raise self.too_long()
        if len(data) > len(self.head) and not self.options.encoding:
            self.encoding = detect_encoding(data)
        text = self._decoding(io.BytesIO(data)).read()
        if len(text) > self.longest_markup:
            raise self.too_long()
        return text

    def source_text(self) -> SourceText:
        """Like `whole_text`, as a source that ranges are taken of."""
        return SourceText.of_file(self.name, self.whole_text())

    def error(self, cause: str, line: int | None = None) -> ReadError:
        """Make the error that names this input and the cause."""
        return ReadError(f"{self.name}:{line}: {cause}" if line else f"{self.name}: {cause}")

    def too_long(self, line: int | None = None) -> ReadError:
        """Make the error for a text that is over the limit."""
        limit = f"{self.options.max_characters:,} characters"
        return self.error(f"the text is over the limit of {limit}; raise --max-characters", line)

    def too_large(self, member: str = "it") -> ReadError:
        """Make the error for an archive member that is over the limit."""
        return too_large(self.name, member, self.options.max_member_bytes)

    def _decoding(self, stream: IO[bytes], errors: str = "") -> IO[str]:
        if self.encoding is None:
            raise self.error("a binary file, not a document")
        # The user may have named the wrong encoding, which no guess should paper over.
        return decoding(
            stream, self.encoding, errors or ("strict" if self.options.encoding else "replace")
        )
