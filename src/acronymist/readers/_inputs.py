"""From the paths that a user names to the files that are read."""

import os
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from acronymist._encoding import naming_failures
from acronymist._errors import ReadError
from acronymist.readers._detection import FORMAT_OF_SUFFIX, holds_documents
from acronymist.readers._read import OnError
from acronymist.readers._source import Options, Source, suffix_of
from acronymist.readers._tex_roots import Roots

_GENERATED_FOLDERS = frozenset({"node_modules", "__pycache__", "site-packages", "__MACOSX"})
# Most files of these formats are settings or numbers.
_MAYBE_DOCUMENTS = ("xml", "json", "csv")


def input_files(
    paths: Iterable[str | PathLike[str]],
    *,
    text_field: str = "text",
    on_error: OnError | None = None,
) -> Iterator[Path]:
    """Yield each file once, in order.

    `-` stays as it is, a folder gives the documents under it, and a LaTeX chapter gives its root
    file. The error of a folder that is unreadable or has no documents goes to `on_error`, or is
    raised.
    """
    seen = set()
    roots = Roots()
    for path in map(Path, paths):
        is_folder = str(path) != "-" and os.path.isdir(path)  # noqa: PTH112 - never raises
        for found in _folder(path, Options(text_field)) if is_folder else [path]:
            if isinstance(found, ReadError):
                if on_error is None:
                    raise found
                on_error(found)
                continue
            file = roots.root_of(found) if found.suffix.lower() == ".tex" else found
            if (real := os.path.realpath(file)) not in seen:
                seen.add(real)
                yield file


def _folder(folder: Path, options: Options) -> list[Path | ReadError]:
    return list(_walk(folder, options)) or [ReadError(f"{folder}: no documents in this folder")]


def _walk(folder: Path, options: Options) -> Iterator[Path | ReadError]:
    try:
        with naming_failures(folder), os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except ReadError as error:
        yield error
        return
    for entry in entries:
        path = folder / entry.name
        # Word leaves a lock file, "~$name.docx", beside an open document.
        if entry.name.startswith((".", "~$")) or entry.name in _GENERATED_FOLDERS:
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(path, options)
        elif _is_document(path, options):
            yield path


def _is_document(path: Path, options: Options) -> bool:
    form = "text" if path.name == "README" else FORMAT_OF_SUFFIX.get(suffix_of(path.name))
    if form is None or not os.path.isfile(path):  # noqa: PTH113
        return False
    if form not in _MAYBE_DOCUMENTS:
        return True
    try:
        with naming_failures(path), path.open("rb") as stream:
            return holds_documents(Source(stream, str(path), options))
    except ReadError:
        # Reading it will give the cause.
        return True
