"""Finding the Markdown that a page includes, and the part of it that is meant."""

import re
from pathlib import Path

from acronymist._source_map import SourceRange
from acronymist.readers.detection import FORMAT_OF_SUFFIX
from acronymist.readers.markdown.front_matter import front_matter
from acronymist.readers.markdown.lines import Lines
from acronymist.readers.markdown.page import Page
from acronymist.readers.source import suffix_of

_ANCHOR = re.compile(r"ANCHOR(?:_END)?: *[\w-]+|-8<-+ \[(?:start|end): *[\w-]+\]")
_LINE_NUMBERS = re.compile(r"(\d*)(?::(\d*))?")


def included(page: Page, written: str, at: SourceRange) -> Lines | None:
    """Return the lines of `file`, `file:section` or `file:first:last`, if the file is prose."""
    if "://" in written:
        page.prose.unread(written, f"{written} is left out: nothing is downloaded", at)
        return None
    name, _, part = written.partition(":")
    # Code and layout are included as well, and a name with a variable in it is known to no one.
    is_prose = FORMAT_OF_SUFFIX.get(suffix_of(name)) in ("markdown", "text")
    if not is_prose or "{" in name:
        return None
    file = page.includes.open(name, _candidates(page, name, at), at)
    if file is None:
        return None
    lines = Lines.of(file.at(0 if part else front_matter(file).end, len(file.text)))
    rows = _rows_of(part, lines, is_snippet="8<" in at.text) if part else range(len(lines.rows))
    if rows is None:
        page.prose.unread(written, f'{written} is left out: {name} has no part "{part}"', at)
        return None
    kept = lines.rows[rows.start : rows.stop]
    return Lines(file, (row for row in kept if not _ANCHOR.search(row[0])))


def _candidates(page: Page, name: str, at: SourceRange) -> list[Path]:
    beside = page.paths_to(name, at)
    above = [Path(), *Path(page.source.name).resolve().parents]
    if at.text.startswith("{%"):
        shared = ("_includes", "includes", "input/includes")
        return [*beside, *(folder / each / name for folder in above for each in shared)]
    if at.text.startswith("{{") and "readfile" not in at.text:
        return beside
    bases = [*page.project.snippet_folders] if "8<" in at.text else []
    return [*(folder / name for folder in bases), *beside, *(folder / name for folder in above)]


def _rows_of(part: str, lines: Lines, is_snippet: bool) -> range | None:
    if numbers := _LINE_NUMBERS.fullmatch(part):
        first = max(int(numbers[1] or 1) - 1, 0)
        # One number is the first line to MkDocs, and the only one to mdBook.
        if numbers[2] is None and not is_snippet:
            return range(first, first + 1)
        return range(first, int(numbers[2] or len(lines.rows)))
    anchor = re.compile(rf"(?:ANCHOR(?:_END)?|\[start|\[end): *{re.escape(part)}(?![\w-])")
    marked = [number for number, (text, _) in enumerate(lines.rows) if anchor.search(text)]
    return range(marked[0] + 1, [*marked, len(lines.rows)][1]) if marked else None
