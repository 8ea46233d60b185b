"""The names and attributes of a zip's members, whichever system packed them."""

import io
import re
import stat
import time
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_UTF_8_NAME = 0x800
# Latin names have an accent here and there. Other scripts have nothing else.
_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{3}")
_CODE_PAGES = ["cp866", "cp1251", "gb18030", "big5hkscs", "cp932", "cp949"]


class Member(NamedTuple):
    """A file for a zip, with its `original` entry if it came out of one."""

    name: str
    data: bytes
    original: zipfile.ZipInfo | None = None


def names_of(members: Sequence[zipfile.ZipInfo]) -> list[str]:
    """Return the members' names. macOS writes UTF-8 without saying so, and Windows a code page."""
    unmarked = b"\n".join(filter(None, map(_unmarked_name, members)))
    encoding = _encoding_of(unmarked)
    return [
        name.decode(encoding, "replace") if (name := _unmarked_name(each)) else each.filename
        for each in members
    ]


def is_link(member: zipfile.ZipInfo) -> bool:
    """Say whether a member is a symbolic link, whose content is only the path that it leads to."""
    return stat.S_ISLNK(member.external_attr >> 16)


def packed(members: Iterable[Member]) -> bytes:
    """Return a zip. What came out of a zip goes back as it was listed."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data, original in members:
            archive.writestr(_Entry(name, data, original), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


class _Entry(zipfile.ZipInfo):
    """A name whose encoding we could only guess at is written back byte for byte."""

    __slots__ = ("_written",)

    def __init__(self, name: str, data: bytes, original: zipfile.ZipInfo | None) -> None:
        super().__init__(name, time.localtime()[:6])
        self.external_attr = (stat.S_IFREG | 0o644) << 16
        self._written = b""
        if original:
            self.create_system, self.external_attr = original.create_system, original.external_attr
            # Of several zips, each has gone into a folder of its own, so its names are new.
            written = _unmarked_name(original)
            is_same = name.count("/") == written.count(b"/")
            self._written = written if is_same and not _is_utf_8(written) else b""
            # A mended file must be newer than what was built from it.
            if zlib.crc32(data) == original.CRC:
                self.date_time = original.date_time

    def _encodeFilenameFlags(self) -> tuple[bytes, int]:  # noqa: N802 - zipfile's name for it
        if self._written:
            return self._written, self.flag_bits & ~_UTF_8_NAME
        return self.filename.encode(), self.flag_bits | _UTF_8_NAME


def _unmarked_name(member: zipfile.ZipInfo) -> bytes:
    """Return the bytes of a name that does not tell its encoding, which zipfile read as cp437."""
    is_told = member.flag_bits & _UTF_8_NAME or member.filename != member.orig_filename
    return b"" if is_told else member.filename.encode("cp437")


def _encoding_of(names: bytes) -> str:
    if _is_utf_8(names):
        return "utf-8"
    if not _OTHER_SCRIPT.search(names):
        return "cp850"
    import chardet

    words = b" ".join(re.findall(rb"(?:[\x80-\xff][\x40-\x7e]?)+", names))
    found = chardet.detect(words, include_encodings=_CODE_PAGES, compat_names=False)
    return found["encoding"] or "cp437"


def _is_utf_8(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data
