"""The `expand` command."""

import json
import os
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

import acronymist
from acronymist._document import markup_of
from acronymist.cli import options
from acronymist.cli.analysing import make_finder, make_inputs
from acronymist.cli.editing import Diff, make_drafts, noting, write_diff
from acronymist.cli.inputs import Inputs
from acronymist.errors import InputError
from acronymist.readers.source import MAX_CHARACTERS
from acronymist.system.encoding import GZIP_MAGIC, MAX_MEMBER_BYTES
from acronymist.system.files import standing_in
from acronymist.system.progress import say

if TYPE_CHECKING:
    from acronymist.tasks.analysing import Analysed
    from acronymist.tasks.editing.drafts import Drafts
    from acronymist.tasks.expand.expander import Expander

_SCHEMA = 1
# These read well with their markup. The others give their prose, unless their source is asked for.
_PRINTED_AS_SOURCE = ("text", "markdown", "rst", "asciidoc")


class Format(StrEnum):
    """What is printed."""

    TEXT = "text"
    JSONL = "jsonl"


FormatOption = Annotated[Format, typer.Option(help="jsonl gives the edits beside the text.")]
Append = Annotated[
    bool, typer.Option("--append", help="Keep the short form, and add the long one in brackets.")
]
OncePerParagraph = Annotated[
    bool, typer.Option("--once-per-paragraph", help="Only the first mention in each paragraph.")
]
AsSource = Annotated[
    bool, typer.Option("--source", help="Keep the markup of LaTeX, HTML and notebooks too.")
]
InPlace = Annotated[
    bool, typer.Option("--in-place", help="Write back to the files, and to those they include.")
]


def expand(
    context: typer.Context,
    paths: options.Paths,
    append: Append = False,
    once_per_paragraph: OncePerParagraph = False,
    guess: options.Guess = False,
    source: AsSource = False,
    in_place: InPlace = False,
    diff: Diff = False,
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
    language: options.Language = None,
    stdin_filename: options.StdinFilename = None,
    text_field: options.TextField = "text",
    id_field: options.IdField = "id",
    max_characters: options.MaxCharacters = MAX_CHARACTERS,
    max_member_bytes: options.MaxMemberBytes = MAX_MEMBER_BYTES,
) -> None:
    """Spell out acronyms, and print the text or write it back. Only prose is changed."""
    from acronymist.tasks.editing.escaping import ESCAPES
    from acronymist.tasks.expand.expander import Expander

    if (in_place or diff) and format != Format.TEXT:
        raise InputError("--in-place and --diff go with no --format")
    if in_place and not diff and (output or "-" in paths):
        raise InputError(
            "--in-place writes to the files named, so it takes no pipe and no --output"
        )
    finder = make_finder(context.params)
    senses = acronymist.Inventory(*inventory) if inventory else None
    expander = Expander(finder, append, once_per_paragraph, senses, guess)
    drafts = make_drafts(paths, context.params)
    inputs = make_inputs(paths, context.params)
    with standing_in(drafts.contents):
        if in_place or diff:
            _edit(expander, inputs, drafts, jobs)
            _finish_editing(inputs, drafts, diff, output)
            return
        is_input = _is_the_input(output, paths)
        printer = _Printer(
            expander, drafts, paths, tuple(ESCAPES) if source else _PRINTED_AS_SOURCE
        )
        with inputs.writing(output, rewrites=is_input) as stream:
            analysed = acronymist.analyse(noting(inputs, drafts), finder=finder, jobs=jobs)
            printer.write(analysed, stream, format, is_input)


def _edit(expander: "Expander", inputs: Inputs, drafts: "Drafts", jobs: int) -> None:
    from acronymist.tasks.analysing import analysed_works
    from acronymist.tasks.editing.placing import is_editable

    for work, analyses in analysed_works(
        noting(inputs, drafts), expander.finder, jobs, whole=False
    ):

        def may_edit(path: str, files: frozenset[str] | None = work.files) -> bool:
            return files is None or os.path.realpath(path) in files

        for document, analysis in zip(work.documents, analyses, strict=True):
            if not work.is_asked_about(document):
                continue
            if not is_editable(document):
                inputs.report(f"{document.id} cannot be edited; expand can only print its prose")
                continue
            for each in expander.spellings(document, analysis, may_edit):
                drafts.add(each.edits)
    drafts.settle()


def _finish_editing(inputs: Inputs, drafts: "Drafts", diff: bool, output: Path | None) -> None:
    if diff:
        with inputs.writing(output) as stream:
            write_diff(drafts, stream)
    else:
        say(f"files changed: {len(drafts.save())}")
        inputs.finish()


def _is_the_input(output: Path | None, paths: list[str]) -> bool:
    """Say whether the output is the one file that is read, which it may then replace."""
    from acronymist.tasks.editing.drafts import contents_of

    path = Path(paths[0])
    if not (output and output.is_file() and len(paths) == 1 and path.is_file()):
        return False
    if output.samefile(path) and contents_of(paths[0]).startswith(GZIP_MAGIC) != (
        path.suffix.lower() == ".gz"
    ):
        raise InputError(f"{path}: to be expanded in place, a gzipped file must be named .gz")
    return output.samefile(path)


class _Printer:
    """Prints each document: as its source in one of the `formats`, else as its prose."""

    def __init__(
        self, expander: "Expander", drafts: "Drafts", paths: list[str], formats: tuple[str, ...]
    ) -> None:
        self._expander, self._drafts, self._formats = expander, drafts, formats
        self._named = set(map(os.path.realpath, paths))

    def write(self, analysed: "Analysed", stream: TextIO, format: Format, is_input: bool) -> None:
        for number, (document, analysis) in enumerate(analysed):
            is_source = markup_of(document).format in self._formats
            if is_input and not (is_source and format == Format.TEXT):
                raise InputError(
                    f"{document.id}: this output cannot stand in place of it; try --in-place"
                )
            for name, expansion, data in self._expansions(document, analysis, is_source):
                if format == Format.JSONL:
                    line = {"schema": _SCHEMA, "id": name, **expansion.to_dict()}
                    stream.write(json.dumps(line) + "\n")
                else:
                    stream.buffer.write(b"\n" * bool(number) + data())

    def _expansions(
        self, document: "acronymist.Document", analysis: "acronymist.Analysis", is_source: bool
    ) -> Iterator[tuple[str, "acronymist.Expansion", Callable[[], bytes]]]:
        """Yield each text's name, its expansion, and what encodes that."""
        if not is_source:
            prose = self._expander.expand(document, analysis)
            yield document.id, prose, partial(f"{prose.text}\n".encode, errors="backslashreplace")
            return
        # A chapter may have been read as a part of its root.
        paths = dict.fromkeys(each.path for each in markup_of(document).source_map.source_texts)
        named = [each for each in paths if os.path.realpath(each) in self._named]
        if os.path.realpath(document.id) in self._named and document.id not in named:
            named.insert(0, document.id)
        for path in named or [document.id]:
            file = self._drafts.file(path)
            expansion = self._expander.expand_source(document, analysis, file, path)
            yield path, expansion, partial(file.encode_expansion, expansion)
