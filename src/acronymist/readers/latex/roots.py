"""Finding the LaTeX document that a chapter belongs to."""

import os
import re
from pathlib import Path

from acronymist.errors import ReadError
from acronymist.readers.source import Options, Source
from acronymist.system.files import naming_failures, open_bytes

_CLASS = re.compile(r"^[^%\n]*?\\documentclass\s*(?:\[[^\]]*\]\s*)?\{(\w*)", re.MULTILINE)
_BEGINNING = re.compile(r"^[^%\n]*?\\begin ?\{document\}", re.MULTILINE)
_PARTS_WITH_A_CLASS = ("subfiles", "standalone")
_FOLDERS_UP = 4


class Roots:
    """Maps each chapter to the root file that includes it. A root is read once for that."""

    def __init__(self) -> None:
        self._chapters: dict[Path, dict[Path, Path]] = {}

    def root_of(self, path: Path) -> Path:
        """Return the root file in the same folder or a few above, or `path` if there is none."""
        if _is_root(path, must_begin=True):
            return path
        real = Path(os.path.realpath(path))
        for folder in real.parents[:_FOLDERS_UP]:
            if root := self._chapters_under(folder).get(real):
                return root if path.is_absolute() else Path(os.path.relpath(root))
        return path

    def _chapters_under(self, folder: Path) -> dict[Path, Path]:
        if folder not in self._chapters:
            roots = filter(_is_root, sorted(folder.glob("*.tex"), reverse=True))
            self._chapters[folder] = {part: root for root in roots for part in _parts(root)}
        return self._chapters[folder]


# A file that cannot be read is complained of when its turn comes, not here.
def _is_root(path: Path, must_begin: bool = False) -> bool:
    try:
        with naming_failures(path), open_bytes(path) as stream:
            opening = Source(stream, str(path), Options()).opening
    except ReadError:
        return False
    begins = "{document}" in opening and bool(_BEGINNING.search(opening))
    # The class may be named in a file of its own, which the root includes.
    if "\\documentclass" in opening and (match := _CLASS.search(opening)):
        return match[1] not in _PARTS_WITH_A_CLASS and (begins or not must_begin)
    return begins


def _parts(root: Path) -> set[Path]:
    from acronymist.readers.latex.reader import included_files

    try:
        with naming_failures(root), open_bytes(root) as stream:
            return included_files(Source(stream, str(root), Options(), root))
    except (ReadError, RecursionError):
        return set()
