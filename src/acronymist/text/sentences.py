"""Where sentences start and end."""

import re
from collections.abc import Iterable
from itertools import groupby

_LOOK_BACK = 40
_STOPS = ".!?"
# No space follows these, and they end no abbreviated word.
_WIDE_STOPS = "。！？"
_CLOSERS = r"""["'”’)\]*_]"""
_OPENERS = r"""[\s>"'“‘(*_]"""

_END_OF_TEXT = re.compile(rf"[{_STOPS}{_WIDE_STOPS}:]{_CLOSERS}*$")
_AFTER_ANY_STOP = re.compile(rf"(?:\A|[{_STOPS}{_WIDE_STOPS}:\n]){_OPENERS}*\Z")


def ends_sentence(text: str) -> bool:
    """Say whether a paragraph or a line stops as a sentence does, or with a colon."""
    return bool(_END_OF_TEXT.search(text[-20:].rstrip()))


def may_start_sentence(text: str, offset: int) -> bool:
    """Say whether a capital at `offset` could be owed to a stop, a colon or a new line."""
    return bool(_AFTER_ANY_STOP.search(text, max(0, offset - _LOOK_BACK), offset))


class Sentences:
    """The edges in running text, where the stop of an initial or an abbreviated word is none.

    Attributes:
        end: Matches the end of a sentence or a paragraph, if what follows it is in view.
    """

    def __init__(self, abbreviated_words: Iterable[str]) -> None:
        # Each look-behind must have one length.
        by_length = groupby(sorted(abbreviated_words, key=len), len)
        is_stop = r"(?<!\b[A-Z]\.)(?<!\.[a-zA-Z]\.)" + "".join(
            rf"(?<!\b(?:{'|'.join(map(re.escape, words))})\.)" for _, words in by_length
        )
        self.end = re.compile(
            rf"""[{_STOPS}{_WIDE_STOPS}\n] (?:
                (?<=[{_STOPS}]) {is_stop} {_CLOSERS}{{0,3}} (?=\s{{1,9}}[^\sa-z])
              | (?<=\n) [ \t\r]{{0,80}} \n | (?<=[{_WIDE_STOPS}]))""",
            re.VERBOSE,
        )
        self._start = re.compile(
            rf"""(?: \A | [{_STOPS}] {is_stop} {_CLOSERS}* \s | [{_WIDE_STOPS}|]
              | (?:\n|\r(?!\n))[ \t>]*[\r\n] | (?:\A|[\r\n])[ \t>]*(?:[-*+•]|\#+|\d+\))[ \t] )
            {_OPENERS}*\Z""",
            re.VERBOSE,
        )

    def starts_at(self, text: str, offset: int) -> bool:
        """Say whether a sentence, a heading, a list item or a cell starts at `offset`."""
        return bool(self._start.search(text, max(0, offset - _LOOK_BACK), offset))
