"""A Jupyter notebook: its Markdown cells, and neither its code nor its outputs."""

import json
import re
from collections.abc import Iterator
from typing import Any

from acronymist._document import Document
from acronymist._results import Location
from acronymist._source_map import SourceText
from acronymist.readers.markdown.blocks import Blocks
from acronymist.readers.markdown.front_matter import front_matter, write_front_matter
from acronymist.readers.markdown.lines import Lines
from acronymist.readers.markdown.page import Page
from acronymist.readers.markdown.reader import write_with_front_matter
from acronymist.readers.source import Source

_LEVELS = range(1, 7)


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document."""
    cells = [
        (cell, _text_of(cell, source, number))
        for number, cell in enumerate(_cells(source), 1)
        if cell.get("cell_type") in ("markdown", "heading", "raw")
    ]
    if sum(len(text.text) for _, text in cells) > source.longest_markup:
        raise source.too_long()
    page = Page(source, "notebook", "\n".join(text.text for _, text in cells))
    blocks = Blocks(page)
    for cell, text in cells:
        whole = text.at(0, len(text.text))
        if cell["cell_type"] == "heading":
            page.prose.begin("heading", int(cell["level"]) if cell.get("level") in _LEVELS else 1)
            blocks.inlines.write(Lines.of(whole))
        elif cell["cell_type"] == "raw":
            write_front_matter(front_matter(text), page, blocks.inlines)
        elif text is cells[0][1]:
            write_with_front_matter(blocks, text)
        else:
            blocks.write(Lines.of(whole))
        # Each cell is rendered by itself.
        page.html.close_all()
    yield page.prose.document()


def _cells(source: Source) -> list[dict[str, Any]]:
    # The limit on text does not apply yet: most of a large notebook is its images.
    data = source.whole_bytes()
    if not data.strip():
        return []
    try:
        notebook = json.loads(data.decode(source.encoding or "utf-8", "replace").lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        raise source.error(f"the notebook is not valid JSON ({error.msg})", error.lineno) from None
    # Before version 4 the cells lay in worksheets.
    sheets: Any = notebook.get("worksheets", [notebook]) if isinstance(notebook, dict) else None
    if not (_are_objects(sheets) and all(_are_objects(each.get("cells")) for each in sheets)):
        raise source.error("not a notebook: it has no list of cells")
    return [cell for sheet in sheets for cell in sheet["cells"]]


def _are_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _text_of(cell: dict[str, Any], source: Source, number: int) -> SourceText:
    try:
        text = "".join(cell.get("source", ""))
    except TypeError:
        raise source.error(f"the source of cell {number} is not text") from None
    return SourceText(Location(source.name, 1, 1, cell=number), re.sub(r"\r\n?", "\n", text))
