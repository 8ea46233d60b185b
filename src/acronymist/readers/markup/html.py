"""HTML, in a file of its own or inside Markdown.

The tags are scanned here because lxml reports no columns, and `html.parser` takes quadratic time
on broken input.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from html import unescape
from typing import NamedTuple, TypeVar

from acronymist._document import Document
from acronymist._source_map import SourceRange, SourceText
from acronymist.readers.building.excerpt import Excerpt
from acronymist.readers.building.maths import write_maths
from acronymist.readers.building.prose import LINE, SPACE, Prose
from acronymist.readers.building.raised import drops_mark
from acronymist.readers.markup.html_elements import (
    BLOCKS,
    CLOSES,
    END_IS_OPTIONAL,
    GAPS,
    NOT_PROSE,
    VOID,
    Element,
    Value,
    attributes_of,
    element_of,
)
from acronymist.readers.markup.html_maths import write_mathml
from acronymist.readers.source import Source

_MARKUP = re.compile(
    r"""(?P<comment><!--.*?(?:(?P<comment_end>-->)|\Z))
    | <(?P<raw>script|style|textarea)(?=[\s>])(?![^<>]*/>).*?(?:(?P<raw_end></(?P=raw)\s*>)|\Z)
    | <!\[CDATA\[(?P<data>.*?)(?:\]\]>|\Z)
    | <[!?][^>]*>?
    | <(?P<closing>/?)(?P<name>[a-z][^\s/>]*)(?:[^>=]+|=\s*"[^"]*"|=\s*'[^']*'|=)*+>?""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_IN_TEXT = re.compile(
    r"(?P<entity>&#?\w{1,32};?)|\\\(.{1,500}?\\\)|\\\[.{1,500}?\\\]|\$\$.{1,500}?\$\$", re.DOTALL
)
_ROOT = re.compile(r"<html\s[^<>]*>", re.IGNORECASE)
_END_TAG = re.compile(r"</(?:\w+:)?([A-Za-z][\w.-]*)")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d|\d:\d\d|\d, \d{4}")
_RAISED = re.compile(r"([^<>]{1,40})</sup>", re.IGNORECASE)
# A table that holds more than this in one cell lays out a page.
_LONGEST_CELL = 600

Text = TypeVar("Text", bound=SourceText | Excerpt)


class _Abbreviation(NamedTuple):
    title: str
    position: int
    short_at: SourceRange
    long_at: SourceRange


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document."""
    file = source.source_text()
    document = _page(source, file, NOT_PROSE)
    # Old specifications and mail archives have all their text in <pre>.
    if all(block.kind == "heading" for block in document.blocks) and "<pre" in file.text.lower():
        document = _page(source, file, NOT_PROSE - {"pre"})
    yield document


def _page(source: Source, file: SourceText, not_prose: frozenset[str]) -> Document:
    prose = Prose(source, "html")
    if root := _ROOT.search(file.text):
        attributes = attributes_of(file, *root.span())
        declared = attributes.get("lang") or attributes.get("xml:lang")
        prose.language = declared[0].strip() if declared else ""
    html = Html(prose, not_prose)
    html.feed(file, html.write_text)
    html.close_all()
    return prose.document()


class Html:
    """Writes the prose of HTML, which may be given in pieces or tag by tag."""

    def __init__(self, prose: Prose, not_prose: frozenset[str] = NOT_PROSE) -> None:
        self._prose = prose
        self._not_prose = not_prose
        self._open = [Element("", "body")]
        self._open_names: Counter[str] = Counter()
        self._abbreviation: _Abbreviation | None = None
        self._cell_start = 0
        self._last_end_tags: dict[SourceText | Excerpt, dict[str, int]] = {}

    @property
    def hidden(self) -> bool:
        """Whether text at this point is not prose."""
        return self._open[-1].hidden

    @property
    def depth(self) -> int:
        """How many elements are open, for `close_inline`."""
        return len(self._open)

    def is_closed(self, name: str, text: SourceText | Excerpt, offset: int) -> bool:
        """Say whether an end tag of this name comes after an offset."""
        if text not in self._last_end_tags:
            tags = _END_TAG.finditer(text.text)
            self._last_end_tags[text] = {tag[1].lower(): tag.start() for tag in tags}
        return self._last_end_tags[text].get(name.lower(), -1) >= offset

    def feed(self, lines: Text, write_text: Callable[[Text, int, int], None]) -> None:
        """Read HTML, and have what is between its tags written by a function."""
        start = 0
        for markup in _MARKUP.finditer(lines.text):
            if start < markup.start() and not self.hidden:
                write_text(lines, start, markup.start())
            self._markup(markup, lines)
            start = markup.end()
        if not self.hidden:
            write_text(lines, start, len(lines.text))

    def write_text(self, lines: SourceText | Excerpt, start: int, end: int) -> None:
        """Write text that has no tags, but may have entities and TeX."""
        for special in _IN_TEXT.finditer(lines.text, start, end):
            self._prose.copy(lines, start, special.start())
            start = special.end()
            if not special["entity"]:
                write_maths(self._prose, special[0], lines.at(*special.span()))
            elif (character := unescape(special[0])) != special[0]:
                self._prose.escape(character.replace("\u00ad", ""), lines.at(*special.span()))
            else:
                start = special.start()
        self._prose.copy(lines, start, end)

    def begin_paragraph(self) -> None:
        """Start a block of the kind that the open elements make, or go on in a table's cell."""
        self._divide(self._open[-1], self._open[-1])

    def break_line(self) -> None:
        """Start a new line, unless that would be taken for a new row of a table."""
        is_tabular = self._open[-1].tabular or self._prose.kind == "table"
        self._prose.gap(SPACE if is_tabular else LINE)

    def close_inline(self, depth: int) -> None:
        """Close the inline elements that were opened since there were `depth`."""
        while len(self._open) > depth and self._open[-1].name not in BLOCKS:
            self._pop()

    def close_all(self) -> None:
        """Close what is left open, and report an element that has hidden all the rest."""
        while len(self._open) > 1:
            element = self._pop()
            is_outermost = element.hidden and not self.hidden
            if is_outermost and element.place and element.name not in END_IS_OPTIONAL:
                self._never_closed(f"<{element.name}>", element.place)

    def start(self, name: str, lines: SourceText | Excerpt, start: int, end: int) -> None:
        """Open an element, whose start tag is the stretch from `start` to `end`."""
        while (name in BLOCKS or name in CLOSES) and self._open[-1].name in CLOSES.get(name, {"p"}):
            self._pop()
        parent = self._open[-1]
        if name in VOID or lines.text.startswith("/>", end - 2):
            if name in ("br", "hr") and not parent.hidden:
                self.break_line()
            return
        attributes = attributes_of(lines, start, end)
        element = element_of(name, attributes, parent, self._not_prose)
        raised = name == "sup" and not element.hidden and _RAISED.match(lines.text, end)
        if raised and drops_mark(self._prose, unescape(raised[1]), lines.text, raised.end()):
            element = element._replace(hidden=True)
        elif element.hidden and not parent.hidden:
            place = lines.at(start, end)
            # A tag that is only spoken of must not hide all that follows.
            if name not in END_IS_OPTIONAL and not self.is_closed(name, place.source, place.end):
                self._prose.omit(place)
                return
            element = element._replace(place=place)
        self._open.append(element)
        self._open_names[name] += 1
        if not element.hidden:
            self._opened(element, attributes, lines, end)

    def _opened(
        self, element: Element, attributes: dict[str, Value], lines: SourceText | Excerpt, end: int
    ) -> None:
        name, parent = element.name, self._open[-2]
        if element.trait:
            self._prose.open(element.trait)
        if name in ("abbr", "acronym"):
            title, at = attributes.get("title", Value("", end))
            places = lines.at(end), lines.at(at, at + len(title))
            self._abbreviation = _Abbreviation(unescape(title), self._prose.position, *places)
        elif name in GAPS and element.tabular:
            self._prose.gap(GAPS[name])
            self._cell_start = self._prose.position
        elif name in BLOCKS:
            self._divide(parent, element)

    def close(self, name: str, end_tag: SourceRange) -> None:
        """Close the innermost element of this name, and all that are open within it."""
        while self._open_names[name] and self._pop(end_tag).name != name:
            pass

    def _markup(self, markup: re.Match[str], lines: SourceText | Excerpt) -> None:
        if name := markup["name"]:
            name = name.lower().rpartition(":")[2]
            if markup["closing"]:
                self.close(name, lines.at(*markup.span()))
            else:
                self.start(name, lines, *markup.span())
        elif markup["comment_end"]:
            self._prose.comment(markup[0], lines.at(*markup.span()))
        elif markup["comment"] or (markup["raw"] and not markup["raw_end"]):
            opening = f"<{markup['raw']}>" if markup["raw"] else "<!--"
            self._never_closed(opening, lines.at(markup.start()))
        elif markup["data"] and not self.hidden:
            self._prose.copy(lines, *markup.span("data"))

    def _never_closed(self, opening: str, place: SourceRange) -> None:
        self._prose.unread(opening, f"the rest is left out: {opening} is never closed", place)

    def _pop(self, end_tag: SourceRange | None = None) -> Element:
        element = self._open.pop()
        self._open_names[element.name] -= 1
        if element.trait:
            self._prose.close(element.trait)
        if element.hidden:
            self._stand_in(element, end_tag)
        elif element.name in ("abbr", "acronym") and self._abbreviation:
            self._declare(*self._abbreviation)
            self._abbreviation = None
        elif element.name in BLOCKS and element.name not in GAPS:
            self._divide(element, self._open[-1])
        return element

    def _stand_in(self, element: Element, end_tag: SourceRange | None) -> None:
        place = element.place
        if element.stands_for is None or place is None:
            return
        if end_tag and end_tag.source is place.source:
            place = place._replace(end=end_tag.end)
        if element.stands_for == "note":
            self._prose.note("cited")
        elif element.stands_for == "maths":
            write_mathml(self._prose, place)
        else:
            self._prose.omit(place)

    def _declare(self, title: str, position: int, at: SourceRange, long_at: SourceRange) -> None:
        # The element also gives tips on dates and signs, such as "3 days ago" and "*".
        shown = self._prose.added_since(position)
        if any(map(str.isalpha, shown)) and not _MOMENT.search(title):
            self._prose.mark(position)
            self._prose.declare(shown, title, at._replace(end=at.start + len(shown)), long_at)

    def _divide(self, before: Element, after: Element) -> None:
        if not (before.tabular and after.tabular):
            self._prose.begin(after.kind, after.level)
        elif self._prose.position - self._cell_start > _LONGEST_CELL:
            self._prose.begin("body")
            self._cell_start = 0
        else:
            self._prose.gap(SPACE)
