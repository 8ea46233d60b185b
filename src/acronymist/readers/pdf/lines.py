"""From a PDF's words to its lines in reading order, without what is printed in the margins."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median_high
from typing import NamedTuple

from acronymist.readers.building.prose import OMITTED
from acronymist.readers.building.raised import is_mark
from acronymist.readers.building.running_heads import running_lines
from acronymist.readers.pdf.pages import Word

_BOLD = re.compile(r"Bold|Black|Heavy|Demi|Medi\b|BX", re.IGNORECASE)
_CODE = re.compile(r"Mono(?!type)|Courier|Consolas|Menlo|NimbusMon|(?:CM|SF)TT|CM(?:MI|SY|EX)|Math")
_MARGIN_LINES = 3
_FEWEST_WORDS_IN_COLUMN = 3
_FEWEST_NUMBERED_LINES = 8


class Line(NamedTuple):
    """A line of a column. Tabs in its text stand for gaps such as those between cells.

    `cited` says how far from the end of the text each raised citation stood.
    """

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    emphatic: bool
    font: str
    is_turned: bool
    cited: tuple[int, ...]


def reading_order(pages: list[list[Word]]) -> list[Line]:
    """Return the lines of all the pages."""
    rows = [_rows(_without_line_numbers(words)) for words in pages]
    # Publishers print along the side of the page too.
    margins = [
        _in_margins([row for row in page if not row[0].is_turned])
        + [row for row in page if row[0].is_turned]
        for page in rows
    ]
    running = running_lines([[_text(row) for row in margin] for margin in margins])
    text_fonts = _text_fonts(pages)
    lines = []
    for number, (page, margin, furniture) in enumerate(zip(rows, margins, running, strict=True), 1):
        dropped = {id(row) for row in margin if _text(row) in furniture}
        body = [row for row in page if id(row) not in dropped]
        lines += [_line(row, number, text_fonts) for row in _by_column(body)]
    return lines


def _without_line_numbers(words: list[Word]) -> list[Word]:
    """Drop the numbers that count a manuscript's lines, left of all its text."""
    edge = min((word.left for word in words if not word.text.isdecimal()), default=0)
    numbers = [word for word in words if word.right < edge and len(word.text) < 6]
    steps = sum(
        int(b.text) - int(a.text) == 1
        for a, b in pairwise(numbers)
        if (a.text + b.text).isdecimal()
    )
    if steps < _FEWEST_NUMBERED_LINES:
        return words
    return [word for word in words if word.right >= edge]


def _rows(words: list[Word]) -> list[list[Word]]:
    rows: list[list[Word]] = []
    for word in words:
        last = rows[-1][-1] if rows else None
        if (
            last
            and word.is_turned == last.is_turned
            and abs(word.baseline - last.baseline) < 0.6 * max(word.size, last.size)
            and word.left > last.left - last.size
        ):
            rows[-1].append(word)
        else:
            rows.append([word])
    return rows


def _in_margins(rows: list[list[Word]]) -> list[list[Word]]:
    """Return the rows at the top and at the bottom that a gap sets apart from the rest."""
    downwards = sorted(rows, key=lambda row: -row[0].baseline)
    steps = [above[0].baseline - below[0].baseline for above, below in pairwise(downwards)]
    leading = min((step for step in steps if step > rows[0][0].size / 2), default=0)
    margins = []
    for inwards in (downwards, downwards[::-1]):
        for count, (outer, inner) in enumerate(pairwise(inwards[: _MARGIN_LINES + 1]), 1):
            gap = abs(outer[0].baseline - inner[0].baseline)
            if gap > max(1.8 * outer[0].size, 1.2 * leading if len(rows) > 3 else 0):
                margins += inwards[:count]
                break
    return margins


def _by_column(rows: list[list[Word]]) -> Iterator[list[Word]]:
    """Most PDFs draw a column at a time. Untangle those that draw each line across both."""
    starts = Counter(start for row in rows if (start := _second_column(row)))
    edge, count = max(starts.items(), key=lambda each: each[1], default=(0, 0))
    if count < max(2, len(rows) / 4):
        yield from rows
        return
    for spans_both, band in groupby(rows, lambda row: _crosses(row, edge - 2)):
        lines = list(band)
        if spans_both:
            yield from lines
        else:
            yield from filter(None, ([w for w in row if w.left < edge - 2] for row in lines))
            yield from filter(None, ([w for w in row if w.left >= edge - 2] for row in lines))


def _second_column(row: list[Word]) -> int | None:
    """Return where the second half starts, if the row is two runs of text with a gap between."""
    if not any(after.left - before.right > 0.9 * after.size for before, after in pairwise(row)):
        return None
    halves = [len(half.split(" ")) for half in _text(row).split("\t")]
    if len(halves) != 2 or min(halves) < _FEWEST_WORDS_IN_COLUMN:
        return None
    return round(row[halves[0]].left)


def _crosses(row: list[Word], gutter: float) -> bool:
    return any(word.left < gutter < word.right + 0.4 * word.size for word in row)


def _text(row: list[Word]) -> str:
    gaps = [after.left - before.right for before, after in pairwise(row)]
    # Justified text stretches all its spaces alike; a table has some that are far wider.
    usual = min(median_high(gaps) if len(gaps) > 2 else 0, 0.7 * row[0].size)
    pieces = [row[0].text]
    for gap, word in zip(gaps, row[1:], strict=True):
        pieces += ["\t" if gap > max(0.9 * word.size, 3 * usual) else " ", word.text]
    return "".join(pieces)


def _line(row: list[Word], page: int, text_fonts: set[str]) -> Line:
    typical = sorted(row, key=lambda word: word.size)[len(row) // 2]
    emphatic = all(word.font not in text_fonts for word in row)
    words = [word if word.font in text_fonts else _unless_code(word) for word in row]
    words = _without_marks(words)
    text = "\t".join(map(_without_letter_spacing, _text(words).split("\t")))
    cited, rest = [], 0
    for word in reversed(words):
        if word.cited is not None:
            cited.append(rest + word.cited)
        rest += len(word.text) + 1
    place = page, row[0].left, row[-1].right, typical.baseline
    return Line(
        text, *place, typical.size, emphatic, typical.font, typical.is_turned, (*cited[::-1],)
    )


def _without_marks(row: list[Word]) -> list[Word]:
    """Drop the raised marks that pdfium took for words of their own."""
    kept = row[:1]
    for word in row[1:]:
        last = kept[-1]
        is_raised = word.size < 0.85 * last.size and word.baseline > last.baseline + last.size / 5
        if is_raised and word.left - last.right < last.size and is_mark(last.text, word.text, ""):
            cited = 0 if any(map(str.isdecimal, word.text)) else last.cited
            kept[-1] = last._replace(right=word.right, cited=cited)
        else:
            kept.append(word)
    return kept


def _without_letter_spacing(text: str) -> str:
    """Close up a heading such as `A B S T R A C T`, in which pdfium sees many words."""
    sizes = [len(word) for word in text.split(" ")]
    is_spaced = sizes.count(1) > 2 and max(sizes) <= (4 if text.isupper() else 1)
    return text.replace(" ", "") if is_spaced and text.replace(" ", "").isalpha() else text


def _text_fonts(pages: list[list[Word]]) -> set[str]:
    """Return the fonts of running text. Those of headings need not say that they are bold."""
    words = Counter(word.font for page in pages for word in page)
    commonest = {font for font, _ in words.most_common(1)}
    common = {font for font, count in words.items() if count > words.total() / 20}
    return commonest | {font for font in common if not (_BOLD.search(font) or _CODE.search(font))}


def _unless_code(word: Word) -> Word:
    """Leave out code and formulas, but not a lone letter such as `α`."""
    if not _CODE.search(word.font) or re.fullmatch(r"\W*\w\W*", word.text):
        return word
    return word._replace(text=re.sub(r"\w(?:.*\w)?", OMITTED, word.text))
