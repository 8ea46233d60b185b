"""The runs of words at a place that could be its long form."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from acronymist.identify.core.codes import ARTICLE, CLAUSE, NUMBER
from acronymist.identify.translated.dictionary import ALPHABETIC
from acronymist.identify.translated.places import Extent, Place
from acronymist.identify.translated.words import COMMA, JOINER, QUOTE, TITLE, Reader, Word, gap_of
from acronymist.lang.language import Language
from acronymist.text.folding import fold
from acronymist.text.shapes import DOTTED

# Where a candidate lies: before the bracket, or in it to the left or the right of the short form.
BEFORE, LEFT, RIGHT = range(3)

_MAX_WORDS = 26
# A long form has at most this many words more than its short form has letters.
_SPARE_WORDS = 5
_REMARK_WORDS = 3
_QUOTES = {"«": "»", "“": "”", "„": "“", "「": "」", "《": "》", '"': '"'}


class Candidate(NamedTuple):
    """The words `first` to `last` of a stretch, and their extent in the text."""

    side: int
    words: list[Word]
    first: int
    last: int
    extent: Extent


class Stretches(NamedTuple):
    """The words of a place, by side."""

    before: list[Word]
    left: list[Word]
    right: list[Word]


def stretches_of(text: str, place: Place, reader: Reader, language: Language) -> Stretches:
    """Read the words of a place."""
    left: list[Word] = []
    right: list[Word] = []
    for start, end in place.beside:
        words = reader.words(text, start, end, language)[:_MAX_WORDS]
        (left if start <= place.short[0] else right).extend(words)
    before = reader.words(text, *place.before, language)[-_MAX_WORDS:]
    return Stretches(before, left, right)


def candidates_of(
    text: str, place: Place, stretches: Stretches, spelled: Collection[Extent]
) -> list[Candidate]:
    """List the candidates. Those that the linker has `spelled` are always among them."""
    letters = fold(text[slice(*place.short)])
    found = []
    for side, words in enumerate(stretches):
        if side != BEFORE:
            runs = set(_items(words, letters[:1]))
        elif place.is_announced or not _ends_remark(text, place, stretches.left):
            runs = set(_runs_to_the_end(words, len(letters) + _SPARE_WORDS))
        else:
            runs = set()
        runs.update(_runs_at(words, spelled))
        for first, last in sorted(runs):
            extent = words[first].start, _end(text, words, first, last)
            if any(word.term.role != NUMBER for word in words[first : last + 1]):
                found.append(Candidate(side, words, first, last, extent))
    return found


def _may_open(words: list[Word], first: int) -> bool:
    """Pass over articles and the like, unless a hyphen makes one a part of a word."""
    if not ARTICLE <= words[first].term.role < CLAUSE:
        return True
    return (
        first + 1 < len(words)
        and words[first + 1].gap == JOINER
        and len(words[first].term.plain) > 1
    )


def _ends_remark(text: str, place: Place, left: list[Word]) -> bool:
    """Say whether the short form is only one more word of a remark in brackets."""
    return (
        len(left) >= _REMARK_WORDS
        and all(word.gap != COMMA for word in left[-_REMARK_WORDS + 1 :])
        and gap_of(text[left[-1].end : place.short[0]]) < QUOTE
    )


def _runs_to_the_end(words: list[Word], budget: int) -> Iterator[Extent]:
    """Yield the runs with at most `budget` words that carry meaning. A name may have any number."""
    halves = 0
    for first in reversed(range(len(words))):
        term = words[first].term
        halves += term.halves
        if _may_open(words, first) and (halves <= 2 * budget or term.case == TITLE):
            yield first, len(words) - 1


def _items(words: list[Word], initial: str) -> Iterator[Extent]:
    """Yield the whole, each item between commas, and the parts that start like the short form."""
    starts = [number for number, word in enumerate(words) if not number or word.gap == COMMA]
    items = list(zip(starts, [*starts[1:], len(words)], strict=False))
    for start, end in {*items, (0, len(words))}:
        opening = next((first for first in range(start, end) if _may_open(words, first)), None)
        if opening is not None:
            yield opening, end - 1
    for start, end in items:
        lasts = [last for last in range(start, end) if last + 1 == end or _may_close(words, last)]
        for first in range(start, end):
            if words[first].term.plain.startswith(initial) and _may_open(words, first):
                yield from ((first, last) for last in lasts if last >= first)


def _may_close(words: list[Word], last: int) -> bool:
    word, following = words[last], words[last + 1]
    return word.term.role < ARTICLE and (
        following.gap == QUOTE
        or (following.term.role >= ARTICLE and following.gap != JOINER)
        or (word.term.script == ALPHABETIC and word.term.written.isascii())
        != following.term.written.isascii()
    )


def _runs_at(words: list[Word], extents: Collection[Extent]) -> Iterator[Extent]:
    firsts = {word.start: number for number, word in enumerate(words)}
    lasts = {word.end: number for number, word in enumerate(words)}
    return (
        (firsts[start], lasts[end]) for start, end in extents if start in firsts and end in lasts
    )


def _end(text: str, words: list[Word], first: int, last: int) -> int:
    """Keep the last full stop of `S.A.`, and the end of a quotation that opens in the run."""
    end = words[last].end
    written, following = text[words[first].start : end], text[end : end + 1]
    if following == ".":
        return end + bool(last and DOTTED.fullmatch(text, words[last - 1].start, end))
    return end + any(
        following == closing
        and written.count(opening) % 2
        and closing not in written.rpartition(opening)[2]
        for opening, closing in _QUOTES.items()
    )
