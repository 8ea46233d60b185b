"""A work that is checked again and again, keeping what has not changed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from acronymist._document import Document, as_document
from acronymist._results import Analysis
from acronymist.errors import AcronymistError, ReadError
from acronymist.identify.finder import Finder
from acronymist.lsp.view import Buffer, Versions, View
from acronymist.readers.paths import is_page, named_files
from acronymist.readers.root_files import RootFiles
from acronymist.readers.sites import Sites
from acronymist.readers.source import Options
from acronymist.readers.works import Work, WorkReader, files_of
from acronymist.system.encoding import read_bytes
from acronymist.tasks.analysing import analyse
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.check.run import check_all
from acronymist.tasks.check.settings import Settings
from acronymist.tasks.glossary.user_files import read_glossary

# Nobody named the folder, and one with more pages is more likely a heap of notes than a book.
_MOST_PAGES_OF_A_FOLDER = 200
_ASCIIDOC_INCLUDE = re.compile(rb"^include::", re.MULTILINE)


@dataclass
class Checked:
    """What came of checking a work. If it could not be checked, it has no `work`.

    Attributes:
        files: The real paths of its files.
        problems: What could not be read, for the user.
    """

    files: frozenset[str]
    problems: list[str]
    findings: list[Finding] = field(default_factory=list)
    settings: Settings = field(default_factory=Settings)
    work: Work | None = None
    finder: Finder | None = None

    @cached_property
    def pages(self) -> list[tuple[Document, Analysis]]:
        """Each document with its analysis, in reading order."""
        return (
            list(analyse(self.work, finder=self.finder, language=self.settings.language))
            if self.work
            else []
        )


class LiveWork:
    """The work that a buffer belongs to.

    Attributes:
        folder: Where `check` would be run for it.
        checked: The outcome of the last check.
    """

    def __init__(self, buffer: Buffer, notes: bool) -> None:
        self._file, self._workspace, self._notes = Path(buffer.path), buffer.folder, notes
        self.folder = buffer.folder or self._file.parent
        self.checked = Checked(frozenset([buffer.path]), [])
        self._named: Path | None = None
        self._versions: Versions | None = None
        self._pages: dict[str | Path, tuple[Versions, list[Document]]] = {}
        self._finder: _RememberingFinder | None = None

    def look_again(self) -> None:
        """Have the next check find out anew which files make up the work."""
        self._named = self._versions = None

    def check(self, view: View) -> None:
        """Bring `checked` up to date."""
        try:
            settings = Settings.nearest([self._file])
            if settings != self.checked.settings:
                self.look_again()
            if self._versions is None or not view.still_has(self._versions):
                # If this check is dropped, the last one's analyses may be gone with it.
                self._versions = None
                with view.recording() as versions:
                    self.checked = self._check(view, settings)
                self._versions = versions
        except (AcronymistError, OSError) as error:
            self.fail(str(error))

    def fail(self, problem: str) -> None:
        """Give a problem in place of the findings."""
        self.checked = Checked(frozenset([str(self._file)]), [problem])
        self.look_again()

    def _check(self, view: View, settings: Settings) -> Checked:
        work, problems = self._read(view, settings.together)
        glossary = read_glossary(settings.glossary) if settings.glossary else {}
        if self._finder is None or self._finder.glossary != glossary:
            self._finder = _RememberingFinder(glossary)
        self._finder.view = view
        findings = list(check_all(work, settings, finder=self._finder, notes=self._notes))
        return Checked(_files(work), problems, findings, settings, work, self._finder)

    def _read(self, view: View, together: bool | None) -> tuple[Work, list[str]]:
        named = self._named or _path_of_work(self._file, self._workspace, together) or self._file
        reader = _RememberingReader(view, self._pages)
        for work in reader.works([named], together):
            if str(self._file) in _files(work):
                # Looking for a chapter's root file takes half as long as reading it.
                is_one_document = named == self._file and len(work.documents) == 1
                self._named = Path(work.documents[0].id) if is_one_document else named
                return replace(work, files=None), reader.problems
        if named != self._file:
            # The root file no longer includes it, or it cannot be read.
            self._named = self._file
            return self._read(view, together)
        raise ReadError("; ".join(reader.problems) or f"{self._file}: it holds records, not prose")


def _files(work: Work) -> frozenset[str]:
    return frozenset(file for document in work.documents for file in files_of(document))


def _path_of_work(file: Path, workspace: Path | None, together: bool | None) -> Path | None:
    """Return what a user would name to check the file's work, if the file will not do."""
    if together is False or workspace is None or not file.exists():
        return None
    if together:
        return workspace
    if not is_page(file) or Sites(None).around(file):
        return None
    # An AsciiDoc book is a work of its own, whatever else lies in its folder.
    root = RootFiles(Options()).root_of(file)
    if root != file or _ASCIIDOC_INCLUDE.search(read_bytes(file)):
        return root
    widest = None
    for folder in (each for each in file.parents if each.is_relative_to(workspace)):
        files = [each.file for each in named_files([folder], Options(), lambda error: None)[0]]
        if file not in files or len(files) > _MOST_PAGES_OF_A_FOLDER:
            break
        if not all(map(is_page, files)):
            break
        widest = folder
    return widest


class _RememberingReader(WorkReader):
    """Reads a page only if it, or a file that it looked for, has changed."""

    def __init__(
        self, view: View, pages: dict[str | Path, tuple[Versions, list[Document]]]
    ) -> None:
        self.problems: list[str] = []
        super().__init__(Options(), None, lambda error: self.problems.append(str(error)))
        self._view, self._pages = view, pages

    def read(self, source: str | Path, name: str | None, *, warns: bool) -> Iterable[Document]:
        if source not in self._pages or not self._view.still_has(self._pages[source][0]):
            with self._view.recording() as versions:
                try:
                    documents = list(super().read(source, name, warns=False))
                except ReadError as error:
                    self.problems.append(str(error))
                    return []
            self._pages[source] = versions, documents
        return self._pages[source][1]


class _RememberingFinder(Finder):
    """Analyses only the documents that differ from those that it was last given."""

    def __init__(self, glossary: Mapping[str, str]) -> None:
        super().__init__(glossary=glossary)
        self.view = View({})
        self._analyses: dict[str, tuple[Document, Analysis]] = {}

    def find_all(self, texts: Iterable[str | Document], *, jobs: int = 1) -> Iterator[Analysis]:
        documents = list(map(as_document, texts))
        new = [each for each in documents if self._analyses.get(each.id, [None])[0] != each]
        for document, analysis in zip(new, super().find_all(new), strict=True):
            self._analyses[document.id] = document, analysis
            self.view.stop_if_superseded()
        return (self._analyses[each.id][1] for each in documents)
