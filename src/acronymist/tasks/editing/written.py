"""A file as it is written, with its own line ends and encoding, and the place of an edit in it."""

import codecs
import gzip
import json
import re
from collections.abc import Iterable
from functools import cache, cached_property

from acronymist._results import Location
from acronymist.errors import InputError
from acronymist.system.encoding import GZIP_MAGIC, detect_encoding
from acronymist.tasks.editing.edits import Expansion
from acronymist.tasks.editing.fixes import SourceEdit
from acronymist.tasks.editing.notebooks import Cells
from acronymist.tasks.editing.placing import Rewrite

_KEEPING_STRAYS = "surrogateescape"
_LINE_END = re.compile(r"\r\n?|\n")
_STRAYS = re.compile("[\udc80-\udcff\ufffd]+")


class WrittenText:
    """The text of a file, of which a reader sees a copy in which every line end is a line feed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._cell = cache(lambda number: self._cells.characters(number))

    def as_read(self, cell: int | None) -> str:
        """Return the text of the file, or of one of its cells, as `comparable` gives it."""
        return comparable(self._cell(cell)[0] if cell else _LINE_END.sub("\n", self.text))

    def rewrite(self, edit: SourceEdit) -> Rewrite | None:
        """Return an edit by the offsets of `text`, unless something else is written there."""
        at = edit.location
        if at.cell:
            return self._in_cell(edit, *self._cell(at.cell))
        start, end = _extent(at, self._line_starts)
        is_there = _LINE_END.sub("\n", self.text[start:end]) == edit.old
        return Rewrite(start, end, edit.new) if is_there else None

    def _in_cell(self, edit: SourceEdit, text: str, where: list[tuple[int, int]]) -> Rewrite | None:
        start, end = _extent(edit.location, _line_starts(text))
        if text[start:end] != edit.old:
            return None
        new = json.dumps(edit.new, ensure_ascii=self.text.isascii())[1:-1]
        return Rewrite(where[start][0], where[end - 1][1], new)

    @cached_property
    def _line_starts(self) -> list[int]:
        first, *rest = _line_starts(self.text)
        return [first + self.text.startswith("\ufeff"), *rest]

    @cached_property
    def _cells(self) -> Cells:
        return Cells(self.text)


class WrittenFile(WrittenText):
    """A file's bytes as a text that can be encoded again just as it was."""

    def __init__(
        self, name: str, data: bytes, encoding: str | None, declared: str | None = None
    ) -> None:
        """An `encoding` that the user chose always holds; a `declared` one, if no byte tells."""
        self.name, self.data = name, data
        self.is_packed = data.startswith(GZIP_MAGIC)
        # The reader has already held it to its limit.
        data = gzip.decompress(data) if self.is_packed else data
        self._mark, self._encoding = _mark_and_encoding(data, encoding)
        if declared and not encoding and self._encoding == "utf-8" and data.isascii():
            self._encoding = declared
        data = data[len(self._mark) :]
        try:
            super().__init__(data.decode(self._encoding, _KEEPING_STRAYS))
            is_exact = self.text.encode(self._encoding, _KEEPING_STRAYS) == data
        except UnicodeError:
            is_exact = False
        if not is_exact:
            raise InputError(f"{name}: not valid {self._encoding}; save it again as UTF-8")

    def check_fit(self, words: str) -> None:
        """Refuse words that the file's encoding cannot hold."""
        try:
            words.encode(self._encoding, _KEEPING_STRAYS)
        except UnicodeEncodeError:
            raise InputError(
                f'{self.name}: its encoding, {self._encoding}, cannot hold "{words.strip()}"; '
                "save it as UTF-8"
            ) from None

    def encode_expansion(self, expansion: Expansion) -> bytes:
        """Return the bytes, unpacked, of the file with its text expanded."""
        for edit in expansion.edits:
            self.check_fit(edit.new.text)
        return self._encode(expansion.text)

    def _encode(self, text: str) -> bytes:
        return self._mark + text.encode(self._encoding, _KEEPING_STRAYS)

    def edited(self, rewrites: Iterable[Rewrite]) -> "WrittenFile":
        """Return the file with the rewrites made. None may overlap another."""
        pieces, done = list[str](), 0
        for start, end, new, _ in sorted(rewrites):
            pieces += self.text[done:start], new
            done = end
        data = self._encode("".join([*pieces, self.text[done:]]))
        packed = gzip.compress(data, mtime=0) if self.is_packed else data
        return WrittenFile(self.name, packed, self._encoding)


def comparable(text: str) -> str:
    """Return a text without the bytes that are not of its encoding, which a reader replaces."""
    return _STRAYS.sub("", text)


def _line_starts(text: str) -> list[int]:
    return [0, *(end.end() for end in _LINE_END.finditer(text))]


def _extent(at: Location, line_starts: list[int]) -> tuple[int, int]:
    if not (at.line and at.column and at.end_column and 0 < (at.end_line or 0) <= len(line_starts)):
        return 0, 0
    last = line_starts[(at.end_line or at.line) - 1]
    return line_starts[at.line - 1] + at.column - 1, last + at.end_column - 1


def _mark_and_encoding(data: bytes, chosen: str | None) -> tuple[bytes, str]:
    """Return the byte order mark, if any, and an encoding that neither reads nor writes one."""
    for encoding in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if data.startswith(mark := "\ufeff".encode(encoding)):
            return mark, encoding
    name = codecs.lookup(chosen or detect_encoding(data) or "utf-8").name
    return b"", name.removesuffix("-sig")
