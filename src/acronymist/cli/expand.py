"""The `expand` command."""

import io
import json
import os
import sys
from enum import StrEnum
from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer

import acronymist
from acronymist.cli import options
from acronymist.cli.analysing import make_finder, make_inputs
from acronymist.errors import InputError
from acronymist.readers.read import STANDARD_INPUT
from acronymist.readers.source import MAX_CHARACTERS
from acronymist.system.encoding import GZIP_MAGIC, MAX_MEMBER_BYTES
from acronymist.system.files import reading

_SCHEMA = 1


class Format(StrEnum):
    """What is printed."""

    TEXT = "text"
    JSONL = "jsonl"


OnePath = Annotated[str, typer.Argument(metavar="PATH", help="A file; - is standard input.")]
FormatOption = Annotated[Format, typer.Option(help="jsonl gives the edits beside the text.")]
Append = Annotated[
    bool, typer.Option("--append", help="Keep the short form, and add the long one in brackets.")
]
OncePerParagraph = Annotated[
    bool, typer.Option("--once-per-paragraph", help="Only the first mention in each paragraph.")
]


def expand(
    context: typer.Context,
    path: OnePath,
    append: Append = False,
    once_per_paragraph: OncePerParagraph = False,
    guess: options.Guess = False,
    format: FormatOption = Format.TEXT,
    output: options.Output = None,
    glossary: options.GlossaryFile = None,
    inventory: options.InventoryFile = None,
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
    """Spell out acronyms. In text and Markdown all else is kept; other formats give their prose."""
    from acronymist.tasks.editing.original import is_editable, original_of
    from acronymist.tasks.expand.expander import Expander

    if Path(path).is_dir():
        raise InputError(f"{path} is a folder; expand takes one file")
    finder = make_finder(context.params)
    guesses = acronymist.Inventory(inventory) if guess else None
    expander = Expander(finder, append, once_per_paragraph, guesses)
    data = cache(partial(_contents, path))
    if not Path(path).is_file():
        # A pipe can be read only once, and its bytes are needed again to be edited.
        sys.stdin = io.TextIOWrapper(io.BytesIO(data()))
        context.params["stdin_filename"] = stdin_filename if path == "-" else path
    inputs = make_inputs([path if Path(path).is_file() else "-"], context.params)
    in_place = bool(output and output.is_file() and Path(path).is_file() and output.samefile(path))
    if in_place and data().startswith(GZIP_MAGIC) != path.lower().endswith(".gz"):
        raise InputError(f"{path}: to be expanded in place, a gzipped file must be named .gz")
    with inputs.writing(output, rewrites=in_place) as stream:
        analysed = acronymist.analyse(inputs, finder=finder, jobs=jobs)
        for number, (document, analysis) in enumerate(analysed):
            # A chapter may have been read as part of its root.
            is_own = is_editable(document) and _is_named(document.id, path, stdin_filename)
            if in_place and not (format == Format.TEXT and is_own):
                raise InputError(f"{path}: only text and Markdown can be expanded in place")
            original = original_of(document, data() if is_own else None, encoding)
            expansion = expander.expand(document, analysis, original)
            if format == Format.JSONL:
                line = {"schema": _SCHEMA, "id": document.id, **expansion.to_dict()}
                stream.write(json.dumps(line) + "\n")
            else:
                stream.buffer.write(b"\n" * bool(number) + original.encode(expansion))


def _is_named(name: str, path: str, stdin_filename: str | None) -> bool:
    given = (stdin_filename or STANDARD_INPUT) if path == "-" else path
    return os.path.realpath(name) == os.path.realpath(given)


def _contents(path: str) -> bytes:
    with reading(path) as stream:
        return stream.read()
