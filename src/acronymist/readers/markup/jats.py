"""JATS, the XML of journal articles, and BITS, its counterpart for books."""

from collections.abc import Iterator

from lxml import etree

from acronymist._document import BlockKind, Document
from acronymist.errors import ReadError
from acronymist.readers.building.prose import CELL, ROW, SPACE, Prose
from acronymist.readers.markup.xml import Element, entity_text, name_of, place_of, records, text_of
from acronymist.readers.source import Source
from acronymist.text.shapes import has_inner_capital

_NOT_PROSE = frozenset(
    """aff alt-text alt-title article-categories article-id contrib-group corresp counts
    custom-meta-group funding-group history journal-meta label object-id permissions processing-meta
    pub-id tex-math trans-abstract trans-title-group""".split()
)
_OMITTED = frozenset("code disp-formula email monospace preformat uri".split())
# The rest of an article's metadata is dates, numbers and names.
_PROSE_IN_METADATA = frozenset("abstract author-notes book-title-group title-group".split())
_HEADINGS = frozenset("article-title book-title subtitle title".split())
_PARAGRAPHS = frozenset("ack attrib disp-quote list-item p ref sec verse-line".split())
_SECTIONS: dict[str, BlockKind] = {
    "abstract": "abstract",
    "glossary": "glossary",
    "ref-list": "references",
}
# These float: they may stand in the middle of a sentence.
_ASIDES: dict[str, BlockKind] = {
    **dict.fromkeys(("fig", "supplementary-material", "table-wrap"), "caption"),
    **dict.fromkeys(("fn", "table-wrap-foot"), "footnote"),
    **dict.fromkeys(("array", "table"), "table"),
}
_GAPS = {"tr": ROW, "row": ROW, "td": CELL, "th": CELL, "entry": CELL, "break": SPACE}
_LONGEST_SHORT_FORM = 25
_MOST_WORDS_IN_LONG_FORM = 15


def documents(source: Source) -> Iterator[Document | ReadError]:
    """Yield a document for each article."""
    return records(source, ("article", "book", "book-part-wrapper"), _article)


def _article(source: Source, article: Element) -> Document:
    prose = Prose(source, "jats")
    _Writer(source, prose).content(article, "body")
    if article.getparent() is None:
        return prose.document()
    name = article.findtext(".//{*}article-id", "").strip()
    return prose.document(name or str(place_of(source, article)))


class _Writer:
    def __init__(self, source: Source, prose: Prose) -> None:
        self._source = source
        self._prose = prose

    def content(self, element: Element, kind: BlockKind) -> None:
        place = place_of(self._source, element)
        in_metadata = name_of(element).endswith(("-meta", "front-stub"))
        self._prose.add(element.text or "", place)
        for child in element:
            if child.tag is etree.Comment:
                self._prose.comment(child.text or "", place_of(self._source, child))
            elif not name_of(child):
                self._prose.add(entity_text(child), place)
            elif not in_metadata or name_of(child) in _PROSE_IN_METADATA:
                self._element(child, kind)
            self._prose.add(child.tail or "", place)

    def _element(self, element: Element, kind: BlockKind) -> None:
        name = name_of(element)
        if name in _NOT_PROSE or _is_note_mark(element):
            return
        if name in _OMITTED or (name == "ext-link" and "://" in text_of(element)):
            self._prose.omit(place_of(self._source, element))
        elif name in ("math", "sc"):
            self._prose.add(text_of(element), place_of(self._source, element))
        elif name == "def-item":
            self._definition(element, kind)
        elif name in _ASIDES:
            with self._prose.aside(_ASIDES[name]):
                self.content(element, _ASIDES[name])
        elif (
            name in _GAPS
            or kind == "table"
            or (kind == "references" and name not in ("ref", "title"))
        ):
            self._prose.gap(_GAPS.get(name, SPACE * (kind != "table" or name in _PARAGRAPHS)))
            self.content(element, kind)
        elif name in _HEADINGS or name in _PARAGRAPHS or name in _SECTIONS:
            self._block(element, name, kind)
        else:
            self.content(element, kind)

    def _block(self, element: Element, name: str, kind: BlockKind) -> None:
        is_heading = name in _HEADINGS and kind != "caption"
        inner = "heading" if is_heading else _SECTIONS.get(name, kind)
        # The markup says where a section ends, so no heading reaches into the next one.
        self._prose.begin(inner, level=1)
        self.content(element, inner)
        self._prose.begin(kind)

    def _definition(self, item: Element, kind: BlockKind) -> None:
        term, meaning = item.find("{*}term"), item.find("{*}def")
        if term is None or meaning is None:
            self.content(item, kind)
            return
        short = text_of(term).strip().rstrip(":,")
        long = text_of(meaning).strip().rstrip(".;,")
        places = place_of(self._source, term), place_of(self._source, meaning)
        if _is_abbreviation(short, long, item):
            self._prose.declare(short, long, *places)
            return
        self._prose.gap(ROW)
        self._prose.add(short, places[0])
        self._prose.gap(CELL)
        self._prose.add(text_of(meaning), places[1])


def _is_abbreviation(term: str, meaning: str, item: Element) -> bool:
    """Tell `BMI: body mass index` from `Allele: one of the forms of a gene`."""
    if len(term) > _LONGEST_SHORT_FORM or len(meaning.split()) > _MOST_WORDS_IN_LONG_FORM:
        return False
    titles = " ".join(each.findtext("{*}title", "") for each in item.iterancestors()).lower()
    return "abbreviation" in titles or len(term) <= 3 or has_inner_capital(term)


def _is_note_mark(element: Element) -> bool:
    """Say whether this is a raised citation or footnote mark, which would cling to a word."""
    name = name_of(element)
    if name == "sup":
        return element.find("{*}xref") is not None
    if name != "xref":
        return False
    previous = element.getprevious()
    before = (element.getparent().text if previous is None else previous.tail) or ""
    return before[-1:].isalnum() or element.find("{*}sup") is not None
