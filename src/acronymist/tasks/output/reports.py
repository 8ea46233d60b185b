"""The formats in which `find` writes its analyses. Each streams, a document at a time."""

import csv
import json
import textwrap
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any, TextIO

from acronymist._document import Document, Location, markup_of
from acronymist._results import Analysis, Span
from acronymist.system.progress import printable
from acronymist.tasks.analysing import Analysed
from acronymist.tasks.output.summary import Acronym, summary

SCHEMA = 1

_WIDTH = 100
# One very long cell should not push the next columns of all rows to the right.
_MAX_PADDED_WIDTH = 60
_PLACE_FIELDS = ("path", "line", "column", "page", "paragraph")


def as_record(document: Document, analysis: Analysis, include_text: bool = False) -> dict[str, Any]:
    """Return one document's line of the JSON Lines format."""
    numbers = {definition.short: number for number, definition in enumerate(analysis.definitions)}
    definitions = [
        {**definition.to_dict(), "location": _location(document, definition.short)}
        for definition in analysis.definitions
    ]
    mentions = [
        {
            "text": mention.span.text,
            "start": mention.span.start,
            "end": mention.span.end,
            "definition": mention.definition and numbers[mention.definition.short],
            "meaning": mention.meaning
            and {"long_form": mention.meaning.long_form, "origin": mention.meaning.origin},
            "location": _location(document, mention.span),
        }
        for mention in analysis.mentions
    ]
    record = {"schema": SCHEMA, "id": document.id, "definitions": definitions, "mentions": mentions}
    if markup_of(document).unread:
        record["unread"] = list(map(str, markup_of(document).unread))
    return record | {"text": document.text} if include_text else record


def _location(document: Document, span: Span) -> dict[str, Any]:
    return document.locate(span.start, span.end).to_dict()


def write_json_lines(analysed: Analysed, stream: TextIO, include_text: bool = False) -> None:
    """Write a line for each document."""
    for document, analysis in analysed:
        record = as_record(document, analysis, include_text)
        stream.write(json.dumps(record, ensure_ascii=False) + "\n")


def write_csv(analysed: Analysed, stream: TextIO) -> None:
    """Write a row for each sense of each short form."""
    from acronymist.text.tables import inert_cell

    rows = csv.writer(stream, lineterminator="\n")
    rows.writerow(["id", "short", "long_form", "origin", "score", "source", "uses", *_PLACE_FIELDS])
    for document, analysis in analysed:
        for acronym in summary(analysis):
            meaning, definition = acronym.meaning, acronym.definition
            place = document.locate(acronym.first.start)
            cells = [
                document.id,
                acronym.short,
                *((meaning.long_form, meaning.origin) if meaning else ("", "")),
                *((definition.score, definition.source) if definition else ("", "")),
                acronym.uses,
                *(getattr(place, field) or "" for field in _PLACE_FIELDS),
            ]
            rows.writerow(inert_cell(printable(str(cell))) for cell in cells)


def write_table(analysed: Analysed, stream: TextIO) -> None:
    """Write a table for people to read."""
    for number, (document, analysis) in enumerate(analysed):
        lines = [document.id, *_table(document, summary(analysis))]
        stream.write(("\n" if number else "") + "".join(printable(line) + "\n" for line in lines))


def _table(document: Document, acronyms: list[Acronym]) -> Iterator[str]:
    if not acronyms:
        yield "  No acronyms."
    rows = [
        (acronym.short, acronym.meaning.long_form, _origin(document, acronym), str(acronym.uses))
        for acronym in acronyms
        if acronym.meaning
    ]
    if rows:
        rows.insert(0, ("Short", "Long form", "Defined", "Uses"))
        widths = [min(_MAX_PADDED_WIDTH, max(map(len, cells))) for cells in zip(*rows, strict=True)]
        for short, long, origin, uses in rows:
            yield f"  {short:{widths[0]}}  {long:{widths[1]}}  {origin:{widths[2]}}  {uses:>4}"
    if unknown := [f"{each.short} ({each.uses})" for each in acronyms if not each.meaning]:
        listed = "Not defined: " + ", ".join(unknown).replace(" (", "\0(")
        lines = textwrap.wrap(
            listed, _WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
        )
        yield from (line.replace("\0", " ") for line in lines)


def _origin(document: Document, acronym: Acronym) -> str:
    if acronym.meaning and acronym.meaning.origin != "document":
        return f"({acronym.meaning.origin})"
    return _place_in(document, document.locate(acronym.first.start))


def _place_in(document: Document, location: Location) -> str:
    """Name a place briefly: with its file only where the document has included another."""
    if location.path != document.id and markup_of(document).includes:
        return f"{PurePath(location.path).name}:{location.line}"
    if location.cell:
        return f"cell {location.cell}, line {location.line}"
    numbers = (("line", location.line), ("page", location.page), ("paragraph", location.paragraph))
    return next((f"{name} {number}" for name, number in numbers if number), "")
