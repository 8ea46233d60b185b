"""Reading the pairs that train and test a generator, from a table or a BioC corpus."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from acronymist._encoding import read_text
from acronymist._errors import InputError
from acronymist.evaluation._gold import read_gold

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
    lines = read_text(path).split("\n")
    is_csv = ".csv" in path.suffixes
    try:
        cells = csv.reader(lines) if is_csv else (line.split("\t") for line in lines)
        rows = [(line, row) for line, row in enumerate(cells, start=1) if "".join(row).strip()]
    except csv.Error as error:
        raise InputError(f"{path}: not valid CSV ({error})") from None
    headings = [cell.strip().lower() for cell in rows[0][1]] if rows else []
    headings = [_PAPER_HEADINGS.get(heading, heading) for heading in headings]
    if {"short", "long"} <= set(headings):
        del rows[0]
    else:
        lead = sum(len(row[0]) - len(row[1]) for _, row in rows if len(row) > 1)
        headings = ["long", "short", "positions"] if lead >= 0 else ["short", "long", "positions"]
    for line, row in rows:
        yield line, dict(zip(headings, map(str.strip, row), strict=False))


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
