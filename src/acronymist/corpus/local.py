"""Mining from Python, on this machine."""

import json
import os
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from acronymist._document import Document
from acronymist.corpus import mining, slurm
from acronymist.corpus.plan import Settings
from acronymist.corpus.run import RunFolder
from acronymist.errors import InputError
from acronymist.inventory.inventory import Inventory
from acronymist.system.files import write_text
from acronymist.system.workers import batched

_Input = str | PathLike[str] | Document

_CHARACTERS_PER_FILE = 5_000_000


def mine(
    paths_or_texts: _Input | Iterable[_Input],
    out: str | PathLike[str],
    *,
    jobs: int = 1,
    tasks: int | None = None,
    pairs_only: Iterable[str | PathLike[str]] = (),
    **options: Any,
) -> Inventory:
    """Mine a corpus into the folder `out`, as the command does, and open its inventory.

    A run that was stopped goes on. What cannot be read is listed in `out/rejects.jsonl`.

    Args:
        paths_or_texts: Files, folders, documents or texts. A string is a path if it names one or
            has no white space. Texts are kept in `out/texts/`, since workers read files.
        out: Where the results go.
        jobs: Worker processes.
        tasks: Shards of the file list; by default, by its size.
        pairs_only: Mine these files too, but keep none of their context words.
        **options: `mentions`, `tagger`, `linker` and `min_score`, as `FindAcronyms` has them, and
            the options of `read`.
    """
    run, settings = RunFolder(Path(out).resolve()), Settings.of(**options)
    given = (
        [paths_or_texts]
        if isinstance(paths_or_texts, str | PathLike | Document)
        else paths_or_texts
    )
    with run.locked():
        slurm.refuse_if_queued(run)
        paths = _as_files(given, run, settings)
        plan = mining.planned(run, paths, [os.fspath(path) for path in pairs_only], tasks, settings)
        mining.begin(run, plan, jobs)
        mining.run_to_the_end(run, "local", jobs, None)
    return Inventory(run.inventory)


def _as_files(given: Iterable[_Input], run: RunFolder, settings: Settings) -> list[str]:
    paths: list[str] = []

    def lines() -> Iterator[str]:
        for number, each in enumerate(given):
            if isinstance(each, Document):
                yield (
                    json.dumps({settings.id_field: each.id, settings.text_field: each.text}) + "\n"
                )
            elif isinstance(each, str) and len(each.split()) != 1 and not os.path.exists(each):  # noqa: PTH110
                yield json.dumps({settings.id_field: number, settings.text_field: each}) + "\n"
            else:
                paths.append(os.fspath(each))

    for number, batch in enumerate(batched(lines(), _CHARACTERS_PER_FILE, len)):
        file, text = run.path / "texts" / f"{number:05d}.jsonl", "".join(batch)
        if not file.exists():
            write_text(file, text)
        elif file.read_text("utf-8") != text:
            raise InputError(f"{file} holds other texts; choose another output folder")
        paths.append(str(file))
    return paths
