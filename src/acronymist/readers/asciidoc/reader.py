"""Reading a document, with the files that it includes."""

import re
from collections.abc import Iterator

from acronymist._document import Document
from acronymist._source_map import SourceText
from acronymist.readers.asciidoc.attributes import Attributes
from acronymist.readers.asciidoc.blocks import Blocks
from acronymist.readers.asciidoc.inline import Inline
from acronymist.readers.asciidoc.preprocessor import Preprocessor
from acronymist.readers.building.layout import Layout
from acronymist.readers.building.passages import lines_of
from acronymist.readers.building.prose import Prose
from acronymist.readers.includes import Includes
from acronymist.readers.source import Source

# What Jekyll and Hugo put before a page.
_FRONT_MATTER = re.compile(r"(---|\+\+\+)\n(?=[\w-]+ *[:=]).*?\n\1\n", re.DOTALL)


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document."""
    file = source.source_text()
    prose, inline = _read(source, file, set())
    # Only the bibliography, which comes last, tells a citation from a cross-reference.
    if inline.citations & inline.linked:
        source.included.clear()
        prose, _ = _read(source, file, inline.citations)
    yield prose.document()


def _read(source: Source, file: SourceText, citations: set[str]) -> tuple[Prose, Inline]:
    prose = Prose(source, "asciidoc")
    attributes, inline = Attributes(source.name), Inline(prose, citations)
    start = matter.end() if (matter := _FRONT_MATTER.match(file.text)) else 0
    lines = Preprocessor(lines_of(file, start), attributes, Includes(source, prose), prose)
    Blocks(lines, prose, Layout(prose), inline, attributes).write()
    return prose, inline
