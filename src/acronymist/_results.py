"""What the finder and the generator return. All of it is frozen and picklable."""

from dataclasses import dataclass, field, fields
from itertools import zip_longest
from typing import Any


class _Result:
    __slots__ = ()

    def to_dict(self: Any) -> dict[str, Any]:
        """Return the fields as plain values that `json.dumps` accepts."""
        # `dataclasses.asdict` copies every value, which takes several times as long.
        return {name: _plain(getattr(self, name)) for name in self.__dataclass_fields__}


def _plain(value: object) -> object:
    if isinstance(value, _Result):
        return value.to_dict()
    return tuple(map(_plain, value)) if isinstance(value, tuple) else value


@dataclass(frozen=True, slots=True)
class Span(_Result):
    """A piece of a text: `text == whole[start:end]`, in code points."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Location(_Result):
    """A place in a file. Numbers start at 1; those that the format lacks are None.

    Attributes:
        cell: In a notebook, the cell, within which the lines are counted.
        end_line: With `end_column`, where a range ends: just after its last character.
    """

    path: str
    line: int | None = None
    column: int | None = None
    page: int | None = None
    paragraph: int | None = None
    cell: int | None = None
    end_line: int | None = field(default=None, compare=False)
    end_column: int | None = field(default=None, compare=False)

    def __setstate__(self, state: list[Any]) -> None:
        # The first release's pickles stop short of the last fields.
        for each, value in zip_longest(fields(self), state):
            object.__setattr__(self, each.name, value)

    def to_dict(self) -> dict[str, Any]:
        """Return the fields that are known."""
        values = ((name, getattr(self, name)) for name in self.__slots__)
        return {name: value for name, value in values if value is not None}

    def __str__(self) -> str:
        position = "".join(f":{number}" for number in (self.line, self.column) if number)
        if position:
            return self.path + (f":cell {self.cell}" if self.cell else "") + position
        if self.page:
            return f"{self.path}, page {self.page}"
        return f"{self.path}, paragraph {self.paragraph}" if self.paragraph else self.path


@dataclass(frozen=True, slots=True)
class Definition(_Result):
    """A place where a short form is given its long form.

    Attributes:
        short: The short form, as written.
        long: The long form, as written. Where two long forms share words, this one's own words.
        long_form: The long form as a clean, whole string.
        score: The probability that the pair is right.
        source: How it is written: "brackets", "cue", "list", "markup" or "tagger".
    """

    short: Span
    long: Span
    long_form: str
    score: float
    source: str


def is_also_a_use(definition: Definition) -> bool:
    """Where only the tagger joins two forms, the author is using the short one."""
    return definition.source == "tagger"


@dataclass(frozen=True, slots=True)
class Meaning(_Result):
    """What a mention stands for, and the `origin` of that knowledge, such as "document"."""

    long_form: str
    origin: str


@dataclass(frozen=True, slots=True)
class Mention(_Result):
    """An occurrence of a short form. `definition` and `meaning` are None when unknown."""

    span: Span
    definition: Definition | None = None
    meaning: Meaning | None = None


@dataclass(frozen=True, slots=True)
class Analysis(_Result):
    """The definitions and mentions of one text, each in the order of the text."""

    definitions: tuple[Definition, ...]
    mentions: tuple[Mention, ...]


@dataclass(frozen=True, slots=True)
class Candidate(_Result):
    """A short form that people might make of a phrase.

    Attributes:
        text: The short form.
        probability: Its probability, summed over all the ways to spell it.
        positions: For each of its characters, the index in the phrase that it most likely
            came from. An inserted character has the index of the one before it.
    """

    text: str
    probability: float
    positions: tuple[int, ...] = ()
