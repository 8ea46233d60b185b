"""From the paths that a user names to the files that are read."""

import os
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from acronymist.readers._source import suffix_of


def input_files(paths: Iterable[str | PathLike[str]]) -> Iterator[Path]:
    """Yield each file once, in order. Folders are walked, and `-` stays as it is."""
    seen = set()
    for path in map(Path, paths):
        for file in _walk(path) if path.is_dir() else [path]:
            if (real := os.path.realpath(file)) not in seen:
                seen.add(real)
                yield file


def _walk(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if path.is_dir():
            yield from _walk(path)
        elif suffix_of(path.name) in {".txt", ".md", ".jsonl"}:
            yield path
