"""Plain text."""

from collections.abc import Iterator

from acronymist._document import Anchor, Block, Document, Location
from acronymist.readers._source import Source


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document."""
    text = source.characters.read(source.options.max_characters + 1)
    if len(text) > source.options.max_characters:
        raise source.too_long()
    start = Anchor(0, Location(source.name, 1, 1), True)
    yield Document(source.name, text, (Block("body", 0, len(text)),), _anchors=(start,))
