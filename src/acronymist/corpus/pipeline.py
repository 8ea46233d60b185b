"""The steps of `mine`: read a task's files, find acronyms, and write the results."""

import gzip
import json
import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from datatrove.data import Document as Item
from datatrove.pipeline.base import PipelineStep

from acronymist._document import markup_of
from acronymist.corpus.plan import InputFile
from acronymist.corpus.run import RunFolder, Tally
from acronymist.corpus.step import ERROR, PAIRS_ONLY, PARSED, RESULT, FindAcronyms, cause_of
from acronymist.readers.read import documents_in
from acronymist.readers.source import Options, Source
from acronymist.system.files import reading, replacing

_LEDGER = "acronymist_ledger"
_SECONDS_BETWEEN_REPORTS = 1.0


def mining_steps(run: RunFolder) -> list[Any]:
    """Return the pipeline that every executor runs."""
    settings = run.plan.settings
    finding = FindAcronyms(
        run.parts,
        mentions=settings.mentions,
        tagger=settings.tagger,
        linker=settings.linker,
        min_score=settings.min_score,
        max_characters=settings.max_characters,
    )
    return [ReadFiles(run.path), finding, WriteResults(run.path)]


class _Ledger:
    """Reads a task's files, and keeps its rejects and its tally."""

    def __init__(self, run: RunFolder, rank: int, rejects: IO[str]) -> None:
        self._run, self._rank, self._rejects = run, rank, rejects
        self._documents = self._rejected = self._bytes_done = self._unread = 0
        self._stale = run.stale_records(rank)
        self._path = ""
        self._stream: IO[bytes] | None = None
        self.report()

    def items(self, file: InputFile) -> Iterator[Item]:
        """Yield a file's documents. Each carries this ledger, for the step that writes it."""
        settings = self._run.plan.settings
        limits = settings.max_characters, settings.max_member_bytes
        options = Options(
            settings.text_field,
            settings.id_field,
            *limits,
            settings.encoding,
            settings.root,
            language=settings.language,
        )
        self._path, path = file.path, Path(file.path)
        stale = self._stale.get(file.path, Counter())
        try:
            with reading(path) as self._stream:
                source = Source(self._stream, file.path, options, path)
                for document in documents_in(source, self.reject):
                    if stale[document.id]:
                        stale[document.id] -= 1
                        continue
                    self._unread += bool(markup_of(document).unread)
                    facts = {PARSED: document, PAIRS_ONLY: file.pairs_only, _LEDGER: self}
                    yield Item(document.text, document.id, metadata=facts)
        except Exception as error:  # Not even a bug may let one file sink a shard.
            self.reject(cause_of(error, file.path))
        self._bytes_done += file.size

    def accept(self) -> None:
        """Count a document whose result is written."""
        self._documents += 1
        self._report_if_due()

    def reject(self, cause: object) -> None:
        """Count a record or a file that failed, and write down why."""
        self._rejects.write(json.dumps({"path": self._path, "cause": str(cause)}) + "\n")
        self._rejected += 1
        self._report_if_due()

    def report(self) -> None:
        """Save the tally."""
        in_file = self._stream.tell() if self._stream and not self._stream.closed else 0
        done = self._bytes_done + in_file
        tally = Tally(self._documents, self._rejected, done, os.getpid(), self._unread)
        self._run.report(self._rank, tally)
        self._reported = time.monotonic()

    def _report_if_due(self) -> None:
        if time.monotonic() - self._reported > _SECONDS_BETWEEN_REPORTS:
            self.report()


class _RunStep(PipelineStep):  # type: ignore[misc]
    type = "ACRONYMIST"

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder


class ReadFiles(_RunStep):
    """Yields the documents of the files that the plan gives a task."""

    name = "Read files"

    def run(self, data: None, rank: int = 0, world_size: int = 1) -> Iterator[Item]:
        """Read on past bad records and bad files."""
        run = RunFolder(self._folder)
        with (
            replacing(run.part(rank, "rejects")) as scratch,
            scratch.open("w", encoding="utf-8") as rejects,
        ):
            ledger = _Ledger(run, rank, rejects)
            for file in run.plan.shard(rank):
                yield from ledger.items(file)
            ledger.report()


class WriteResults(_RunStep):
    """Writes a line for each document."""

    name = "Write results"

    def run(self, data: Iterable[Item], rank: int = 0, world_size: int = 1) -> None:
        """Write the task's results, whole or not at all."""
        with (
            replacing(RunFolder(self._folder).results(rank)) as scratch,
            gzip.open(scratch, "wt", 1, "utf-8", "backslashreplace") as results,
        ):
            for facts in (item.metadata for item in data):
                if ERROR in facts:
                    facts[_LEDGER].reject(facts[ERROR])
                else:
                    results.write(json.dumps(facts[RESULT], ensure_ascii=False) + "\n")
                    facts[_LEDGER].accept()


class Survey(_RunStep):
    """Finds the PubMed records that are out of date. On Slurm it is a job before the tasks."""

    name = "Survey"

    def run(self, data: None, rank: int = 0, world_size: int = 1) -> None:
        """Survey on the processors that the job was given."""
        RunFolder(self._folder).survey(_processors_of_job())


class Finish(_RunStep):
    """Merges the tasks' counts. On Slurm it is a job of its own, which waits for theirs."""

    name = "Merge"

    def run(self, data: None, rank: int = 0, world_size: int = 1) -> None:
        """Check and merge, on the processors that the job was given."""
        RunFolder(self._folder).finish(_processors_of_job())


def _processors_of_job() -> int:
    return int(os.environ.get("SLURM_CPUS_PER_TASK", 1))
