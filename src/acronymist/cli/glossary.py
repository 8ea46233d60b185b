"""The `glossary` command."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import acronymist
from acronymist.cli import options
from acronymist.cli.analysing import make_finder, make_inputs
from acronymist.cli.output import is_a_file
from acronymist.readers.source import MAX_CHARACTERS
from acronymist.system.encoding import MAX_MEMBER_BYTES
from acronymist.system.progress import say


class Format(StrEnum):
    """How the list is written. The last two are LaTeX, for the packages of those names."""

    MARKDOWN = "markdown"
    CSV = "csv"
    HTML = "html"
    GLOSSARIES = "glossaries"
    ACRONYM = "acronym"


_FORMAT_OF_SUFFIX = {".csv": Format.CSV, ".html": Format.HTML, ".tex": Format.GLOSSARIES}

FormatOption = Annotated[
    Format | None,
    typer.Option(
        help="glossaries and acronym are LaTeX for those packages. "
        "If unset, the output file's extension decides, else markdown."
    ),
]


def glossary(
    context: typer.Context,
    paths: options.Paths,
    format: FormatOption = None,
    output: options.Output = None,
    glossary: options.GlossaryFile = None,
    fast: options.Fast = False,
    tagger: options.TaggerFolder = None,
    jobs: options.Jobs = 1,
    together: options.Together = None,
    root: options.Root = None,
    encoding: options.Encoding = None,
    stdin_filename: options.StdinFilename = None,
    text_field: options.TextField = "text",
    id_field: options.IdField = "id",
    max_characters: options.MaxCharacters = MAX_CHARACTERS,
    max_member_bytes: options.MaxMemberBytes = MAX_MEMBER_BYTES,
) -> None:
    """Write the list of abbreviations of one or many files."""
    finder, inputs = make_finder(context.params), make_inputs(paths, context.params)
    suffix = output.suffix.lower() if output else ""
    with inputs.writing(output, rewrites=_holds_our_list(output)) as stream:
        entries = acronymist.glossary(inputs, finder=finder, jobs=jobs)
        if not entries:
            # Where an input failed, an earlier list is worth more than an empty one.
            inputs.finish()
            say("no definitions found")
        acronymist.write_glossary(
            entries, stream, format or _FORMAT_OF_SUFFIX.get(suffix, Format.MARKDOWN)
        )


def _holds_our_list(output: Path | None) -> bool:
    from acronymist.tasks.glossary.formats import is_written_list

    if not (is_a_file(output) and output.is_file()):
        return False
    # Opened directly, since looking at it does not make it one of the run's inputs.
    return is_written_list(output.read_text("utf-8", "replace"))
