"""The commands that read an inventory: `lookup`, `query`, `synonyms` and `evaluate senses`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import acronymist
from acronymist.cli import options
from acronymist.cli.output import writing
from acronymist.system.progress import printable, say

_SCHEMA = 1

Context = Annotated[
    str | None, typer.Option(metavar="TEXT", help="The text around the short form.")
]


class LookupFormat(StrEnum):
    """What `lookup` can write."""

    TABLE = "table"
    JSONL = "jsonl"


class QueryFormat(StrEnum):
    """What `query` can write."""

    PUBMED = "pubmed"
    LUCENE = "lucene"
    JSON = "json"


def lookup(
    short: Annotated[str, typer.Argument(metavar="SHORT", help="A short form, such as MS.")],
    context: Context = None,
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

    senses = Inventory(inventory).lookup(short, context, among=among or None)[:n]
    if not senses:
        say(f"the inventory has no sense of {printable(short)}")
    elif format is LookupFormat.JSONL:
        for sense in senses:
            typer.echo(json.dumps({"schema": _SCHEMA, **sense.to_dict()}, ensure_ascii=False))
    else:
        typer.echo("probability  documents  long form")
        for sense in senses:
            typer.echo(f"{sense.probability:11.3f}  {sense.count:9,}  {printable(sense.long)}")


def query(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="A long form or a short form.")],
    format: Annotated[QueryFormat, typer.Option(help="The syntax.")] = QueryFormat.PUBMED,
    n: Annotated[int, typer.Option("-n", min=0, help="How many short forms to generate.")] = 5,
    field: Annotated[
        str | None, typer.Option(help="The field to search; in PubMed, tiab if unset.")
    ] = None,
    context: Context = None,
    inventory: options.InventoryFile = None,
) -> None:
    """Widen a search term to its known and generated variants."""
    from acronymist.generation.generator import default_generator
    from acronymist.inventory.inventory import Inventory
    from acronymist.tasks.search.query import as_json, as_lucene, as_pubmed, widen

    terms = widen(text, Inventory(inventory), default_generator() if n else None, n, context)
    match format:
        case QueryFormat.PUBMED:
            typer.echo(as_pubmed(terms, field))
        case QueryFormat.LUCENE:
            typer.echo(as_lucene(terms, field))
        case QueryFormat.JSON:
            typer.echo(as_json(terms))


def synonyms(
    output: options.Output = None,
    min_count: Annotated[
        int | None,
        typer.Option(min=1, help="Documents that must define a sense; by corpus size if unset."),
    ] = None,
    min_share: Annotated[
        float, typer.Option(min=0, max=1, help="The share of its short form that a sense needs.")
    ] = 0.1,
    case_sensitive: Annotated[
        bool, typer.Option("--case-sensitive", help="Keep WHO and OR: your analyser keeps case.")
    ] = False,
    inventory: options.InventoryFile = None,
) -> None:
    """Write a synonym file for Solr, Elasticsearch or OpenSearch."""
    from acronymist.tasks.search.synonyms import HEADER

    rules = acronymist.synonyms(
        acronymist.Inventory(inventory),
        min_count=min_count,
        min_share=min_share,
        case_sensitive=case_sensitive,
    )
    with writing(output) as stream:
        stream.write(f"{HEADER}\n")
        stream.writelines(f"{rule}\n" for rule in rules)


def evaluate_senses(
    data: Annotated[
        Path, typer.Argument(metavar="DATA", help="Rows of tokens, acronym and expansion.")
    ],
    dictionary: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Choose among these senses; if unset, score guesses."),
    ] = None,
    inventory: options.InventoryFile = None,
) -> None:
    """Score the senses that `lookup` and `--guess` choose, on data in SciAD's format."""
    from acronymist.evaluation import senses
    from acronymist.inventory.inventory import Inventory

    examples, known = senses.read_examples(data), Inventory(inventory)
    if dictionary:
        scores = senses.score_choices(examples, senses.read_dictionary(dictionary, examples), known)
        typer.echo(
            f"accuracy {scores.accuracy:.1f}  by count alone {scores.by_count:.1f}  "
            f"sense in the inventory {scores.seen:.1f}"
        )
    else:
        answered, precision = senses.score_guesses(examples, known)
        typer.echo(f"answered {answered:.1f}  precision {precision:.1f}")
