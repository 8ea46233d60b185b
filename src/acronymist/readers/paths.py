"""From the paths that a user names to the files that are read."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from acronymist.errors import ReadError
from acronymist.readers.detection import FORMAT_OF_SUFFIX, holds_documents
from acronymist.readers.read import OnError
from acronymist.readers.root_files import RootFiles
from acronymist.readers.source import Options, Source, suffix_of
from acronymist.system.files import naming_failures
from acronymist.system.progress import warn

_GENERATED_FOLDERS = frozenset({"node_modules", "__pycache__", "site-packages", "__MACOSX"})
_SKIPPED = "skipped, as not of a format that is read or with no text field"
_PAGE_FORMATS = ("markdown", "rst", "asciidoc", "notebook")
# Most files of these formats are settings or numbers.
_MAYBE_DOCUMENTS = ("xml", "json", "csv", "parquet")
# A walk says how many of these it passed over, since they may hold prose.
_LIKE_DOCUMENTS = frozenset(
    """.csv .dita .doc .docbook .docm .dotx .eml .epub .json .lyx .mediawiki
    .mht .mhtml .odp .ods .odt .org .pages .pod .ppt .pptx .ps .ris .rnw .rtf
    .tei .texi .textile .tsv .typ .wiki .wpd .xls .xlsx .xml""".split()
)


class Named(NamedTuple):
    """A file that the user named, outright or by its `folder`."""

    file: Path
    folder: Path | None


def named_files(
    paths: Iterable[str | PathLike[str]], options: Options, on_error: OnError | None
) -> tuple[list[Named], str]:
    """Return each file once, in order. `-` stays as it is, and a folder gives its documents.

    The error of a folder that is unreadable or has no documents goes to `on_error`, or is raised.
    The second result, unless empty, counts the files like documents that were passed over.
    """
    seen: dict[str, Named] = {}
    skipped: dict[str, str] = {}
    for path in map(Path, paths):
        is_folder = str(path) != "-" and os.path.isdir(path)  # noqa: PTH112 - never raises
        for found in _folder(path, options, skipped) if is_folder else [path]:
            if isinstance(found, ReadError):
                if on_error is None:
                    raise found
                on_error(found)
            else:
                seen.setdefault(os.path.realpath(found), Named(found, path if is_folder else None))
    kinds = Counter(kind for real, kind in skipped.items() if real not in seen)
    counts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common())
    return list(seen.values()), counts and f"{_SKIPPED}: {counts}"


def input_files(
    paths: Iterable[str | PathLike[str]],
    *,
    text_field: str = "text",
    on_error: OnError | None = None,
) -> Iterator[Path]:
    """Like `named_files`, but a chapter gives the root file that includes it."""
    options = Options(text_field)
    roots = RootFiles(options)
    named, skipped = named_files(paths, options, on_error)
    if skipped:
        warn(skipped)
    files = (roots.root_of(file) for file, _ in named)
    return iter({os.path.realpath(file): file for file in files}.values())


def is_page(path: Path) -> bool:
    """Say whether a file is of a format that sites and books are made of, a page to a file."""
    return FORMAT_OF_SUFFIX.get(suffix_of(path.name)) in _PAGE_FORMATS


def pages_under(folder: Path) -> list[Path]:
    """Return the pages in a folder and below it."""
    found = _walk(folder, None, {})
    return [each for each in found if isinstance(each, Path)]


def _folder(folder: Path, options: Options, skipped: dict[str, str]) -> list[Path | ReadError]:
    found = list(_walk(folder, options, skipped))
    return found or [ReadError(f"{folder}: no documents in this folder")]


def _walk(
    folder: Path, options: Options | None, skipped: dict[str, str]
) -> Iterator[Path | ReadError]:
    """Yield the documents; with no `options` to look into files by, only the pages."""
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
            yield from _walk(path, options, skipped)
        elif _is_document(path, options) if options else is_page(path):
            yield path
        elif _may_hold_prose(suffix := suffix_of(entry.name)):
            skipped[os.path.realpath(path)] = suffix


def _may_hold_prose(suffix: str) -> bool:
    return suffix in _LIKE_DOCUMENTS or FORMAT_OF_SUFFIX.get(suffix) in _MAYBE_DOCUMENTS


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
