"""What a review is made of. Offsets count code points in a document's text."""

from dataclasses import dataclass
from typing import Literal

from acronymist._results import _Result


@dataclass(frozen=True, slots=True)
class Piece(_Result):
    """A screenful of a document as HTML, which can be shown without the rest."""

    start: int
    end: int
    html: str


@dataclass(frozen=True, slots=True)
class MarkedDocument(_Result):
    """A document, with the format and the language that it was read in.

    Those of one work have the same `work`, which is the number of its first document.
    """

    name: str
    work: int
    format: str
    language: str
    pieces: tuple[Piece, ...]


@dataclass(frozen=True, slots=True)
class Place(_Result):
    """A stretch of one of the review's documents, with a `label` such as "line 3"."""

    document: int
    start: int
    end: int
    label: str


@dataclass(frozen=True, slots=True)
class Change(_Result):
    """What a fix does at one place: `old` becomes `new`, between the words `before` and `after`."""

    document: int
    start: int
    end: int
    before: str
    old: str
    new: str
    after: str


@dataclass(frozen=True, slots=True)
class Proposal(_Result):
    """A fix as a writer is shown it."""

    message: str
    safe: bool
    changes: tuple[Change, ...]


@dataclass(frozen=True, slots=True)
class Remark(_Result):
    """A finding as a writer is shown it.

    Attributes:
        id: What a decision is filed under. It outlasts edits elsewhere in the text.
        excerpt: The words before it, its own, and those after it.
        others: The next few of its `count` places.
    """

    id: str
    rule: str
    short: str
    message: str
    level: Literal["warning", "note"]
    at: Place
    excerpt: tuple[str, str, str]
    count: int
    others: tuple[str, ...]
    fix: Proposal | None


@dataclass(frozen=True, slots=True)
class Guess(_Result):
    """A likely meaning. It has no `confidence` if the work itself has these words."""

    long_form: str
    confidence: float | None


@dataclass(frozen=True, slots=True)
class Opening(_Result):
    """A use that can take a definition: `text[start:end]`, where `text` is at `offset`."""

    document: int
    offset: int
    text: str
    start: int
    end: int
    language: str


@dataclass(frozen=True, slots=True)
class Term(_Result):
    """One sense of a short form in one work. Marks name it by its number.

    Attributes:
        long_form: None if it is not defined. Only then has it any of the fields after `uses`.
        origin: Where its long form is from, as in a `Meaning`.
        at: Its definition, or else its first use.
        id: What a decision is filed under. The finding that it is not defined has the same.
        guesses: Its likely meanings, the likeliest first.
        openings: Where it would be defined: once in an abstract, and once in the body.
    """

    short: str
    long_form: str | None
    origin: str
    at: Place
    uses: int = 0
    id: str = ""
    guesses: tuple[Guess, ...] = ()
    openings: tuple[Opening, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry(_Result):
    """A row of the glossary, with the number of a term that it stands for."""

    short: str
    long_form: str
    uses: int
    term: int | None


@dataclass(frozen=True, slots=True)
class Review(_Result):
    """All that is shown of some documents.

    Attributes:
        audience: The readers' field, as it was chosen or inferred.
        notices: What was not read, and why.
    """

    title: str
    audience: str
    notices: tuple[str, ...]
    documents: tuple[MarkedDocument, ...]
    findings: tuple[Remark, ...]
    terms: tuple[Term, ...]
    glossary: tuple[Entry, ...]
