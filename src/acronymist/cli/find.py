"""The `find` command."""

from enum import StrEnum
from typing import Annotated

import typer

import acronymist
from acronymist.cli import options
from acronymist.cli.analysing import make_finder, make_inputs
from acronymist.readers.source import MAX_CHARACTERS
from acronymist.system.encoding import MAX_MEMBER_BYTES


class Format(StrEnum):
    """What `find` can write."""

    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"
    BIOC = "bioc"
    HTML = "html"


def find(
    context: typer.Context,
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
    together: options.Together = None,
    root: options.Root = None,
    encoding: options.Encoding = None,
    language: options.Language = None,
    stdin_filename: options.StdinFilename = None,
    text_field: options.TextField = "text",
    id_field: options.IdField = "id",
    max_characters: options.MaxCharacters = MAX_CHARACTERS,
    max_member_bytes: options.MaxMemberBytes = MAX_MEMBER_BYTES,
) -> None:
    """List each short form, its long form, where it is defined and how often it is used."""
    finder, inputs = make_finder(context.params), make_inputs(paths, context.params)
    senses = acronymist.Inventory(*inventory, packaged=True) if inventory else None
    analysed = acronymist.analyse(inputs, guess=guess, finder=finder, inventory=senses, jobs=jobs)
    with inputs.writing(output) as stream:
        acronymist.write_analyses(
            analysed, stream, format, include_text=include_text, finder=finder, inventory=senses
        )
