"""HTML, in a file of its own or inside Markdown.

The tags are scanned here because lxml reports no columns, and `html.parser` takes quadratic time
on broken input.
"""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from acronymist._document import BlockKind, Document
from acronymist._source_map import Place, SourceText
from acronymist.readers.building.excerpt import Excerpt
from acronymist.readers.building.prose import CELL, LINE, ROW, SPACE, Prose
from acronymist.readers.source import Source

_MARKUP = re.compile(
    r"""(?P<comment><!--.*?(?:-->|\Z))
    | <(?P<raw>script|style|textarea)\b.*?(?:</(?P=raw)\s*>|\Z)
    | <[!?][^>]*>?
    | <(?P<closing>/?)(?P<name>[a-z][^\s/>]*)
        (?P<attributes>(?:[^>=]+|=\s*"[^"]*"|=\s*'[^']*'|=)*+)>?
    | (?P<entity>&\#?\w{1,32};?)
    | (?P<maths>\\\(.{1,500}?\\\)|\\\[.{1,500}?\\\]|\$\$.{1,500}?\$\$)""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d|\d:\d\d|\d, \d{4}")
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none")


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


_VOID = _words("area base br col embed hr img input link meta param source track wbr")
_BLOCKS = _words(
    """article aside blockquote body caption center dd details div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th title
    tr ul"""
)
_INLINE_CODE = _words("code kbd math samp tt var .math .katex .mathjax")
# Tag names, and classes or roles with a dot before them.
_NOT_PROSE = _INLINE_CODE | _words(
    """address button footer iframe nav noscript object pre rt select svg template
    .aff .affiliation .affiliations .author-affiliation .ltx_authors .breadcrumb .breadcrumbs
    .contentinfo .doc-noteref .doc-toc .footnote-ref .headerlink .menu .mw-editsection .navbar
    .navbox .navigation .search .toc"""
)
_KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(_words("h1 h2 h3 h4 h5 h6 title"), "heading"),
    **dict.fromkeys(_words("table dl"), "table"),
    **dict.fromkeys(_words("caption figcaption .caption"), "caption"),
    **dict.fromkeys(_words(".abstract .doc-abstract .ltx_abstract"), "abstract"),
    **dict.fromkeys(_words(".footnote .footnotes .doc-footnote .doc-endnotes"), "footnote"),
    **dict.fromkeys(_words(".abbreviations .acronyms .glossary .doc-glossary"), "glossary"),
    **dict.fromkeys(
        _words(".bibliography .doc-bibliography .ltx_bibliography .ref-list .references"),
        "references",
    ),
}
_GAPS = {"tr": ROW, "dt": ROW, "td": CELL, "th": CELL, "dd": CELL}
# End tags may be left out: these start tags close the elements listed.
_CLOSES = {
    "li": _words("li p"),
    "tr": _words("tr td th p"),
    **dict.fromkeys(("td", "th"), _words("td th p")),
    **dict.fromkeys(("dt", "dd"), _words("dt dd p")),
}
# A table that holds more than this in one cell lays out a page.
_LONGEST_CELL = 600


class _Element(NamedTuple):
    name: str
    kind: BlockKind
    level: int = 0
    hidden: bool = False
    tabular: bool = False


class _Abbreviation(NamedTuple):
    title: str
    position: int
    place: Place


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document."""
    lines = source.source_text()
    document = _page(source, lines, _NOT_PROSE)
    # Old specifications and mail archives have all their text in <pre>.
    if all(block.kind == "heading" for block in document.blocks) and "<pre" in lines.text.lower():
        document = _page(source, lines, _NOT_PROSE - {"pre"})
    yield document


def _page(source: Source, lines: SourceText | Excerpt, not_prose: frozenset[str]) -> Document:
    prose = Prose(source, "html")
    Html(prose, not_prose).feed(lines)
    return prose.document()


class Html:
    """Writes the prose of HTML, which may be fed in pieces."""

    def __init__(self, prose: Prose, not_prose: frozenset[str] = _NOT_PROSE) -> None:
        self._prose = prose
        self._not_prose = not_prose
        self._open = [_Element("", "body")]
        self._open_names: Counter[str] = Counter()
        self._abbreviation: _Abbreviation | None = None
        self._cell_start = 0

    @property
    def hidden(self) -> bool:
        """Whether text at this point is not prose."""
        return self._open[-1].hidden

    @property
    def kind(self) -> BlockKind:
        """The kind of block that the open elements make of text at this point."""
        return self._open[-1].kind

    def feed(self, lines: SourceText | Excerpt, start: int = 0, end: int | None = None) -> None:
        """Read the stretch of `lines` from `start` to `end`."""
        end = len(lines.text) if end is None else end
        for markup in _MARKUP.finditer(lines.text, start, end):
            if not self.hidden:
                self._prose.copy(lines, start, markup.start())
            self._markup(markup, lines)
            start = markup.end()
        if not self.hidden:
            self._prose.copy(lines, start, end)

    def end_paragraph(self) -> None:
        """Close the inline elements that were left open, such as `<var>` used as a placeholder."""
        while len(self._open) > 1 and self._open[-1].name not in _BLOCKS:
            self._pop()

    def _markup(self, markup: re.Match[str], lines: SourceText | Excerpt) -> None:
        place = lines.at(*markup.span())
        if markup["comment"]:
            self._prose.comment(markup[0], place)
        elif markup["closing"]:
            self._close(markup["name"].lower())
        elif markup["name"]:
            name = markup["name"].lower().rpartition(":")[2]
            self._start(name, markup["attributes"], lines.at(markup.end()))
        elif self.hidden:
            return
        elif markup["maths"]:
            self._prose.omit(place)
        elif markup["entity"] and (character := unescape(markup[0])) != markup[0]:
            self._prose.escape(character.replace("\u00ad", ""), place)
        elif markup["entity"]:
            self._prose.copy(lines, *markup.span())

    def _start(self, name: str, written: str, place: Place) -> None:
        while name in _BLOCKS and self._open[-1].name in _CLOSES.get(name, {"p"}):
            self._pop()
        parent = self._open[-1]
        attributes = {key.lower(): "".join(value) for key, *value in _ATTRIBUTE.findall(written)}
        element = _element(name, attributes, parent, self._not_prose)
        if name in _VOID or written.endswith("/"):
            if name in ("br", "hr") and not parent.hidden:
                self._prose.gap(SPACE if parent.tabular else LINE)
            return
        self._open.append(element)
        self._open_names[name] += 1
        if element.hidden:
            if not parent.hidden and not _INLINE_CODE.isdisjoint(_labels(name, attributes)):
                self._prose.omit(place)
        elif name in ("abbr", "acronym"):
            title = unescape(attributes.get("title", ""))
            self._abbreviation = _Abbreviation(title, self._prose.position, place)
        elif name in _GAPS and element.tabular:
            self._prose.gap(_GAPS[name])
            self._cell_start = self._prose.position
        elif name in _BLOCKS:
            self._divide(parent, element)

    def _close(self, name: str) -> None:
        name = name.rpartition(":")[2]
        while self._open_names[name] and self._pop() != name:
            pass

    def _pop(self) -> str:
        element = self._open.pop()
        self._open_names[element.name] -= 1
        if element.hidden:
            return element.name
        if element.name in ("abbr", "acronym") and self._abbreviation:
            title, position, place = self._abbreviation
            # The element also gives tips on dates and signs, such as "3 days ago" and "*".
            shown = self._prose.added_since(position)
            if any(map(str.isalpha, shown)) and not _MOMENT.search(title):
                self._prose.mark(position)
                self._prose.declare(shown, title, place)
            self._abbreviation = None
        elif element.name in _BLOCKS and element.name not in _GAPS:
            self._divide(element, self._open[-1])
        return element.name

    def _divide(self, before: _Element, after: _Element) -> None:
        if not (before.tabular and after.tabular):
            self._prose.begin(after.kind, after.level)
        elif self._prose.position - self._cell_start > _LONGEST_CELL:
            self._prose.begin("body")
            self._cell_start = 0
        else:
            self._prose.gap(SPACE)


def _labels(name: str, attributes: dict[str, str]) -> list[str]:
    # The classes of a whole page say what it has, not what it is.
    if name in ("html", "body", "main"):
        return [name]
    classes = f"{attributes.get('class', '')} {attributes.get('role', '')}".lower().split()
    return [name, *(f".{each}" for each in classes)]


def _element(
    name: str, attributes: dict[str, str], parent: _Element, not_prose: frozenset[str]
) -> _Element:
    labels = _labels(name, attributes)
    hidden = (
        parent.hidden
        or not not_prose.isdisjoint(labels)
        or "hidden" in attributes
        or bool(_NOT_DISPLAYED.search(attributes.get("style", "")))
        or (name == "sup" and ".reference" in labels)
        or (name == "a" and parent.name == "sup")
    )
    own = next((_KINDS[label] for label in labels if label in _KINDS), None)
    if own == "table" and parent.kind in ("glossary", "references"):
        own = parent.kind
    level = int(name[1]) if own == "heading" and name != "title" else parent.level
    tabular = name in ("table", "dl") or (parent.tabular and own not in ("heading", "caption"))
    return _Element(name, own or parent.kind, level, hidden, tabular)
