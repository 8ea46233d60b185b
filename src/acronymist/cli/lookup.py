"""The `lookup` and `evaluate senses` commands."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from acronymist.cli import options
from acronymist.errors import InputError
from acronymist.system.progress import printable, say

_SCHEMA = 1


class LookupFormat(StrEnum):
    """What `lookup` can write."""

    TABLE = "table"
    JSONL = "jsonl"


def lookup(
    short: Annotated[str, typer.Argument(metavar="SHORT", help="A short form, such as MS.")],
    context: options.Context = None,
    among: Annotated[
        list[str] | None,
        typer.Option(metavar="LONG", help="Rank only this long form; give it once for each."),
    ] = None,
    n: Annotated[int, typer.Option("-n", min=1, help="How many senses to show.")] = 10,
    format: Annotated[LookupFormat, typer.Option(help="How to write them.")] = LookupFormat.TABLE,
    inventory: options.InventoryFile = None,
) -> None:
    """List what a short form may stand for, likeliest first."""
    from acronymist.inventory.inventory import Inventory

    known = Inventory(*inventory or (), packaged=True)
    senses = known.lookup(short, context, among=among or None)[:n]
    if not senses:
        say(f"the inventory has no sense of {printable(short)}")
    elif format is LookupFormat.JSONL:
        for sense in senses:
            typer.echo(json.dumps({"schema": _SCHEMA, **sense.to_dict()}, ensure_ascii=False))
    else:
        typer.echo("probability  confidence  documents  long form")
        for sense in senses:
            figures = f"{sense.probability:11.3f}  {sense.confidence:10.3f}  {sense.count:9,}"
            typer.echo(f"{figures}  {printable(sense.long)}")


def evaluate_senses(
    data: Annotated[
        Path,
        typer.Argument(metavar="DATA", help="SciAD's JSON, or a table of short, long, context."),
    ],
    dictionary: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Choose among these senses; if unset, score guesses."),
    ] = None,
    first: Annotated[
        bool, typer.Option("--first", help="Score the first sense that lookup gives, sure or not.")
    ] = False,
    inventory: options.InventoryFile = None,
) -> None:
    """Score the senses that `lookup` and `--guess` choose."""
    if first and dictionary:
        raise InputError("--first scores lookup with no --dictionary")
    from acronymist.evaluation import senses
    from acronymist.inventory.inventory import Inventory

    examples, known = senses.read_examples(data), Inventory(*inventory or ())
    if dictionary:
        scores = senses.score_choices(examples, senses.read_dictionary(dictionary, examples), known)
        typer.echo(
            f"accuracy {scores.accuracy:.1f}  by count alone {scores.by_count:.1f}  "
            f"sense in the inventory {scores.seen:.1f}"
        )
    elif first:
        accuracy, seen, sure, right = senses.score_lookups(examples, known)
        typer.echo(
            f"accuracy {accuracy:.1f}  sense in the inventory {seen:.1f}  "
            f"sure {sure:.1f}  right when sure {right:.1f}"
        )
    else:
        answered, precision = senses.score_guesses(examples, known)
        typer.echo(f"answered {answered:.1f}  precision {precision:.1f}")
