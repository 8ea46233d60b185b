"""Parsing XML a record at a time, with no network and no external entities."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from html.entities import html5
from typing import Any

from lxml import etree

from acronymist._document import Document, Location
from acronymist.errors import ReadError
from acronymist.readers.building.looks import in_small_capitals
from acronymist.readers.source import Source
from acronymist.system.encoding import MAX_MEMBER_BYTES

Element = Any

SAFE: dict[str, Any] = {"resolve_entities": False, "no_network": True, "huge_tree": True}

_DECLARATION = re.compile(r"<\?xml\s[^>\n]*\?>")
_CHUNK = 1 << 16
# libxml2 takes about this many bytes for an element or its text, and for an attribute.
_NODE_BYTES, _ATTRIBUTE_BYTES = 160, 280
# With the default limit, this leaves the rest of the program room in one gigabyte.
_TREE_BYTES_PER_BYTE_OF_LIMIT = 1.3


class Budget:
    """Counts what XML will take once parsed, which for dense markup is thirty times its size."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._size = self._tree = 0

    def spend(self, xml: bytes, member: str, besides: int = 0) -> None:
        """Count a piece before it is parsed, with what its reader needs `besides`, or refuse it."""
        limit = self._source.options.max_member_bytes
        self._size += len(xml)
        self._tree += besides
        self._tree += len(xml) + _NODE_BYTES * xml.count(b"<") + _ATTRIBUTE_BYTES * xml.count(b"=")
        if self._size > limit + _CHUNK:
            raise self._source.too_large(member)
        # A low limit bounds what is unpacked; it does not ask for less memory than the default.
        allowed = _TREE_BYTES_PER_BYTE_OF_LIMIT * max(limit, MAX_MEMBER_BYTES)
        if self._tree > allowed:
            raise self._source.error(
                f"{member} has more markup than can be parsed in {allowed / 1e6:,.0f} MB of memory;"
                " split the document, or raise --max-member-bytes"
            )


def records(
    source: Source, names: Collection[str], convert: Callable[[Source, Element], Document]
) -> Iterator[Document | ReadError]:
    """Yield the document of each outermost element with one of the names, then forget it."""
    for element in _elements(source, names):
        try:
            yield convert(source, element)
        except ReadError as error:
            yield error
        element.clear()
        while element.getparent() is not None and element.getprevious() is not None:
            del element.getparent()[0]


def _elements(source: Source, names: Collection[str]) -> Iterator[Element]:
    tags = [f"{{*}}{name}" for name in names]
    parser: Any = etree.XMLPullParser(("end",), tag=tags, encoding="utf-8", **SAFE)
    budget = Budget(source)
    try:
        for number, chunk in enumerate(iter(partial(source.characters.read, _CHUNK), "")):
            # A file that an editor saved again no longer has the encoding that it declares.
            xml = (chunk if number else _DECLARATION.sub("", chunk, 1)).encode()
            budget.spend(xml, "one record")
            parser.feed(xml)
            for _, element in parser.read_events():
                if next(element.iterancestors(*tags), None) is None:
                    budget = Budget(source)
                    yield element
    except etree.XMLSyntaxError as error:
        yield from (e for _, e in parser.read_events() if not list(e.iterancestors(*tags)))
        raise source.error(f"not valid XML ({error.msg})") from None
    try:
        parser.close()
    except etree.XMLSyntaxError as error:
        raise source.error(f"the XML is truncated or not valid ({error.msg})") from None


def name_of(element: Element) -> str:
    """Return an element's name without its namespace; a comment or an entity has none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def place_of(source: Source, element: Element) -> Location:
    """Return the line on which an element starts."""
    return Location(source.name, element.sourceline)


def entity_text(node: Element) -> str:
    """Return what a standard entity such as `&alpha;` means, since no DTD is loaded to say so."""
    return html5.get(f"{node.name};", "") if node.tag is etree.Entity else ""


def text_of(element: Element) -> str:
    """Return the text of an element and of the inline markup in it."""
    if name_of(element) == "math":
        symbols = "".join("".join(element.itertext()).split())
        return symbols if symbols.isalnum() and len(symbols) <= 3 else "…"
    pieces = [element.text or ""]
    for child in element:
        pieces += [text_of(child) if name_of(child) else entity_text(child), child.tail or ""]
    text = "".join(pieces)
    return (in_small_capitals(text) or text) if name_of(element) == "sc" else text
