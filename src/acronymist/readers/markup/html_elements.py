"""What an HTML element means for the text in it, by its name, its classes and its role."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from acronymist._document import BlockKind, TraitKind
from acronymist._source_map import SourceRange, SourceText
from acronymist.readers.building.excerpt import Excerpt
from acronymist.readers.building.prose import CELL, ROW

_ATTRIBUTE = re.compile(r"""([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_SPACE = re.compile(r"\s")
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none")


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


VOID = _words("area base br col embed hr img input link meta param source track wbr")
BLOCKS = _words(
    """article aside blockquote body caption center dd details div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th title
    tr ul"""
)
_MATHS = _words("math .math .katex .mathjax .arithmatex")
# Names with capitals are the components of MDX.
_CODE = _words("code kbd samp tt var Code CodeBlock")
_NOTE_MARKS = _words(".doc-noteref .doc-biblioref .footnote-ref .footnote-reference .ltx_cite")
# Tag names, and classes or roles with a dot before them.
NOT_PROSE = (
    _MATHS
    | _CODE
    | _NOTE_MARKS
    | _words(
        """address button del footer iframe nav noscript object pre rt script select style svg
    template textarea Head
    .aff .affiliation .affiliations .author-affiliation .ltx_authors .breadcrumb .breadcrumbs
    .contentinfo .doc-backlink .doc-toc .footnote-backref .headerlink .menu .mw-editsection .navbar
    .navbox .navigation .search .toc"""
    )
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
GAPS = {"tr": ROW, "dt": ROW, "td": CELL, "th": CELL, "dd": CELL}
# End tags may be left out: these start tags close the elements listed.
CLOSES = {
    "li": _words("li p"),
    **dict.fromkeys(("thead", "tbody", "tfoot"), _words("caption thead tbody tr td th p")),
    "tr": _words("caption tr td th p"),
    **dict.fromkeys(("td", "th"), _words("caption td th p")),
    **dict.fromkeys(("dt", "dd"), _words("dt dd p")),
}
END_IS_OPTIONAL = _words("body dd dt html li p rt td th tr")
_LABELLING = ("class", "classname", "role")
_TRAITS: dict[str, TraitKind] = {"blockquote": "quotation", "q": "quotation"}


class Element(NamedTuple):
    """An open element.

    Attributes:
        stands_for: What is noted in place of its text, if it is the outermost that is hidden.
        place: Its start tag.
    """

    name: str
    kind: BlockKind
    level: int = 0
    hidden: bool = False
    tabular: bool = False
    trait: TraitKind | None = None
    stands_for: Literal["code", "maths", "note"] | None = None
    place: SourceRange | None = None


class Value(NamedTuple):
    """An attribute's value as it is written, and its offset."""

    text: str
    start: int


def attributes_of(lines: SourceText | Excerpt, start: int, end: int) -> dict[str, Value]:
    """Return the attributes of the tag from `start` to `end`."""
    space = _SPACE.search(lines.text, start, end)
    if space is None:
        return {}
    found = _ATTRIBUTE.finditer(lines.text, space.end(), end - 1)
    values = ((each, max(each.lastindex or 0, 2)) for each in found)
    return {each[1].lower(): Value(each[n] or "", each.start(n)) for each, n in values}


def element_of(
    name: str, attributes: dict[str, Value], parent: Element, not_prose: frozenset[str]
) -> Element:
    """Return what a start tag opens."""
    if parent.hidden:
        return Element(name, parent.kind, hidden=True)
    # Most attributes say nothing of the text, so most elements are alike.
    classes = " ".join(attributes[key].text for key in _LABELLING if key in attributes)
    is_unseen = "hidden" in attributes or (
        "style" in attributes and bool(_NOT_DISPLAYED.search(attributes["style"].text))
    )
    has_target = "href" in attributes or "to" in attributes
    return _element(name, classes, is_unseen, has_target, parent, not_prose)


@lru_cache(maxsize=1024)
def _element(
    name: str,
    classes: str,
    is_unseen: bool,
    has_target: bool,
    parent: Element,
    not_prose: frozenset[str],
) -> Element:
    labels = _labels(name, classes)
    is_note_mark = not _NOTE_MARKS.isdisjoint(labels) or (
        (name == "sup" and ".reference" in labels) or (name == "a" and parent.name == "sup")
    )
    hidden = is_note_mark or is_unseen or not not_prose.isdisjoint(labels)
    own = next((_KINDS[label] for label in labels if label in _KINDS), None)
    if own == "table" and parent.kind in ("glossary", "references"):
        own = parent.kind
    level = int(name[1]) if own == "heading" and name != "title" else parent.level
    tabular = name in ("table", "dl") or (parent.tabular and own not in ("heading", "caption"))
    element = Element(name, own or parent.kind, level, hidden, tabular)
    if not hidden:
        is_link = name in ("a", "Link") and has_target
        return element._replace(trait="link" if is_link else _TRAITS.get(name))
    if is_note_mark:
        return element._replace(stands_for="note")
    if not _MATHS.isdisjoint(labels):
        return element._replace(stands_for="maths")
    return element._replace(stands_for="code" if name in _CODE else None)


def _labels(name: str, classes: str) -> list[str]:
    # The classes of a whole page say what it has, not what it is.
    if name in ("html", "body", "main"):
        return [name]
    return [name, *(f".{each}" for each in classes.lower().split())]
