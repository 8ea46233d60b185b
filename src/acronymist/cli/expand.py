"""The `expand` command."""

import json
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from acronymist._document import Document
from acronymist.cli import options
from acronymist.cli.analysing import analysed, make_finder
from acronymist.cli.inputs import Inputs
from acronymist.errors import InputError
from acronymist.readers.read import STANDARD_INPUT, read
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
    text_field: options.TextField = "text",
    id_field: options.IdField = "id",
    max_characters: options.MaxCharacters = MAX_CHARACTERS,
    max_member_bytes: options.MaxMemberBytes = MAX_MEMBER_BYTES,
) -> None:
    """Spell out acronyms. In text and Markdown all else is kept; other formats give their prose."""
    from acronymist.inventory.inventory import Inventory
    from acronymist.tasks.editing.original import is_editable, original_of
    from acronymist.tasks.expand.expander import Expander

    if Path(path).is_dir():
        raise InputError(f"{path} is a folder; expand takes one file")
    finder = make_finder(glossary, fast, tagger, max_characters, max_member_bytes)
    expander = Expander(finder, append, once_per_paragraph, Inventory(inventory) if guess else None)
    inputs = Inputs([path], text_field, id_field, max_characters, max_member_bytes)
    data = cache(partial(_contents, path))
    documents = iter(inputs) if Path(path).is_file() else inputs.counted(_piped(inputs, data()))
    first = next(documents, None)
    in_place = bool(output and output.is_file() and Path(path).is_file() and output.samefile(path))
    if first is None:
        inputs.finish()
    elif in_place and not (format == Format.TEXT and is_editable(first)):
        raise InputError(f"{path}: only text and Markdown can be expanded in place")
    elif in_place and data().startswith(GZIP_MAGIC) != (path.lower().endswith(".gz")):
        raise InputError(f"{path}: to be expanded in place, a gzipped file must be named .gz")
    with inputs.writing(output, rewrites=in_place) as stream:
        results = analysed(chain([first], documents) if first else (), finder, jobs)
        for number, (document, analysis) in enumerate(results):
            original = original_of(document, data)
            expansion = expander.expand(document, analysis, original)
            if format == Format.JSONL:
                line = {"schema": _SCHEMA, "id": document.id, **expansion.to_dict()}
                stream.write(json.dumps(line) + "\n")
            else:
                stream.buffer.write(b"\n" * bool(number) + original.encode(expansion))


def _contents(path: str) -> bytes:
    with reading(path) as stream:
        return stream.read()


def _piped(inputs: Inputs, data: bytes) -> Iterator[Document]:
    """A pipe can be read only once, and its bytes are needed again to be edited."""
    return read(
        data,
        name=STANDARD_INPUT if inputs.paths[0] == "-" else inputs.paths[0],
        text_field=inputs.text_field,
        id_field=inputs.id_field,
        max_characters=inputs.max_characters,
        max_member_bytes=inputs.max_member_bytes,
        on_error=inputs.report,
    )
