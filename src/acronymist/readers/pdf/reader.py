"""PDF. It has no markup, so paragraphs and their kinds are worked out from the layout."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from acronymist._document import Document, Location
from acronymist.readers.building.looks import CAPTION
from acronymist.readers.building.prose import CELL, LINE, SPACE, Prose
from acronymist.readers.pdf.flow import rejoined, set_aside
from acronymist.readers.pdf.lines import Line, reading_order
from acronymist.readers.pdf.pages import read_pages
from acronymist.readers.pdf.paragraphs import paragraphs_of, usual_size
from acronymist.readers.pdf.parts import mark_abstract, mark_references, without_affiliations
from acronymist.readers.source import Source
from acronymist.text.lexicon import frequency, is_real_hyphen
from acronymist.text.shapes import has_inner_capital

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_BROKEN = re.compile(r"([^\W\d_]*)[-\u2010\u00ad]$")
_ENTRY = re.compile(r"(\w+)(?::| [-–—=]) ")
_PREPRINT_STAMP = re.compile(r"arXiv:\S+\s+\[")
_SHARE_OF_A_FIGURE = 0.8
_LINES_AT_THE_TOP = 3


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document."""
    pages, pictures = read_pages(source)
    lines = [line for line in reading_order(pages) if not _PREPRINT_STAMP.match(line.text)]
    scans = _without_figures(pictures, lines)
    body_size = usual_size(lines)
    paragraphs = paragraphs_of(lines, body_size)
    set_aside(paragraphs)
    mark_abstract(paragraphs)
    mark_references(paragraphs)
    paragraphs = rejoined(without_affiliations(paragraphs), body_size)
    spellings = {word.lower() for line in lines for word in _WORD.findall(_whole_words(line))}
    prose = Prose(source, "pdf")
    for paragraph in paragraphs:
        _note_scans(prose, scans, paragraph.page, source.name)
        if any(map(str.isalpha, paragraph.text)):
            prose.begin(paragraph.kind)
            _write(prose, paragraph.lines, spellings, source.name)
    _note_scans(prose, scans, len(pages) + 1, source.name)
    yield prose.document()


def _without_figures(pictures: dict[int, float], lines: list[Line]) -> list[int]:
    """Return the scans. A figure leaves margins, and has a caption on its page or right by it."""
    captioned = set()
    for page, group in groupby(lines if pictures else [], attrgetter("page")):
        downwards = sorted(group, key=attrgetter("baseline"), reverse=True)
        for index, line in enumerate(downwards):
            if CAPTION.match(line.text):
                captioned |= {page, page - 1} if index < _LINES_AT_THE_TOP else {page}
    return [n for n, share in pictures.items() if share > _SHARE_OF_A_FIGURE or n not in captioned]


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


def _write(prose: Prose, lines: list[Line], spellings: set[str], path: str) -> None:
    width = max(line.right - line.left for line in lines)
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        text, gap = _line_end(line, following, width, spellings) if following else (line.text, 0)
        place, start = Location(path, page=line.page), 0
        for end in (max(len(line.text) - rest, 0) for rest in line.cited):
            _write_cells(prose, text[start:end], place)
            prose.note("cited")
            start = end
        _write_cells(prose, text[start:], place)
        prose.gap(gap)


def _write_cells(prose: Prose, text: str, place: Location) -> None:
    for index, cell in enumerate(text.split("\t")):
        prose.gap(CELL if index else 0)
        prose.add(cell, place)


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
