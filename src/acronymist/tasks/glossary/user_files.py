"""Reading the user's own glossary: CSV as a spreadsheet saves it, YAML, or markup."""

import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from acronymist._document import Block, Document, markup_of
from acronymist._source_map import SourceText
from acronymist.errors import InputError
from acronymist.lang.language import ENGLISH
from acronymist.readers.detection import FORMAT_OF_SUFFIX
from acronymist.readers.source import suffix_of
from acronymist.system.encoding import MAX_MEMBER_BYTES, read_text
from acronymist.tasks.glossary.user_tables import row_entries, table_entries
from acronymist.text.folding import singular, tidy
from acronymist.text.tables import Row

_LATEX_SUFFIXES = (".tex", ".ltx", ".sty")
_MARKUP = ("markdown", "html", "rst", "asciidoc")
_ABBREVIATION_LINE = re.compile(r"^\*\[.{1,60}\]:", re.MULTILINE)
_ROW = re.compile(".+")
_WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")


class _Entry(NamedTuple):
    short: str
    long: str
    line: int | None


def read_glossary(
    path: str | PathLike[str], *, max_member_bytes: int = MAX_MEMBER_BYTES
) -> dict[str, str]:
    """Return the long form of each short form that a file lists: CSV, Markdown, YAML or LaTeX.

    Raises:
        InputError: The file cannot be read, lists nothing, or gives a short form two meanings.
    """
    path = Path(path)
    if path.suffix.lower() in _WORKBOOK_SUFFIXES:
        raise InputError(f"{path}: a workbook is not read; save this sheet as CSV")
    text = read_text(path, max_member_bytes)
    suffix = suffix_of(path.name)
    if suffix in (".yml", ".yaml"):
        found, expected = _from_yaml(text, path), "a long form under each short form"
    elif suffix in _LATEX_SUFFIXES:
        found, expected = _declared(text, path), r"\newacronym or \acro lines"
    elif FORMAT_OF_SUFFIX.get(suffix) in _MARKUP or _ABBREVIATION_LINE.search(text):
        name = path if FORMAT_OF_SUFFIX.get(suffix) in _MARKUP else path.with_suffix(".md")
        found, expected = _declared(text, name), "a table, or lines such as *[HR]: heart rate"
    else:
        found, expected = _from_table(text, path), "a short and a long form a row"
    entries: dict[str, _Entry] = {}
    for entry in found:
        first = entries.setdefault(singular(entry.short), entry)
        if ENGLISH.long_key(first.long) != ENGLISH.long_key(entry.long):
            raise InputError(
                f'{path}:{entry.line}: {entry.short} is "{entry.long}" here but "{first.long}" '
                f"on line {first.line}; keep one"
            )
    if not entries:
        raise InputError(f"{path}: no glossary entries; expected {expected}")
    return {entry.short: entry.long for entry in entries.values()}


def _declared(text: str, path: Path) -> Iterator[_Entry]:
    """Yield what markup declares, and the entries of its tables."""
    from acronymist.readers.read import read

    name = str(path.with_suffix(".tex") if suffix_of(path.name) in _LATEX_SUFFIXES else path)
    for document in read(text.encode(), name=name, encoding="utf-8"):
        declarations = markup_of(document).declarations
        for short, long, _ in declarations:
            yield _Entry(tidy(short.text), tidy(long.text), document.locate(short.start).line)
        declared = {each.short.start for each in declarations}
        for block in () if markup_of(document).format == "latex" else document.blocks:
            if block.kind in ("table", "glossary") and block.start not in declared:
                yield from map(_Entry._make, row_entries(list(_rows(document, block)), path))


def _rows(document: Document, block: Block) -> Iterator[Row]:
    for number, row in enumerate(_ROW.finditer(document.text, block.start, block.end)):
        yield Row(document.locate(row.start()).line or number, row[0].split("\t"))


def _from_yaml(text: str, path: Path) -> Iterator[_Entry]:
    from acronymist.readers.yaml_files import Data, acronyms_in, parse_yaml

    data = parse_yaml(SourceText.of_file(str(path), text).at(0, len(text)))
    # The file may also hold no more than what would stand under `acronyms` or `abbreviations`.
    shapes: list[Data] = [data, {"acronyms": data}, {"acronyms": {"keys": data}}]
    for shape in (*shapes, {"abbreviations": data}):
        if found := list(acronyms_in(shape)):
            yield from (_Entry(tidy(s), tidy(long), s.place.location.line) for s, long, _ in found)
            return


def _from_table(text: str, path: Path) -> Iterator[_Entry]:
    return map(_Entry._make, table_entries(text, path))
