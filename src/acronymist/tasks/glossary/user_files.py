"""Reading the user's own glossary: CSV as a spreadsheet saves it, or LaTeX."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from acronymist._document import markup_of
from acronymist.errors import InputError
from acronymist.lang.language import ENGLISH
from acronymist.readers.source import suffix_of
from acronymist.system.encoding import MAX_MEMBER_BYTES, read_text
from acronymist.tasks.glossary.user_tables import table_entries
from acronymist.text.folding import singular, tidy

_LATEX_SUFFIXES = (".tex", ".ltx", ".sty")
_WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")


class _Entry(NamedTuple):
    short: str
    long: str
    line: int | None


def read_glossary(
    path: str | PathLike[str], *, max_member_bytes: int = MAX_MEMBER_BYTES
) -> dict[str, str]:
    """Return the long form of each short form that a CSV or LaTeX file lists.

    Raises:
        InputError: The file cannot be read, lists nothing, or gives a short form two meanings.
    """
    path = Path(path)
    if path.suffix.lower() in _WORKBOOK_SUFFIXES:
        raise InputError(f"{path}: a glossary is CSV or LaTeX; save this sheet as CSV")
    text = read_text(path, max_member_bytes)
    is_latex = suffix_of(path.name) in _LATEX_SUFFIXES
    entries: dict[str, _Entry] = {}
    for entry in _latex_entries(text) if is_latex else map(_Entry._make, table_entries(text, path)):
        first = entries.setdefault(singular(entry.short), entry)
        if ENGLISH.long_key(first.long) != ENGLISH.long_key(entry.long):
            raise InputError(
                f'{path}:{entry.line}: {entry.short} is "{entry.long}" here but "{first.long}" '
                f"on line {first.line}; keep one"
            )
    if not entries:
        expected = r"\newacronym or \acro lines" if is_latex else "a short and a long form a row"
        raise InputError(f"{path}: no glossary entries; expected {expected}")
    return {entry.short: entry.long for entry in entries.values()}


def _latex_entries(text: str) -> Iterator[_Entry]:
    from acronymist.readers.read import read

    for document in read(text.encode(), name="glossary.tex"):
        for short, long, _ in markup_of(document).declarations:
            yield _Entry(tidy(short.text), tidy(long.text), document.locate(short.start).line)
