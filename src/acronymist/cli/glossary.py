"""The `glossary` command."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

import acronymist
from acronymist.cli import options
from acronymist.cli.analysing import make_finder, make_inputs
from acronymist.cli.inputs import Inputs
from acronymist.cli.output import is_a_file, word_output
from acronymist.errors import InputError
from acronymist.readers.source import MAX_CHARACTERS
from acronymist.system.encoding import MAX_MEMBER_BYTES
from acronymist.system.files import replacing
from acronymist.system.progress import printable, say


class Format(StrEnum):
    """How the list is written. GLOSSARIES and ACRONYM are LaTeX, for those packages."""

    MARKDOWN = "markdown"
    CSV = "csv"
    HTML = "html"
    GLOSSARIES = "glossaries"
    ACRONYM = "acronym"
    DOCX = "docx"


_FORMAT_OF_SUFFIX = {
    ".csv": Format.CSV,
    ".html": Format.HTML,
    ".tex": Format.GLOSSARIES,
    ".docx": Format.DOCX,
}

FormatOption = Annotated[
    Format | None,
    typer.Option(
        help="glossaries and acronym are LaTeX for those packages. "
        "If unset, the output file's extension decides, else markdown."
    ),
]
Insert = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Refresh the list between this file's marker comments, keeping your own entries.",
    ),
]
Paths = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PATH...",
        help="Files or folders; - is standard input. With --insert, by default that file's work.",
    ),
]


def glossary(
    context: typer.Context,
    paths: Paths = None,
    format: FormatOption = None,
    output: options.Output = None,
    insert: Insert = None,
    glossary: options.GlossaryFile = None,
    fast: options.Fast = False,
    tagger: options.TaggerFolder = None,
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
    """Write the list of abbreviations of one or many files."""
    if insert:
        if output:
            raise InputError("--insert writes to its own file, so it goes with no --output")
        _insert(insert, paths, format, context.params)
        return
    if not paths:
        context.fail("Missing argument 'PATH...'.")
    finder, inputs = make_finder(context.params), make_inputs(paths, context.params)
    format = format or _FORMAT_OF_SUFFIX.get(output.suffix.lower() if output else "")

    def entries() -> "list[acronymist.GlossaryEntry]":
        found = acronymist.glossary(inputs, finder=finder, jobs=jobs)
        if not found:
            # Where an input failed, an earlier list is worth more than an empty one.
            inputs.finish()
            say("no definitions found")
        return found

    if format is Format.DOCX:
        _write_table(word_output(output), inputs, entries)
        return
    with inputs.writing(output, rewrites=_holds_our_list(output)) as stream:
        acronymist.write_glossary(entries(), stream, format or Format.MARKDOWN)


def _write_table(
    output: Path, inputs: Inputs, entries: "Callable[[], list[acronymist.GlossaryEntry]]"
) -> None:
    from acronymist.tasks.word.table import is_written_table, word_table

    is_ours = output.is_file() and is_written_table(output.read_bytes())
    with replacing(output, rewrites=is_ours) as scratch:
        scratch.write_bytes(word_table(entries()))
        inputs.keep_if_nothing_read(output)
    inputs.finish()


def _insert(
    path: Path, paths: list[str] | None, format: Format | None, chosen: Mapping[str, Any]
) -> None:
    from acronymist.tasks.glossary.inserting import Insertion

    insertion = Insertion(path, chosen["encoding"], format)
    inputs = make_inputs(paths or [str(path)], chosen)
    with insertion.without_its_list():
        works = [work if paths else replace(work, files=None) for work in inputs]
    # An entry would be removed for no better reason than that its file was not read.
    inputs.finish()
    entries = acronymist.glossary(works, finder=make_finder(chosen), jobs=chosen["jobs"])
    say(printable(f"{path}: {insertion.refresh(entries, works)}"))


def _holds_our_list(output: Path | None) -> bool:
    from acronymist.tasks.glossary.formats import is_written_list

    if not (is_a_file(output) and output.is_file()):
        return False
    # Opened directly, since looking at it does not make it one of the run's inputs.
    return is_written_list(output.read_text("utf-8", "replace"))
