"""Where results and complaints go."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from acronymist._errors import InputError
from acronymist._files import replacing
from acronymist._progress import say
from acronymist._text import printable

HAS_FINDINGS = 1
BAD_INPUT = 2


def complain(problem: object) -> None:
    """Print one line about a user's mistake."""
    say(f"acronymist: {printable(str(problem))}")


@contextmanager
def writing(path: Path | None) -> Iterator[TextIO]:
    """Yield standard output, or a file that appears whole or not at all."""
    if path is None or str(path) == "-":
        yield sys.stdout
        return
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file to write to")
    with (
        replacing(path) as scratch,
        scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="") as stream,
    ):
        yield stream
