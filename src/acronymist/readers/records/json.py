"""JSON: a BioC collection, a list of them, or a list of records. Each list streams."""

import json
import re
from collections.abc import Iterator
from typing import Any

from acronymist._document import Document, Location
from acronymist.errors import ReadError
from acronymist.readers.building.prose import Prose
from acronymist.readers.records.bioc import Passages
from acronymist.readers.records.fields import record_document, unless_all_bad
from acronymist.readers.source import Source

_NOT_SPACE = re.compile(r"\S")
_CHUNK = 1 << 16
_DECODER = json.JSONDecoder(strict=False)


def documents(source: Source) -> Iterator[Document | ReadError]:
    """Yield each record's document, or what is wrong with it."""
    return unless_all_bad(_results(source))


def _results(source: Source) -> Iterator[Document | ReadError]:
    for number, (line, record) in enumerate(_Scanner(source).records(), 1):
        name = f"{source.name}#{number}"
        if not (isinstance(record, dict) and "passages" in record):
            yield record_document(source, record, line, "json", name)
            continue
        try:
            yield _bioc_document(source, record, line, name)
        except ReadError as error:
            yield error
        except (AttributeError, TypeError):
            yield source.error("a BioC document's passages must be objects with text", line)


def _bioc_document(source: Source, record: dict[str, Any], line: int, name: str) -> Document:
    prose = Prose(source, "bioc_json")
    passages = Passages(prose)
    for passage in record["passages"]:
        sentences = (each.get("text", "") for each in passage.get("sentences") or ())
        text = passage.get("text") or " ".join(sentences)
        passages.add(text, passage.get("infons") or {}, Location(source.name, line))
    return prose.document(str(record.get("id") or name))


class _Scanner:
    """Walks the outer lists and objects, and leaves each value in them to `json`.

    Streaming parsers such as ijson give no line numbers, and refuse the NaN that Python writes.
    """

    def __init__(self, source: Source) -> None:
        self._source = source
        self._buffer = ""
        self._index = 0
        self._line = 1

    def records(self) -> Iterator[tuple[int, Any]]:
        """Yield each record with the line on which it starts."""
        while self._peek():
            yield from self._records()

    def _records(self) -> Iterator[tuple[int, Any]]:
        opening = self._peek()
        line = self._line
        if opening == "[":
            for _ in self._items("]"):
                yield from self._records()
        elif opening == "{":
            record, is_collection = {}, False
            for _ in self._items("}"):
                key = str(self._value())
                self._expect(":")
                if key in ("documents", "PubTator3") and self._peek() == "[":
                    is_collection = True
                    yield from self._records()
                else:
                    record[key] = self._value()
            if not is_collection:
                yield line, record
        else:
            yield line, self._value()

    def _items(self, closing: str) -> Iterator[None]:
        self._advance(self._index + 1)
        while self._peek() != closing:
            yield
            if self._peek() != closing:
                self._expect(",")
        self._advance(self._index + 1)

    def _expect(self, character: str) -> None:
        found = self._peek()
        if found != character:
            cause = f"expecting '{character}'" if found else "it is truncated"
            raise self._source.error(f"not valid JSON ({cause})", self._line)
        self._advance(self._index + 1)

    def _value(self) -> Any:
        self._peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._index)
            except ValueError as error:
                if self._may_be_cut_short(error) and self._fill():
                    continue
                cause = getattr(error, "msg", "a number is too long")
                raise self._source.error(f"not valid JSON ({cause})", self._line) from None
            # A number that ends with the buffer may go on.
            if end < len(self._buffer) - 2 or not self._fill():
                self._advance(end)
                return value

    def _may_be_cut_short(self, error: ValueError) -> bool:
        return isinstance(error, json.JSONDecodeError) and (
            error.msg.startswith("Unterminated") or error.pos > len(self._buffer) - 16
        )

    def _peek(self) -> str:
        while (match := _NOT_SPACE.search(self._buffer, self._index)) is None:
            self._advance(len(self._buffer))
            if not self._fill():
                return ""
        self._advance(match.start())
        return match[0]

    def _advance(self, index: int) -> None:
        self._line += self._buffer.count("\n", self._index, index)
        self._index = index

    def _fill(self) -> bool:
        held = len(self._buffer) - self._index
        if held > self._source.longest_record:
            raise self._source.too_long(self._line)
        # Doubling keeps the time linear when a value has to be parsed again.
        more = self._source.characters.read(max(_CHUNK, held))
        if more:
            self._buffer, self._index = self._buffer[self._index :] + more, 0
        return bool(more)
