"""From a paragraph's XML to the pieces of it that a reader sees."""

from collections.abc import Iterator

from acronymist._document import Location
from acronymist.readers.markup.xml import Element, name_of
from acronymist.readers.word.archive import Story, attribute
from acronymist.readers.word.characters import as_seen, equation_as_word, symbol_as_seen
from acronymist.readers.word.fields import (
    LINK,
    PLAIN,
    Fields,
    Purposes,
    purpose_of_control,
    purpose_of_instruction,
)
from acronymist.readers.word.runs import Piece
from acronymist.readers.word.styles import Look, Styles

# A drawing is given twice, the second time as a fallback.
UNSEEN = frozenset("del moveFrom Fallback pPr rPr sdtPr sdtEndPr tblPr trPr tcPr rt".split())
_OTHER_PIECES = frozenset(
    """sym noBreakHyphen oMath oMathPara tab ptab br cr footnoteReference endnoteReference
    txbxContent OLEObject relIds subDoc altChunk""".split()
)


class Paragraph:
    """Finds the pieces of a paragraph, and keeps `fields` up to date on the way."""

    def __init__(
        self, story: Story, styles: Styles, style: str, fields: Fields, place: Location
    ) -> None:
        self._text_tag = story.text_tag
        self._styles = styles
        self._style = style
        self._fields = fields
        self._place = place

    def pieces(
        self, element: Element, around: Purposes, look: Look | None = None
    ) -> Iterator[Piece]:
        """Yield the pieces under an element. `look` is that of the run that it is in, if any."""
        for child in element:
            name = name_of(child)
            if name in UNSEEN:
                continue
            if name == "r":
                properties = child[0] if len(child) and name_of(child[0]) == "rPr" else None
                yield from self.pieces(child, around, self._styles.look(self._style, properties))
            elif name == "fldChar":
                self._fields.step(child, self._place.paragraph or 1)
            elif name == "instrText":
                self._fields.instruct(child.text or "")
            elif child.tag == self._text_tag or name in _OTHER_PIECES:
                if piece := self._piece(name, child, around, look or Look()):
                    yield piece
            elif len(child):
                yield from self.pieces(child, around | _purpose(name, child), look)

    def _piece(self, name: str, element: Element, around: Purposes, look: Look) -> Piece | None:
        purpose = around | self._fields.purpose if around else self._fields.purpose
        if look.is_hidden or "unseen" in purpose:
            return None
        text = _text(name, element, look)
        if name == "t" and not text:
            return None
        if text and look.is_code:
            name, text = "code", ""
        return Piece(name, element, text, look, purpose, self._place)


def _purpose(name: str, element: Element) -> Purposes:
    if name == "sdt":
        return purpose_of_control(element)
    if name == "fldSimple":
        return purpose_of_instruction(attribute(element, "instr"))
    return LINK if name == "hyperlink" else PLAIN


def _text(name: str, element: Element, look: Look) -> str:
    if name == "t":
        return as_seen(element.text or "", look.font)
    if name == "sym":
        return symbol_as_seen(attribute(element, "char"), attribute(element, "font"))
    if name == "oMath":
        return equation_as_word(element) or ""
    return "-" if name == "noBreakHyphen" else ""
