"""What `expand` returns."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from acronymist._results import Meaning, Span, _Result


@dataclass(frozen=True, slots=True)
class Edit(_Result):
    """One change: a mention, or the article or possessive beside it.

    Attributes:
        old: What was there, in the original text; empty where a long form was appended.
        new: What is there now, in the expanded text.
        short: The mention that caused the change, as written.
        meaning: Its long form, and where that came from.
    """

    old: Span
    new: Span
    short: str
    meaning: Meaning


@dataclass(frozen=True, slots=True)
class Expansion(_Result):
    """A text with its short forms spelt out, and the edits that made it, in order."""

    text: str
    edits: tuple[Edit, ...]

    def new_offset(self, offset: int) -> int:
        """Map an offset in the original to `text`. One inside an edit goes to the edit's start."""
        return _mapped(self.edits, offset, "old", "new")

    def old_offset(self, offset: int) -> int:
        """Map an offset in `text` to the original. One inside an edit goes to the edit's start."""
        return _mapped(self.edits, offset, "new", "old")


def _mapped(edits: Sequence[Edit], offset: int, side: str, other_side: str) -> int:
    index = bisect_left(edits, offset, key=lambda edit: getattr(edit, side).start)
    if not index:
        return offset
    here: Span = getattr(edits[index - 1], side)
    there: Span = getattr(edits[index - 1], other_side)
    return there.start if offset < here.end else there.end + offset - here.end


class Change(NamedTuple):
    """An edit that is yet to be made: `text` goes in place of `[start:end]`."""

    start: int
    end: int
    text: str
    short: str
    meaning: Meaning


def apply(text: str, changes: Iterable[Change]) -> Expansion:
    """Make the changes, which are in order, passing over any that overlaps the one before."""
    pieces: list[str] = []
    edits = []
    done = growth = 0
    for start, end, new, short, meaning in changes:
        if start < done:
            continue
        pieces += text[done:start], new
        new_span = Span(new, start + growth, start + growth + len(new))
        edits.append(Edit(Span(text[start:end], start, end), new_span, short, meaning))
        growth += len(new) - (end - start)
        done = end
    return Expansion("".join([*pieces, text[done:]]), tuple(edits))
