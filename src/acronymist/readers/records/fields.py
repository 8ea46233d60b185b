"""What JSON Lines, JSON and CSV share: a record of named fields becomes a document."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from acronymist._document import Block, BlockKind, Document, Location, Markup, make_document
from acronymist._source_map import Making, Segment, SourceMap
from acronymist.errors import ReadError
from acronymist.readers.source import Source

_KIND_OF_FIELD: dict[str, BlockKind] = {"title": "heading", "abstract": "abstract"}
_FIELDS_SHOWN = 12
_BAD_RECORDS_IN_A_BAD_FILE = 100


def field_named(name: str, fields: Iterable[str]) -> str | None:
    """Return the field that is meant by `name`, whatever its case and padding."""
    wanted = name.strip().casefold()
    return next((field for field in fields if field.strip().casefold() == wanted), None)


def text_fields(source: Source, fields: Mapping[str, Any]) -> list[str]:
    """Return those of the fields that the user asked for as text."""
    asked = source.options.text_field
    if asked in fields:
        return [asked]
    return [field for name in asked.split(",") if (field := field_named(name, fields))]


def no_text_field(source: Source, fields: Iterable[str], line: int | None) -> ReadError:
    """Make the error that lists the fields to choose from."""
    present = ", ".join([field[:40] for field in fields][:_FIELDS_SHOWN]) or "none"
    asked = source.options.text_field
    return source.error(f'no field "{asked}" (there are: {present}); set --text-field', line)


def record_document(
    source: Source, record: Any, line: int, form: str, unnamed: str = ""
) -> Document | ReadError:
    """Return the document of the record at `line`, or what is wrong with it.

    A record with no id is called `unnamed`, or else by its line.
    """
    if not isinstance(record, dict):
        return source.error("the record is not an object with fields", line)
    fields = text_fields(source, record)
    if not fields:
        return no_text_field(source, record, line)
    text = ""
    blocks = []
    for field in fields:
        value = record[field]
        if value is not None and not isinstance(value, str):
            return source.error(f'the field "{field}" is not a string', line)
        if value:
            text += f"\n\n{value}" if text else value
            kind = _KIND_OF_FIELD.get(field.lower(), "body")
            blocks.append(Block(kind, len(text) - len(value), len(text)))
    if len(text) > source.options.max_characters:
        return source.too_long(line)
    id_field = source.options.id_field
    name = record.get(id_field if id_field in record else field_named(id_field, record))
    whole = Segment(0, len(text), Making.GENERATED, Location(source.name, line))
    return make_document(
        (unnamed or f"{source.name}:{line}") if name is None or name == "" else str(name),
        text,
        tuple(blocks),
        Markup(form, SourceMap([whole])),
    )


def unless_all_bad(results: Iterator[Document | ReadError]) -> Iterator[Document | ReadError]:
    """Pass results on. A file with only bad records gets one complaint, not one for each."""
    errors: list[ReadError] = []
    for result in results:
        if isinstance(result, Document):
            yield from errors
            yield result
            yield from results
            return
        errors.append(result)
        if len(errors) == _BAD_RECORDS_IN_A_BAD_FILE:
            break
    if errors:
        raise errors[0]
