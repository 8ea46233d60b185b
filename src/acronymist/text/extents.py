"""A set of stretches of a text, which says quickly whether another one touches it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

_ADDRESS = re.compile(
    r"(?<![\w.+-])(?:[a-z]{2,10}://|www\.|doi:|[\w.+-]{1,64}@(?=[\w-]{1,64}\.\w))[^\s<>\"()\[\]]+"
)
_BASE64_LINES = re.compile(
    r"^(?:[A-Za-z0-9+/]{60,80}\r?\n)+(?:[A-Za-z0-9+/]++(?![^=\r\n]))?", re.MULTILINE
)
# This one starts with a literal, for which `re` searches many times as fast.
_END_OF_BASE64_LINE = re.compile(r"\n(?<=[A-Za-z0-9+/]{59}[A-Za-z0-9+/\r]\n)")


class Extents:
    """Half-open ranges of offsets, merged where they overlap."""

    def __init__(self, extents: Iterable[tuple[int, int]]) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for start, end in sorted(extents):
            if self._ends and start <= self._ends[-1]:
                self._ends[-1] = max(end, self._ends[-1])
            else:
                self._starts.append(start)
                self._ends.append(end)

    def touch(self, start: int, end: int) -> bool:
        """Say whether any of them shares a character with this one."""
        index = bisect_right(self._ends, start)
        return index < len(self._ends) and self._starts[index] < end


def addresses(text: str) -> Iterator[tuple[int, int]]:
    """Yield the extents of URLs, e-mail addresses and encoded data, which are not prose."""
    if _END_OF_BASE64_LINE.search(text):
        yield from (match.span() for match in _BASE64_LINES.finditer(text))
    # A search for one character is the quickest.
    has_scheme = ":" in text and ("://" in text or "doi:" in text)
    if has_scheme or "@" in text or "www." in text:
        yield from (match.span() for match in _ADDRESS.finditer(text))
