"""The documents that a command's PATH arguments name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import typer

from acronymist._document import Document
from acronymist._errors import ReadError
from acronymist.cli._output import BAD_INPUT, complain
from acronymist.readers._inputs import input_files
from acronymist.readers._read import read
from acronymist.readers._source import MAX_CHARACTERS, MAX_MEMBER_BYTES


@dataclass
class Inputs:
    """Iterates over the documents, with one line of complaint for each that is unreadable.

    Call `finish` after the output is written.
    """

    paths: Sequence[str]
    text_field: str = "text"
    id_field: str = "id"
    max_characters: int = MAX_CHARACTERS
    max_member_bytes: int = MAX_MEMBER_BYTES
    failures: int = field(default=0, init=False)

    def __iter__(self) -> Iterator[Document]:
        for path in input_files(self.paths, text_field=self.text_field, on_error=self.report):
            try:
                yield from read(
                    path,
                    text_field=self.text_field,
                    id_field=self.id_field,
                    max_characters=self.max_characters,
                    max_member_bytes=self.max_member_bytes,
                    on_error=self.report,
                )
            except ReadError as error:
                self.report(error)

    def report(self, problem: object) -> None:
        """Complain of an input, and remember that one failed."""
        self.failures += 1
        complain(problem)

    def finish(self) -> None:
        """Exit with status 2 if any input failed."""
        if self.failures:
            raise typer.Exit(BAD_INPUT)
