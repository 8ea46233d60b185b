"""Parsing XML a record at a time, with no network and no external entities."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache, partial
from html.entities import html5
from typing import Any, TypeVar

from lxml import etree

from acronymist._document import Location
from acronymist.errors import ReadError
from acronymist.readers.building.looks import in_small_capitals
from acronymist.readers.building.maths import names_something
from acronymist.readers.building.prose import OMITTED
from acronymist.readers.source import Source
from acronymist.system.encoding import MAX_MEMBER_BYTES

Element = Any
_Converted = TypeVar("_Converted")

SAFE: dict[str, Any] = {"resolve_entities": False, "no_network": True, "huge_tree": True}

_DECLARATION = re.compile(r"<\?xml\s[^>\n]*\?>")
_TOKENS = ("{*}mi", "{*}mn", "{*}mo", "{*}mtext")
_ON_THE_LINE = frozenset("math semantics mrow mstyle mspace mi mn mo mtext annotation".split())
_SCRIPTS = frozenset("msub msup msubsup mmultiscripts mprescripts none".split())
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))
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
    source: Source, names: Collection[str], convert: Callable[[Source, Element], _Converted]
) -> Iterator[_Converted | ReadError]:
    """Yield what is made of each outermost element with one of the names, then forget it."""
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
            # At an entity that nothing declares, lxml stops without raising an error.
            for fault in parser.feed_error_log.filter_from_fatals():
                raise source.error(f"not valid XML ({fault.message})", fault.line)
    except etree.XMLSyntaxError as error:
        yield from (e for _, e in parser.read_events() if not list(e.iterancestors(*tags)))
        raise source.error(f"not valid XML ({error.msg})") from None
    try:
        parser.close()
    except etree.XMLSyntaxError as error:
        raise source.error(f"the XML is truncated or not valid ({error.msg})") from None


def name_of(element: Element) -> str:
    """Return an element's name without its namespace; a comment or an entity has none."""
    return _local_name(element.tag)


@lru_cache(maxsize=1024)
def _local_name(tag: object) -> str:
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def place_of(source: Source, element: Element) -> Location:
    """Return the line on which an element starts."""
    return Location(source.name, element.sourceline)


def entity_text(node: Element) -> str:
    """Return what a standard entity such as `&alpha;` means, since no DTD is loaded to say so."""
    return html5.get(f"{node.name};", "") if node.tag is etree.Entity else ""


def mathml_as_text(maths: Element) -> str | None:
    """Return the words, the name or the few characters that MathML is, or None for a formula."""
    layout = {name_of(each) for each in maths.iter("*")} - _ON_THE_LINE
    tokens = list(maths.iter(*_TOKENS))
    text = unicodedata.normalize("NFKC", "".join(map(text_of, tokens)))
    if not layout and all(name_of(token) == "mtext" for token in tokens):
        return text
    text = "".join(text.translate(_INVISIBLE_OPERATORS).split())
    # An identifier of several letters is set upright.
    is_upright = len(tokens) == 1 or all(each.get("mathvariant") == "normal" for each in tokens)
    if not layout and names_something(text, is_upright):
        return text
    return text if layout <= _SCRIPTS and text.isalnum() and len(text) <= 3 else None


def text_of(element: Element) -> str:
    """Return the text of an element and of the inline markup in it."""
    if name_of(element) == "math":
        return mathml_as_text(element) or OMITTED
    pieces = [element.text or ""]
    for child in element:
        pieces += [text_of(child) if name_of(child) else entity_text(child), child.tail or ""]
    text = "".join(pieces)
    return (in_small_capitals(text) or text) if name_of(element) == "sc" else text
