"""From an offset in a file's text to its line and column."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from acronymist._document import Location


class Lines:
    """A file's text, or an excerpt whose lines have lost `margins` characters on the left."""

    def __init__(
        self, path: str, text: str, first_line: int = 1, margins: Sequence[int] = ()
    ) -> None:
        self.path = path
        self.text = text
        self._first_line = first_line
        self._margins = margins
        self._starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def at(self, offset: int) -> Location:
        """Return the place of the character at `offset`."""
        index = bisect_right(self._starts, offset) - 1
        margin = self._margins[index] if self._margins else 0
        column = margin + offset - self._starts[index] + 1
        return Location(self.path, self._first_line + index, column)
