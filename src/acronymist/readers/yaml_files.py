"""YAML as data that knows where it is written. Tags are ignored, so nothing is ever executed."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from acronymist._source_map import SourceRange, SourceText
from acronymist.errors import ReadError
from acronymist.readers.projects import shared_text

_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_DEEPEST = 100
_MARKDOWN_SIGN = re.compile(r"[\\`*_\[<&~$^]")


class Scalar(str):
    """A key or a value, as text. Its `place` leaves out the quotes around it."""

    place: SourceRange

    @classmethod
    def at(cls, place: SourceRange, text: str) -> "Scalar":
        """Return the scalar that is written at a place."""
        scalar = cls(text)
        scalar.place = place
        return scalar


Data = Scalar | list["Data"] | dict[str, "Data"] | None
"""The keys are scalars too. An alias shares its anchor's data, and never makes a cycle."""


class Acronym(NamedTuple):
    """An entry of a list of acronyms. The text may refer to it by its `key`."""

    short: Scalar
    long: Scalar
    key: str


def load_yaml(path: Path) -> Data:
    """Return a file's data, which is parsed once for as long as the file stays the same.

    Raises:
        ReadError: The file cannot be read, or is not YAML.
    """
    return _parsed(shared_text(path))


@lru_cache(maxsize=32)
def _parsed(file: SourceText) -> Data:
    return parse_yaml(file.at(0, len(file.text)))


def parse_yaml(written: SourceRange) -> Data:
    """Return the data of the first YAML document in a range, or raise `ReadError`."""
    # Most pages have no YAML.
    import yaml

    try:
        return _first_document(written)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or getattr(error, "reason", "")
        at = written.source.at(written.start + (mark.index if mark else 0))
        raise ReadError(f"{at}: not valid YAML ({cause})") from None


def _first_document(written: SourceRange) -> Data:
    import yaml

    anchors: dict[str | None, Data] = {}
    # Each open collection's anchor and items. A mapping's are its keys and values in turn.
    stack: list[tuple[str | None, list[Any]]] = []
    data: Data
    for event in yaml.parse(written.text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        if isinstance(event, yaml.CollectionStartEvent):
            stack.append((event.anchor, []))
            if len(stack) > _DEEPEST:
                raise ReadError(f"{written}: the YAML is nested too deeply")
            continue
        if isinstance(event, yaml.ScalarEvent):
            data = anchors[event.anchor] = _scalar(event, written.source, written.start)
        elif isinstance(event, yaml.AliasEvent):
            data = anchors.get(event.anchor)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, items = stack.pop()
            is_mapping = isinstance(event, yaml.MappingEndEvent)
            data = anchors[anchor] = _mapping(items) if is_mapping else items
        else:
            continue
        if not stack:
            return data
        stack[-1][1].append(data)
    return None


def _mapping(items: list[Data]) -> dict[str, Data]:
    pairs = zip(items[::2], items[1::2], strict=True)
    return {key: value for key, value in pairs if isinstance(key, Scalar)}


def _scalar(event: Any, source: SourceText, shift: int) -> Scalar | None:
    if not event.style and event.value in _NULLS:
        return None
    start, end = shift + event.start_mark.index, shift + event.end_mark.index
    if event.style in ("'", '"'):
        start, end = source.text.index(event.style, start) + 1, end - 1
    elif event.style:
        start = source.text.find("\n", start, end) + 1 or end
    elif source.text.endswith(event.value, start, end):
        start = end - len(event.value)
    return Scalar.at(source.at(start, end), event.value)


def lookup(data: Data, *keys: str) -> Data:
    """Return what lies under the keys, one within the other, or None."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def text_at(data: Data, *keys: str) -> str:
    """Return the string under the keys, or an empty one."""
    value = lookup(data, *keys)
    return str(value) if isinstance(value, Scalar) else ""


def items_of(data: Data) -> list[Data]:
    """Return a list's items. One value stands for a list of one, as settings commonly allow."""
    return data if isinstance(data, list) else [] if data is None else [data]


def scalars_of(data: Data) -> list[Scalar]:
    """Return those of the items that are text."""
    return [item for item in items_of(data) if isinstance(item, Scalar)]


def acronyms_in(data: Data) -> Iterator[Acronym]:
    """Yield what MyST's `abbreviations`, or the `acronyms` of Quarto or pandoc-acro, declare."""
    found: list[tuple[Any, Data, Data]] = []
    for listed in (lookup(data, "abbreviations"), lookup(data, "project", "abbreviations")):
        if isinstance(listed, dict):
            found += [(short, long, short) for short, long in _entries(listed)]
    acronyms = lookup(data, "acronyms")
    for entry in items_of(lookup(acronyms, "keys")):
        found.append((lookup(entry, "shortname"), lookup(entry, "longname"), lookup(entry, "key")))
    if isinstance(acronyms, dict):
        found += [(lookup(e, "short"), lookup(e, "long"), key) for key, e in _entries(acronyms)]
    for short, long, key in found:
        if isinstance(short, Scalar) and isinstance(long, Scalar):
            yield Acronym(printed(short), printed(long), key if isinstance(key, str) else short)


def printed(value: Scalar) -> Scalar:
    """Return a value that is Markdown as it reads."""
    if not _MARKDOWN_SIGN.search(value):
        return value
    # Few values need the Markdown parser, which is slow to load.
    from acronymist.readers.markdown.parsing.plain_text import plain_text

    return Scalar.at(value.place, plain_text(str(value)))


def _entries(mapping: dict[str, Data]) -> Iterator[tuple[Scalar, Data]]:
    return ((key, value) for key, value in mapping.items() if isinstance(key, Scalar))
