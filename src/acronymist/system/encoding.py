"""Turning the bytes of a text file into text, whichever way it was saved."""

import codecs
import gzip
import io
import re
from pathlib import Path
from typing import IO

from acronymist.errors import ReadError
from acronymist.system.files import naming_failures, reading

GZIP_MAGIC = b"\x1f\x8b"
MAX_MEMBER_BYTES = 500_000_000

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL_BYTES = bytes([*range(0x09), *range(0x0E, 0x1A), *range(0x1C, 0x20)])
_HIGH_BYTE_RUN = re.compile(rb"[\x80-\xff]{3,}")
_STRAY_AS_CP1252 = "acronymist.cp1252"


def _decode_stray_bytes(error: UnicodeError) -> tuple[str, int]:
    # A file that starts as ASCII shows that it is cp1252 only at its first accent.
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_STRAY_AS_CP1252, _decode_stray_bytes)


def detect_encoding(head: bytes) -> str | None:
    """Name the encoding of a file that starts with `head`, or return None if it is not text."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 16 and min(even, odd) <= max(even, odd) / 10:
        encoding = "utf-16-le" if odd > even else "utf-16-be"
        return None if _is_binary(head.decode(encoding, "replace").encode()) else encoding
    if _is_binary(head):
        return None
    as_utf8 = head.decode("utf-8", "replace")
    high_bytes_in_runs = sum(map(len, _HIGH_BYTE_RUN.findall(head)))
    # Western text has its accents one or two at a time; other scripts have them in runs.
    if as_utf8.count("\ufffd") <= max(3, len(head) / 100) or high_bytes_in_runs < len(head) / 10:
        return "utf-8"
    from charset_normalizer import from_bytes

    guess = from_bytes(head).best()
    return guess.encoding if guess else None


def _is_binary(head: bytes) -> bool:
    controls = len(head) - len(head.translate(None, _CONTROL_BYTES))
    return controls > max(2, len(head) / 20)


def decoding(stream: IO[bytes], encoding: str) -> IO[str]:
    """Read a byte stream as text in which every line ends with a line feed."""
    errors = _STRAY_AS_CP1252 if encoding.startswith("utf-8") else "replace"
    return io.TextIOWrapper(stream, encoding, errors, newline=None)


def gunzipped(data: bytes, name: object, limit: int = MAX_MEMBER_BYTES) -> bytes:
    """Return the bytes, unpacked if they are gzipped."""
    if not data.startswith(GZIP_MAGIC):
        return data
    # They are counted first, so that a file over the limit takes no memory.
    with naming_failures(name), gzip.open(io.BytesIO(data)) as packed:
        if packed.seek(limit + 1) > limit:
            raise too_large(name, "it", limit)
        packed.seek(0)
        return packed.read()


def too_large(name: object, member: str, limit: int) -> ReadError:
    """Make the error for something that is over the limit once it is unpacked."""
    return ReadError(
        f"{name}: unpacked, {member} is over the limit of {limit:,} bytes; raise --max-member-bytes"
    )


def read_bytes(path: Path, limit: int = MAX_MEMBER_BYTES) -> bytes:
    """Return all of a file, which may be gzipped; `-` is standard input."""
    with reading(path) as stream:
        return gunzipped(stream.read(), path, limit)


def read_text(path: Path, limit: int = MAX_MEMBER_BYTES) -> str:
    """Like `read_bytes`, for text."""
    data = read_bytes(path, limit)
    encoding = detect_encoding(data[: 1 << 16])
    if encoding is None:
        raise ReadError(f"{path}: a binary file, where text was expected")
    return decoding(io.BytesIO(data), encoding).read()
