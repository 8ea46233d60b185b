"""The files of a run with their edits, which are held in memory until all of them are saved."""

import os
import re
from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from difflib import unified_diff
from itertools import chain
from pathlib import Path

from acronymist._document import Document, markup_of
from acronymist.errors import InputError
from acronymist.system.files import note_input, reading, replacing
from acronymist.tasks.editing.fixes import SourceEdit
from acronymist.tasks.editing.placing import Rewrite, is_editable
from acronymist.tasks.editing.written import WrittenFile, comparable

PIPED = "-"

_INPUT_ENCODING = re.compile(r"^[^%\n]*?\\usepackage\s*\[([^\]]{1,40})\]\s*\{inputenc\}", re.M)
_WESTERN = {"latin1": "latin-1", "latin9": "latin-1", "ansinew": "cp1252", "cp1252": "cp1252"}
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class Drafts:
    """Edits are added, `settle` makes them in memory, and `save` writes the files.

    Args:
        encoding: The one that the user chose, if any.
        piped: The name that standard input is read under, if it is. It is never saved.

    Attributes:
        contents: The bytes of each edited file or pipe by its real path, for `standing_in`.
    """

    def __init__(self, encoding: str | None, piped: str | None = None) -> None:
        self.contents: dict[str, bytes] = {}
        self._encoding = encoding
        self._piped = piped and os.path.realpath(piped)
        self._originals: dict[str, WrittenFile] = {}
        self._files: dict[str, WrittenFile] = {}
        self._waiting: dict[str, list[Rewrite]] = {}
        self._read: dict[str, dict[int | None, int]] = {}
        self._verified: set[str] = set()
        self._declared: dict[str, str | None] = {}

    def note(self, document: Document) -> None:
        """Remember what a document was read from. No other text is ever edited."""
        declared = declared_encoding(document)
        for source in markup_of(document).source_map.source_texts if is_editable(document) else ():
            self._declared.setdefault(self._key(source.path), declared)
            parts = self._read.setdefault(self._key(source.path), {})
            parts.setdefault(source.start.cell, hash(comparable(source.text)))

    def file(self, path: str) -> WrittenFile:
        """Return a file as it now stands, unless that is not what was read."""
        key = self._key(path)
        if key not in self._files:
            data = self.contents[key] if key in self.contents else contents_of(path)
            written = WrittenFile(path, data, self._encoding, self._declared.get(key))
            self._files[key] = self._originals[key] = written
        file = self._files[key]
        if key not in self._verified:
            if any(hash(file.as_read(c)) != seen for c, seen in self._read.get(key, {}).items()):
                raise _changed(path)
            self._verified.add(key)
        return file

    def add(self, edits: Iterable[SourceEdit]) -> bool:
        """Take all the edits, or none if one meets another that is waiting, or is out of place."""
        rewrites = []
        for edit in edits:
            file, key = self.file(edit.location.path), self._key(edit.location.path)
            rewrite = file.rewrite(edit)
            if rewrite is None or key not in self._read or self._meets_another(key, rewrite):
                return False
            file.check_fit(rewrite.text)
            rewrites.append((key, rewrite))
        for key, rewrite in rewrites:
            insort(self._waiting.setdefault(key, []), rewrite)
        return True

    def settle(self) -> None:
        """Make the edits that are waiting. Further ones must come of a new reading."""
        for key, rewrites in self._waiting.items():
            self._files[key] = self._files[key].edited(rewrites)
            self.contents[key] = self._files[key].data
        self._waiting, self._read, self._verified = {}, {}, set()

    def diff(self) -> Iterator[str]:
        """Yield the lines of a unified diff of all the files."""
        for _, old, new in self._edited():
            lines = _LINE.findall(old.text), _LINE.findall(new.text)
            for line in unified_diff(*lines, old.name, old.name):
                yield line if line.endswith("\n") else line + "\n\\ No newline at end of file\n"

    def save(self) -> list[str]:
        """Write the edited files and return their names; or none, if one cannot be written."""
        edited = [each for each in self._edited() if each[0] != PIPED]
        if pipe := next((old for key, old, _ in edited if not Path(key).is_file()), None):
            raise InputError(f"{pipe.name} is not a regular file, so it cannot be written back")
        # An edit in one file may depend on one in another, so all are staged before any is moved.
        with ExitStack() as staged:
            for _, old, new in edited:
                scratch = staged.enter_context(replacing(Path(old.name), rewrites=True))
                scratch.write_bytes(new.data)
            for key, old, _ in edited:
                if Path(key).read_bytes() != old.data:
                    raise _changed(old.name)
        for key, _, _ in edited:
            note_input(key)
        return [old.name for _, old, _ in edited]

    def _edited(self) -> Iterator[tuple[str, WrittenFile, WrittenFile]]:
        for key, old in self._originals.items():
            if self._files[key].text != old.text:
                yield key, old, self._files[key]

    def _meets_another(self, key: str, rewrite: Rewrite) -> bool:
        waiting = self._waiting.get(key, [])
        index = bisect_left(waiting, rewrite)
        near = waiting[max(index - 1, 0) : index + 1]
        return any(each.start < rewrite.end and rewrite.start < each.end for each in near)

    def _key(self, path: str) -> str:
        real = os.path.realpath(path)
        return PIPED if real == self._piped else real


def contents_of(path: str) -> bytes:
    """Return the bytes of one of the run's inputs, just as they are."""
    with reading(path) as stream:
        return stream.read()


def declared_encoding(document: Document) -> str | None:
    """Return how words must be added to the ASCII files of a LaTeX work that is not in UTF-8."""
    markup = markup_of(document)
    if markup.format != "latex":
        return None
    # A root or a preamble that has no prose is not in the source map.
    files = filter(os.path.isfile, [document.id, *markup.includes])
    texts = chain(
        (each.text for each in markup.source_map.source_texts),
        (contents_of(each).decode("latin-1") for each in files),
    )
    found = next(filter(None, map(_INPUT_ENCODING.search, texts)), None)
    if found is None or "utf8" in found[1]:
        return None
    # A few letters of any other encoding would not be read again as they were meant.
    return _WESTERN.get(found[1].strip(), "ascii")


def _changed(path: str) -> InputError:
    return InputError(f"{path} has changed since it was read, so it is left as it is")
