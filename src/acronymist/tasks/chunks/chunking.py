"""`chunks`: pieces of a text that can each be read, and retrieved, without the rest."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from acronymist._document import Document, as_document
from acronymist._results import Analysis, _Result
from acronymist.errors import InputError
from acronymist.identify.core.scan import is_unspaced
from acronymist.identify.defaults import default_finder
from acronymist.identify.finder import Finder
from acronymist.identify.mentions.known import form_of
from acronymist.lang.language import ENGLISH
from acronymist.tasks.chunks.layout import Layout
from acronymist.tasks.chunks.uses import Use, uses_in
from acronymist.tasks.editing.escaping import ESCAPES
from acronymist.tasks.editing.written import WrittenText
from acronymist.tasks.expand.expander import read_as
from acronymist.text.senses import word_key, words_in

_MAX_GAP = 1000
_MARKUPS = ("markdown", "text")


@dataclass(frozen=True, slots=True)
class Chunk(_Result):
    """A piece of a text.

    Attributes:
        text: The piece, with the long forms that it lacked.
        start: With `end`, where it lies in the original, which is `original[start:end]`.
    """

    text: str
    start: int
    end: int


def chunks(
    document: str | Document,
    size: int = 1000,
    *,
    markup: str | None = None,
    splitter: Callable[[str], Iterable[str]] | None = None,
    finder: Finder | None = None,
    analysis: Analysis | None = None,
) -> list[Chunk]:
    """Cut a text into pieces, and add to each the long forms of the short forms that it uses.

    Args:
        document: A string, or a document whose text is cut.
        size: The most characters in a piece, with what is added to it.
        markup: "markdown" reads the string as a Markdown file is read, with its tables and lists of
            abbreviations. Code and links are spared even without it.
        splitter: Cut with this function, whatever the `size`. Its pieces may overlap.
        finder: Use this finder, and so its glossary, in place of the default.
        analysis: The text's analysis, as `analyse` gives it with the meanings of other pages.
    """
    if size < 1:
        raise InputError(f"size must be at least 1, not {size}")
    source = read = as_document(document)
    if markup is not None:
        if markup not in _MARKUPS or not isinstance(document, str) or analysis:
            raise InputError(
                'markup= is "markdown" or "text", and goes with a string and no analysis; '
                "for other formats, pass what read() gives"
            )
        read = read_as(markup, document)
    finder = finder or default_finder()
    explainer = _Explainer(source, read, analysis or finder.find(read), finder, markup)
    if splitter is None:
        return list(explainer.pieces(size))
    return [explainer.chunk(*each) for each in _located(splitter(source.text), source.text)]


class _Explainer:
    """Makes the chunks of one `source`, whose prose is that of the document that was `read`."""

    def __init__(
        self,
        source: Document,
        read: Document,
        analysis: Analysis,
        finder: Finder,
        markup: str | None,
    ) -> None:
        self._text = source.text
        self._escaped = ESCAPES[markup or "text"]
        written = WrittenText(source.text) if markup else None
        uses = sorted(uses_in(read, analysis, finder, written), key=lambda use: use.span.start)
        self._layout = Layout(source, {use.definition for use in uses if use.definition})
        self._uses = [u for u in uses if not self._layout.code.touch(u.span.start, u.span.end)]

    def pieces(self, size: int) -> Iterator[Chunk]:
        start = self._layout.start_after(0)
        while start < len(self._text):
            chunk = self._fitted(start, size)
            if self._text[start : chunk.end].strip():
                yield chunk
            start = self._layout.start_after(max(chunk.end, start + 1))

    def _fitted(self, start: int, size: int) -> Chunk:
        """Return the longest good piece that has room for its long forms, or else one word."""
        room = size
        while True:
            words = self._text[start : self._layout.cut(start, start + room)].rstrip()
            chunk = self.chunk(start, start + len(words))
            if len(chunk.text) <= size:
                return chunk
            first = words.split()[0] if words else ""
            left = size - (len(chunk.text) - len(words))
            # Where no spaces are written, what looks like one word is many.
            is_many = any(map(is_unspaced, first)) and len(first) > max(size // 4, 1)
            if not is_many and len(words.split()) < 2:
                return chunk
            least = 1 if is_many else len(words) - len(words.lstrip()) + len(first)
            room = max(left, len(words) // 2, least)

    def chunk(self, start: int, end: int) -> Chunk:
        """Return a piece with each missing long form: beside a use if that is safe, else below."""
        additions, notes = [], []
        for uses in self._unexplained(start, end):
            free = [
                use.addition
                for use in uses
                if use.addition and use.addition[0] <= end
                if not self._layout.rigid.touch(use.addition[0] - 1, use.addition[0])
            ]
            additions += free[:1]
            notes += [] if free else [self._escaped(f"{uses[0].span.text}: {uses[0].long}")]
        parts, done = [], start
        if fence := self._layout.fence_around(start):
            parts.append(f"{fence.opening}\n")
        for place, words in sorted(additions):
            parts += self._text[done:place], words
            done = place
        parts.append(self._text[done:end])
        if fence := self._layout.fence_around(end):
            parts.append(f"\n{fence.closing}")
        if notes:
            parts.append("\n\n" + "; ".join(notes))
        return Chunk("".join(parts), start, end)

    def _unexplained(self, start: int, end: int) -> Iterator[list[Use]]:
        """Yield the uses of each sense whose long form a piece lacks."""
        first, last = (
            bisect_left(self._uses, offset, key=lambda use: use.span.start)
            for offset in (start, end)
        )
        senses: dict[tuple[str, str], list[Use]] = {}
        for use in self._uses[first:last]:
            if use.span.end <= end:
                sense = form_of(use.span.text), ENGLISH.long_key(use.long)
                senses.setdefault(sense, []).append(use)
        held = _words(self._text[start:end]) if senses else ""
        for uses in senses.values():
            is_defined = any(
                use.definition and start <= use.definition[0] and use.definition[1] <= end
                for use in uses
            )
            long = uses[0].long
            is_run_in = is_unspaced(long[-1]) and self._text.find(long, start, end) >= 0
            if not (is_defined or is_run_in or _words(long) in held):
                yield uses


def _words(text: str) -> str:
    stem = ENGLISH.grammar.plurals.stem
    return f" {' '.join(word_key(word, stem) for word in words_in(text))} "


def _located(pieces: Iterable[str], text: str) -> Iterator[tuple[int, int]]:
    """Yield where each of a splitter's pieces lies."""
    start, end = -1, 0
    for piece in filter(None, pieces):
        # A repeated passage is the next one, unless that would leave out text.
        found = text.find(piece, end, end + _MAX_GAP + len(piece))
        if found < 0 or text[end:found].strip():
            found = text.find(piece, start + 1)
        if found < 0:
            raise InputError(
                f"the splitter gave {piece[:40]!r}, which is not the text's next piece; "
                "it must keep the text as it is, and in order"
            )
        start, end = found, found + len(piece)
        yield start, end
