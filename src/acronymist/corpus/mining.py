"""One run of `mine`, from the paths that were named to the inventory."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from acronymist.corpus.plan import Plan, Settings
from acronymist.corpus.run import RunFolder
from acronymist.corpus.watching import Watcher
from acronymist.errors import AcronymistError, InputError
from acronymist.identify.core.compiled import note_work
from acronymist.inventory.store import Store
from acronymist.readers.paths import input_files
from acronymist.system.progress import printable, say, status_line, warn

_SECONDS_BETWEEN_LOOKS = 0.5
_REJECTS_SHOWN = 3


def planned(
    run: RunFolder,
    paths: Sequence[str],
    pairs_only: Sequence[str],
    tasks: int | None,
    settings: Settings,
) -> Plan:
    """Return the plan for these inputs. Nothing is written yet."""
    if os.name != "posix":
        raise InputError("mine runs on Linux and macOS; on Windows, use WSL")
    if "-" in (*paths, *pairs_only):
        raise InputError("mine needs files that can be read again, not standard input")
    named = input_files([*paths, *pairs_only], text_field=settings.text_field)
    files = [_absolute(file) for file in named if not run.owns(file.resolve())]
    closed = {file.resolve() for file in input_files(pairs_only, text_field=settings.text_field)}
    return Plan.make(files, {file for file in files if file.resolve() in closed}, tasks, settings)


def begin(run: RunFolder, plan: Plan, jobs: int | None) -> None:
    """Begin the run, or check that it can go on, and say what the user should know of it."""
    run.begin(plan)
    if plan.models != run.plan.models:
        warn("a model has changed since this run began; the complete tasks keep their results")
    files = plan.files
    note_work(sum(file.size for file in files))
    if empty := [file.path for file in plan.files if file.modified and not file.size]:
        say(f"empty files: {len(empty):,}, such as {printable(empty[0])}")
    if jobs and jobs > len(files):
        say(
            f"a file is never split, so only {len(files)} of the {jobs} workers will have work; "
            "cut the input into more files"
        )
    elif jobs and jobs > plan.tasks:
        say(f"only {plan.tasks} of the {jobs} workers will have work; raise --tasks")
    if done := plan.tasks - len(run.incomplete()):
        say(f"resuming: {done} of {plan.tasks} tasks are complete")


def _absolute(file: Path) -> Path:
    # A link keeps its own name, whose extension may be what tells the format.
    return file.parent.resolve() / file.name


def run_to_the_end(run: RunFolder, executor: str, jobs: int | None, ray_address: str | None) -> int:
    """Run the tasks that are not complete, merge, and return how many inputs were rejected."""
    began = time.monotonic()
    watcher = Watcher(run)
    processors = min(jobs or 1, os.cpu_count() or 1)
    if left := len(run.incomplete()):
        with status_line() as show:
            show("looking for revised PubMed records")
            run.survey(processors)
        cluster = [ray_address] if executor == "ray" and ray_address not in (None, "local") else []
        # A cluster has its own limit on how many tasks run at once.
        workers = min(left, jobs or (left if cluster else 1))
        with _launched(run, [executor, workers, *cluster]) as launcher:
            _watch(launcher, watcher, watch_workers=executor == "local")
    with status_line() as show:
        show(f"merging the counts of {watcher.documents:,} documents")
        run.finish(processors)
    say(
        f"{watcher.documents:,} documents, {len(Store(run.inventory)):,} senses, "
        f"{watcher.rejects:,} rejected, in {time.monotonic() - began:.0f} s"
    )
    if watcher.partly_read:
        say(f'documents read only in part: {watcher.partly_read:,}; see "unread" in their results')
    if watcher.rejects:
        with run.rejects.open(encoding="utf-8") as rejects:
            for line in islice(rejects, _REJECTS_SHOWN):
                say(f"rejected: {printable(json.loads(line)['cause'])}")
        say(f"every reject is in {run.rejects}")
    return watcher.rejects


@contextmanager
def _launched(run: RunFolder, arguments: list[object]) -> Iterator[subprocess.Popen[bytes]]:
    """Start the executor. Leaving the block closes its standard input, which ends it."""
    run.logs.mkdir(exist_ok=True)
    log_file = run.logs / "executor.log"
    command = [sys.executable, "-P", "-m", "acronymist.corpus.launcher"]
    command += map(str, [run.path, *arguments])
    with (
        log_file.open("wb") as log,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=log, stderr=log, process_group=0
        ) as launcher,
    ):
        yield launcher
    if launcher.returncode:
        last_words = log_file.read_text(encoding="utf-8", errors="replace").strip()
        say("the executor failed: " + printable(last_words.rpartition("\n")[2]))


def _watch(launcher: subprocess.Popen[bytes], watcher: Watcher, watch_workers: bool) -> None:
    with status_line() as show:
        while launcher.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                launcher.wait(_SECONDS_BETWEEN_LOOKS)
            watcher.refresh()
            show(f"mining: {watcher.note()}")
            # A pool of processes would wait for the lost task for ever.
            if watch_workers and launcher.returncode is None and watcher.has_lost_a_worker():
                raise AcronymistError(
                    "a worker was killed, perhaps for lack of memory; "
                    "the same command goes on from here"
                )
