"""Lines that were cut out of a source, and have lost their indentation or their markers."""

from bisect import bisect_right
from collections.abc import Iterable

from acronymist._source_map import SourceRange, SourceText


class Excerpt:
    """The `lines`, joined by line feeds. Each is given with its offset in the source."""

    def __init__(self, source: SourceText, lines: Iterable[tuple[str, int]]) -> None:
        self.source = source
        texts = []
        # Where each run of lines that lie together in the source starts here, and how far it moved.
        self._starts: list[int] = []
        self._shifts: list[int] = []
        start = 0
        for text, origin in list(lines) or [("", 0)]:
            if self._shifts[-1:] != [origin - start]:
                self._starts.append(start)
                self._shifts.append(origin - start)
            texts.append(text)
            start += len(text) + 1
        self.text = "\n".join(texts)

    def at(self, start: int, end: int | None = None) -> SourceRange:
        """Return the range of the source that a range of the excerpt stands for."""
        if len(self._shifts) == 1 and end and end > start >= -(shift := self._shifts[0]):
            return SourceRange(self.source, start + shift, end + shift)
        first = last = max(start + self._shifts[bisect_right(self._starts, start) - 1], 0)
        if end and end > start:
            last = max(end + self._shifts[bisect_right(self._starts, end - 1) - 1], first)
        return SourceRange(self.source, first, last)
