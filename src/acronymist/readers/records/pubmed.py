"""PubMed and MEDLINE XML: a title and an abstract for each citation."""

from collections.abc import Iterator

from acronymist._document import Document
from acronymist.errors import ReadError
from acronymist.readers.building.prose import Prose
from acronymist.readers.markup.xml import Element, place_of, records, text_of
from acronymist.readers.source import Source


def documents(source: Source) -> Iterator[Document | ReadError]:
    """Yield a document for each citation, whose id is its PMID."""
    names = ("PubmedArticle", "PubmedBookArticle", "MedlineCitation", "BookDocument")
    return records(source, names, _citation)


def _citation(source: Source, record: Element) -> Document:
    prose = Prose(source, "pubmed")
    for element in record.iter("ArticleTitle", "BookTitle", "AbstractText"):
        if element.getparent().get("Language", "eng") == "eng":
            prose.begin("abstract" if element.tag == "AbstractText" else "heading")
            prose.add(text_of(element), place_of(source, element))
    pmid = record.findtext(".//PMID", "").strip()
    return prose.document(pmid or str(place_of(source, record)))
