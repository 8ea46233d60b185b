"""Word documents, read from their XML."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial

from lxml import etree

from acronymist._document import BlockKind, Document, Location
from acronymist.errors import ReadError
from acronymist.readers.building.looks import looks_like_heading
from acronymist.readers.building.prose import CELL, LINE, ROW, SPACE, Prose
from acronymist.readers.building.sections import GUESSED
from acronymist.readers.markup.xml import SAFE, Budget, Element, name_of
from acronymist.readers.source import Source

_BROKEN_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_MAIN_PART = re.compile(r"word/document\d*\.xml")
# A drawing is given twice, the second time as a fallback.
_UNSEEN = frozenset("del moveFrom Fallback pPr rPr sdtPr tblPr trPr tcPr rt".split())
_STYLES_NOT_PROSE = re.compile(
    r"^toc ?\d|table of figures|\bcode\b|verbatim|preformatted|affiliation|^authors?$"
)
_STYLE_KINDS: dict[str, BlockKind] = {
    "heading": "heading",
    "title": "heading",
    "caption": "caption",
    "abstract": "abstract",
    "bibliography": "references",
    "references": "references",
}
_GAPS = {"tab": CELL, "br": LINE, "cr": LINE}
_CITATION_MARK = re.compile(r"[\d,–\- ]+")
_SYMBOL_FONT = dict(zip("abgdezhqiklmnxoprstufcywDW", "αβγδεζηθικλμνξοπρστυφχψωΔΩ", strict=True))


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document."""
    try:
        with zipfile.ZipFile(io.BytesIO(source.whole_bytes())) as archive:
            main = next(filter(_MAIN_PART.fullmatch, archive.namelist()), None)
            if main is None:
                raise source.error("a zip archive, but not a Word document")
            names = [main, *(f"word/{part}.xml" for part in ("styles", "footnotes", "endnotes"))]
            _refuse_excess(source, archive, names)
            body, styles, *notes = (_part(archive, name) for name in names)
    except ReadError:
        raise
    except (*_BROKEN_ARCHIVE, etree.XMLSyntaxError):
        raise source.error("the Word document is truncated or damaged") from None
    prose = Prose(source, "docx")
    _Writer(source, prose, styles, notes).content(body)
    yield prose.document()


def _refuse_excess(source: Source, archive: zipfile.ZipFile, names: list[str]) -> None:
    """Look at all the parts before any is parsed, so that a refusal takes no memory."""
    budget = Budget(source)
    for member in (each for each in archive.infolist() if each.filename in names):
        if member.flag_bits & 1:
            raise source.error("the archive is encrypted")
        # zipfile stops at the size that a member declares, so the declaration can be trusted.
        if member.file_size > source.options.max_member_bytes:
            raise source.too_large(member.filename)
        with archive.open(member) as stream:
            for chunk in iter(partial(stream.read, 1 << 20), b""):
                budget.spend(chunk, member.filename)


def _part(archive: zipfile.ZipFile, name: str) -> Element:
    if name not in archive.namelist():
        return etree.Element("absent")
    with archive.open(name) as stream:
        return etree.parse(stream, etree.XMLParser(**SAFE)).getroot()


def _attribute(element: Element, name: str) -> str:
    return next((str(v) for key, v in element.items() if key.rpartition("}")[2] == name), "")


def _setting(element: Element, *path: str) -> str | None:
    """Return the value of a property, which is "" if it is just present."""
    found = element.find("/".join(f"{{*}}{name}" for name in path))
    return None if found is None else _attribute(found, "val")


def _is_on(run: Element, name: str) -> bool:
    return _setting(run, "rPr", name) not in (None, "0", "false", "off")


class _Writer:
    def __init__(self, source: Source, prose: Prose, styles: Element, notes: list[Element]) -> None:
        self._source = source
        self._prose = prose
        self._styles = {_attribute(each, "styleId"): each for each in styles.iterfind("{*}style")}
        self._notes = {
            (f"{name_of(note)}Reference", _attribute(note, "id")): note
            for part in notes
            for note in part.iterfind("*")
        }
        self._paragraphs = 0
        self._place = Location(source.name, paragraph=1)
        self._within: BlockKind = "body"
        self._last_text = ""

    def content(self, element: Element) -> None:
        for child in element:
            name = name_of(child)
            if name == "p":
                self._paragraph(child)
            elif name == "r":
                self._run(child)
            elif name in ("tbl", "txbxContent"):
                self._aside(child, _table_kind(child) if name == "tbl" else "body")
            elif name == "oMath":
                self._prose.omit(self._place)
            elif name not in _UNSEEN and _setting(child, "trPr", "del") is None:
                if name in ("tr", "tc"):
                    self._prose.gap(ROW if name == "tr" else CELL)
                self.content(child)

    def _aside(self, element: Element, kind: BlockKind) -> None:
        outer, self._within = self._within, kind
        with self._prose.aside(kind):
            self.content(element)
        self._within = outer

    def _paragraph(self, paragraph: Element) -> None:
        if self._within != "footnote":
            self._paragraphs += 1
            self._place = Location(self._source.name, paragraph=self._paragraphs)
        if not len(paragraph):
            return
        style = _setting(paragraph, "pPr", "pStyle")
        if _STYLES_NOT_PROSE.search(self._style_name(style)):
            return
        if self._within == "body":
            self._prose.begin(*self._kind(paragraph, style))
        self._prose.gap(SPACE)
        self.content(paragraph)

    def _style_name(self, style: str | None) -> str:
        name = _setting(self._styles[style], "name") if style in self._styles else style
        return (name or "").lower()

    def _kind(self, paragraph: Element, style: str | None) -> tuple[BlockKind, int]:
        text = "".join(each.text or "" for each in paragraph.iter("{*}t")).strip()
        kind, level = self._styled_kind(style, _setting(paragraph, "pPr", "outlineLvl"))
        # Writers number their sentences with heading styles, and make headings by hand, in bold.
        if kind == "heading" and text.endswith(".") and len(text.split()) > 5:
            return "body", GUESSED
        if kind == "body" and looks_like_heading(text):
            runs = [run for run in paragraph.iter("{*}r") if run.findtext("{*}t", "").strip()]
            return "heading" if all(_is_on(run, "b") for run in runs) else "body", GUESSED
        return kind, level

    def _styled_kind(self, style: str | None, outline: str | None) -> tuple[BlockKind, int]:
        seen = set()
        while style and style not in seen:
            seen.add(style)
            name = self._style_name(style)
            if kind := next((kind for word, kind in _STYLE_KINDS.items() if word in name), None):
                return kind, int(name[-1]) if name[-1].isdecimal() else 1
            if style in self._styles:
                outline = outline or _setting(self._styles[style], "pPr", "outlineLvl")
                style = _setting(self._styles[style], "basedOn")
        if outline and outline in tuple("012345678"):
            return "heading", int(outline) + 1
        return "body", GUESSED

    def _run(self, run: Element) -> None:
        if _is_on(run, "vanish") or self._is_citation_mark(run):
            return
        if _STYLES_NOT_PROSE.search(self._style_name(_setting(run, "rPr", "rStyle"))):
            self._prose.omit(self._place)
            return
        for child in run:
            name = name_of(child)
            if name in _GAPS:
                self._prose.gap(SPACE if self._within == "table" else _GAPS[name])
            elif name.endswith("noteReference"):
                # Taken out, so that a note that refers to itself is read once.
                note = self._notes.pop((name, _attribute(child, "id")), None)
                self._aside(() if note is None else note, "footnote")
            elif text := _characters(child, name):
                self._prose.add(text, self._place)
                self._last_text = (self._last_text + text)[-3:]
            elif name not in _UNSEEN:
                self.content(child)

    def _is_citation_mark(self, run: Element) -> bool:
        """Tell the raised number of `HRV¹²` from that of `Ca²⁺`, `m²` or `¹⁴C`."""
        return (
            _setting(run, "rPr", "vertAlign") == "superscript"
            and bool(_CITATION_MARK.fullmatch(run.findtext("{*}t", "")))
            and (self._last_text.isalpha() or self._last_text.endswith((".", ",", ")")))
        )


def _table_kind(table: Element) -> BlockKind:
    """A table of one cell is a box around ordinary paragraphs."""
    return "table" if len(table.findall(".//{*}tc")) > 1 else "body"


def _characters(element: Element, name: str) -> str:
    if name == "sym":
        code = _attribute(element, "char")[-2:]
        is_greek = _attribute(element, "font") == "Symbol" and re.fullmatch("[0-9A-Fa-f]{2}", code)
        return _SYMBOL_FONT.get(chr(int(code, 16)), " ") if is_greek else " "
    return (element.text or "") if name == "t" else "-" if name == "noBreakHyphen" else ""
