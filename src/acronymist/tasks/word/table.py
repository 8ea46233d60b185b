"""A list of abbreviations as a Word file that holds one table."""

import io
import zipfile
from collections.abc import Iterable, Sequence
from functools import partial

from lxml import etree

from acronymist.errors import ReadError
from acronymist.readers.markup.xml import Element
from acronymist.readers.source import Options, Source
from acronymist.readers.word.archive import opened, parsed
from acronymist.tasks.glossary.entries import GlossaryEntry
from acronymist.tasks.glossary.formats import HEADER
from acronymist.tasks.word import package

_MAIN = "word/document.xml"
# In twentieths of a point. Together they fit between the margins of both A4 and Letter.
_WIDTHS = ("2200", "6800")


def word_table(entries: Iterable[GlossaryEntry]) -> bytes:
    """Return the file. It names no font, so the table takes on that of wherever it is pasted."""
    types, relations = package.no_types(), package.no_relations()
    package.declare(types, _MAIN, "document.main")
    package.relate(relations, f"{package.RELATION}/officeDocument", _MAIN)
    document = _document([(entry.short, entry.long) for entry in entries])
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, root in {package.TYPES: types, "_rels/.rels": relations, _MAIN: document}.items():
            archive.writestr(zipfile.ZipInfo(name), package.serialised(root), zipfile.ZIP_DEFLATED)
    return file.getvalue()


def is_written_table(data: bytes) -> bool:
    """Say whether a file is just as `word_table` writes it, with none of the user's work."""
    source = Source(io.BytesIO(data), "", Options())
    try:
        with opened(source) as (archive, main):
            document = parsed(source, archive, {main})[main]
    except ReadError:
        return False
    rows = [[each.text or "" for each in row.iter("{*}t")] for row in document.iter("{*}tr")]
    is_paired = all(len(row) == len(HEADER) for row in rows)
    return is_paired and package.serialised(_document(rows[1:])) == package.serialised(document)


def _document(rows: Sequence[Sequence[str]]) -> Element:
    root = etree.fromstring(f'<w:document xmlns:w="{package.WORD}"><w:body/></w:document>')
    new = partial(package.made, root)
    borders = (new(side, val="single", sz="4", color="auto") for side in ("top", "bottom"))
    table = new(
        "tbl",
        new("tblPr", new("tblW", w="0", type="auto"), new("tblBorders", *borders)),
        new("tblGrid", *(new("gridCol", w=width) for width in _WIDTHS)),
    )
    # A table must be followed by a paragraph.
    root[0].extend([table, new("p")])
    table.append(_row(root, HEADER, is_header=True))
    table.extend(_row(root, each, is_header=False) for each in rows)
    return root


def _row(root: Element, cells: Sequence[str], *, is_header: bool) -> Element:
    new = partial(package.made, root)
    row = new("tr", new("trPr", new("cantSplit"), *[new("tblHeader")] * is_header))
    for words, width in zip(cells, _WIDTHS, strict=True):
        run = new("r", *[new("rPr", new("b"))] * is_header, package.text_element(root, words))
        paragraph = new("p", new("pPr", new("spacing", before="40", after="40")), run)
        row.append(new("tc", new("tcPr", new("tcW", w=width, type="dxa")), paragraph))
    return row
