"""Works: the documents that a reader meets as one, in reading order."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from acronymist._document import Document, markup_of
from acronymist.errors import ReadError
from acronymist.readers.paths import Named, is_page, named_files
from acronymist.readers.read import OnError, read_with, warn_of_gaps
from acronymist.readers.root_files import RootFiles
from acronymist.readers.sites import Site, Sites, name_order
from acronymist.readers.source import Options
from acronymist.system.progress import warn

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


@dataclass(frozen=True, slots=True)
class Work:
    """Documents that explain each other's short forms, as the pages of a site or a book do.

    Attributes:
        documents: All of them, in reading order.
        files: The real paths of the files that were asked about, if others only inform the answer.
        is_ordered: Whether the author gave the order; else it is that of the files' names.
    """

    documents: tuple[Document, ...]
    files: frozenset[str] | None = None
    is_ordered: bool = True

    def is_asked_about(self, document: Document) -> bool:
        """Say whether one of its documents was named, or includes a file that was."""
        return self.files is None or not self.files.isdisjoint(files_of(document))


def read_works(
    paths: Paths,
    *,
    together: bool | None = None,
    name: str | None = None,
    on_error: OnError | None = None,
    **options: Any,
) -> Iterator[Work]:
    """Yield the works that files and folders make up, each with the pages that were not named too.

    Args:
        paths: Files and folders; `-` is standard input.
        together: True makes one work of them all, in the order given, and False one of each
            document. By default roots, project files and folders of pages decide.
        name: The file that standard input stands for.
        on_error: Is given the error of each file or record that cannot be read, and reading goes
            on. If None, it is raised.
        **options: Those of `read`.
    """
    listed = [paths] if isinstance(paths, str | PathLike) else paths
    return WorkReader(Options(**options), name, on_error).works(listed, together)


def read_all(paths: Paths, **options: Any) -> Iterator[Document]:
    """Yield the documents of files and folders, in reading order. The options are as above."""
    for work in read_works(paths, **options):
        yield from filter(work.is_asked_about, work.documents)


@dataclass
class _Group:
    """The files of one work: those to read, by their real paths, and those that were named."""

    is_one: bool
    site: Site | None = None
    is_ordered: bool = True
    files: dict[str, Path] = field(default_factory=dict)
    named: set[str] = field(default_factory=set)


class WorkReader:
    """Gathers files into works. A subclass may remember what `read` gave."""

    def __init__(self, options: Options, piped_name: str | None, on_error: OnError | None) -> None:
        self._options = options
        self._piped_name = piped_name
        self._piped: str | None = None
        self._on_error = on_error

    def read(self, source: str | Path, name: str | None, *, warns: bool) -> Iterable[Document]:
        """Return the documents of one file."""
        return read_with(self._options, source, name, self._on_error, warns=warns)

    def works(self, paths: Iterable[str | PathLike[str]], together: bool | None) -> Iterator[Work]:
        """Yield the works, as `read_works` does."""
        named, skipped = named_files(paths, self._options, self._on_error)
        if self._piped_name and (piped := Named(Path("-"), None)) in named:
            self._piped = os.path.realpath(self._piped_name)
            named[named.index(piped)] = Named(Path(self._piped_name), None)
        for group in self._groups(named, together):
            if group.is_one:
                yield from self._whole(group)
            else:
                [(real, file)] = group.files.items()
                for document in self._documents(real, file, is_named=True):
                    files = None if real in group.named else _with_includes(group.named, [document])
                    yield Work((document,), files)
        if skipped:
            warn(skipped)

    def _groups(self, named: list[Named], together: bool | None) -> Iterable[_Group]:
        groups: dict[object, _Group] = {}
        sites, roots = Sites(self._options.root), RootFiles(self._options)
        mixed = {folder for file, folder in named if not is_page(file)}
        for file, folder in named:
            real = os.path.realpath(file)
            site = _site_of(file, folder, sites) if together is None and is_page(file) else None
            if site:
                group = groups.setdefault(site, _Group(True, site, bool(site.listed)))
            elif together is None and folder and folder not in mixed:
                group = groups.setdefault(folder, _Group(True, is_ordered=False))
            else:
                # The root would read the file, and not what was piped in its place.
                file = file if together is False or real == self._piped else roots.root_of(file)
                key = together or os.path.realpath(file)
                group = groups.setdefault(key, _Group(bool(together)))
            group.files.setdefault(os.path.realpath(file), file)
            group.named.add(real)
        return groups.values()

    def _whole(self, group: _Group) -> Iterator[Work]:
        files = dict(group.files)
        if group.site or not group.is_ordered:
            files = dict(sorted(files.items(), key=lambda item: name_order(item[1])))
        if group.site:
            is_absolute = next(iter(files.values())).is_absolute()
            pages = group.site.pages.items()
            files = {r: p if is_absolute else Path(os.path.relpath(p)) for r, p in pages} | files
        read = {
            real: list(self._documents(real, file, is_named=real in group.files, warns=False))
            for real, file in files.items()
        }
        documents = tuple(each for real in _reading_order(read) for each in read[real])
        asked = None if group.named >= read.keys() else _with_includes(group.named, documents)
        work = Work(documents, asked, group.is_ordered)
        for document in filter(work.is_asked_about, documents):
            warn_of_gaps(document)
        if documents:
            yield work

    def _documents(
        self, real: str, file: Path, *, is_named: bool, warns: bool = True
    ) -> Iterator[Document]:
        source, name = ("-", self._piped_name) if real == self._piped else (file, None)
        try:
            yield from self.read(source, name, warns=warns)
        except ReadError as error:
            if not is_named:
                warn(f"{error}; what this page defines is not known")
            elif self._on_error is None:
                raise
            else:
                self._on_error(error)


def _site_of(page: Path, folder: Path | None, sites: Sites) -> Site | None:
    site = sites.around(page)
    if site is None or os.path.realpath(page) in site.pages:
        return site
    # A page that is not saved yet will be found in the site's folder.
    if not (site.is_closed or os.path.lexists(page)) and page.resolve().is_relative_to(site.folder):
        return site
    # A page that the site does not publish belongs to it only if its folder was named.
    return site if folder and sites.around(folder) == site else None


def _reading_order(read: dict[str, list[Document]]) -> Iterator[str]:
    """Put the pages of a table of contents after it, and drop those that another includes."""
    markups = {real: list(map(markup_of, documents)) for real, documents in read.items()}
    done: set[str] = set()
    for real, own in markups.items():
        # Of files that include each other, the first stays.
        if real not in done:
            done.update(part for markup in own for part in markup.includes)
    waiting = list(reversed(read))
    while waiting:
        if (real := waiting.pop()) in read and real not in done:
            done.add(real)
            yield real
            waiting += reversed([page for markup in markups[real] for page in markup.contents])


def files_of(document: Document) -> list[str]:
    """Return the real paths of a document's file and of those that it includes."""
    return [os.path.realpath(document.id), *markup_of(document).includes]


def _with_includes(files: set[str], documents: Iterable[Document]) -> frozenset[str]:
    found = set(files)
    for document in documents:
        # A file comes after the one that includes it.
        for part, parent in markup_of(document).includes.items():
            found.update([part] * (parent in found))
    return frozenset(found)
