"""The documents that a command's PATH arguments name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

import typer

from acronymist._document import Document
from acronymist.cli.output import BAD_INPUT, complain, is_a_file, writing
from acronymist.errors import ReadError
from acronymist.readers.paths import input_files
from acronymist.readers.read import is_empty, read
from acronymist.readers.source import MAX_CHARACTERS
from acronymist.system.encoding import MAX_MEMBER_BYTES
from acronymist.system.files import note_input


@dataclass
class Inputs:
    """Iterates over the documents, with one line of complaint for each that is unreadable.

    Write the output through `writing`, or else call `finish` after it.
    """

    paths: Sequence[str]
    text_field: str = "text"
    id_field: str = "id"
    max_characters: int = MAX_CHARACTERS
    max_member_bytes: int = MAX_MEMBER_BYTES
    failures: int = field(default=0, init=False)
    has_text: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        for path in self.paths:
            note_input(path)

    def __iter__(self) -> Iterator[Document]:
        for path in input_files(self.paths, text_field=self.text_field, on_error=self.report):
            yield from self.counted(
                read(
                    path,
                    text_field=self.text_field,
                    id_field=self.id_field,
                    max_characters=self.max_characters,
                    max_member_bytes=self.max_member_bytes,
                    on_error=self.report,
                )
            )

    def counted(self, documents: Iterator[Document]) -> Iterator[Document]:
        """Pass on the documents of one file, and note whether it had text or failed."""
        try:
            for document in documents:
                self.has_text = self.has_text or not is_empty(document)
                yield document
        except ReadError as error:
            self.report(error)

    @contextmanager
    def writing(self, output: Path | None, *, rewrites: bool = False) -> Iterator[TextIO]:
        """Yield where the results go, and then `finish`. With nothing read, no file is replaced."""
        with writing(output, rewrites=rewrites) as stream:
            yield stream
            if is_a_file(output) and not self.has_text:
                if output.is_file() and not self.failures:
                    self.report(f"nothing was read, so {output} is left as it is")
                self.finish()
        self.finish()

    def report(self, problem: object) -> None:
        """Complain of an input, and remember that one failed."""
        self.failures += 1
        complain(problem)

    def finish(self) -> None:
        """Exit with status 2 if any input failed."""
        if self.failures:
            raise typer.Exit(BAD_INPUT)
