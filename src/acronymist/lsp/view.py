"""The files as the editor has them at one moment: its buffers, over what is on the disk."""

import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

BYTE_ORDER_MARK = "\ufeff"

Versions = dict[str, object]
"""For the real path of each file that was looked for, a value that changes when the file does."""


class SupersededError(Exception):
    """The buffers have changed again, so nobody waits for this work."""


class Buffer(NamedTuple):
    """A text that is open in the editor.

    Attributes:
        path: Its real path, which is made up if it has no file.
        folder: The folder of the workspace that holds it, if any does.
        is_prose: Whether it is checked for its own sake, and not only as a part of a work.
    """

    uri: str
    version: int | None
    text: str
    path: str
    folder: Path | None
    is_prose: bool


class View:
    """Stands in for the files that are open, and notes which files a piece of work depends on."""

    def __init__(self, buffers: Mapping[str, Buffer]) -> None:
        self.buffers = buffers
        self.real_path = cache(os.path.realpath)
        self._version = cache(self._version_of)
        self._superseded = threading.Event()
        self._recordings: list[Versions] = []

    def supersede(self) -> None:
        """Make the work on this view stop at its next step. Any thread may call it."""
        self._superseded.set()

    def stop_if_superseded(self) -> None:
        """Raise if there is a newer view."""
        if self._superseded.is_set():
            raise SupersededError

    def get(self, real: str, /) -> bytes | None:
        """Return the buffer that is open at a real path, as a file would hold it."""
        self.stop_if_superseded()
        self._record({real: self._version(real)})
        if real not in self.buffers:
            return None
        # With the mark, no encoding has to be guessed.
        text = self.buffers[real].text.removeprefix(BYTE_ORDER_MARK)
        return text.encode("utf-8-sig", "replace")

    @contextmanager
    def recording(self) -> Iterator[Versions]:
        """Yield the versions of the files that are looked for within the block."""
        self._recordings.append({})
        try:
            yield self._recordings[-1]
        finally:
            self._recordings.pop()

    def still_has(self, versions: Versions) -> bool:
        """Say whether the files are as they were. If so, they count as looked for again."""
        if any(self._version(path) != version for path, version in versions.items()):
            return False
        self._record(versions)
        return True

    def _record(self, versions: Versions) -> None:
        for recording in self._recordings:
            recording.update(versions)

    def _version_of(self, path: str) -> object:
        if path in self.buffers:
            return self.buffers[path].text
        try:
            status = os.stat(path)  # noqa: PTH116
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
