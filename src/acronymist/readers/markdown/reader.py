"""A Markdown file."""

from collections.abc import Iterator

from acronymist._document import Document
from acronymist._source_map import SourceText
from acronymist.readers.markdown.blocks import Blocks
from acronymist.readers.markdown.front_matter import front_matter, write_front_matter
from acronymist.readers.markdown.lines import Lines
from acronymist.readers.markdown.page import Page
from acronymist.readers.source import Source


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document."""
    file = source.source_text()
    blocks = Blocks(Page(source, "markdown", file.text))
    write_with_front_matter(blocks, file)
    blocks.page.html.close_all()
    yield blocks.page.prose.document()


def write_with_front_matter(blocks: Blocks, text: SourceText) -> None:
    """Write a file or a cell that may start with front matter."""
    matter = front_matter(text)
    write_front_matter(matter, blocks.page, blocks.inlines)
    blocks.write(Lines.of(text.at(matter.end, len(text.text))))
