"""The output folder of `mine`: where everything lies, and how a run begins and ends."""

import json
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from acronymist.corpus.plan import Plan
from acronymist.corpus.revisions import is_pubmed, superseded
from acronymist.errors import AcronymistError, InputError
from acronymist.inventory.merging import merge_stores
from acronymist.inventory.store import FILE_NAME
from acronymist.system.files import replacing, write_text

_PLAN = "plan.json"
_REJECTS = "rejects.jsonl"
_NAMES = (_PLAN, _REJECTS, FILE_NAME, "results", "parts", "logs")
_LEFT_BY_A_KILL = ("parts/.*.partial*", "results/.*.partial*", ".inventory.*.partial.sqlite")
_TASKS_NAMED = 5


class Tally(NamedTuple):
    """How far a task has come. `process` works on it, on the machine that runs it."""

    documents: int = 0
    rejects: int = 0
    bytes_read: int = 0
    process: int = 0
    unread: int = 0


@dataclass(frozen=True)
class RunFolder:
    """The folder of one run, by its absolute path."""

    path: Path

    @cached_property
    def plan(self) -> Plan:
        """The plan that `begin` saved."""
        return Plan.load(self.path / _PLAN)

    @property
    def inventory(self) -> Path:
        """The merged inventory, which exists only once every task is complete."""
        return self.path / FILE_NAME

    @property
    def rejects(self) -> Path:
        """The rejects of all tasks."""
        return self.path / _REJECTS

    @property
    def parts(self) -> Path:
        """Where the tasks keep their counts, rejects and tallies."""
        return self.path / "parts"

    @property
    def logs(self) -> Path:
        """Where datatrove keeps its logs and completion markers."""
        return self.path / "logs"

    def results(self, rank: int) -> Path:
        """Return the file of a task's per-document results."""
        return self.path / "results" / f"{rank:05d}.jsonl.gz"

    def part(self, rank: int, kind: str) -> Path:
        """Return one of a task's files: `sqlite`, `rejects`, `tally` or `superseded`."""
        return self.parts / f"{rank:05d}.{kind}"

    def owns(self, file: Path) -> bool:
        """Say whether a file is the run's own, and so not an input."""
        return file.is_relative_to(self.path) and file.relative_to(self.path).parts[0] in _NAMES

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs out of the folder. The lock ends with this process, however that ends."""
        from filelock import FileLock, Timeout

        taken = [self.path / name for name in _NAMES if (self.path / name).exists()]
        if taken and not (self.path / _PLAN).exists():
            raise InputError(f"{taken[0]} is in the way; choose another output folder")
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / ".lock").acquire(blocking=False)
        except Timeout:
            raise InputError(
                f"{self.path} is locked by another run of mine; wait, or choose another folder"
            ) from None
        with lock:
            yield

    def begin(self, plan: Plan) -> None:
        """Save the plan, or make sure that it is the one that the folder was begun with."""
        if not (self.path / _PLAN).exists():
            plan.save(self.path / _PLAN)
        elif change := plan.change_since(self.plan):
            raise InputError(
                f"cannot resume the run in {self.path}: {change}; choose another output folder"
            )
        for rank in self.incomplete():
            # A task is done again if one of its files was lost, whatever its marker says.
            self._marker(rank).unlink(missing_ok=True)
            self.part(rank, "tally").unlink(missing_ok=True)
            try:
                self.stale_records(rank)
            except (ValueError, TypeError, AttributeError):
                self.part(rank, "superseded").unlink()

    def unsurveyed(self) -> list[str]:
        """Return the files of PubMed records, if it is not yet known which records are stale."""
        if all(self.part(rank, "superseded").exists() for rank in self.incomplete()):
            return []
        return [file.path for file in self.plan.files if is_pubmed(file.path)]

    def survey(self, jobs: int) -> None:
        """Tell each task which of its PubMed records are revised or deleted by later ones."""
        if not (files := self.unsurveyed()):
            return
        stale = dict(superseded(files, jobs))
        for rank in range(self.plan.tasks):
            own = {file.path: stale.get(file.path, Counter()) for file in self.plan.shard(rank)}
            write_text(self.part(rank, "superseded"), json.dumps(own))

    def stale_records(self, rank: int) -> dict[str, Counter[str]]:
        """Return what `survey` found for a task's files."""
        file = self.part(rank, "superseded")
        found = json.loads(file.read_bytes()) if file.exists() else {}
        return {path: Counter(counts) for path, counts in found.items()}

    def is_marked(self, rank: int) -> bool:
        """Say whether datatrove has marked a task as complete."""
        return self._marker(rank).exists()

    def incomplete(self) -> list[int]:
        """Return the tasks whose output cannot be trusted."""

        def is_whole(rank: int) -> bool:
            parts = (self.part(rank, kind) for kind in ("sqlite", "rejects"))
            files = [self._marker(rank), self.results(rank), *parts]
            return all(map(Path.exists, files)) and self.tally(rank) != Tally()

        return [rank for rank in range(self.plan.tasks) if not is_whole(rank)]

    def tally(self, rank: int) -> Tally:
        """Return what a task last reported; nothing, if that is lost or damaged."""
        with suppress(FileNotFoundError, ValueError, TypeError):
            numbers = json.loads(self.part(rank, "tally").read_bytes())
            if all(isinstance(number, int | float) for number in numbers):
                return Tally(*numbers)
        return Tally()

    def report(self, rank: int, tally: Tally) -> None:
        """Let whoever watches the run know how far a task has come."""
        write_text(self.part(rank, "tally"), json.dumps(tally))

    def finish(self, jobs: int) -> None:
        """Check that every task is complete, then merge their rejects and their counts."""
        if missing := self.incomplete():
            named = ", ".join(map(str, missing[:_TASKS_NAMED]))
            raise AcronymistError(
                f"{len(missing)} of {self.plan.tasks} tasks did not finish ({named}"
                f"{', …' if missing[_TASKS_NAMED:] else ''}); the cause is in {self.logs}, "
                "and the same command goes on from here"
            )
        for litter in [file for pattern in _LEFT_BY_A_KILL for file in self.path.glob(pattern)]:
            shutil.rmtree(litter) if litter.is_dir() else litter.unlink()
        ranks = range(self.plan.tasks)
        with replacing(self.rejects) as scratch, scratch.open("wb") as rejects:
            for rank in ranks:
                with self.part(rank, "rejects").open("rb") as part:
                    shutil.copyfileobj(part, rejects)
        merge_stores([self.part(rank, "sqlite") for rank in ranks], self.inventory, jobs=jobs)

    def _marker(self, rank: int) -> Path:
        return self.logs / "completions" / f"{rank:05d}"
