"""Raised text: the mark of a note or a citation, or a part of its word, as in `m²` and `¹⁴C`."""

from acronymist.readers.building.prose import SPACE, Prose
from acronymist.text.lazy_pattern import lazy_pattern

NEIGHBOURHOOD = 20
"""How many characters on each side of raised text are enough to judge it."""

_NUMBERS = r"\d{1,3}(?:\s*[-–—−,;]\s*\d{1,3})*"
_SIGN = rf"(?:{_NUMBERS}|[a-z](?![a-z])|[*∗†‡§¶#]++)"
_MARK = lazy_pattern(rf"[\[(,]?{_SIGN}(?:(?:\s*,\s*|\s+|(?=[*†‡])){_SIGN})*+[\]),.]?")
_LAST_WORD = lazy_pattern(r"[\w-]*$")
_SQUARED = lazy_pattern(r"[^\W\d]|[cdkmnuµμ]m|ft|[Cc]hi|eta|sin|cos|sp|\d+[cdkmnuµμ]?m")
_LIGHT_ISOTOPE = lazy_pattern(r"(?:He?|Li|Be)\b")


def is_mark(before: str, raised: str, after: str) -> bool:
    """Say whether raised text refers to a note, given the text of its paragraph on each side."""
    raised = raised.strip()
    if not _MARK.fullmatch(raised):
        return False
    if after[:1].isalpha() and raised[0].isdecimal():
        # The number that opens a note is small, and that of an isotope seldom is.
        return not before.strip() and len(raised) == 1 and not _LIGHT_ISOTOPE.match(after)
    base = word[0] if (word := _LAST_WORD.search(before[-NEIGHBOURHOOD:])) else ""
    if base.isdecimal() and len(base) <= 2 and raised.isdecimal():
        return False
    if raised.isalpha():
        return not (len(base) == 1 and base.isalpha())
    return not (raised in ("2", "3") and _SQUARED.fullmatch(base))


def drops_mark(prose: Prose, raised: str, text: str, end: int) -> bool:
    """Leave raised text out if it is a mark. Its paragraph goes on at `end` in `text`."""
    before, after = prose.ending(NEIGHBOURHOOD), text[end : end + NEIGHBOURHOOD]
    if is_dropped := is_mark(before, raised, after):
        drop_mark(prose, before, raised, after)
    return is_dropped


def drop_mark(prose: Prose, before: str, raised: str, after: str) -> None:
    """Leave a mark out. One that has a number, and follows text, counts as a citation."""
    if before.strip() and any(map(str.isdecimal, raised)):
        prose.note("cited")
    if raised != raised.rstrip() or after[:1].isalnum():
        prose.gap(SPACE)
