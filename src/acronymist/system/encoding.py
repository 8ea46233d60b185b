"""Turning the bytes of a text file into text, whichever way it was saved."""

import codecs
import gzip
import io
import re
from pathlib import Path
from typing import IO

from acronymist.errors import InputError, ReadError
from acronymist.system.files import naming_failures, reading

GZIP_MAGIC = b"\x1f\x8b"
MAX_MEMBER_BYTES = 500_000_000

# Among all the encodings that there are, a short text in cp1252 is often taken for another.
# Unless ASCII is among them, plain text is scored under each, which takes four times as long.
_LIKELY = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252
    cp1251 gb18030 big5hkscs cp932 euc_jis_2004 iso2022_jp_2 cp949""".split()
_DECLARED = re.compile(
    rb"""\s*<.{0,2000}?\b(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.I | re.S
)
# Chardet takes a text that starts with "BM", "MZ" or "ID3" for a file with that signature.
_FIRST_WORD = re.compile(rb"\A[A-Za-z0-9]{2,12}")
# A byte order mark, or the control characters of UTF-16, ISO-2022 and binary files.
_NOT_PLAIN = re.compile(rb"\A\xef\xbb\xbf|[\x00-\x08\x0e-\x1f]")
_QUICK_BYTES = 1_000_000


def detect_encoding(data: bytes) -> str | None:
    """Name the encoding of the bytes, or return None if they are not text."""
    if _is_plainly_utf_8(data):
        return "utf-8"
    import chardet

    data = _FIRST_WORD.sub(b"", data, count=1)
    declared = _declared(data)
    likely = [*_LIKELY, *declared]
    found = chardet.detect(
        data, include_encodings=likely, max_bytes=len(data) + 1, compat_names=False
    )
    # ASCII fits them all, but text that is added to it, or comes later in a stream, may not.
    encoding = found["encoding"]
    is_undecided = encoding == "ascii" or (encoding == "cp1252" and data.isascii() and not declared)
    return "utf-8" if is_undecided else encoding


def _is_plainly_utf_8(data: bytes) -> bool:
    """Say whether chardet could answer nothing else. It takes a tenth of a second to load."""
    if len(data) > _QUICK_BYTES or _NOT_PLAIN.search(data) or _DECLARED.match(data):
        return False
    return data.decode(errors="replace").encode() == data


def _declared(data: bytes) -> list[str]:
    """Return the encoding that HTML or XML declares, which counts if the bytes bear it out."""
    from chardet.registry import lookup_encoding

    named = _DECLARED.match(data)
    known = lookup_encoding(named[1].decode()) if named else None
    return [known] if known else []


def checked_encoding(name: str) -> str:
    """Return the name of an encoding that the user chose, or refuse it."""
    try:
        "".encode(name)
    except LookupError:
        raise InputError(f'there is no encoding "{name}"; try one such as cp1250') from None
    # This one also reads a file that has no byte order mark.
    return "utf-8-sig" if codecs.lookup(name).name == "utf-8" else name


def decoding(stream: IO[bytes], encoding: str, errors: str = "replace") -> IO[str]:
    """Read a byte stream as text in which every line ends with a line feed."""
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
        f"{name}: unpacked, {member} is over the limit of {size_in_words(limit)}; "
        "raise --max-member-bytes"
    )


def size_in_words(size: int) -> str:
    """Give a number of bytes as people know it: in megabytes, unless that is a small fraction."""
    return f"{round(size / 1e6, 2):,g} MB" if size >= 10_000 else f"{size:,} bytes"


def read_bytes(path: Path, limit: int = MAX_MEMBER_BYTES) -> bytes:
    """Return all of a file, which may be gzipped; `-` is standard input."""
    with reading(path) as stream:
        return gunzipped(stream.read(), path, limit)


def read_text(path: Path, limit: int = MAX_MEMBER_BYTES) -> str:
    """Like `read_bytes`, for text."""
    data = read_bytes(path, limit)
    encoding = detect_encoding(data)
    if encoding is None:
        raise ReadError(f"{path}: a binary file, where text was expected")
    return decoding(io.BytesIO(data), encoding).read()
