"""The `find` command."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from acronymist.cli import options
from acronymist.cli.analysing import analysed, make_finder
from acronymist.cli.inputs import Inputs
from acronymist.readers.source import MAX_CHARACTERS
from acronymist.system.encoding import MAX_MEMBER_BYTES

if TYPE_CHECKING:
    from acronymist.tasks.output.reports import Analysed


class Format(StrEnum):
    """What `find` can write."""

    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"
    BIOC = "bioc"
    HTML = "html"


def find(
    paths: options.Paths,
    format: Annotated[Format, typer.Option(help="How to write the results.")] = Format.TABLE,
    output: options.Output = None,
    include_text: Annotated[
        bool, typer.Option("--include-text", help="Add the text that offsets index to JSON Lines.")
    ] = False,
    fast: options.Fast = False,
    tagger: options.TaggerFolder = None,
    linker: options.LinkerFolder = None,
    min_score: options.MinScore = None,
    glossary: options.GlossaryFile = None,
    guess: options.Guess = False,
    inventory: options.InventoryFile = None,
    jobs: options.Jobs = 1,
    text_field: options.TextField = "text",
    id_field: options.IdField = "id",
    max_characters: options.MaxCharacters = MAX_CHARACTERS,
    max_member_bytes: options.MaxMemberBytes = MAX_MEMBER_BYTES,
) -> None:
    """List each short form, its long form, where it is defined and how often it is used."""
    finder = make_finder(
        glossary, fast, tagger, max_characters, max_member_bytes, linker=linker, min_score=min_score
    )
    inputs = Inputs(paths, text_field, id_field, max_characters, max_member_bytes)
    results = analysed(inputs, finder, jobs)
    if guess or format == Format.HTML:
        from acronymist.inventory.inventory import Inventory

        senses = Inventory(inventory)
    if guess:
        from acronymist.tasks.guess import with_guesses

        results = ((each, with_guesses(each, analysis, senses)) for each, analysis in results)
    with inputs.writing(output) as stream:
        if format == Format.HTML:
            from acronymist.tasks.output.view import Viewer

            Viewer(finder, senses).write_page(results, stream)
        else:
            _write(results, stream, format, include_text)


def _write(results: "Analysed", stream: TextIO, format: Format, include_text: bool) -> None:
    from acronymist.tasks.output import reports

    match format:
        case Format.TABLE:
            reports.write_table(results, stream)
        case Format.JSONL:
            reports.write_json_lines(results, stream, include_text)
        case Format.CSV:
            reports.write_csv(results, stream)
        case Format.BIOC:
            from acronymist.tasks.output.bioc import write_bioc

            write_bioc(results, stream)
