"""Where the paragraphs of nested markup go: into blocks of their own, or into a table's cells."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from acronymist._document import BlockKind
from acronymist.readers.building.prose import CELL, ROW, SPACE, Prose
from acronymist.readers.building.sections import GUESSED

DEEPEST = 40
"""How far markup may be nested. What lies deeper is reported as unread."""

_T = TypeVar("_T")


class Layout:
    """Starts blocks of the right kind.

    Attributes:
        kind: What an ordinary paragraph is at this point.
        follows_term: Whether the next paragraph goes beside a term, after a tab.
    """

    def __init__(self, prose: Prose) -> None:
        self.kind: BlockKind = "body"
        self.follows_term = False
        self._prose = prose
        self._tables = 0

    def paragraph(self, kind: BlockKind | None = None, level: int = GUESSED) -> None:
        """Start a paragraph, or a heading or caption. In a cell it is only set apart."""
        if self._tables:
            self._prose.gap(SPACE)
        elif self.follows_term and kind is None:
            self._prose.gap(CELL)
        else:
            self._prose.begin(kind or self.kind, level)
        self.follows_term = False

    def term(self) -> None:
        """Start a term. Terms that share a definition are rows of one block."""
        if self.follows_term and not self._tables:
            self._prose.gap(ROW)
        else:
            self.paragraph()
        self.follows_term = True

    @contextmanager
    def of_kind(self, kind: BlockKind) -> Iterator[None]:
        """Make ordinary paragraphs of another kind."""
        outer, self.kind, self.follows_term = self.kind, kind, False
        yield
        self.kind, self.follows_term = outer, False

    def cells(self, rows: Iterable[Iterable[_T]]) -> Iterator[_T]:
        """Start a table, and yield each cell when it is its turn to be written."""
        self.paragraph(self.kind if self.kind in ("glossary", "references") else "table")
        self._tables += 1
        for row in rows:
            self._prose.gap(ROW)
            for cell in row:
                self._prose.gap(CELL)
                yield cell
        self._tables -= 1
        self.follows_term = False
