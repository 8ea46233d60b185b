"""Cutting raw text into sentences and tokens as the shared task does, and joining tokens again."""

from collections.abc import Iterable, Iterator, Sequence

from acronymist.lang.language import ENGLISH
from acronymist.text.lazy_pattern import lazy_pattern

Extent = tuple[int, int]

# A sentence that never ends is cut after about this many characters.
_MAX_LENGTH = 600

# Chinese and Japanese set no space between words, so their characters stand alone.
_LETTERS = r"(?:[^\W_\u2e80-\ufaff]++|[\u0300-\u036f\u00ad])++"
_TOKEN = lazy_pattern(
    rf"[A-Za-z]++(?= )|(?:[A-Za-z]\.){{2,}}+(?!\w)"
    rf"|{_LETTERS}(?:(?:[&_.]|[-‐‑](?=\d)){_LETTERS})*+|['’]s\b|\S"
)
_WORD_BREAK = lazy_pattern(r"[^\w&./‐‑-]|[\u2e80-\ufaff]")

_NO_SPACE_BEFORE = frozenset([*"-‐‑/,.;:!?)]}”’%", "'s", "’s"])
_NO_SPACE_AFTER = frozenset("-‐‑/([{“‘")


def token_extents(text: str, start: int, end: int) -> list[Extent]:
    """Return the tokens of a stretch of text. `DC-based` is three of them, and `IL-6` one."""
    return [token.span() for token in _TOKEN.finditer(text, start, end)]


def sentences_around(text: str, words: Iterable[Extent], reach: int) -> Iterator[Extent]:
    """Yield the sentences that hold the words, cut off about `reach` characters from them.

    The words come in order. The results do not overlap, and none is long.
    """
    start = end = 0
    for word_start, word_end in words:
        if word_start >= end:
            if end:
                yield start, end
            start = _sentence_start(text, word_start, end, reach)
        elif end - start > _MAX_LENGTH:
            continue
        end = max(end, _sentence_end(text, word_end, reach))
    if end:
        yield start, end


def _sentence_start(text: str, word_start: int, earliest: int, reach: int) -> int:
    start = max(earliest, word_start - reach)
    # The search runs into the word, since a stop is known by what follows it.
    stops = [stop.end() for stop in ENGLISH.sentences.end.finditer(text, start, word_start + 1)]
    if stops:
        return min(stops[-1], word_start)
    if start == earliest:
        return start
    gap = _WORD_BREAK.search(text, start, word_start)
    return gap.end() if gap else word_start


def _sentence_end(text: str, word_end: int, reach: int) -> int:
    limit = word_end + reach
    if stop := ENGLISH.sentences.end.search(text, word_end, limit):
        return stop.end()
    gap = _WORD_BREAK.search(text, limit, limit + reach)
    return gap.start() if gap else min(len(text), limit + reach)


def detokenise(tokens: Sequence[str]) -> tuple[str, list[int]]:
    """Return the sentence as it was probably written, and where each token starts in it."""
    parts, starts = [], []
    length, spaced = 0, False
    for token in tokens:
        if spaced and token not in _NO_SPACE_BEFORE:
            parts.append(" ")
            length += 1
        starts.append(length)
        parts.append(token)
        length += len(token)
        spaced = token not in _NO_SPACE_AFTER
    return "".join(parts), starts
