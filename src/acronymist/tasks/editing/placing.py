"""Carrying a change in a document's text back to its source, where that harms no markup."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from acronymist._document import BlockKind, Document, markup_of
from acronymist._results import Span
from acronymist._source_map import SourceRange, SourceText
from acronymist.readers.building.prose import OMITTED
from acronymist.readers.detection import FORMAT_OF_SUFFIX
from acronymist.readers.source import suffix_of
from acronymist.tasks.editing.escaping import ESCAPES
from acronymist.tasks.editing.fixes import SourceEdit
from acronymist.tasks.editing.guards import FRONT_MATTER

_GRID_RULE = re.compile(r"^[ \t]*\+[-=:]{2}", re.MULTILINE)
_GRID_ROW = re.compile(r"[ \t]*\|")
_LIST_ITEM = re.compile(r"[ \t]*(?:\* +)?- ")
_CELL_EDGE = re.compile(r"\||</?t[dh]\b")
_START_OF_AN_ARGUMENT = re.compile(r"\\([A-Za-z]+)\*?(?:\[[^\[\]]*\]|\{[^{}]*\})*\{[^\s{}]*\Z")
_REST_OF_AN_ARGUMENT = re.compile(r"[^\s{}]{0,100}\}")
_ONLY_PRINTS = re.compile(
    r"text\w+|\w+box|emph|underline|uline|hl|alert|item|multi(?:column|row)|makecell|thead"
    r"|footnote|caption"
)
_ROW_READ = 500
_SETTINGS_FILES = (".yml", ".yaml", ".toml", ".py", ".json", ".csv", ".bib")


class Rewrite(NamedTuple):
    """`text` is to stand in place of `[start:end]`; in the source as `markup`, if that is given."""

    start: int
    end: int
    text: str
    markup: str = ""


def is_editable(document: Document) -> bool:
    """Say whether the document's own file can be edited, and not only its prose."""
    return markup_of(document).format in ESCAPES


def kind_at(document: Document, offset: int) -> BlockKind:
    """Return the kind of the block that an offset is in."""
    index = bisect_right(document.blocks, offset, key=attrgetter("start")) - 1
    return document.blocks[index].kind if index >= 0 else "body"


def all_placed(document: Document, rewrites: Iterable[Rewrite]) -> list[SourceEdit]:
    """Return the rewrites as edits of the source, or none if one of them cannot be made."""
    edits = [placed(document, each) for each in rewrites]
    return list(filter(None, edits)) if all(edits) else []


def placed(document: Document, rewrite: Rewrite) -> SourceEdit | None:
    """Return a rewrite as an edit of the source, or None if it cannot be made there.

    An insertion becomes an edit of the character before it.
    """
    markup, (start, end, text, _) = markup_of(document), rewrite
    # Words that were read around maths or code cannot be written again without it.
    if OMITTED in text:
        return None
    is_insertion = start == end
    start -= is_insertion
    span = Span(document.text[start:end], start, end)
    whole = span.text * is_insertion + text
    if markup.format == "docx":
        # Word splits its text into runs anywhere, and a tracked change may cover several.
        written = "".join(each.text for each in markup.source_map.sources(start, end))
        if not written or "".join(written.split()) != "".join(span.text.split()):
            return None
        return SourceEdit(document.locate(start, end), span.text, whole, document.id, span, whole)
    place = _place(document, start, end) if is_editable(document) else None
    if place is None:
        return None
    new = place.text * is_insertion + (rewrite.markup or ESCAPES[_format(document, place)](text))
    return SourceEdit(place.location, place.text, new, document.id, span, whole)


def touches_markup(document: Document, start: int, end: int) -> bool:
    """Say whether markup sets just this stretch off, or one of its ends, as in `*term*`."""
    markup = markup_of(document)
    place = markup.source_map.editable(start, end) if is_editable(document) else None
    if place is None:
        return False
    source, text = place.source.text, document.text
    edges = (
        (source[place.start - 1 : place.start], text[start - 1 : start]),
        (source[place.end : place.end + 1], text[end : end + 1]),
    )
    # At a block's edge, the markup is the block's; a tie is TeX's space.
    return any(
        written != read and written.strip("~ \t\n") and (read.strip("\n") or written in "*_`}")
        for written, read in edges
    )


def _place(document: Document, start: int, end: int) -> SourceRange | None:
    """Return the source that gives this text and no other."""
    source_map = markup_of(document).source_map
    if not source_map.segments:
        # A bare string learns that it is its own source when it is first asked for a place.
        document.locate(0)
    place = source_map.editable(start, end)
    # LaTeX's reader takes the simplest maths for text.
    if place is None or place.text.count("$") > document.text.count("$", start, end):
        return None
    read = source_map.in_text(*place)
    if document.text[start] == " " and read[0][0] == start + 1:
        # The space between two pieces belongs to neither, and is taken only from within a line.
        before = place.source.text[max(place.start - 2, 0) : place.start]
        if re.fullmatch(r"[^\s>\\] ", before):
            place, start = place._replace(start=place.start - 1), start + 1
    is_exact = (read[0][0], read[-1][1]) == (start, end)
    return place if is_exact and not _is_rigid(document, start, place) else None


def _format(document: Document, place: SourceRange) -> str:
    """A page in reStructuredText may include one in Markdown."""
    own = markup_of(document).format
    is_markdown = FORMAT_OF_SUFFIX.get(suffix_of(place.source.path)) == "markdown"
    return "markdown" if own == "rst" and is_markdown else own


def _is_rigid(document: Document, offset: int, place: SourceRange) -> bool:
    """Say whether words of another length or kind could break the source around them."""
    source, form = place.source, _format(document, place)
    if form == "latex":
        return _may_be_a_key(place)
    if form in ("text", "html"):
        return False
    if place.start < _end_of_front_matter(source):
        return True
    if source.path != document.id and suffix_of(source.path) in _SETTINGS_FILES:
        return True
    if form == "asciidoc":
        return False
    line = source.line_starts[bisect_right(source.line_starts, place.start) - 1]
    row, kind = source.text[line : line + _ROW_READ].partition("\n")[0], kind_at(document, offset)
    # A title has its underline, and many tables have columns that are counted in characters.
    if _GRID_ROW.match(row) and _has_grid(source):
        return True
    if kind == "table":
        return not (_LIST_ITEM.match(row) or (form != "rst" and _CELL_EDGE.search(row)))
    return form == "rst" and kind == "heading"


def _may_be_a_key(place: SourceRange) -> bool:
    """One word in the braces of a command that does more than print it may be a label."""
    text = place.source.text
    if " " in place.text or not _REST_OF_AN_ARGUMENT.match(text, place.end):
        return False
    command = _START_OF_AN_ARGUMENT.search(text, max(0, place.start - _ROW_READ), place.start)
    return bool(command and not _ONLY_PRINTS.fullmatch(command[1]))


@lru_cache(maxsize=4)
def _end_of_front_matter(source: SourceText) -> int:
    found = FRONT_MATTER.match(source.text)
    return found.end() if found else 0


@lru_cache(maxsize=4)
def _has_grid(source: SourceText) -> bool:
    return bool(_GRID_RULE.search(source.text))
