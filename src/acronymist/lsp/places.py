"""Between our locations, in characters from 1, and the editor's positions, in its units from 0."""

import re
from bisect import bisect_right
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from acronymist._results import Location
from acronymist.errors import ReadError
from acronymist.lsp.view import BYTE_ORDER_MARK, View
from acronymist.system.encoding import read_text

# The protocol has these alone, while `str.splitlines` also ends a line at a form feed and more.
_LINE_END = re.compile(r"\r\n?|\n")


class Places:
    """The places in one view's files."""

    def __init__(self, view: View, codec: PositionCodec) -> None:
        self.view = view
        self._units = codec.client_num_units
        self._lines: dict[str, list[str]] = {}

    def uri(self, path: str) -> str:
        """Return what the editor calls a file."""
        real = self.view.real_path(path)
        return self.view.buffers[real].uri if real in self.view.buffers else Path(real).as_uri()

    def lines(self, path: str) -> list[str]:
        """Return the lines of a buffer, or else of the file."""
        real = self.view.real_path(path)
        if real not in self._lines:
            text = self.view.buffers[real].text if real in self.view.buffers else ""
            if real not in self.view.buffers:
                with suppress(ReadError):
                    text = read_text(Path(real))
            self._lines[real] = _LINE_END.split(text)
        return self._lines[real]

    def to_editor(self, place: Location) -> types.Location | None:
        """Return a place as the editor has it; None in a notebook, Word or PDF."""
        if place.line is None or place.cell is not None:
            return None
        start = self._position(place.path, place.line, place.column or 1)
        end = start
        if place.end_line and place.end_column:
            end = self._position(place.path, place.end_line, place.end_column)
        return types.Location(self.uri(place.path), types.Range(start, end))

    def offset(self, path: str, position: types.Position) -> int:
        """Return where a position is in the text that the readers made of the file."""
        lines = self.lines(path)
        number = min(position.line, len(lines) - 1)
        column = bisect_right(list(accumulate(map(self._units, lines[number]))), position.character)
        before = sum(map(len, lines[:number])) + number
        return max(before + column - lines[0].startswith(BYTE_ORDER_MARK), 0)

    def _position(self, path: str, line: int, column: int) -> types.Position:
        lines = self.lines(path)
        text = lines[line - 1] if line <= len(lines) else ""
        is_marked = line == 1 and text.startswith(BYTE_ORDER_MARK)
        return types.Position(line - 1, self._units(text[: column - 1 + is_marked]))
