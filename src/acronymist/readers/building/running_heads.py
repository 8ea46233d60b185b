"""Running headers and footers, which are known by recurring at the edges of pages."""

import re
from collections import Counter
from collections.abc import Sequence

from acronymist.lang.catalogue import every_heading
from acronymist.lang.phrases import any_of

_PAGE, _OF = any_of(every_heading().page), any_of(every_heading().page_total)
_PAGE_LABEL = re.compile(rf"\W*(?:{_PAGE}\s*)?(?:\d+|[ivx]+)(?:\s*(?:{_OF}|/)\s*\d+)?\W*", re.I)
_VARYING = re.compile(rf"\b{_PAGE}\s*\d+(?:\s*{_OF}\b)?|[\W\d]+", re.I)
_NUMBER_APART = re.compile(r"^\s*(\d{1,4})(?=\t| {3})|(?:\t| {3})(\d{1,4})\s*$")
_LONGEST = 200


def running_lines(edges: Sequence[Sequence[str]]) -> list[set[str]]:
    """Given the lines in each page's top and bottom margins, return those that are not text."""
    keys = [
        {line: _keys(line, number) for line in lines if len(line) <= _LONGEST}
        for number, lines in enumerate(edges)
    ]
    pages_with = Counter(key for page in keys for key in set().union(*page.values()))
    enough = 2 if len(edges) <= 5 else 3
    return [
        {
            line
            for line, own in page.items()
            if _PAGE_LABEL.fullmatch(line) or any(pages_with[key] >= enough for key in own)
        }
        for page in keys
    ]


def _keys(line: str, page: int) -> set[str | int]:
    """Return what stays the same from page to page: the words, or the page number's lead."""
    numbers = (int(first or last) for first, last in _NUMBER_APART.findall(line))
    return {_VARYING.sub("", line), *(number - page for number in numbers)}
