"""The `query` and `synonyms` commands."""

from enum import StrEnum
from typing import Annotated

import typer

import acronymist
from acronymist.cli import options
from acronymist.cli.output import writing


class QueryFormat(StrEnum):
    """What `query` can write."""

    PUBMED = "pubmed"
    LUCENE = "lucene"
    ELASTICSEARCH = "elasticsearch"
    JSON = "json"


def query(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="A term, or a whole query.")],
    format: Annotated[QueryFormat, typer.Option(help="The syntax.")] = QueryFormat.PUBMED,
    n: Annotated[int, typer.Option("-n", min=0, help="How many short forms to generate.")] = 5,
    field: Annotated[
        str | None, typer.Option(help="The field to search; in PubMed, tiab if unset.")
    ] = None,
    context: options.Context = None,
    whole: Annotated[
        bool | None,
        typer.Option("--whole/--term", help="What the text is; if unset, its concepts decide."),
    ] = None,
    inventory: options.InventoryFile = None,
) -> None:
    """Widen a search term, or each concept of a query, to its known and generated variants."""
    from acronymist.generation.generator import default_generator
    from acronymist.tasks.search.query import widen, written, written_whole
    from acronymist.tasks.search.rewriting import is_one_term
    from acronymist.text.senses import storable

    known = acronymist.Inventory(*inventory or ())
    if whole is None:
        whole = not is_one_term(text, known)
    if whole or format is QueryFormat.ELASTICSEARCH:
        rewritten = acronymist.rewrite_query(storable(text), known, context=context, n=n)
        typer.echo(written_whole(rewritten, format, field))
    else:
        terms = widen(text, known, default_generator() if n else None, n, context)
        typer.echo(written(terms, format, field))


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
        acronymist.Inventory(*inventory or ()),
        min_count=min_count,
        min_share=min_share,
        case_sensitive=case_sensitive,
    )
    with writing(output) as stream:
        stream.write(f"{HEADER}\n")
        stream.writelines(f"{rule}\n" for rule in rules)
