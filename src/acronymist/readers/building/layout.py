"""Where the paragraphs of nested markup go: into blocks of their own, or into a table's cells."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from acronymist._document import BlockKind
from acronymist.readers.building.passages import Line
from acronymist.readers.building.prose import CELL, ROW, SPACE, Prose
from acronymist.readers.building.sections import GUESSED

DEEPEST = 40
"""How far markup may be nested. What lies deeper is reported as unread."""

Cell = list[Line]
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


def separated_values(lines: Iterable[Line], delimiter: str, quote: str = '"') -> list[list[Cell]]:
    """Return the rows of CSV that stands in a document. `csv` would not say where a cell is."""
    mark, between = re.escape(quote), re.escape(delimiter)
    opening = re.compile(rf" *{mark}")
    quoted = re.compile(rf"((?:[^{mark}]|{mark}{mark})*+)({mark}.*?(?:({between})|$))?")
    bare = re.compile(rf"(.*?)(({between})|$)")
    rows: list[list[Cell]] = []
    is_open = False
    for line in lines:
        if not (is_open or line.text):
            continue
        if not is_open:
            rows.append([])
        at = 0
        while True:
            if not is_open:
                rows[-1].append([])
                if start := opening.match(line.text, at):
                    at, is_open = start.end(), True
            value = (quoted if is_open else bare).match(line.text, at)
            assert value
            # An edit could bring in a delimiter.
            part = Line(value[1], line.source, line.start + at, is_fixed=True).cut(0)
            rows[-1][-1].append(part._replace(indent=0))
            at, is_open = value.end(), value[2] is None
            if not value[3]:
                break
    return rows
