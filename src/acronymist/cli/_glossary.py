"""The `glossary` command."""

from enum import StrEnum
from typing import Annotated

import typer

from acronymist._progress import say
from acronymist.cli import _options as options
from acronymist.cli._analysing import analysed, make_finder
from acronymist.cli._inputs import Inputs
from acronymist.cli._output import writing
from acronymist.readers._source import MAX_CHARACTERS, MAX_MEMBER_BYTES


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
    paths: options.Paths,
    format: FormatOption = None,
    output: options.Output = None,
    glossary: options.GlossaryFile = None,
    fast: options.Fast = False,
    tagger: options.TaggerFolder = None,
    jobs: options.Jobs = 1,
    text_field: options.TextField = "text",
    id_field: options.IdField = "id",
    max_characters: options.MaxCharacters = MAX_CHARACTERS,
    max_member_bytes: options.MaxMemberBytes = MAX_MEMBER_BYTES,
) -> None:
    """Write the list of abbreviations of one or many files."""
    from acronymist.tasks._glossary import glossary_entries
    from acronymist.tasks._glossary_formats import FORMATS

    finder = make_finder(glossary, fast, tagger, max_characters)
    inputs = Inputs(paths, text_field, id_field, max_characters, max_member_bytes)
    entries = glossary_entries(analysed(inputs, finder, jobs), finder._arguments["glossary"])
    if not entries:
        # Where nothing could be read, an earlier list is worth more than an empty one.
        inputs.finish()
        say("no definitions found")
    suffix = output.suffix.lower() if output else ""
    with writing(output) as stream:
        stream.write(FORMATS[format or _FORMAT_OF_SUFFIX.get(suffix, Format.MARKDOWN)](entries))
    inputs.finish()
