"""BioC XML."""

from collections.abc import Iterator

from acronymist._document import Document
from acronymist.errors import ReadError
from acronymist.readers.building.prose import Prose
from acronymist.readers.markup.xml import Element, place_of, records
from acronymist.readers.records.bioc import Passages
from acronymist.readers.source import Source


def documents(source: Source) -> Iterator[Document | ReadError]:
    """Yield each document of the collection."""
    return records(source, ("document",), _document)


def _document(source: Source, element: Element) -> Document:
    prose = Prose(source, "bioc_xml")
    passages = Passages(prose)
    for passage in element.iterfind("passage"):
        sentences = (each.findtext("text", "") for each in passage.iterfind("sentence"))
        infons = {infon.get("key"): infon.text for infon in passage.iterfind("infon")}
        text = passage.findtext("text") or " ".join(sentences)
        passages.add(text, infons, place_of(source, passage))
    return prose.document(element.findtext("id", "").strip() or str(place_of(source, element)))
