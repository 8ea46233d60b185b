"""The files that a document brings in: kept inside its project, and never in a cycle."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from acronymist._source_map import SourceRange, SourceText
from acronymist.errors import ReadError
from acronymist.readers.building.prose import Prose
from acronymist.readers.projects import root_of
from acronymist.readers.source import Source
from acronymist.system.files import is_file, note_input, reading

# A few small files that include each other many times can stand for billions of characters.
_FREE_REPETITION = 5_000_000
_COST_OF_OPENING = 1_000


class Includes:
    """Opens the files that one document names. One that it cannot open is noted as unread."""

    def __init__(self, source: Source, prose: Prose) -> None:
        self.prose = prose
        self._source = source
        self._repeated = 0
        # For each file that was opened: its real path, and those that it was reached through.
        self._chains: dict[SourceText, tuple[str, ...]] = {}

    @cached_property
    def root(self) -> Path | None:
        """The folder that includes may not leave; None if no other file may be opened."""
        path = self._source.path
        return path and root_of(path, self._source.options.root)

    def find(self, candidates: Iterable[Path]) -> Path | None:
        """Return the first of the paths that is a file, if other files may be opened at all."""
        if self._source.options.is_sealed:
            candidates = filter(self.reaches, candidates)
        return self.root and next(filter(is_file, candidates), None)

    def open(
        self,
        name: str,
        candidates: Iterable[Path],
        at: SourceRange,
        *,
        optional: bool = False,
        project: Path | None = None,
    ) -> SourceText | None:
        """Return the text of the first of the `candidates` that exists.

        Args:
            name: The file, as the document names it.
            candidates: Where the format says that it may lie.
            at: Where the document names it.
            optional: The document does without the file if there is none.
            project: The folder of the project file, if it is that which names the file.
        """
        path = self.find(candidates)
        if path is None and optional:
            return None
        try:
            return self._text(path, at, project)
        except _LeftOutError as cause:
            self.prose.unread(name, f"{name} is left out: {cause}", at)
            return None

    def reaches(self, path: Path | str, project: Path | None = None) -> bool:
        """Say whether a file is under the root, or under the `project` if no root was chosen."""
        if self.root is None or "\0" in str(path):
            return False
        real = Path(os.path.realpath(path))
        if project and not self._source.options.root and real.is_relative_to(project.resolve()):
            return True
        return real.is_relative_to(self.root)

    def _text(self, path: Path | None, at: SourceRange, project: Path | None) -> SourceText:
        if self.root is None:
            raise _LeftOutError("only this one file was given")
        if path is None:
            raise _LeftOutError("there is no such file")
        note_input(path)
        real = os.path.realpath(path)
        chain = self._chains.get(at.source) or (os.path.realpath(self._source.name),)
        if not self.reaches(real, project):
            raise _LeftOutError("it is outside the project's root; name a wider one with --root")
        if real in chain:
            raise _LeftOutError("it includes itself")
        name = os.path.normpath(path)
        try:
            with reading(path) as stream:
                text = Source(stream, name, self._source.options).source_text()
        except ReadError as error:
            raise _LeftOutError(str(error).partition(": ")[2]) from None
        self._repeated += (len(text.text) + _COST_OF_OPENING) * (real in self._source.included)
        if self._repeated > _FREE_REPETITION:
            raise ReadError(f"{at}: the includes repeat without end")
        self._source.included.setdefault(real, chain[-1])
        self._chains[text] = (*chain, real)
        return text


class _LeftOutError(Exception):
    """Why a file is not included."""
