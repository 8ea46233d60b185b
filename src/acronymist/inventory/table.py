"""An inventory as a CSV or TSV table, which people can correct."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from acronymist.errors import InputError
from acronymist.inventory.entry import Entry, Row, counts_from_text
from acronymist.inventory.likeness import is_alike
from acronymist.inventory.vectors import words_of
from acronymist.lang.language import ENGLISH
from acronymist.system.encoding import read_text
from acronymist.system.files import replacing
from acronymist.text import tables
from acronymist.text.folding import tidy
from acronymist.text.senses import short_key, storable

DELIMITERS = {".csv": ",", ".tsv": "\t"}
COLUMNS = (
    *("short", "long", "documents", "variants", "examples", "contexts", "words"),
    *("sources", "rank", "written_out", "corpus"),
)

_COUNTED = re.compile(r"(\S+):([0-9]{1,15})")
_NUMBER = re.compile(r"[0-9]{1,15}")


def is_table(path: Path) -> bool:
    """Say whether a file's name makes it a table."""
    return path.suffix.lower() in DELIMITERS


def write_table(path: Path, rows: Iterable[Row], documents: int) -> None:
    """Write a row for each sense. The first also holds the number of documents mined."""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=DELIMITERS[path.suffix.lower()], lineterminator="\n")
        writer.writerow(COLUMNS)
        for number, row in enumerate(rows):
            cells = row._asdict() | {
                "words": _on_one_line(row.words),
                "sources": _on_one_line(row.sources),
                "corpus": documents * (number == 0),
            }
            shown = {name: value or "" for name, value in cells.items()}
            shown["documents"] = row.documents
            writer.writerow(tables.inert_cell(str(shown[name])) for name in COLUMNS)


def read_table(path: Path) -> tuple[dict[tuple[str, str], Entry], int]:
    """Return the senses of a table, and the number of documents that were mined for it."""
    text = read_text(path).replace("\r\n", "\n")
    layout = tables.layout_of(text, lambda cells: {"short", "long"} <= set(_names(cells)))
    if layout.header is None:
        raise InputError(f'{path}: a table of senses needs the columns "short" and "long"')
    entries: dict[tuple[str, str], Entry] = {}
    documents = 0
    for row in tables.rows_of(io.StringIO(text), layout.delimiter):
        if row.line <= layout.header.line:
            continue
        try:
            cells = _cells(row, _names(layout.header.cells))
            entry, documents = _entry(cells), max(documents, _number(cells, "corpus"))
        except InputError as error:
            raise InputError(f"{path}:{row.line}: {error}") from None
        key = entry.short, ENGLISH.long_key(entry.long)
        if entries.setdefault(key, entry) is not entry:
            entries[key].add(entry)
    return entries, max([documents, *(entry.count for entry in entries.values())])


def _on_one_line(counts: str) -> str:
    return " ".join(f"{name}:{count}" for name, count in counts_from_text(counts).items())


def _names(cells: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]


def _cells(row: tables.Row, names: list[str]) -> dict[str, str]:
    if row.is_broken:
        raise InputError(tables.BROKEN_QUOTE)
    if "".join(row.cells[len(names) :]).strip():
        raise InputError("more cells than columns; put quotes around a cell that has a comma")
    given = zip(names, map(str.strip, row.cells), strict=False)
    return dict.fromkeys(COLUMNS, "") | {name: tables.plain_cell(cell) for name, cell in given}


def _entry(cells: Mapping[str, str]) -> Entry:
    short, long = tidy(cells["short"]), storable(tidy(cells["long"]))
    if not (short and ENGLISH.long_key(long)):
        raise InputError("a sense needs a short and a long form")
    words, sources = (
        Counter(dict(_words(cells["words"]))),
        Counter(dict(_sources(cells["sources"]))),
    )
    count = max(_number(cells, "documents"), int(not sources))
    examples = _json_list(cells, "examples")
    if not all(isinstance(each, str) for each in examples):
        raise InputError("examples must be a JSON list of strings")
    entry = Entry(
        short_key(short),
        Counter({(short, long): count}),
        list(map(storable, examples)),
        max(_number(cells, "contexts"), int(bool(words))),
        words,
        sources,
        _number(cells, "rank"),
        _number(cells, "written_out"),
    )
    entry.labelled = long if entry.rank else ""
    # The old spellings of a sense that was corrected would undo the correction.
    mined = Entry(short, _variants(cells))
    if mined.variants and _are_of(mined.variants, short) and _is_unchanged(entry, mined):
        entry.short, entry.variants = short, mined.variants
        commonest = mined.spellings()[0][:2]
        entry.variants[commonest] += count - mined.count
        if entry.variants[commonest] < 1:
            entry.variants = Counter({(short, long): count})
    return entry


def _is_unchanged(entry: Entry, mined: Entry) -> bool:
    [(_, long)] = entry.variants
    return long == mined.long or (bool(entry.rank) and is_alike(long, mined.long))


def _are_of(variants: Iterable[tuple[str, str]], short: str) -> bool:
    return all(short_key(written) == short for written, _ in variants)


def _variants(cells: Mapping[str, str]) -> Counter[tuple[str, str]]:
    variants: Counter[tuple[str, str]] = Counter()
    for each in _json_list(cells, "variants"):
        match each:
            case [str(short), str(long), int(count)] if _NUMBER.fullmatch(str(count)) and count:
                variants[storable(short), storable(long)] += count
            case _:
                raise InputError("variants must be a JSON list of [short, long, documents]")
    return variants


def _words(cell: str) -> Iterator[tuple[str, int]]:
    for each in cell.split():
        if counted := _COUNTED.fullmatch(each):
            yield counted[1], int(counted[2])
        else:
            yield from ((word, 1) for word in words_of(each))


def _sources(cell: str) -> Iterator[tuple[str, int]]:
    for each in cell.split():
        counted = _COUNTED.fullmatch(each)
        yield (counted[1], int(counted[2])) if counted else (each, 0)


def _number(cells: Mapping[str, str], name: str) -> int:
    if cells[name] and not _NUMBER.fullmatch(cells[name]):
        raise InputError(f"{name} must be a whole number, not {cells[name]!r:.40}")
    return int(cells[name] or 0)


def _json_list(cells: Mapping[str, str], name: str) -> list[Any]:
    try:
        values = json.loads(cells[name] or "[]")
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, list):
        raise InputError(f"{name} must be a JSON list, or empty")
    return values
