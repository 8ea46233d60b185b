"""What mends a finding: edits to the files as their author wrote them."""

from dataclasses import dataclass

from acronymist._results import Location, Span, _Result


@dataclass(frozen=True, slots=True)
class SourceEdit(_Result):
    """One replacement, both in a file and in the text that was read from it.

    Attributes:
        location: Where `old` starts and ends. In Word, its paragraph.
        old: What the file has there, with a line feed for any line end. It is never empty.
        new: What goes in its place, escaped for the file's format.
        document: The id of the document.
        span: What is replaced, in that document's text.
        text: The new words, without markup.
    """

    location: Location
    old: str
    new: str
    document: str
    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class Fix(_Result):
    """Edits that are made all together or not at all.

    Attributes:
        message: What it does, in a few words.
        safe: Whether it keeps the meaning beyond doubt.
        edits: In reading order, and none overlapping. They may lie in several files.
    """

    message: str
    safe: bool
    edits: tuple[SourceEdit, ...]
