"""MEDLINE text, as PubMed exports it to `.nbib` files."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from acronymist._document import BlockKind, Document, Location
from acronymist.errors import ReadError
from acronymist.readers.building.prose import SPACE, Prose
from acronymist.readers.source import Source

_TAG = re.compile(r"([A-Z]{2,4})\s{0,2}[-–](?:\s|$)")
_KINDS: dict[str, BlockKind] = {
    "TI": "heading",
    "BTI": "heading",
    "AB": "abstract",
    "OAB": "abstract",
}


class _Line(NamedTuple):
    tag: str
    opens_field: bool
    text: str
    number: int


def documents(source: Source) -> Iterator[Document | ReadError]:
    """Yield a document for each citation, whose id is its PMID."""
    for lines in _citations(source):
        try:
            yield _document(source, lines)
        except ReadError as error:
            yield error


def _citations(source: Source) -> Iterator[list[_Line]]:
    lines: list[_Line] = []
    tag = ""
    for number, line in enumerate(source.lines(), 1):
        field = _TAG.match(line)
        tag = field[1] if field else tag
        if field and tag == "PMID" and lines:
            yield lines
            lines = []
        if field and tag == "OABL" and line[field.end() :].strip() != "eng":
            _drop_other_abstract(lines)
        if tag in _KINDS or (field and tag == "PMID"):
            lines.append(_Line(tag, bool(field), line[field.end() :] if field else line, number))
    if lines:
        yield lines


def _drop_other_abstract(lines: list[_Line]) -> None:
    """Forget the abstract that turns out to be a translation, as the reader of the XML does."""
    while lines and lines[-1].tag == "OAB":
        if lines.pop().opens_field:
            return


def _document(source: Source, lines: list[_Line]) -> Document:
    prose = Prose(source, "medline")
    name = f"{source.name}:{lines[0].number}"
    for tag, opens_field, text, number in lines:
        if tag == "PMID":
            name = text.strip() or name
            continue
        if opens_field:
            prose.begin(_KINDS[tag])
        prose.gap(SPACE)
        prose.add(text, Location(source.name, number))
    return prose.document(name)
