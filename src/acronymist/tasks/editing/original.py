"""The text that `expand` edits: a document's prose, or the very file that it was read from."""

import codecs
import re
import sys
from collections.abc import Callable, Iterator

from acronymist._document import Document
from acronymist._results import Span
from acronymist.errors import InputError
from acronymist.system.encoding import detect_encoding, gunzipped
from acronymist.tasks.editing.edits import Expansion
from acronymist.text.extents import Extents

_LINE_END = re.compile(r"\r\n?|\n")
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte)
    for byte in range(0x80, 0x100)
}
_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>|]|&(?=#?\w+;)")
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*[\r\n]+\w[\w-]* ?[:=].*?[\r\n]\1", re.DOTALL)
_FENCE = re.compile(r"(?<![^\r\n])[ \t]*(`{3,}(?![^\r\n]*`)|~{3,})")
_CODE_SPAN = re.compile(r"(?<!`)(`{1,3})(?!`)(?:(?!\n\s*\n).){1,1000}?(?<!`)\1(?!`)", re.DOTALL)
_LINK_LABEL = re.compile(r"(?<![^\r\n]) {0,3}\[([^\[\]]{1,200})\]:[ \t]*\S+")
_BRACKETS = re.compile(r"\[([^\[\]]{0,1000})\](\([^()]{0,2000}\)|\[[^\[\]]{0,200}\])?")


class Original:
    """A text in which everything may be edited but Markdown's code and links."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._protected = Extents([*_code(text), *_links(text)])

    def place(self, span: Span) -> Span | None:
        """Return where a span of the document stands in `text`, or None if it must not change."""
        return None if self._protected.touch(span.start, span.end) else span

    def escaped(self, phrase: str) -> str:
        """Return a phrase as it must be written here to be read as it is."""
        return phrase

    def encode(self, expansion: Expansion) -> bytes:
        """Return the expanded text as it is written to a file."""
        return (expansion.text + "\n").encode(errors="backslashreplace")


class OriginalFile(Original):
    """A text or Markdown file, with its own line ends, which can be encoded as it was."""

    def __init__(self, data: bytes, document: Document) -> None:
        self._document = document
        data = gunzipped(data, document.id, sys.maxsize)  # The reader has held it to its limit.
        self._mark, self._encoding = _mark_and_encoding(data)
        self._data = data[len(self._mark) :]
        self._errors = "surrogateescape" if self._encoding == "utf-8" else "strict"
        try:
            self._exact = self._data.decode(self._encoding, self._errors)
        except UnicodeError:
            raise InputError(f"{document.id}: not valid {self._encoding}; save it again") from None
        super().__init__(self._exact.translate(_STRAY_BYTES))
        self._line_starts = [0, *(end.end() for end in _LINE_END.finditer(self.text))]

    def place(self, span: Span) -> Span | None:
        """Find the span by its line and column. One that markup or a page break splits is left."""
        location = self._document.locate(span.start)
        if location.line is None or location.column is None:
            return None
        start = self._line_starts[location.line - 1] + location.column - 1
        if not self.text.startswith(span.text, start):
            return None
        return super().place(Span(span.text, start, start + len(span.text)))

    def escaped(self, phrase: str) -> str:
        """Escape what Markdown would take for markup."""
        return escape_markdown(phrase) if self._document._format == "markdown" else phrase

    def encode(self, expansion: Expansion) -> bytes:
        """Return the file's bytes with the edits made, and every other byte as it was."""
        is_cp1252 = self.text != self._exact and self._data.decode("utf-8", "ignore").isascii()
        encoding = "cp1252" if is_cp1252 else self._encoding
        pieces = [self._mark]
        done = done_bytes = 0
        for old, new in ((edit.old, edit.new.text) for edit in expansion.edits):
            start = done_bytes + self._size(done, old.start)
            try:
                pieces += self._data[done_bytes:start], new.encode(encoding)
            except UnicodeError:
                raise InputError(
                    f'{self._document.id}: its encoding, {encoding}, cannot hold "{new.strip()}"; '
                    "save it as UTF-8"
                ) from None
            done, done_bytes = old.end, start + self._size(old.start, old.end)
        return b"".join([*pieces, self._data[done_bytes:]])

    def _size(self, start: int, end: int) -> int:
        return len(self._exact[start:end].encode(self._encoding, self._errors))


def is_editable(document: Document) -> bool:
    """Say whether the document's own file can be edited, and not only its prose."""
    return document._format in ("text", "markdown")


def original_of(document: Document, read_file: Callable[[], bytes]) -> Original:
    """Return the file of a text or Markdown document, and the prose of any other."""
    return OriginalFile(read_file(), document) if is_editable(document) else Original(document.text)


def escape_markdown(text: str) -> str:
    """Return text in which Markdown finds no markup."""
    return _MARKDOWN_SIGN.sub(r"\\\g<0>", text)


def _mark_and_encoding(data: bytes) -> tuple[bytes, str]:
    """Return the byte order mark, if any, and an encoding that neither reads nor writes one."""
    for encoding in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if data.startswith(mark := "\ufeff".encode(encoding)):
            return mark, encoding
    return b"", codecs.lookup(detect_encoding(data[: 1 << 16]) or "utf-8").name


def _code(text: str) -> Iterator[tuple[int, int]]:
    if front_matter := _FRONT_MATTER.match(text):
        yield front_matter.span()
    opening = None
    for fence in _FENCE.finditer(text):
        if opening is None:
            opening = fence
        elif fence[1].startswith(opening[1]):
            yield opening.start(), fence.end()
            opening = None
    yield from (span.span() for span in _CODE_SPAN.finditer(text))


def _links(text: str) -> Iterator[tuple[int, int]]:
    labels = set()
    for definition in _LINK_LABEL.finditer(text):
        labels.add(definition[1].casefold())
        yield definition.span()
    for link in _BRACKETS.finditer(text):
        if link[2] or link[1].casefold() in labels:
            yield link.span()
