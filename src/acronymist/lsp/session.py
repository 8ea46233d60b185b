"""The works that the editor's buffers belong to."""

import logging
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

from acronymist.lsp.live_work import LiveWork
from acronymist.lsp.view import SupersededError, View
from acronymist.system.files import standing_in


class Session:
    """Keeps each work for as long as one of its files is open. It is for one thread only.

    Attributes:
        notes: Whether notes are found too.
        works: The works, as of the last view that was checked to the end.
    """

    def __init__(self) -> None:
        self.notes = False
        self.works: list[LiveWork] = []

    def look_again(self) -> None:
        """Take note that files may have come or gone."""
        for work in self.works:
            work.look_again()

    def check(self, view: View) -> None:
        """Bring the works up to date.

        Raises:
            SupersededError: There is a newer view. What was done so far is kept for it.
        """
        waiting = {path for path, buffer in view.buffers.items() if buffer.is_prose}
        current = []
        for work in self._candidates(view, waiting):
            _check(work, view)
            waiting -= work.checked.files
            current.append(work)
        # A file that was opened before the one that includes it has a work of its own.
        self.works = [
            work
            for index, work in enumerate(current)
            if not work.checked.files.isdisjoint(view.buffers)
            and not any(work.checked.files <= later.checked.files for later in current[index + 1 :])
        ]

    def _candidates(self, view: View, waiting: set[str]) -> Iterator[LiveWork]:
        """Yield works for as long as buffers are waiting for one: the old first, then new ones."""
        yield from (work for work in self.works[:] if not waiting.isdisjoint(work.checked.files))
        for path, buffer in view.buffers.items():
            if path in waiting:
                self.works.append(LiveWork(buffer, self.notes))
                yield self.works[-1]


def _check(work: LiveWork, view: View) -> None:
    try:
        with chdir(_existing(work.folder)), standing_in(view):
            work.check(view)
    except SupersededError:
        raise
    except Exception as error:
        # One text must not silence the server for all the others.
        logging.getLogger(__name__).exception("checking failed")
        work.fail(f"the check failed ({type(error).__name__}: {error})")


def _existing(folder: Path) -> Path:
    return next(filter(Path.is_dir, (folder, *folder.parents)))
