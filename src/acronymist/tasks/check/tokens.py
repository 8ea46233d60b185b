"""Searching a long text by its distinct tokens, which are several times fewer than its words."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import compress


class Tokens:
    """What white space parts in a text. A pattern must neither match nor look past white space."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = text.split()
        self._counts = Counter(self._tokens)

    def counts(self, pattern: re.Pattern[str]) -> Counter[str]:
        """Return how often each match of a pattern occurs."""
        find, found = _finder(pattern), Counter[str]()
        for token, count in self._counts.items():
            for word in find(token):
                found[word] = found.get(word, 0) + count
        return found

    def matches(
        self, pattern: re.Pattern[str], is_wanted: Callable[[str], bool]
    ) -> Iterator[re.Match[str]]:
        """Yield the wanted matches of a pattern, in order."""
        text, find, end = self._text, _finder(pattern), 0
        wanted = {token for token in self._counts if any(map(is_wanted, find(token)))}
        for token in compress(self._tokens, map(wanted.__contains__, self._tokens)):
            start = _place_of(token, text, end)
            end = start + len(token)
            yield from (each for each in pattern.finditer(text, start, end) if is_wanted(each[0]))


@cache
def _finder(pattern: re.Pattern[str]) -> Callable[[str], list[str]]:
    # An editor asks about the same tokens after every keystroke.
    return lru_cache(maxsize=1 << 15)(pattern.findall)


def _place_of(token: str, text: str, start: int) -> int:
    """Return where the token next stands by itself."""
    while True:
        start = text.index(token, start)
        end = start + len(token)
        if not (text[max(start - 1, 0) : start].strip() or text[end : end + 1].strip()):
            return start
        start = end
