"""Lines that were cut out of a source, and have lost their indentation or their markers."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from acronymist._source_map import SourceRange, SourceText


class Excerpt:
    """The `lines`, joined by line feeds. Each is given with its offset in the source."""

    def __init__(self, source: SourceText, lines: Iterable[tuple[str, int]]) -> None:
        self.source = source
        texts, self._origins = zip(*(list(lines) or [("", 0)]), strict=True)
        self.text = "\n".join(texts)
        self._starts = [0, *accumulate(len(text) + 1 for text in texts[:-1])]

    def at(self, start: int, end: int | None = None) -> SourceRange:
        """Return the range of the source that a range of the excerpt stands for."""
        first = self._in_source(start)
        return self.source.at(first, self._in_source(end - 1) + 1 if end and end > start else first)

    def _in_source(self, offset: int) -> int:
        line = bisect_right(self._starts, offset) - 1
        return max(int(self._origins[line]) + offset - self._starts[line], 0)
