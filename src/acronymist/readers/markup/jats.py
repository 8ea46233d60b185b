"""JATS, the XML of journal articles, and BITS, its counterpart for books."""

import re
from collections.abc import Iterator

from lxml import etree

from acronymist._document import BlockKind, Document, Location, TraitKind
from acronymist.errors import ReadError
from acronymist.lang.catalogue import every_heading
from acronymist.lang.phrases import any_of
from acronymist.readers.building.maths import word_part
from acronymist.readers.building.prose import CELL, ROW, SPACE, Prose
from acronymist.readers.building.raised import is_mark
from acronymist.readers.markup.xml import (
    Element,
    entity_text,
    mathml_as_text,
    name_of,
    place_of,
    records,
    text_of,
)
from acronymist.readers.source import Source
from acronymist.text.shapes import has_inner_capital

_NOT_PROSE = frozenset(
    """aff alt-text alt-title article-categories article-id contrib-group corresp counts
    custom-meta-group funding-group history journal-meta label object-id permissions processing-meta
    pub-id response sub-article tex-math trans-abstract trans-title-group""".split()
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
_TRAITS: dict[str, TraitKind] = {"xref": "link", "ext-link": "link", "disp-quote": "quotation"}
_NOTES = ("fn", "table-fn")
# The types that publishers give to the letters and reports of peer review.
_REVIEW = re.compile(
    r"referee|reviewer|editor-|decision|reply|response|author-comment|review-doc|peer"
)
_ABBREVIATIONS = re.compile(any_of(every_heading().abbreviations), re.IGNORECASE)
_GAPS = {"tr": ROW, "row": ROW, "td": CELL, "th": CELL, "entry": CELL, "break": SPACE}
_LONGEST_SHORT_FORM = 25
_MOST_WORDS_IN_LONG_FORM = 15


def documents(source: Source) -> Iterator[Document | ReadError]:
    """Yield a document for each article, and for each sub-article that is not part of a review."""
    for result in records(source, ("article", "book", "book-part-wrapper"), _with_sub_articles):
        yield from [result] if isinstance(result, ReadError) else result


def _with_sub_articles(source: Source, article: Element) -> list[Document]:
    name = None
    if article.getparent() is not None:
        name = article.findtext(".//{*}article-id", "").strip() or str(place_of(source, article))
    parts = [
        each
        for each in article.iter("{*}sub-article")
        if not any(map(_is_review, (each, *each.iterancestors("{*}sub-article"))))
    ]
    named = [
        (each, f"{name or source.name}#{each.get('id', n)}") for n, each in enumerate(parts, 1)
    ]
    return [_document(source, *each) for each in [(article, name), *named]]


def _is_review(sub_article: Element) -> bool:
    return bool(_REVIEW.search(sub_article.get("article-type", "")))


def _document(source: Source, article: Element, name: str | None) -> Document:
    prose = Prose(source, "jats")
    prose.language = article.get("{http://www.w3.org/XML/1998/namespace}lang", "")
    _Writer(source, prose).content(article, "body")
    return prose.document(name)


class _Writer:
    def __init__(self, source: Source, prose: Prose) -> None:
        self._source = source
        self._prose = prose

    def content(self, element: Element, kind: BlockKind) -> None:
        place = place_of(self._source, element)
        in_metadata = name_of(element).endswith(("-meta", "front-stub"))
        text = element.text
        for child in element:
            name = name_of(child)
            if name in ("xref", "sup") and _is_citation(child):
                self._text_before_citation(child, text or "", place)
            elif text:
                self._prose.add(text, place)
            if name and (not in_metadata or name in _PROSE_IN_METADATA):
                self._marked_up(child, name, kind)
            elif child.tag is etree.Comment:
                self._prose.comment(child.text or "", place_of(self._source, child))
            elif not name:
                self._prose.add(entity_text(child), place)
            text = child.tail
        if text:
            self._prose.add(text, place)

    def _text_before_citation(self, citation: Element, text: str, place: Location) -> None:
        """A citation starts at its bracket, and those in a row count as one."""
        words = text.rstrip("[( ")
        previous = citation.getprevious()
        if previous is None or words.strip(",;–- ]") or not _is_citation(previous):
            self._prose.add(words, place)
            self._prose.note("cited")
            text = text[len(words) :]
        self._prose.add(text, place)

    def _marked_up(self, element: Element, name: str, kind: BlockKind) -> None:
        if name in _NOT_PROSE:
            return
        if name in ("sup", "xref") and _is_note_mark(element, kind):
            self._prose.gap(SPACE * (element.tail or "")[:1].isalnum())
        elif name in _OMITTED or (name == "ext-link" and "://" in text_of(element)):
            self._prose.omit(place_of(self._source, element))
        elif name in ("math", "inline-formula", "sc"):
            place = place_of(self._source, element)
            text = text_of(element) if name == "sc" else _formula_as_text(element)
            if text is None:
                self._prose.omit(place)
            else:
                self._prose.add(text, place)
        elif name == "abbrev":
            self._abbreviation(element, kind)
        elif name in _TRAITS:
            with self._prose.within(_TRAITS[name]):
                self._element(element, name, kind)
        else:
            self._element(element, name, kind)

    def _element(self, element: Element, name: str, kind: BlockKind) -> None:
        if name == "def-item":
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

    def _abbreviation(self, element: Element, kind: BlockKind) -> None:
        start, meaning = self._prose.position, element.find("{*}def")
        long = "" if meaning is None else text_of(meaning).strip().rstrip(".;,")
        if meaning is not None:
            meaning.clear(keep_tail=True)
        self.content(element, kind)
        self._prose.mark(start)
        self._prose.declare(self._prose.added_since(start), long, place_of(self._source, element))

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
            self._prose.declare(short, long, *places, listed=True)
            return
        self._prose.gap(ROW)
        self._prose.add(short, places[0])
        self._prose.gap(CELL)
        self._prose.add(text_of(meaning), places[1])


def _is_abbreviation(term: str, meaning: str, item: Element) -> bool:
    """Tell `BMI: body mass index` from `Allele: one of the forms of a gene`."""
    if len(term) > _LONGEST_SHORT_FORM or len(meaning.split()) > _MOST_WORDS_IN_LONG_FORM:
        return False
    titles = " ".join(each.findtext("{*}title", "") for each in item.iterancestors())
    return bool(_ABBREVIATIONS.search(titles)) or len(term) <= 3 or has_inner_capital(term)


def _is_note_mark(element: Element, kind: BlockKind) -> bool:
    """Say whether a `sup` or an `xref` is a mark that would cling to a word."""
    if name_of(element) == "xref":
        if element.get("ref-type") in _NOTES or _child(element, "sup") is not None:
            return True
        return _text_ahead_of(element)[-1:].isalnum()
    if _child(element, "xref") is not None:
        return True
    # Elsewhere a citation has an `xref`, so that what is merely raised is part of its word.
    has_notes = kind in ("table", "footnote", "caption")
    return has_notes and is_mark(_text_ahead_of(element), text_of(element), element.tail or "")


def _child(element: Element, name: str) -> Element | None:
    return next((each for each in element if name_of(each) == name), None) if len(element) else None


def _is_citation(element: Element) -> bool:
    """Say whether this refers to the literature, or is a raised reference that names no target."""
    name = name_of(element)
    reference = _child(element, "xref") if name == "sup" else element if name == "xref" else None
    if reference is None:
        return False
    return bool(reference.get("ref-type", "bibr" if name == "sup" else "") in ("bibr", "fn"))


def _text_ahead_of(element: Element) -> str:
    previous = element.getprevious()
    if previous is None:
        return element.getparent().text or ""
    return previous.tail or (text_of(previous) if name_of(previous) else entity_text(previous))


def _formula_as_text(formula: Element) -> str | None:
    """Return what a formula in MathML, TeX or plain markup reads as, if it is not left out."""
    if (maths := next(formula.iter("{*}math"), None)) is not None:
        return mathml_as_text(maths)
    if (tex := formula.findtext(".//{*}tex-math")) is not None:
        # PubMed Central wraps each formula in a whole document.
        body = tex.rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]
        return word_part(body.strip().strip("$"))
    return text_of(formula).strip() or None
