"""Following a run by its tasks' tallies, to say how far it has come."""

import os
from datetime import timedelta
from time import monotonic

from acronymist.corpus.run import RunFolder, Tally


class Watcher:
    """Adds up the tallies. What was done before it began counts for neither rate nor time left."""

    def __init__(self, run: RunFolder) -> None:
        self._run = run
        self._size = sum(file.size for file in run.plan.files) or 1
        self._tallies = {rank: run.tally(rank) for rank in range(run.plan.tasks)}
        self._unfinished = run.incomplete()
        self._began = monotonic()
        self._share_before, self._documents_before = self.share, self.documents

    @property
    def documents(self) -> int:
        """How many documents are done."""
        return sum(tally.documents for tally in self._tallies.values())

    @property
    def rejects(self) -> int:
        """How many records and files have failed."""
        return sum(tally.rejects for tally in self._tallies.values())

    @property
    def partly_read(self) -> int:
        """How many documents have a part that could not be read."""
        return sum(tally.unread for tally in self._tallies.values())

    @property
    def share(self) -> float:
        """The share of the input's bytes that is read."""
        return min(sum(tally.bytes_read for tally in self._tallies.values()) / self._size, 1)

    def refresh(self) -> None:
        """Read the tallies of the tasks that may have gone on."""
        # The marker is read first, so that a marked task's tally is its last.
        still = [rank for rank in self._unfinished if not self._run.is_marked(rank)]
        self._tallies.update({rank: self._run.tally(rank) for rank in self._unfinished})
        self._unfinished = still

    def note(self) -> str:
        """Return the documents, the rate and the time left."""
        seconds = monotonic() - self._began
        rate = (self.documents - self._documents_before) / seconds
        gained = self.share - self._share_before
        left = timedelta(seconds=round(seconds * (1 - self.share) / gained)) if gained > 0 else "?"
        return f"{self.share:.0%}, {self.documents:,} documents, {rate:,.0f} a second, {left} left"

    def has_lost_a_worker(self) -> bool:
        """Say whether a process on this machine died in a task, as when memory runs out."""
        return any(
            _is_dead(self._tallies[rank]) and not self._run.is_marked(rank)
            for rank in self._unfinished
        )


def _is_dead(tally: Tally) -> bool:
    try:
        if tally.process:
            os.kill(tally.process, 0)
    except ProcessLookupError:
        return True
    return False
