"""Reading a document, with the files that it includes."""

import re
from collections.abc import Iterator

from acronymist._document import Document
from acronymist._source_map import SourceText
from acronymist.readers.asciidoc.attributes import Attributes
from acronymist.readers.asciidoc.blocks import Blocks
from acronymist.readers.asciidoc.inline import Inline
from acronymist.readers.asciidoc.preprocessor import Preprocessor
from acronymist.readers.asciidoc.syntax import ENTRY
from acronymist.readers.building.layout import Layout
from acronymist.readers.building.prose import Prose
from acronymist.readers.building.source_lines import Line, lines_of
from acronymist.readers.includes import Includes
from acronymist.readers.source import Source

_BIBLIOGRAPHY_ID = re.compile(r"\[\[\[([\w:.-]+)")


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document."""
    file = source.source_text()
    lines = lines_of(file, _end_of_front_matter(file))
    citations = set(_bibliography_ids(source, lines))
    prose, attributes = Prose(source, "asciidoc"), Attributes(source.name)
    preprocessed = Preprocessor(lines, attributes, Includes(source, prose), prose)
    Blocks(preprocessed, prose, Layout(prose), Inline(prose, citations), attributes).write()
    prose.language = attributes.values.get("lang", "")
    yield prose.document()


def _end_of_front_matter(file: SourceText) -> int:
    """Return the offset after what Jekyll or Hugo put before a page."""
    if not file.text.startswith(("---\n", "+++\n")):
        return 0
    # Its parsers are slow to load.
    from acronymist.readers.markdown.front_matter import front_matter

    return front_matter(file)[1]


def _bibliography_ids(source: Source, lines: list[Line]) -> Iterator[str]:
    """Look ahead, since only the bibliography tells a citation from a cross-reference."""
    unused, attributes = Prose(source, "asciidoc"), Attributes(source.name)
    for line in Preprocessor(lines, attributes, Includes(source, unused), unused):
        if entry := ENTRY.fullmatch(line.text):
            attributes.set(entry[1], entry[2] or "", line.place)
        yield from _BIBLIOGRAPHY_ID.findall(line.text)
    source.included.clear()
