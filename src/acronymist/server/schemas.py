"""The bodies of requests, which are checked, and of answers, which describe the interface."""

from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from acronymist._document import Location
from acronymist._results import Candidate, Meaning, Span
from acronymist.inventory.inventory import Sense
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.editing.edits import Edit
from acronymist.tasks.review.shapes import Change, Entry, MarkedDocument, Remark, Term
from acronymist.tasks.search.rewritten import Concept

# Without fail_fast, a long list of wrong values would give an error for each.
_Strings = Annotated[list[str], Field(fail_fast=True)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class TextRequest(_Body):
    """A plain text, and the code of its language unless that is to be detected."""

    text: str = Field(examples=["Heart rate variability (HRV) fell. The HRV then rose."])
    language: str | None = None


class CheckRequest(TextRequest):
    """A text, the rules to run or leave out, and the short forms never to report."""

    select: _Strings | None = None
    ignore: _Strings = []
    allow: _Strings = []
    notes: bool = False
    audience: str | None = None


class ExpandRequest(TextRequest):
    """A text, and how to spell out its short forms."""

    append: bool = False
    once_per_paragraph: bool = False
    guess: bool = False
    markup: str | None = Field(None, examples=["markdown"])


class DefineRequest(_Body):
    """The words around a short form, which is `text[start:end]`, and its long form."""

    text: str = Field(max_length=10_000, examples=["She is in an ICU."])
    start: int = Field(examples=[13])
    end: int = Field(examples=[16])
    long_form: str = Field(examples=["intensive care unit"])
    language: str = "en"


class TagRequest(_Body):
    """Sentences, each a list of tokens."""

    sentences: list[_Strings] = Field(fail_fast=True, examples=[[["Many", "GPUs", "idle"]]])


class GenerateRequest(_Body):
    """A phrase, and how many short forms are wanted."""

    phrase: Annotated[str, Field(validation_alias=AliasChoices("phrase", "text"))]
    n: int = Field(10, ge=1, le=100)


class LookupRequest(_Body):
    """A short form, the text around it, and perhaps the long forms to choose among."""

    short: Annotated[str, Field(validation_alias=AliasChoices("short", "text"))]
    context: str | None = None
    among: _Strings | None = None


class QueryRequest(_Body):
    """A search query, perhaps with text that shows which senses are meant."""

    text: str = Field(examples=["ECG in athletes"])
    context: str | None = None
    field: str | None = None


class Problem(_Body):
    """Why a request was refused."""

    detail: str


class Health(_Body):
    """The service is up. `pending` requests are with its worker processes, or wait for one."""

    status: str
    version: str
    pending: int


class _Answer(_Body):
    format_version: int = Field(alias="schema")


class FoundDefinition(_Body):
    """A place where a short form is given its long form."""

    short: Span
    long: Span
    long_form: str
    score: float
    source: str
    location: Location


class FoundMention(_Body):
    """An occurrence of a short form. `definition` indexes the definitions."""

    text: str
    start: int
    end: int
    definition: int | None
    meaning: Meaning | None
    location: Location


class Found(_Answer):
    """One document's definitions and mentions. Offsets count code points."""

    id: str
    definitions: list[FoundDefinition]
    mentions: list[FoundMention]
    unread: list[str] = []
    text: str | None = None


class FoundInFile(_Answer):
    """The documents of a file, and a line for each record that could not be read."""

    documents: list[Found]
    errors: list[str]


class Tagged(_Answer):
    """A BIO label for each token."""

    labels: list[list[str]]


class Generated(_Answer):
    """Short forms, the likeliest first."""

    phrase: str
    candidates: list[Candidate]


class Checked(_Answer):
    """Findings, in the order of the text."""

    findings: list[Finding]


class Expanded(_Answer):
    """The expanded text, and the edits that made it."""

    text: str
    edits: list[Edit]


class LookedUp(_Answer):
    """Senses, the likeliest first."""

    senses: list[Sense]


class Rewritten(_Answer):
    """A query's concepts with their variants, and the query as three engines take it."""

    text: str
    concepts: list[Concept]
    elasticsearch: dict[str, Any]
    lucene: str
    pubmed: str


class Defined(_Answer):
    """The changes to the text."""

    changes: list[Change]


class ReviewOptions(_Answer):
    """What a review may be asked for."""

    formats: tuple[str, ...]
    languages: tuple[str, ...]
    audiences: tuple[str, ...]
    max_body_bytes: int


class Reviewed(_Answer):
    """Marked documents, their findings, notes included, and one glossary.

    The `notices` say what was not read. Offsets count code points in a document's text.
    """

    title: str
    audience: str
    notices: list[str]
    documents: list[MarkedDocument]
    findings: list[Remark]
    terms: list[Term]
    glossary: list[Entry]
