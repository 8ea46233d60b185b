"""Plain text. It is kept as it is written, less the headers and footers of its pages."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile

from acronymist._document import Block, BlockKind, Document, Markup, make_document
from acronymist._source_map import Making, Segment, SourceMap, SourceText
from acronymist.readers.building.looks import (
    CAPTION,
    CONTENTS_LINE,
    looks_like_heading,
)
from acronymist.readers.building.running_heads import running_lines
from acronymist.readers.building.sections import GUESSED, Part, kinds_in_context, section_kind
from acronymist.readers.source import Source
from acronymist.text.sentences import ends_sentence

_PAGE_BREAK = re.compile(r"\[Page \w{1,5}\] *$(?:\s*\f)?|\f", re.MULTILINE)
_RFC_FURNITURE = re.compile(r".*\[Page \w+\]|(?:RFC \d+|Internet-Draft) {3}.* \d{4}")
_LINE = re.compile(r"\S(?:.*\S)?")
_UNDERLINE = re.compile(r"([=~^*-])\1{2,}")
_COLUMNS = re.compile(r"\S(?:\t| {3,})\S|\|.*\||\+-[-+]")

_MARGIN_LINES = 2

_Extent = tuple[int, int]


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document."""
    written = source.whole_text()
    if len(written) > source.options.max_characters:
        raise source.too_long()
    yield plain_document(source.name, written)


def plain_document(name: str, written: str) -> Document:
    """Return the document of a text whose lines end with line feeds."""
    text, segments = _join_pages(SourceText.of_file(name, written))
    extents = list(_paragraphs(text))
    parts = (
        Part(_kind(text[start:end], index, len(extents)), GUESSED, text[start:end])
        for index, (start, end) in enumerate(extents)
    )
    blocks = zip(kinds_in_context(parts), extents, strict=True)
    markup = Markup(source_map=SourceMap(segments))
    return make_document(name, text, tuple(Block(kind, *at) for kind, at in blocks), markup)


def _join_pages(file: SourceText) -> tuple[str, list[Segment]]:
    pieces: list[str] = []
    segments = []
    size = 0
    for start, end in _page_bodies(file.text):
        if pieces:
            goes_on = file.text[start].islower() or not (
                ends_sentence(pieces[-1]) or looks_like_heading(_first_line(file.text, start, end))
            )
            pieces.append("\n" if goes_on else "\n\n")
            size += len(pieces[-1])
        segments.append(Segment(size, size + end - start, Making.COPIED, file.at(start, end)))
        pieces.append(file.text[start:end])
        size += end - start
    return "".join(pieces), segments


def _first_line(text: str, start: int, end: int) -> str:
    return text[start : min(end, start + 200)].partition("\n")[0]


def _page_bodies(text: str) -> Iterator[_Extent]:
    cuts = [0, *(match.end() for match in _PAGE_BREAK.finditer(text)), len(text)]
    pages = [list(_LINE.finditer(text, *page)) for page in pairwise(cuts)] if cuts[2:] else []
    edges = [
        [line[0] for line in (*lines[:_MARGIN_LINES], *lines[-_MARGIN_LINES:])]
        if len(lines) > 2
        else []
        for lines in pages
    ]
    bodies = [_body(*each) for each in zip(pages, running_lines(edges), strict=True)]
    if bodies == pages:
        yield 0, len(text)
    else:
        yield from ((lines[0].start(), lines[-1].end()) for lines in bodies if lines)


def _body(lines: list[re.Match[str]], running: set[str]) -> list[re.Match[str]]:
    def margin(inwards: Iterator[re.Match[str]]) -> int:
        outer = (line[0] for line in islice(inwards, _MARGIN_LINES))
        return len(list(takewhile(lambda t: t in running or _RFC_FURNITURE.fullmatch(t), outer)))

    return lines[margin(iter(lines)) : len(lines) - margin(reversed(lines))]


def _paragraphs(text: str) -> Iterator[_Extent]:
    """Split at blank lines, after an underlined title, and around a title such as "References"."""
    start = end = -1
    closed = False
    for line in _LINE.finditer(text):
        underline = _UNDERLINE.fullmatch(line[0])
        first = line[0][0]
        may_be_title = first.isalpha() and not first.islower() and line[0][-1] != "."
        title = may_be_title and section_kind(line[0], is_opening=True)
        if start < 0:
            start = line.start()
        elif title or (closed and not underline) or text.count("\n", end, line.start()) > 1:
            yield start, end
            start = line.start()
        closed = bool(title or underline)
        end = line.end()
    if start >= 0:
        yield start, end


def _kind(paragraph: str, index: int, count: int) -> BlockKind:
    lines = paragraph.split("\n")
    if len(CONTENTS_LINE.findall(paragraph)) * 2 >= len(lines):
        return "heading"
    if 1 < len(lines) <= 3 and _UNDERLINE.fullmatch(lines[-1].strip()):
        return "heading"
    if CAPTION.match(paragraph):
        return "caption"
    if len(lines) == 1 and index + 1 < count:
        is_title = index == 0 and len(paragraph) < 120 and not ends_sentence(paragraph)
        return "heading" if is_title or looks_like_heading(paragraph) else "body"
    in_columns = sum(bool(_COLUMNS.search(line)) for line in lines)
    return "table" if in_columns > max(1, len(lines) * 0.7) else "body"
