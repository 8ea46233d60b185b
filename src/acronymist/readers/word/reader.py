"""Word documents: their paragraphs, tables, notes and boxes, in the order of reading."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from acronymist._document import BlockKind, Document, Location
from acronymist.readers.building.looks import looks_like_heading
from acronymist.readers.building.prose import CELL, LINE, ROW, SPACE, Prose
from acronymist.readers.building.sections import GUESSED
from acronymist.readers.markup.xml import Element, name_of
from acronymist.readers.source import Source
from acronymist.readers.word.archive import Archive, Story, attribute, children, read_archive
from acronymist.readers.word.fields import PLAIN, Fields, Purposes, purpose_of_control
from acronymist.readers.word.pieces import UNSEEN, Paragraph
from acronymist.readers.word.runs import Piece, RunWriter
from acronymist.readers.word.styles import Role, Styles, is_on

_GAPS = {"tab": CELL, "ptab": CELL, "br": LINE, "cr": LINE}
_EMBEDDED_TEXT = ("Word.", "Excel.Sheet", "PowerPoint.", "Acro", "opendocument.")
_UNREAD = {
    "altChunk": ("inserted file", "an inserted file is not read; open and save this one in Word"),
    "subDoc": ("subdocument", "a subdocument is not read; name it as a file of its own"),
    "OLEObject": ("embedded file", "an embedded file is not read; save it as a file of its own"),
    "relIds": ("diagram", "the text of a diagram is missing from the file"),
}
_RUNS_SAMPLED = 500
_SHOWS_ITS_LANGUAGE = 300
_EAST_ASIAN = re.compile("[\u3040-\u9fff\uac00-\ud7af]")


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document."""
    prose = Prose(source, "docx")
    _read_into(prose, source)
    yield prose.document()


def _read_into(prose: Prose, source: Source) -> None:
    archive = read_archive(source)
    file = _File(archive, Styles(archive.styles), prose, Location(source.name, paragraph=1))
    _Flow(file, archive.body, "body").write(archive.body.element)
    prose.language = _language_of_short_text(archive)


def _language_of_short_text(archive: Archive) -> str:
    """Return the language for proofing. It follows the keyboard, so a longer text knows better."""
    default = archive.styles.find("{*}docDefaults/{*}rPrDefault/{*}rPr/{*}lang")
    sizes: Counter[str] = Counter()
    for run in archive.body.element.iter("{*}r"):
        text, own = run.findtext("{*}t", ""), run.find("{*}rPr/{*}lang")
        script = "eastAsia" if _EAST_ASIAN.search(text) else "val"
        tags = (attribute(each, script) for each in (own, default) if each is not None)
        sizes[next(filter(None, tags), "")] += len(text)
        if sizes.total() > _SHOWS_ITS_LANGUAGE:
            return ""
    return max(sizes, key=sizes.__getitem__, default="")


@dataclass
class _File:
    """What the flows of a document share. `place` is the last paragraph that was counted."""

    archive: Archive
    styles: Styles
    prose: Prose
    place: Location
    paragraphs: int = 0

    def count_paragraph(self) -> Location:
        self.paragraphs += 1
        self.place = Location(self.place.path, paragraph=self.paragraphs)
        return self.place

    @cached_property
    def is_typewritten(self) -> bool:
        """Whether most of the text is monospaced, so that such a font marks nothing out."""
        balance = 0
        for run in islice(self.archive.body.element.iter("{*}r"), _RUNS_SAMPLED):
            style = self.styles.style_of(children(run.getparent().find("{*}pPr")))
            look = self.styles.look(style, run.find("{*}rPr"))
            balance += len(run.findtext("{*}t", "")) * (1 if look.is_monospaced else -1)
        return balance > 0


class _Flow:
    """The body, a note or a text box. A note stands at the place of its reference, `at`."""

    def __init__(
        self, file: _File, story: Story, within: BlockKind, at: Location | None = None
    ) -> None:
        self._file = file
        self._prose = file.prose
        self._story = story
        self._within = within
        self._at = at
        self._fields = Fields()
        self._pending: list[Piece] = []
        self._role = Role("body")

    def write(self, element: Element) -> None:
        self._content(element, PLAIN)
        self._flush()
        if paragraph := self._fields.left_open():
            message = "a field is never closed, so the text after it is not read; delete the field"
            self._prose.unread(
                "field", message, Location(self._file.place.path, paragraph=paragraph)
            )

    def _content(self, element: Element, around: Purposes) -> None:
        for child in element:
            name = name_of(child)
            if name == "p":
                self._paragraph(child, around)
            elif name == "tbl":
                self._table(child, around)
            elif name == "altChunk":
                self._flush()
                self._prose.unread(*_UNREAD[name], self._at or self._file.place)
            elif name in ("tr", "tc"):
                if name == "tc" or child.find("{*}trPr/{*}del") is None:
                    self._prose.gap(ROW if name == "tr" else CELL)
                    self._content(child, around)
                    self._flush()
            elif name not in UNSEEN and len(child):
                self._content(
                    child, around | purpose_of_control(child) if name == "sdt" else around
                )

    def _table(self, table: Element, around: Purposes) -> None:
        self._flush()
        # A table of one cell is a box around ordinary paragraphs.
        has_cells = len(list(islice(table.iter("{*}tc"), 2))) > 1
        is_bibliography = "bibliography" in around | self._fields.purpose
        outer, self._within = self._within, "table" if has_cells and not is_bibliography else "body"
        with self._prose.aside(self._within):
            self._content(table, around)
        self._within = outer

    def _paragraph(self, element: Element, around: Purposes) -> None:
        place = self._at or self._file.count_paragraph()
        if not len(element):
            self._flush()
            return
        styles = self._file.styles
        properties = children(element[0]) if name_of(element[0]) == "pPr" else {}
        paragraph = Paragraph(self._story, styles, styles.style_of(properties), self._fields, place)
        # Even a paragraph that is not prose may open or close a field.
        pieces = list(paragraph.pieces(element, around))
        role = styles.role(properties)
        if role.kind and pieces:
            self._pending += pieces
            self._role = role
        if not _runs_on(properties):
            self._flush()

    def _flush(self) -> None:
        pieces, self._pending = self._pending, []
        if not pieces:
            return
        if any(piece.look.is_monospaced for piece in pieces) and self._file.is_typewritten:
            pieces = [
                each._replace(look=each.look._replace(is_monospaced=False)) for each in pieces
            ]
        if self._within == "body":
            self._prose.begin(*_kind(self._role, pieces))
        self._prose.gap(SPACE)
        RunWriter(self._prose, self._story, self._other).write(pieces)

    def _other(self, piece: Piece) -> None:
        name, element, archive = piece.name, piece.element, self._file.archive
        if name in _GAPS:
            self._prose.gap(SPACE if self._within == "table" else _GAPS[name])
        elif name.endswith("noteReference"):
            self._prose.note("cited")
            # Taken out, so that a note that refers to itself is read once.
            if note := archive.notes.pop((name, attribute(element, "id")), None):
                with self._prose.aside("footnote"):
                    _Flow(self._file, note, "footnote", piece.place).write(note.element)
        elif name == "txbxContent":
            with self._prose.aside("body"):
                _Flow(self._file, self._story, "body", self._at).write(element)
        elif name == "relIds" and attribute(element, "dm") in archive.diagrams:
            self._diagram(archive.diagrams[attribute(element, "dm")], piece.place)
        elif name == "OLEObject" and not _shows_text(element):
            self._prose.omit(piece.place)
        elif name in _UNREAD:
            self._prose.unread(*_UNREAD[name], piece.place)
        else:
            self._prose.omit(piece.place)

    def _diagram(self, data: Element, place: Location) -> None:
        """Write the labels of a SmartArt diagram, as a table of one column."""
        with self._prose.aside("table"):
            for label in data.iter("{*}p"):
                self._prose.gap(ROW)
                self._prose.add(
                    "".join(each.text or " " for each in label.iter("{*}t", "{*}br")), place
                )
        data.clear()


def _shows_text(embedded: Element) -> bool:
    """Say whether an embedded file has text on the page. One shown as an icon is an attachment."""
    is_icon = embedded.get("DrawAspect") == "Icon"
    return not is_icon and embedded.get("ProgID", "").startswith(_EMBEDDED_TEXT)


def _runs_on(properties: dict[str, Element]) -> bool:
    """Say whether a paragraph is a drop cap, or its mark is deleted or hidden."""
    if "framePr" in properties and attribute(properties["framePr"], "dropCap") in (
        "drop",
        "margin",
    ):
        return True
    if "rPr" not in properties:
        return False
    mark = children(properties["rPr"])
    # A style separator is a hidden mark too, but it parts a run-in heading from its text.
    is_hidden = is_on(mark.get("vanish")) and "specVanish" not in mark
    return is_hidden or "del" in mark or "moveFrom" in mark


def _kind(role: Role, pieces: list[Piece]) -> tuple[BlockKind, int]:
    words = [piece for piece in pieces if piece.text.strip()]
    if role.kind != "heading" and words and "bibliography" in words[-1].purpose:
        return "references", GUESSED
    text = "".join(piece.text for piece in pieces).strip()
    # Writers number their sentences with heading styles, and make headings by hand, in bold.
    if role.kind == "heading" and text.endswith(".") and len(text.split()) > 5:
        return "body", GUESSED
    if (
        role.kind == "body"
        and all(each.look.is_bold for each in words)
        and looks_like_heading(text)
    ):
        return "heading", GUESSED
    return role.kind or "body", role.level
