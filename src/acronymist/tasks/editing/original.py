"""The text that `expand` edits: a document's prose, or the very file that it was read from."""

import codecs
import gzip
import re
from bisect import bisect_left
from collections.abc import Iterator

from acronymist._document import Document, markup_of
from acronymist._results import Span
from acronymist.errors import InputError
from acronymist.system.encoding import GZIP_MAGIC, detect_encoding
from acronymist.tasks.editing.edits import Expansion
from acronymist.tasks.editing.escaping import escape_markdown
from acronymist.text.extents import Extents

_KEEPING_STRAYS = "surrogateescape"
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

    def __init__(self, data: bytes, document: Document, encoding: str | None) -> None:
        self._document = document
        # The reader has already held it to its limit.
        data = gzip.decompress(data) if data.startswith(GZIP_MAGIC) else data
        self._mark, self._encoding = _mark_and_encoding(data, encoding)
        self._data = data[len(self._mark) :]
        try:
            super().__init__(self._data.decode(self._encoding, _KEEPING_STRAYS))
            is_exact = self.text.encode(self._encoding, _KEEPING_STRAYS) == self._data
        except UnicodeError:
            is_exact = False
        if not is_exact:
            raise InputError(f"{document.id}: not valid {self._encoding}; save it again as UTF-8")
        # Where the reader saw one line feed for two characters, by the reader's offsets.
        ends = re.finditer("\r\n", self.text)
        self._shortened = [end.start() - count for count, end in enumerate(ends)]

    def place(self, span: Span) -> Span | None:
        """Find the span in the file. One that markup splits, or that another file gave, is left."""
        written = markup_of(self._document).source_map.editable(span.start, span.end)
        if written is None or written.source.path != self._document.id:
            return None
        start = written.start + bisect_left(self._shortened, written.start)
        if not self.text.startswith(span.text, start):
            return None
        return super().place(Span(span.text, start, start + len(span.text)))

    def escaped(self, phrase: str) -> str:
        """Escape what Markdown would take for markup."""
        return escape_markdown(phrase) if markup_of(self._document).format == "markdown" else phrase

    def encode(self, expansion: Expansion) -> bytes:
        """Return the file's bytes with the edits made, and every other byte as it was."""
        try:
            return self._mark + expansion.text.encode(self._encoding, _KEEPING_STRAYS)
        except UnicodeEncodeError as error:
            edit = next(each for each in expansion.edits if each.new.end > error.start)
            raise InputError(
                f"{self._document.id}: its encoding, {self._encoding}, cannot hold "
                f'"{edit.new.text.strip()}"; save it as UTF-8'
            ) from None


def is_editable(document: Document) -> bool:
    """Say whether the document's own file can be edited, and not only its prose."""
    return markup_of(document).format in ("text", "markdown")


def original_of(document: Document, data: bytes | None, encoding: str | None) -> Original:
    """Return the file whose bytes these are, or without them the document's prose."""
    return Original(document.text) if data is None else OriginalFile(data, document, encoding)


def _mark_and_encoding(data: bytes, chosen: str | None) -> tuple[bytes, str]:
    """Return the byte order mark, if any, and an encoding that neither reads nor writes one."""
    for encoding in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if data.startswith(mark := "\ufeff".encode(encoding)):
            return mark, encoding
    return b"", codecs.lookup(chosen or detect_encoding(data) or "utf-8").name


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
