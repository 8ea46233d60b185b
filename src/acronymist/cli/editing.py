"""What the commands that edit their inputs share."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

import acronymist
from acronymist.readers.read import STANDARD_INPUT
from acronymist.system.progress import printable

if TYPE_CHECKING:
    from acronymist.tasks.editing.drafts import Drafts

Diff = Annotated[bool, typer.Option("--diff", help="Print the edits as a diff, and write nothing.")]


def make_drafts(paths: list[str], options: Mapping[str, Any]) -> "Drafts":
    """Return the drafts of a run. What a pipe holds is kept, since it can be read only once."""
    from acronymist.tasks.editing.drafts import PIPED, Drafts, contents_of

    drafts = Drafts(
        options["encoding"], options["stdin_filename"] or STANDARD_INPUT if PIPED in paths else None
    )
    for path in paths:
        if path == PIPED:
            drafts.contents[PIPED] = contents_of(PIPED)
        elif Path(path).is_fifo() or Path(path).is_char_device():
            drafts.contents[os.path.realpath(path)] = contents_of(path)
    return drafts


def noting(works: Iterable["acronymist.Work"], drafts: "Drafts") -> Iterator["acronymist.Work"]:
    """Yield the works, once the drafts know what each was read from."""
    for work in works:
        for document in work.documents:
            drafts.note(document)
        yield work


def write_diff(drafts: "Drafts", stream: TextIO) -> bool:
    """Write a unified diff, and say whether there was any."""
    lines = list(drafts.diff())
    if stream.isatty():
        lines = [printable(line.rstrip("\r\n").expandtabs()) + "\n" for line in lines]
    stream.writelines(lines)
    return bool(lines)
