"""What a paragraph or a word is, going by its looks, where no markup says so."""

import re

from acronymist.lang.catalogue import every_heading
from acronymist.lang.phrases import any_of
from acronymist.text.lazy_pattern import lazy_pattern
from acronymist.text.sentences import ends_sentence

CONTENTS_LINE = re.compile(r"(?:\. ?){4}\s*(?:\d{1,4}|[ivx]{1,6})\s*$", re.MULTILINE)
CAPTION = lazy_pattern(
    rf"\s*(?i:{any_of(every_heading().captions)}) ?"
    r"[A-Z]?[\dIVX]+(?:[.-]\d+)*(?:[.:|]\s|：|\s+[^\W\d_a-zß-ÿα-џ](?!.*。)|\s+[—–|-]|$)"
)

_NUMBERED = lazy_pattern(
    rf"(?:(?=[A-ZА-Я])(?i:{any_of(every_heading().divisions)}) \w{{1,4}}"
    r"|[A-Z]?\d{0,2}(?:\.\d{1,2})+|\d{1,2}|[IVX]{1,4})"
    r"[.:]?\s+(?=[A-ZÀ-ÞА-Я])"
)
_LIST_ENTRY = re.compile(r"\S+(?: ?[:=] | [-–—] )|.*(?:\t|\S {3})")
_LONGEST_HEADING = 90
_SMALL_WORD = re.compile(r"[a-z][a-z\d-]{0,7}")


def capitalised_share(text: str) -> float:
    """Return the share of the longer words that start with a capital."""
    words = re.findall(r"[^\W\d_]{4,}", text)
    return sum(word[0].isupper() for word in words) / len(words) if words else 0


def looks_like_heading(line: str) -> bool:
    """Say whether a line that stands alone is numbered or capitalised as a heading is."""
    if len(line) > _LONGEST_HEADING or line.endswith((",", ";")):
        return False
    number = _NUMBERED.match(line)
    title = line[number.end() :] if number else line
    if not title[:1].isupper() or _LIST_ENTRY.match(title):
        return False
    if ends_sentence(title):
        return bool(number) and capitalised_share(title) == 1
    return bool(number) or capitalised_share(title) > 0.7 or len(title.split()) <= 3


def in_small_capitals(text: str) -> str | None:
    """Return one short word, such as an acronym, as it reads when set in small capitals."""
    return text.upper() if _SMALL_WORD.fullmatch(text) else None
