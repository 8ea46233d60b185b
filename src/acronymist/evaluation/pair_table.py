"""Reading the pairs that train and test a generator, from a table or a BioC corpus."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from acronymist.errors import InputError
from acronymist.evaluation.gold import read_gold
from acronymist.system.encoding import read_text
from acronymist.text.tables import BROKEN_QUOTE, layout_of, rows_of

_PAPER_HEADINGS = {
    "definition": "long",
    "acronym": "short",
    "positional information": "positions",
}


class Pair(NamedTuple):
    """A short and a long form.

    Attributes:
        positions: The index in `long` of each character of `short`, where that is given.
        seen: How often the pair was seen.
        source: The name of the corpus that it was seen in.
    """

    short: str
    long: str
    positions: tuple[int, ...] | None = None
    seen: int = 1
    source: str = ""


def read_pairs(path: Path) -> list[Pair]:
    """Read a TSV or CSV table, or BioC XML."""
    source = path.name.partition(".")[0]
    if ".xml" in path.suffixes:
        gold = (pair for document in read_gold(path) for pair in document.pairs)
        return [Pair(short, long, source=source) for short, long in gold]
    pairs = []
    for line, fields in _records(path):
        try:
            pairs.append(_pair(fields, source))
        except InputError as error:
            raise InputError(f"{path}:{line}: {error}") from None
    if not pairs:
        raise InputError(f"{path}: holds no pairs")
    return pairs


def _records(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    text = read_text(path)
    delimiter, header, opening = layout_of(text, lambda row: {"short", "long"} <= {*_headings(row)})
    if header:
        headings = _headings(header.cells)
    else:
        lead = sum(len(cells[0]) - len(cells[1]) for _, cells, _ in opening if len(cells) > 1)
        headings = ["long", "short", "positions"] if lead >= 0 else ["short", "long", "positions"]
    for line, cells, is_broken in rows_of(io.StringIO(text), delimiter):
        if is_broken:
            raise InputError(f"{path}:{line}: {BROKEN_QUOTE}")
        if header is None or line > header.line:
            yield line, dict(zip(headings, map(str.strip, cells), strict=False))


def _headings(cells: list[str]) -> list[str]:
    return [_PAPER_HEADINGS.get(name, name) for name in (cell.strip().lower() for cell in cells)]


def _pair(fields: dict[str, str], source: str) -> Pair:
    if not (fields.get("short") and fields.get("long")):
        raise InputError("a row needs a long and a short form, in two columns")
    positions = None
    if written := fields.get("positions"):
        positions = tuple(_number(part, "a position") - 1 for part in written.split(","))
    seen = _number(fields.get("count") or "1", "a count")
    return Pair(fields["short"], fields["long"], positions, seen, fields.get("source", source))


def _number(written: str, role: str) -> int:
    if not written.strip().isdecimal() or int(written) < 1:
        raise InputError(f"{role} must be a whole number from 1 up, not {written!r}")
    return int(written)
