"""The parts of a Word file that hold text, parsed within the limits."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from lxml import etree

from acronymist.errors import ReadError
from acronymist.readers.markup.xml import SAFE, Budget, Element, name_of
from acronymist.readers.source import Source

_BROKEN_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_MAIN_PART = re.compile(r"word/document\d*\.xml")
_OTHER_PART = re.compile(
    r"word/(?:styles|footnotes|endnotes|diagrams/data\d*|_rels/document\d*\.xml)\.(?:xml|rels)"
)
_NOTE_PARTS = ("word/footnotes.xml", "word/endnotes.xml")
# What the source map takes for each `w:t`, beyond the tree.
_MAPPED_TEXT_BYTES = 450


class Story:
    """The body or a note: a flow of text, which knows the numbers of its `w:t` in its part."""

    def __init__(self, part: str, element: Element, first: int = 0) -> None:
        self.part = part
        self.element = element
        # Equations and drawings have a `t` too, in namespaces of their own.
        self.text_tag = element.tag.removesuffix(name_of(element)) + "t"
        self._numbered = enumerate(element.iter(self.text_tag), first)

    def number_of(self, text: Element) -> int:
        """Return which `w:t` of the part this is. They must be asked for in their order."""
        number, each = next(self._numbered)
        while each is not text:
            number, each = next(self._numbered)
        return number


class Archive(NamedTuple):
    """A Word file. Notes are found by the name and id of their references, diagrams by id."""

    body: Story
    styles: Element
    notes: dict[tuple[str, str], Story]
    diagrams: dict[str, Element]


def read_archive(source: Source) -> Archive:
    """Parse the parts."""
    with opened(source) as (archive, main):
        parts = parsed(source, archive, {main, *filter(_OTHER_PART.fullmatch, archive.namelist())})
    return Archive(
        Story(main, parts[main]),
        parts.get("word/styles.xml", etree.Element("styles")),
        dict(note for name in _NOTE_PARTS if name in parts for note in _notes(name, parts[name])),
        dict(_diagrams(main, parts)),
    )


@contextmanager
def opened(source: Source) -> Iterator[tuple[zipfile.ZipFile, str]]:
    """Yield the archive and the name of its main part. Damage becomes a `ReadError`."""
    try:
        with zipfile.ZipFile(io.BytesIO(source.whole_bytes())) as archive:
            main = next(filter(_MAIN_PART.fullmatch, archive.namelist()), None)
            if main is None:
                raise source.error("a zip archive, but not a Word document")
            yield archive, main
    except ReadError:
        raise
    except _BROKEN_ARCHIVE:
        raise source.error("the Word document is truncated or damaged") from None


def parsed(source: Source, archive: zipfile.ZipFile, names: set[str]) -> dict[str, Element]:
    """Return the roots of these parts."""
    _refuse_excess(source, archive, names)
    return {name: _parsed(source, archive, name) for name in names}


def attribute(element: Element, name: str) -> str:
    """Return an attribute, in the namespace of either edition of the standard."""
    for key, value in element.items():
        if key.rpartition("}")[2] == name:
            return str(value)
    return ""


def children(element: Element | None) -> dict[str, Element]:
    """Return an element's children by their names."""
    return {} if element is None else {name_of(child): child for child in element}


def _refuse_excess(source: Source, archive: zipfile.ZipFile, names: set[str]) -> None:
    """Look at all the parts before any is parsed, so that a refusal takes no memory."""
    budget = Budget(source)
    for member in (each for each in archive.infolist() if each.filename in names):
        if member.flag_bits & 1:
            raise source.error("the archive is encrypted")
        # zipfile stops at the size that a member declares, so the declaration can be trusted.
        if member.file_size > source.options.max_member_bytes:
            raise source.too_large(member.filename)
        with archive.open(member) as stream:
            for chunk in iter(partial(stream.read, 1 << 20), b""):
                budget.spend(chunk, member.filename, _MAPPED_TEXT_BYTES * chunk.count(b"</w:t>"))


def _parsed(source: Source, archive: zipfile.ZipFile, name: str) -> Element:
    try:
        with archive.open(name) as stream:
            return etree.parse(stream, etree.XMLParser(**SAFE)).getroot()
    except etree.XMLSyntaxError as error:
        raise source.error(f"the Word document is damaged ({name}: {error.msg})") from None


def _notes(name: str, part: Element) -> Iterator[tuple[tuple[str, str], Story]]:
    first = 0
    for note in part.iterchildren("{*}footnote", "{*}endnote"):
        story = Story(name, note, first)
        yield (f"{name_of(note)}Reference", attribute(note, "id")), story
        first += sum(1 for _ in note.iter(story.text_tag))


def _diagrams(main: str, parts: dict[str, Element]) -> Iterator[tuple[str, Element]]:
    for link in parts.get(f"word/_rels/{posixpath.basename(main)}.rels", ()):
        name = posixpath.join("/word", link.get("Target", "")).lstrip("/")
        if name.startswith("word/diagrams/") and name in parts:
            yield link.get("Id"), parts[name]
