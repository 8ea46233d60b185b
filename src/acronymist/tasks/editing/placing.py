"""Carrying a change in a document's text back to its source, where that harms no markup."""

from typing import NamedTuple

from acronymist._document import Document, markup_of
from acronymist._results import Span
from acronymist.tasks.editing.escaping import ESCAPES
from acronymist.tasks.editing.fixes import SourceEdit


class Rewrite(NamedTuple):
    """`text` is to stand in place of `[start:end]`; in the source as `markup`, if that is given."""

    start: int
    end: int
    text: str
    markup: str = ""


def placed(document: Document, rewrite: Rewrite) -> SourceEdit | None:
    """Return a rewrite as an edit of the source, or None if it cannot be made there."""
    markup, (start, end, text, _) = markup_of(document), rewrite
    span = Span(document.text[start:end], start, end)
    if markup.format == "docx":
        # Word splits its text into runs anywhere, and a tracked change may cover several.
        written = "".join(each.text for each in markup.source_map.sources(start, end))
        is_typed = written and "".join(written.split()) == "".join(span.text.split())
        location = document.locate(start, end)
        return SourceEdit(location, span.text, text, document.id, span, text) if is_typed else None
    place = markup.source_map.editable(start, end) if markup.format in ESCAPES else None
    if place is None or markup.source_map.in_text(*place)[-1][1] != end:
        return None
    if markup.source_map.in_text(*place)[0][0] != start:
        return None
    new = rewrite.markup or ESCAPES[markup.format](text)
    return SourceEdit(place.location, place.text, new, document.id, span, text)
