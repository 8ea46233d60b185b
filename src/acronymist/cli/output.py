"""Where results and complaints go."""

import gzip
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, TypeGuard

from acronymist.errors import InputError
from acronymist.system.files import refuse_harm, replacing
from acronymist.system.progress import printable, say

HAS_FINDINGS = 1
BAD_INPUT = 2

_NOT_TEXT = frozenset(
    """.7z .bz2 .doc .docm .docx .dotx .epub .odp .ods .odt .pages .parquet .pdf .png .ppt .pptx
    .rtf .sqlite .xls .xlsx .xz .zip .zst""".split()
)


def complain(problem: object) -> None:
    """Print one line about a user's mistake."""
    say(f"acronymist: {printable(str(problem))}")


@contextmanager
def checked_standard_output() -> Iterator[None]:
    """Make standard output UTF-8, and raise if not all that is written to it arrives."""
    stream = sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        if isinstance(stream.buffer, io.RawIOBase):
            # With PYTHONUNBUFFERED, nothing looks at how much of a write succeeded.
            buffer = io.BufferedWriter(stream.buffer)
            stream = sys.stdout = io.TextIOWrapper(buffer, line_buffering=True)
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        yield
    finally:
        try:
            stream.flush()
        except OSError as error:
            # Python would try again as it exits, and print a traceback.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            error.filename = "standard output"
            raise


def is_a_file(output: Path | None) -> TypeGuard[Path]:
    """Say whether `--output` names something other than standard output."""
    return output is not None and str(output) != "-"


@contextmanager
def writing(path: Path | None, *, rewrites: bool = False) -> Iterator[TextIO]:
    """Yield standard output, or a file that appears whole or not at all.

    With `rewrites`, the file may be one that the run reads.
    """
    if not is_a_file(path):
        yield sys.stdout
        return
    check_text_output(path, rewrites)
    with (
        replacing(path, rewrites=rewrites) as scratch,
        scratch.open("wb") as file,
        io.TextIOWrapper(
            gzip.GzipFile("", "wb", 6, file, mtime=0) if path.suffix.lower() == ".gz" else file,
            encoding="utf-8",
            errors="backslashreplace",
            newline="",
        ) as stream,
    ):
        yield stream


def check_text_output(path: Path, rewrites: bool = False) -> None:
    """Refuse a path that text cannot or must not be written to."""
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file to write to")
    if (suffix := path.suffix.lower()) in _NOT_TEXT:
        raise InputError(f"{path}: the output is text, not a {suffix} file; give it another name")
    refuse_harm(path, rewrites)


def word_output(path: Path | None, suffix: str = ".docx") -> Path:
    """Return the file that `--format docx` writes, whose name must let Word open it."""
    if not is_a_file(path):
        raise InputError(f"--format docx writes a file; name it with -o FILE{suffix}")
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file to write to")
    if path.suffix.lower() != suffix:
        raise InputError(f"{path}: the output is a Word file; end its name with {suffix}")
    return path
