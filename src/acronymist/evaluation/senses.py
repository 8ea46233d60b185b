"""Scoring the choice of a short form's sense."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from acronymist.errors import InputError
from acronymist.inventory.inventory import SURE_ENOUGH, Inventory
from acronymist.inventory.likeness import is_alike
from acronymist.inventory.table import is_table
from acronymist.system.encoding import read_text
from acronymist.text.tables import layout_of, rows_of


class Example(NamedTuple):
    """A sentence, a short form in it, and what that stands for there."""

    context: str
    short: str
    long: str


class ChoiceScores(NamedTuple):
    """Percentages of examples: right, right without the context, and with a sense that is known."""

    accuracy: float
    by_count: float
    seen: float


class LookupScores(NamedTuple):
    """Percentages: of the examples, and last of those whose first sense is `sure`."""

    accuracy: float
    seen: float
    sure: float
    right_when_sure: float


class GuessScores(NamedTuple):
    """Percentages: of the examples, those that get a guess; of those, the right ones."""

    answered: float
    precision: float


def is_right(long: str, example: Example) -> bool:
    """Say whether a long form is the example's, or one of its `|`, in wording that may differ."""
    return any(is_alike(long, each) for each in example.long.split("|"))


def read_examples(path: Path) -> list[Example]:
    """Read a table of `short`, `long` and `context`, or else JSON as SciAD has it.

    That is rows of `tokens`, the index `acronym` into them, and its `expansion`.
    """
    if is_table(path):
        return _read_table(path)
    rows = _read_json(path)
    if not isinstance(rows, list) or not rows:
        raise InputError(f"{path}: expected a JSON list of rows")
    examples = []
    for number, row in enumerate(rows, 1):
        match row:
            case {"tokens": [*tokens], "acronym": int(at), "expansion": str(long)} if 0 <= at < len(
                tokens
            ) and _are_strings(tokens):
                examples.append(Example(" ".join(tokens), tokens[at], long))
            case _:
                raise InputError(
                    f'{path}: row {number} needs "tokens", an index "acronym" and an "expansion"'
                )
    return examples


def read_dictionary(path: Path, examples: Sequence[Example]) -> dict[str, list[str]]:
    """Read each short form's senses. Every example's short form must have some."""
    senses = _read_json(path)
    if not isinstance(senses, dict) or not all(map(_are_strings, senses.values())):
        raise InputError(f"{path}: expected a JSON object of short forms and lists of long forms")
    for example in examples:
        if not senses.get(example.short):
            raise InputError(f"{path}: lists no sense of {example.short!r}")
    return senses


def score_choices(
    examples: Sequence[Example], senses: Mapping[str, list[str]], inventory: Inventory
) -> ChoiceScores:
    """Score the choice among the listed senses, by exact match."""
    right = by_count = seen = 0
    for context, short, long in examples:
        ranked = inventory.lookup(short, context, among=senses[short])
        right += ranked[0].long == long
        by_count += max(sorted(ranked, key=lambda s: s.long), key=lambda s: s.count).long == long
        seen += any(sense.count for sense in ranked if sense.long == long)
    return ChoiceScores(*(100 * count / len(examples) for count in (right, by_count, seen)))


def score_lookups(examples: Sequence[Example], inventory: Inventory) -> LookupScores:
    """Score the first sense that `lookup` gives, with no list to choose from."""
    right = seen = 0
    sure = []
    for example in examples:
        senses = inventory.lookup(example.short, example.context)
        verdicts = [is_right(sense.long, example) for sense in senses]
        right += any(verdicts[:1])
        seen += any(verdicts)
        if senses and senses[0].confidence >= SURE_ENOUGH:
            sure.append(verdicts[0])
    shares = (100 * count / len(examples) for count in (right, seen, len(sure)))
    return LookupScores._make([*shares, 100 * sum(sure) / (len(sure) or 1)])


def score_guesses(examples: Sequence[Example], inventory: Inventory) -> GuessScores:
    """Score what `--guess` would print."""
    verdicts = [
        is_right(sense.long, example)
        for example in examples
        if (sense := inventory.guess(example.short, example.context))
    ]
    return GuessScores(
        100 * len(verdicts) / len(examples), 100 * sum(verdicts) / (len(verdicts) or 1)
    )


def _read_table(path: Path) -> list[Example]:
    text = read_text(path)
    delimiter, header, _ = layout_of(text, set(Example._fields).issubset)
    rows = [row for row in rows_of(text.splitlines(True), delimiter) if header and row > header]
    if not header or not rows:
        raise InputError(f"{path}: expected rows under the columns short, long and context")
    places = [header.cells.index(name) for name in Example._fields]
    for row in rows:
        if row.is_broken or len(row.cells) <= max(places):
            raise InputError(f"{path}:{row.line}: needs a short form, a long form and a context")
    return [Example(*(row.cells[at] for at in places)) for row in rows]


def _read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON ({error})") from None


def _are_strings(values: object) -> bool:
    return isinstance(values, list) and all(isinstance(value, str) for value in values)
