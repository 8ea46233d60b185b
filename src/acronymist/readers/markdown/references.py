"""Text that points elsewhere: citations, cross-references, wiki links and the keys of acronyms."""

import re

from acronymist._source_map import SourceRange
from acronymist.readers.building.prose import SPACE
from acronymist.readers.markdown.lines import Lines
from acronymist.readers.markdown.page import Page
from acronymist.text.shapes import looks_like_acronym

_NOTE_BEFORE = re.compile(r"\[([^\s@;,\]]+)[;,]?[\s\]]")
_CROSS_REFERENCE = re.compile(r"\\|@(?:fig|tbl|sec|eq|lst|thm|lem|cor|prp|def|exm|exr)[-:]", re.I)
_WIKI_TEXT = re.compile(r"\[\[(?:(?P<target>[^|]*)\|)?(?P<text>.*)\]\]")
_PANDOC_ACRO = re.compile(r"\[?\+(?P<signs>[*.^]*)(?P<key>[\w-]+)")


def write_acronym(page: Page, key: str, place: SourceRange, *, plural: bool = False) -> None:
    """Write the short form that a key stands for. Its first use prints the long form too."""
    prose = page.prose
    start = prose.position
    with prose.within("spelt-out"):
        prose.add(page.project.acronyms.get(key, key) + "s" * plural, place)
    prose.mark(start)


def _acronym(page: Page, lines: Lines, start: int, end: int) -> None:
    written, place = lines.text[start:end], lines.at(start, end)
    use = _PANDOC_ACRO.match(written)
    if use is None:
        key = written[:-1].rpartition("{")[2]
        write_acronym(page, key, place, plural=written.startswith("\\acrs"))
    elif use["key"] in page.project.acronyms:
        write_acronym(page, use["key"], place, plural="*" in use["signs"] or ".plural" in written)
    else:
        page.prose.copy(lines, start, end)


def _citation(page: Page, lines: Lines, start: int, end: int) -> None:
    """A short form before the keys stays, as it is printed: `[LSTM; @key]` is `(LSTM)`."""
    note = _NOTE_BEFORE.search(lines.text, start, end)
    if note and looks_like_acronym(note[1]):
        page.prose.gap(SPACE)
        page.prose.add("(", lines.at(note.start(), note.start(1)))
        page.prose.copy(lines, *note.span(1))
        page.prose.add(")", lines.at(end - 1, end))
    page.prose.note("cited")


def _reference(page: Page, lines: Lines, start: int, end: int) -> None:
    if not _CROSS_REFERENCE.match(lines.text, start):
        page.prose.note("cited")
    page.prose.omit(lines.at(start, end))


def _wiki_link(page: Page, lines: Lines, start: int, end: int) -> None:
    link = _WIKI_TEXT.match(lines.text, start, end)
    if link is None:
        page.prose.omit(lines.at(start, end))
    elif link["text"].isdigit():
        page.prose.note("cited")
    else:
        with page.prose.within("link"):
            if link["target"]:
                page.prose.copy(lines, *link.span("text"))
            else:
                # The text is the target too, which an edit would break.
                page.prose.add(link["text"].replace("#", " "), lines.at(start, end))


WRITERS = {
    "acronym": _acronym,
    "citation": _citation,
    "reference": _reference,
    "wiki_link": _wiki_link,
}
"""The writer of each kind of token."""
