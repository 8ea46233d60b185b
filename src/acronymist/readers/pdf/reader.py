"""PDF. It has no markup, so paragraphs and their kinds are worked out from the layout."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from acronymist._document import BlockKind, Document, Location
from acronymist.lang.language import ENGLISH
from acronymist.lang.phrases import any_of
from acronymist.readers.building.looks import (
    CAPTION,
    CONTENTS_LINE,
    capitalised_share,
    looks_like_heading,
)
from acronymist.readers.building.prose import CELL, LINE, SPACE, Prose
from acronymist.readers.building.sections import section_kind
from acronymist.readers.pdf.lines import Line, reading_order
from acronymist.readers.pdf.pages import read_pages
from acronymist.readers.source import Source
from acronymist.text.lexicon import frequency, is_real_hyphen
from acronymist.text.sentences import ends_sentence
from acronymist.text.shapes import has_inner_capital

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_BROKEN = re.compile(r"([^\W\d_]*)[-\u2010\u00ad]$")
_ITEM = re.compile(r"(?:[•▪◦‣]|\[\d{1,3}\]|\d{1,3}[.)])\s")
_LABEL = re.compile(r"^([\W\d]+|\(?[a-z][.)]|[A-Z][\d.]*)\t")
_ENTRY = re.compile(r"(\w+)(?::| [-–—=]) ")
_FOOTNOTE = re.compile(r"[\d*∗†‡§¶©]")
_NOTE_NUMBER = re.compile(r"^(\d{1,3})(?=[A-Z]\w)")
_AFFILIATIONS = re.compile(any_of(ENGLISH.headings.affiliations), re.IGNORECASE)
_INSTITUTION = re.compile(any_of(ENGLISH.headings.institutions) + r"|\w@\w")
_PREPRINT_STAMP = re.compile(r"arXiv:\S+\s+\[")


@dataclass(slots=True)
class _Paragraph:
    lines: list[Line]
    kind: BlockKind = "body"

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document."""
    pages, scans = read_pages(source)
    lines = [line for line in reading_order(pages) if not _PREPRINT_STAMP.match(line.text)]
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    paragraphs = list(_paragraphs(lines))
    for paragraph in paragraphs:
        paragraph.kind = _kind(paragraph, body_size)
        if paragraph.kind == "footnote":
            paragraph.lines = [
                line._replace(text=_NOTE_NUMBER.sub(r"\1 ", line.text)) for line in paragraph.lines
            ]
    spellings = {word.lower() for line in lines for word in _WORD.findall(_whole_words(line))}
    prose = Prose(source, "pdf")
    for paragraph in _rejoined(_without_affiliations(paragraphs)):
        _note_scans(prose, scans, paragraph.lines[0].page, source.name)
        if any(map(str.isalpha, paragraph.text)):
            prose.begin(paragraph.kind)
            _write(prose, paragraph.lines, spellings, source.name)
    _note_scans(prose, scans, len(pages) + 1, source.name)
    yield prose.document()


def _note_scans(prose: Prose, scans: list[int], before: int, path: str) -> None:
    """Take the runs of scanned pages that start before a page off the list, as unread."""
    while scans and scans[0] < before:
        first = last = scans.pop(0)
        while scans and scans[0] == last + 1:
            last = scans.pop(0)
        name, state = (
            (f"page {first}", "is a scan")
            if first == last
            else (f"pages {first}-{last}", "are scans")
        )
        prose.unread(name, f"{name} {state}, with no text; run OCR", Location(path, page=first))


def _whole_words(line: Line) -> str:
    return line.text.rpartition(" ")[0] if line.text.endswith("-") else line.text


def _paragraphs(lines: list[Line]) -> Iterator[_Paragraph]:
    steps = [(a.baseline - b.baseline) / b.size for a, b in pairwise(lines)]
    leading = median_low([step for step in steps if 0.8 < step < 3] or [1.2])
    current: list[Line] = []
    for line in lines:
        if current and _starts_paragraph(current[-1], line, leading):
            yield _Paragraph(current)
            current = []
        current.append(line)
    if current:
        yield _Paragraph(current)


def _starts_paragraph(above: Line, line: Line, leading: float) -> bool:
    step = (above.baseline - line.baseline) / line.size
    if line.page != above.page or not -0.5 < step < 1.25 * leading + 0.1:
        return True
    if "\t" in above.text and "\t" in line.text and not _ITEM.match(line.text):
        return False
    if not _same_size(above, line):
        return not line.text[0].islower()
    if above.emphatic != line.emphatic and not line.text[0].islower():
        return ends_sentence(above.text) or (above.emphatic and above.right < line.right)
    if section_kind(above.text) or (line.text[0].isupper() and section_kind(line.text)):
        return above.text[0].isupper() or ends_sentence(above.text)
    is_set_in = line.left > above.left + 0.6 * line.size
    return ends_sentence(above.text) and bool(
        is_set_in
        or _ITEM.match(line.text)
        or CAPTION.match(line.text)
        or above.right < line.right - 3 * line.size
    )


def _same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) < 0.06 * one.size


def _kind(paragraph: _Paragraph, body_size: float) -> BlockKind:
    lines, text = paragraph.lines, paragraph.text
    first = lines[0]
    if sum(bool(CONTENTS_LINE.search(line.text)) for line in lines) * 2 >= len(lines):
        return "heading"
    if CAPTION.match(text):
        return "caption"
    if _is_heading(paragraph, body_size):
        return "heading"
    if "\t" in first.text and not _LABEL.match(first.text):
        return "table"
    if first.size < 0.92 * body_size and _FOOTNOTE.match(text):
        return "footnote"
    return "body"


def _is_heading(paragraph: _Paragraph, body_size: float) -> bool:
    lines, text = paragraph.lines, paragraph.text
    has_cells = "\t" in _LABEL.sub("", text)
    if len(lines) > 4 or len(text) > 250 or has_cells or text.endswith((".", ",")):
        return False
    if lines[0].size > 1.12 * body_size:
        return True
    if all(line.emphatic for line in lines):
        return text[0].isupper() or text[0].isdigit()
    is_marked = len(lines) == 1 and (text[0].isdigit() or text.isupper())
    is_small = lines[0].size < 0.92 * body_size
    return is_marked and not is_small and looks_like_heading(_LABEL.sub(r"\1 ", text))


def _without_affiliations(paragraphs: list[_Paragraph]) -> Iterator[_Paragraph]:
    """Drop the authors and their addresses, on the first page or under a heading of their own."""
    abstract = next(
        (
            i
            for i, each in enumerate(paragraphs)
            if each.lines[0].page == 1 and each.text[:8].lower() == "abstract"
        ),
        0,
    )
    under_heading = False
    for index, paragraph in enumerate(paragraphs):
        text = paragraph.text
        if _AFFILIATIONS.fullmatch(text):
            under_heading = True
            continue
        under_heading &= paragraph.kind != "heading"
        if (
            index
            and (under_heading or paragraph.lines[0].page == 1)
            and capitalised_share(text) > 0.6
        ):
            is_address = _INSTITUTION.search(text) and ("@" in text or text.count(",") > 1)
            is_byline = index < abstract and ("," in text or _INSTITUTION.search(text))
            if paragraph.kind != "table" and (under_heading or is_address or is_byline):
                continue
        yield paragraph


def _rejoined(paragraphs: Iterator[_Paragraph]) -> list[_Paragraph]:
    """Join a sentence that goes on in the next column, past any notes and captions between."""
    joined: list[_Paragraph] = []
    unfinished: _Paragraph | None = None
    for paragraph in paragraphs:
        first = paragraph.lines[0]
        if unfinished and paragraph.kind == "body" and _continues(unfinished.lines[-1], first):
            unfinished.lines += paragraph.lines
            paragraph = unfinished
        elif joined and joined[-1].kind == paragraph.kind == "table":
            joined[-1].lines += paragraph.lines
        else:
            joined.append(paragraph)
        last = paragraph.lines[-1]
        is_float = unfinished and last.size < 0.94 * unfinished.lines[-1].size
        if paragraph.kind in ("body", "heading") and not is_float:
            goes_on = paragraph.kind == "body" and not (
                ends_sentence(last.text) or section_kind(last.text)
            )
            unfinished = paragraph if goes_on else None
    return joined


def _continues(last: Line, first: Line) -> bool:
    elsewhere = first.page != last.page or first.baseline > last.baseline
    return (
        _same_size(last, first)
        and not section_kind(first.text)
        and (first.text[0].islower() or (elsewhere and len(last.text) > 20))
    )


def _write(prose: Prose, lines: list[Line], spellings: set[str], path: str) -> None:
    width = max(line.right - line.left for line in lines)
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        text, gap = _line_end(line, following, width, spellings) if following else (line.text, 0)
        for index, cell in enumerate(text.split("\t")):
            prose.gap(CELL if index else 0)
            prose.add(cell, Location(path, page=line.page))
        prose.gap(gap)


def _line_end(line: Line, following: Line, width: float, spellings: set[str]) -> tuple[str, int]:
    """Return a line's text, without a hyphen that only breaks a word, and the gap after it."""
    broken = _BROKEN.search(line.text[-60:]) if line.text[-2:-1].strip() else None
    if broken:
        before, after = broken[1], re.split(r"[\W\d_]", following.text, maxsplit=1)[0]
        if after in ("and", "or", "to") and not frequency(before + after):
            return line.text, SPACE
        is_real = not (before and after) or is_real_hyphen(before, after, spellings)
        return line.text[:-1] + "-" * (is_real and line.text[-1] != "\u00ad"), 0
    # A line that stops although the next word would have fitted was ended on purpose.
    room = width - (line.right - line.left)
    is_ended = room > (len(following.text.partition(" ")[0]) * 0.6 + 3) * line.size
    entry = _ENTRY.match(following.text)
    is_list = "\t" in following.text or (entry and has_inner_capital(entry[1]))
    return line.text, LINE if is_ended or is_list else SPACE
