"""Reading the works of an upload as the command reads a folder's, and nothing outside it."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from acronymist._document import Document, markup_of
from acronymist.errors import InputError, ReadError
from acronymist.readers.detection import FORMAT_OF_SUFFIX, detect_format
from acronymist.readers.paths import is_page
from acronymist.readers.read import UNREAD_LOG, is_empty
from acronymist.readers.source import Options, Source, suffix_of
from acronymist.readers.works import Work, WorkReader
from acronymist.server.service import Allowance
from acronymist.server.uploads import Upload
from acronymist.system.files import naming_failures, reading, standing_in
from acronymist.tasks.check.settings import Settings

_FILES_NAMED = 5
_SETTINGS_FILES = {"acronymist.toml": b"", "pyproject.toml": b"[tool.acronymist"}
# What is pasted is often a fragment, with too little markup for a file of no name to be known by.
_SIGNS = {
    "latex": re.compile(r"(?<![\w:\\])\\[A-Za-z]{2,}\*?(?:\[[^\]\n]{0,80}\])?\{"),
    "markdown": re.compile(r"^#{1,6} \S|^```|\]\([^\s()]+\)|\*\*\w[^*\n]*\*\*|`\w[^`\n]*`", re.M),
}


class UploadReader(WorkReader):
    """Reads one upload.

    Attributes:
        notices: What was not read, and why.
    """

    def __init__(self, upload: Upload, options: Options) -> None:
        self.notices: list[str] = []
        self._upload, self._opened = upload, set[str]()
        self._allowance = Allowance(upload.title or "the upload", options.max_characters)
        self._figures = _figures(upload)
        self._is_single = len(upload.names) == len(upload.loose) == 1
        if options.format and not self._is_single:
            raise InputError("a format is chosen for one file; several are known by their names")
        super().__init__(replace(options, root=upload.root, is_sealed=True), None, self._reject)

    def all_works(self, together: bool | None) -> list[Work]:
        """Return the works, or refuse an upload that has no text at all."""
        paths = list(self._upload.names) if self._is_single else [self._upload.root]
        if self._is_single and not self._options.format:
            self._options = replace(self._options, format=self._format_of(paths[0]))
        if len(self._upload.loose) > 1:
            _put_in_place(self._upload, self._options)
        with _noting_warnings(self.notices):
            works = list(self.works(paths, together))
        self._note_what_was_passed_over()
        self.notices = list(dict.fromkeys(map(self._upload.without_root, self.notices)))
        if all(is_empty(document) for work in works for document in work.documents):
            causes = self.notices[:_FILES_NAMED] or [
                f"{self._upload.title}: it has no text to read"
            ]
            raise InputError("; ".join(causes))
        return works

    def read(self, source: str | Path, name: str | None, *, warns: bool) -> Iterator[Document]:
        """Yield the documents of one of the upload's own files."""
        path = Path(os.path.realpath(source))
        if path in self._upload.names and path not in self._figures:
            self._opened.add(str(path))
            for document in super().read(source, name, warns=warns):
                self._allowance.spend(document.text)
                self._opened.update(markup_of(document).includes)
                yield document

    def _reject(self, error: ReadError) -> None:
        self._allowance.spend("")
        self.notices.append(str(error))

    def _format_of(self, path: Path) -> str | None:
        if path.suffix:
            return None
        with reading(path) as stream, naming_failures(path):
            source = Source(stream, str(path), self._options)
            if detect_format(source) != "text":
                return None
            counts = {form: len(sign.findall(source.opening)) for form, sign in _SIGNS.items()}
        return max(counts, key=counts.__getitem__) if any(counts.values()) else None

    def _note_what_was_passed_over(self) -> None:
        """A folder may hold anything, but a file that was sent by itself was meant to be read."""
        loose = (each for each in self._upload.loose if each.name not in _SETTINGS_FILES)
        if unread := [each for each in loose if str(each) not in self._opened]:
            self.notices.append(f"not read as documents: {_listed(unread)}")
        if zips := [each for each in self._upload.names if each.suffix.lower() == ".zip"]:
            self.notices.append(f"not unpacked, so open each by itself: {_listed(zips)}")
        if self._upload.links:
            self.notices.append(f"links are not followed: {_listed(self._upload.links)}")
        if self._figures:
            self.notices.append(f"not read, as LaTeX's figures or output: {_listed(self._figures)}")


def settings_of(upload: Upload) -> Settings:
    """Return the settings at the top of the upload. A review is of all findings: no baseline."""
    top = Path(os.path.commonpath([path.parent for path in upload.names]))
    for name, sign in _SETTINGS_FILES.items():
        if top / name in upload.names and sign in (top / name).read_bytes():
            settings = Settings.read(top / name)
            if settings.glossary and Path(os.path.normpath(settings.glossary)) not in upload.names:
                raise InputError(f"{name}: the glossary that it names is not among the files")
            return replace(settings, baseline=None)
    return Settings()


def _figures(upload: Upload) -> set[Path]:
    """Return the PDF files of a folder or a zip that holds LaTeX."""
    inside = upload.names.keys() - upload.loose
    has_latex = any(path.suffix.lower() == ".tex" for path in inside)
    return {path for path in inside if has_latex and path.suffix.lower() == ".pdf"}


def _listed(paths: Iterable[Path]) -> str:
    names = sorted(path.name for path in paths)
    more = len(names) - _FILES_NAMED
    return ", ".join(names[:_FILES_NAMED]) + f" and {more:,} more" * (more > 0)


class _Namesakes:
    """Stands in for each missing file with a loose one of its name, and remembers where."""

    def __init__(self, upload: Upload) -> None:
        self.wanted_at: dict[Path, Path] = {}
        self._root = upload.root
        self._loose = {each.name: each for each in upload.loose if _may_include(each)}

    def get(self, real_path: str, /) -> bytes | None:
        wanted = Path(real_path)
        file = self._loose.get(wanted.name)
        if file is None or os.path.lexists(wanted) or not wanted.is_relative_to(self._root):
            return None
        return file.read_bytes() if self.wanted_at.setdefault(file, wanted) == wanted else None


def _put_in_place(upload: Upload, options: Options) -> None:
    """Files that are picked one by one lose their folders, in which a root looks for them."""
    namesakes, reader = _Namesakes(upload), WorkReader(options, None, lambda _: None)
    included = set[str]()
    with standing_in(namesakes):
        for path in filter(_may_include, upload.loose):
            with suppress(ReadError):
                for document in reader.read(path, None, warns=False):
                    included.update(markup_of(document).includes)
    for file, wanted in namesakes.wanted_at.items():
        # A reader may only have looked, and found the file where it is.
        if str(wanted) in included and str(file) not in included:
            with naming_failures(file):
                upload.move(file, wanted)


def _may_include(path: Path) -> bool:
    return is_page(path) or FORMAT_OF_SUFFIX.get(suffix_of(path.name)) == "latex"


@contextmanager
def _noting_warnings(notices: list[str]) -> Iterator[None]:
    """Gather what the readers log. A worker reads one upload at a time, so it is of that one."""

    class Noting(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            # Those are findings.
            if record.name != UNREAD_LOG:
                notices.append(record.getMessage().removeprefix("acronymist: "))

    log, handler = logging.getLogger("acronymist"), Noting()
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
