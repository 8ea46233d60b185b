"""Putting a document together from the pieces that a reader finds."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from acronymist._document import BlockKind, Document, TraitKind, Unread
from acronymist._source_map import Making, Place, SourceRange, SourceText, location_of
from acronymist.readers.building.drafts import Draft, assembled
from acronymist.readers.building.excerpt import Excerpt
from acronymist.readers.building.sections import GUESSED
from acronymist.readers.building.silences import silences_of
from acronymist.readers.source import Source

SPACE, LINE, CELL, ROW = range(1, 5)
"""The gaps between pieces. Where several meet, the greatest is kept."""

OMITTED = "…"
"""Stands for code or maths in a sentence, so that the words around it do not become neighbours."""

_LONGEST_SHORT_FORM = 60
_GAP_TEXT = ("", " ", "\n", "\t", "\n")
_REGULAR_RUN = re.compile(r"\S++(?: \S++)*+")


class Prose:
    """Collects blocks of text, collapsing white space and mapping each piece to its source.

    Attributes:
        contents: The real paths of the pages that the document's table of contents names.
        lists_declarations: Whether a list of all the declarations is printed, used or not.
        language: The tag of the language that the document declares, and `project_language` of
            the one that its project does.
    """

    def __init__(self, source: Source, form: str) -> None:
        self.contents: list[str] = []
        self.lists_declarations = False
        self.language = self.project_language = ""
        self._source = source
        self._form = form
        self._draft = Draft("body")
        self._drafts = [self._draft]
        self._comments: list[tuple[str, Place]] = []
        self._declared: dict[str, str] = {}
        self._declarations: dict[str, list[tuple[Draft, int]]] = {}
        self._shared: list[tuple[str, str, Place, Place | None]] = []
        self._traits: Counter[TraitKind] = Counter()
        self._size = 0

    def begin(self, kind: BlockKind, level: int = GUESSED) -> None:
        """End the current block. What is added next is of this kind."""
        if self._draft.size:
            self._draft = Draft(kind)
            self._drafts.append(self._draft)
        self._draft.kind, self._draft.level = kind, level

    @contextmanager
    def aside(self, kind: BlockKind) -> Iterator[None]:
        """Write blocks, such as a footnote's, that come after the one that they interrupt."""
        interrupted, self._draft = self._draft, Draft(kind)
        self._drafts.append(self._draft)
        yield
        if interrupted.size:
            self._draft = interrupted
        else:
            self.begin(interrupted.kind, interrupted.level)

    def gap(self, gap: int) -> None:
        """Set the next piece apart, if one follows in this block."""
        self._draft.gap = max(self._draft.gap, gap)

    def copy(self, source: SourceText | Excerpt, start: int, end: int) -> None:
        """Add a stretch of a source, which an edit may change character by character."""
        text = source.text[start:end]
        words = " ".join(text.split())
        if text[:1].isspace():
            self.gap(SPACE)
        # Most text has only single spaces, which is far quicker to see than to search.
        if (index := text.find(words)) >= 0:
            self._copy(words, source, start + index)
        else:
            for run in _REGULAR_RUN.finditer(text):
                self._copy(run[0], source, start + run.start())
                self.gap(SPACE if run.end() < len(text) else 0)
        if text[-1:].isspace():
            self.gap(SPACE)

    def escape(self, text: str, place: SourceRange) -> None:
        """Add what an entity or an escape spells. An edit may replace all of `place` or none."""
        self._add(text, place, Making.ESCAPED)

    def escape_space(self, place: SourceRange) -> None:
        """Add a space that is spelt otherwise, as `~` is in TeX. A word must follow."""
        if self._draft.size and not self._draft.gap:
            self._append(" ", place, Making.ESCAPED)

    def add(self, text: str, place: Place) -> None:
        """Add text that the markup at `place` generates. It is never edited."""
        self._add(text, place, Making.GENERATED)

    def add_as_written(self, text: str, place: Place) -> None:
        """Like `add`, for text whose white space is content."""
        self._append(text, place, Making.GENERATED)

    def omit(self, place: Place) -> None:
        """Note that the code or maths at `place` is left out here."""
        if self._draft.size and self._draft.pieces[-1] != OMITTED:
            self.open("literal")
            self._append(OMITTED, place, Making.GENERATED)
            self.close("literal")

    def open(self, trait: TraitKind) -> None:
        """Give a trait to all that is added, in any block, until it is closed."""
        self._traits[trait] += 1

    def close(self, trait: TraitKind) -> None:
        """End a trait, if it is open."""
        if (count := self._traits.pop(trait, 0)) > 1:
            self._traits[trait] = count - 1

    @contextmanager
    def within(self, trait: TraitKind) -> Iterator[None]:
        """Open a trait, and close it after the block of code."""
        self.open(trait)
        yield
        self.close(trait)

    def note(self, trait: TraitKind) -> None:
        """Put a trait that has no length, such as "cited", after what was last added."""
        self._draft.give(trait, self._draft.size, self._draft.size)

    @property
    def kind(self) -> BlockKind:
        """The kind of the current block."""
        return self._draft.kind

    @property
    def position(self) -> int:
        """How much the current block holds, for `mark`."""
        return self._draft.size

    def added_since(self, start: int) -> str:
        """Return what was added since the position `start`, if it is as short as a short form."""
        wanted = self._draft.size - start
        if not 0 < wanted <= _LONGEST_SHORT_FORM:
            return ""
        return "".join(self._draft.pieces[-wanted:])[-wanted:].lstrip()

    def ending(self, length: int) -> str:
        """Return the last characters of the current block, with the gap that is to follow."""
        return ("".join(self._draft.pieces[-length:]) + _GAP_TEXT[self._draft.gap])[-length:]

    def mark(self, start: int) -> None:
        """Say that what was added since the position `start` is a short form."""
        if self.added_since(start):
            self._draft.mentions.append((start, self._draft.size))

    def declare(
        self,
        short: str,
        long: str,
        at: Place,
        long_at: Place | None = None,
        *,
        listed: bool = False,
    ) -> None:
        """Put a definition that the markup states into a glossary before the current block.

        It is `listed` if readers see it whether or not it is used.
        """
        short, long = " ".join(short.split()), " ".join(long.split())
        if not short or not long or self._declared.get(short) == long:
            return
        self._declared[short] = long
        current, traits = self._draft, self._traits
        self._draft = current.preface = current.preface or Draft("glossary")
        self._traits = Counter()
        extents = []
        for gap, text, place in ((ROW, short, at), (CELL, long, long_at or at)):
            self.gap(gap)
            self._add(text, place, Making.COPIED)
            extents.append((self.position - len(text), self.position))
        self._declarations.setdefault(short, []).append(
            (self._draft, len(self._draft.declarations))
        )
        self._draft.declarations.append((extents[0], extents[1], listed))
        self._draft, self._traits = current, traits

    def list_declared(self, short: str) -> None:
        """Say that readers see what was declared for a short form, whether or not it is used."""
        for draft, index in self._declarations.pop(short, ()):
            draft.declarations[index] = (*draft.declarations[index][:2], True)

    def declare_if_used(
        self, short: str, long: str, at: Place, long_at: Place | None = None
    ) -> None:
        """Declare what a whole project shares, if this document has the short form."""
        self._shared.append((short, long, at, long_at))

    def unread(self, name: str, message: str, place: Place) -> None:
        """Note that text which belongs here could not be read."""
        self._draft.unread.append(Unread(self._draft.size, location_of(place), name, message))

    def comment(self, text: str, place: Place) -> None:
        """Take note of a comment that starts at `place`, in case it silences `check`."""
        if "acronymist" in text:
            self._comments.append((text, place))

    def document(self, name: str | None = None) -> Document:
        """Return the finished document, whose id is `name` or else the file's."""
        self._declare_shared()
        document = assembled(
            name or self._source.name,
            [draft for each in self._drafts for draft in (each.preface, each) if draft],
            self.lists_declarations,
            # Generators write "en" into every new project, whatever its pages will be in.
            self.language or ("" if self.project_language[:2] == "en" else self.project_language),
            format=self._form,
            silences=tuple(silences_of(self._comments)),
            includes=dict(self._source.included),
            contents=tuple(self.contents),
        )
        if len(document.text) > self._source.options.max_characters:
            raise self._source.too_long()
        return document

    def _declare_shared(self) -> None:
        text = "\n".join("".join(draft.pieces) for draft in self._drafts) if self._shared else ""
        self._draft = self._drafts[0]
        for short, long, at, long_at in self._shared:
            pattern = rf"(?<!\w){re.escape(short)}(?:e?s)?(?!\w)"
            if short in text and short not in self._declared and re.search(pattern, text):
                self.declare(short, long, at, long_at)

    def _copy(self, text: str, source: SourceText | Excerpt, start: int) -> None:
        if text:
            self._append(text, source.at(start, start + len(text)), Making.COPIED)

    def _add(self, text: str, place: Place, making: Making) -> None:
        if text[:1].isspace():
            self.gap(SPACE)
        self._append(" ".join(text.split()), place, making)
        if text[-1:].isspace():
            self.gap(SPACE)

    def _append(self, text: str, place: Place, making: Making) -> None:
        if not text:
            return
        # An edit trusts what is called copied, so that is checked here, for every reader.
        if making is Making.COPIED and not (isinstance(place, SourceRange) and place.text == text):
            making = Making.GENERATED
        draft = self._draft
        before = draft.size
        if draft.gap and draft.size:
            draft.pieces.append(_GAP_TEXT[draft.gap])
            draft.size += 1
        draft.append(text, making, place)
        for trait in self._traits:
            draft.give(trait, draft.size - len(text), draft.size, joins=before)
        self._size += len(text)
        if self._size > self._source.options.max_characters:
            raise self._source.too_long()
