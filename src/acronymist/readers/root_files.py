"""Finding the document that includes a chapter."""

import os
from contextlib import suppress
from pathlib import Path

from acronymist._document import markup_of
from acronymist.errors import ReadError
from acronymist.readers.detection import FORMAT_OF_SUFFIX
from acronymist.readers.latex.roots import Roots
from acronymist.readers.read import documents_in
from acronymist.readers.source import Options, Source, suffix_of
from acronymist.system.files import is_file, naming_failures, open_bytes

_FOLDERS_UP = 4


class RootFiles:
    """Maps a chapter of LaTeX or AsciiDoc to its root file, in its own folder or a few above."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._latex = Roots()
        self._asciidoc: dict[Path, dict[str, Path]] = {}

    def root_of(self, path: Path) -> Path:
        """Return the root file, or `path` if no other includes it."""
        if path.suffix.lower() == ".tex":
            return self._latex.root_of(path)
        if not _is_asciidoc(path):
            return path
        real = os.path.realpath(path)
        for folder in reversed(Path(real).parents[:_FOLDERS_UP]):
            if root := self._chapters_under(folder).get(real):
                return root if path.is_absolute() else Path(os.path.relpath(root))
        return path

    def _chapters_under(self, folder: Path) -> dict[str, Path]:
        if folder not in self._asciidoc:
            included = {
                file: self._included(file)
                for file in sorted(filter(_is_asciidoc, folder.glob("*")))
            }
            # A part includes chapters too, but the root includes most.
            roots = sorted(included, key=lambda file: len(included[file]))
            self._asciidoc[folder] = {part: root for root in roots for part in included[root]}
        return self._asciidoc[folder]

    def _included(self, file: Path) -> list[str]:
        # A file that cannot be read is complained of when its turn comes, not here.
        with suppress(ReadError), naming_failures(file), open_bytes(file) as stream:
            source = Source(stream, str(file), self._options, file)
            if b"include::" in source.head:
                return list(markup_of(next(documents_in(source, None))).includes)
        return []


def _is_asciidoc(path: Path) -> bool:
    return FORMAT_OF_SUFFIX.get(suffix_of(path.name)) == "asciidoc" and is_file(path)
