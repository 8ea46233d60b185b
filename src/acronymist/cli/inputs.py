"""The documents that a command's PATH arguments name."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import typer

import acronymist
from acronymist.cli.output import BAD_INPUT, complain, is_a_file, writing
from acronymist.readers.read import is_empty
from acronymist.system.files import note_input


class Inputs:
    """Iterates over the works, with one line of complaint for each file that is unreadable.

    `options` are those of `read_works`. Write the output through `writing`, or else call `finish`
    after it.
    """

    def __init__(self, paths: Sequence[str], **options: Any) -> None:
        self.failures = 0
        self.has_text = False
        self._is_quiet = False
        self._paths = paths
        self._options = options
        for path in paths:
            note_input(path)

    def __iter__(self) -> "Iterator[acronymist.Work]":
        for work in acronymist.read_works(self._paths, on_error=self.report, **self._options):
            asked = filter(work.is_asked_about, work.documents)
            self.has_text = self.has_text or not all(map(is_empty, asked))
            yield work

    @contextmanager
    def writing(self, output: Path | None, *, rewrites: bool = False) -> Iterator[TextIO]:
        """Yield where the results go, and then `finish`. With nothing read, no file is replaced."""
        with writing(output, rewrites=rewrites) as stream:
            yield stream
            if is_a_file(output):
                self.keep_if_nothing_read(output)
        self.finish()

    def keep_if_nothing_read(self, output: Path) -> None:
        """Exit before an output replaces an earlier one, if no input had any text."""
        if not self.has_text:
            if output.is_file() and not self.failures:
                self.report(f"nothing was read, so {output} is left as it is")
            self.finish()

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Within this block, the inputs are read again without the same complaints and warnings."""
        self._is_quiet = True
        logging.disable(logging.WARNING)
        try:
            yield
        finally:
            self._is_quiet = False
            logging.disable(logging.NOTSET)

    def report(self, problem: object) -> None:
        """Complain of an input, and remember that one failed."""
        self.failures += 1
        if not self._is_quiet:
            complain(problem)

    def finish(self) -> None:
        """Exit with status 2 if any input failed."""
        if self.failures:
            raise typer.Exit(BAD_INPUT)
