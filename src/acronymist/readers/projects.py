"""The project that a file belongs to: its root, and the file that describes it."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from acronymist._source_map import SourceText
from acronymist.readers.source import Options, Source
from acronymist.system.files import is_file, naming_failures, note_input, reading, stand_in

Root = str | os.PathLike[str] | None
"""The project's root, if the user chose one."""


def root_of(path: Path, chosen: Root = None) -> Path:
    """Return the real folder under which a document's includes may reach.

    It is the one `chosen`, else the git checkout, else the current folder if that holds the
    document, else the document's own.
    """
    if chosen:
        return Path(chosen).resolve()
    folder = _folder_of(path)
    if checkout := next(filter(_is_checkout, (folder, *folder.parents)), None):
        return checkout
    return Path.cwd() if folder.is_relative_to(Path.cwd()) else folder


def project_file(path: Path, names: tuple[str, ...], root: Root = None) -> Path | None:
    """Return the nearest file with one of the names, in a file's or folder's own or above it.

    The search stops at the root that was chosen, or at the top of a git checkout. The result is
    relative if `path` is.
    """
    for folder in folders_above(path, root):
        # Every page asks, and strings are several times quicker to join than paths.
        for file in filter(is_file, (f"{folder}/{name}" for name in names)):
            return Path(file) if path.is_absolute() else Path(os.path.relpath(file))
    return None


def _folder_of(path: Path) -> Path:
    return path.resolve() if os.path.isdir(path) else path.parent.resolve()  # noqa: PTH112


def folders_above(path: Path, root: Root) -> Iterator[Path]:
    """Yield a path's real folder and those above, up to the chosen root or the checkout's top."""
    folder = _folder_of(path)
    top = root and Path(root).resolve()
    for each in (folder, *folder.parents):
        yield each
        if each == top or _is_checkout(each):
            return


def _is_checkout(folder: Path) -> bool:
    return os.access(f"{folder}/.git", os.F_OK)


def shared_text(path: Path) -> SourceText:
    """Return a file that every page asks for. It is read once for as long as it stays the same.

    Raises:
        ReadError: The file cannot be read.
    """
    note_input(path)
    if (unsaved := stand_in(path)) is not None:
        return _text(path, unsaved)
    with naming_failures(path):
        status = path.stat()
    return _text(path, (os.path.realpath(path), status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=32)
def _text(path: Path, version: object) -> SourceText:
    with reading(path) as stream:
        return Source(stream, os.path.normpath(path), Options()).source_text()
