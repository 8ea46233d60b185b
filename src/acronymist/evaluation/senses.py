"""Scoring the choice of a short form's sense."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from acronymist.errors import InputError
from acronymist.inventory.inventory import Inventory
from acronymist.lang.language import ENGLISH
from acronymist.system.encoding import read_text
from acronymist.text.senses import similarity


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


class GuessScores(NamedTuple):
    """Percentages: of the examples, those that get a guess; of those, the right ones."""

    answered: float
    precision: float


def read_examples(path: Path) -> list[Example]:
    """Read rows of `tokens`, the index `acronym` into them, and its `expansion`."""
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


def score_guesses(examples: Sequence[Example], inventory: Inventory) -> GuessScores:
    """Score what `--guess` would print. A long form that is off by a letter or two is right."""
    verdicts = [
        similarity(ENGLISH.long_key(sense.long), ENGLISH.long_key(long)) > 0
        for context, short, long in examples
        if (sense := inventory.guess(short, context))
    ]
    return GuessScores(
        100 * len(verdicts) / len(examples), 100 * sum(verdicts) / (len(verdicts) or 1)
    )


def _read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON ({error})") from None


def _are_strings(values: object) -> bool:
    return isinstance(values, list) and all(isinstance(value, str) for value in values)
