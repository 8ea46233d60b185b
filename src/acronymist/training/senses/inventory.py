"""Building the inventory that ships: what `mine` finds, what lists add, and where each is from."""

import gzip
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatch
from itertools import chain, pairwise
from pathlib import Path

from acronymist.errors import AcronymistError, InputError
from acronymist.inventory.context import telling_words
from acronymist.inventory.entry import Entry
from acronymist.inventory.store import (
    FILE_NAME,
    PACKED_FILE_NAME,
    Store,
    rows_in_order,
    write_store,
)
from acronymist.lang.language import ENGLISH
from acronymist.system.model_folder import writing_model
from acronymist.training.recipe import Run
from acronymist.training.senses.lists import common_senses, listed_senses
from acronymist.training.texts import texts_of

_Entries = dict[tuple[str, str], Entry]

_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class _Settings:
    texts: list[str]
    pairs_only: list[str] = field(default_factory=list)
    lists: list[str] = field(default_factory=list)
    common: list[str] = field(default_factory=list)
    written_out_in: list[str] = field(default_factory=list)
    fields: dict[str, list[str]] = field(default_factory=dict)
    coarse: list[str] = field(default_factory=list)
    coarse_in_lists: list[str] = field(default_factory=list)
    min_score: float = 0.5
    jobs: int = 1


def train(run: Run) -> None:
    """Mine the texts, add the lists, and make a model folder of the inventory."""
    settings = run.settings(_Settings)
    texts, pairs_only = run.files(settings.texts), run.files(settings.pairs_only)
    lists, plain = run.files(settings.lists), run.files(settings.written_out_in)
    common = [run.recipe.parent / name for name in settings.common]
    if (lists or common) and not settings.fields:
        raise InputError(f"{run.recipe}: lists need a table of [fields]")
    source = {
        file.resolve(): _source(run, file, settings.fields)
        for file in (*texts, *pairs_only, *lists)
    }
    listed = [entry for file in lists for entry in listed_senses(file, source[file.resolve()])]
    written = [entry for file in common for entry in common_senses(file)]
    parts = _mine(run, texts, pairs_only, settings)
    mined = (entry for file, part in parts.items() for entry in _from(part, source[file]))
    entries = _added(
        _without(settings.coarse, chain(mined, _without(settings.coarse_in_lists, listed)))
    )
    for entry in entries.values():
        entry.words = telling_words(entry)
    _add_written(entries, written)
    _count_written_out(entries.values(), texts_of(plain))
    path, documents = run.work / f"whole.{FILE_NAME}", sum(p.documents for p in parts.values())
    write_store(path, rows_in_order(entries), documents)
    facts = run.facts([*texts, *pairs_only, *lists, *common, *plain])
    facts["scores"] = {"documents": documents, "senses": len(entries)}
    with writing_model(run.model, "inventory", facts) as folder:
        (folder / PACKED_FILE_NAME).write_bytes(gzip.compress(path.read_bytes(), mtime=0))


def source_name(file: Path) -> str:
    """Return the name by which a sense says that it is from this file."""
    return "_".join(file.name.partition(".")[0].split())


def _source(run: Run, file: Path, fields: Mapping[str, list[str]]) -> str:
    """Return "field/name", by the first field that has a pattern for the file, if any are set."""
    for name, patterns in fields.items():
        if any(fnmatch(file.as_posix(), f"*/{pattern}") for pattern in patterns):
            return f"{'_'.join(name.split())}/{source_name(file)}"
    if fields:
        raise InputError(f"{run.recipe}: none of the [fields] has a pattern for {file}")
    return ""


def _mine(
    run: Run, texts: list[Path], pairs_only: list[Path], settings: _Settings
) -> dict[Path, Store]:
    """Return the counts of each file, which is a task of its own."""
    folder = run.work / "mined"
    command = [sys.executable, "-m", "acronymist", "mine", *map(str, texts), f"--output={folder}"]
    command += [f"--pairs-only={file}" for file in pairs_only]
    command += [f"--min-score={settings.min_score}", f"--jobs={settings.jobs}"]
    command += [f"--tasks={len(texts) + len(pairs_only)}"]
    if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode:
        raise AcronymistError(f"{run.recipe}: not every text was mined")
    files = json.loads((folder / "plan.json").read_bytes())["files"]
    parts = map(Store, sorted((folder / "parts").glob("*.sqlite")))
    return {Path(path).resolve(): part for (path, *_), part in zip(files, parts, strict=True)}


def _from(part: Store, source: str) -> Iterator[Entry]:
    for entry in map(Entry.from_row, part):
        if source:
            entry.sources[source] = entry.count
        yield entry


def _without(patterns: list[str], entries: Iterable[Entry]) -> Iterable[Entry]:
    """Leave out the senses in whose "short = long" a pattern finds whole words."""
    if not patterns:
        return entries
    found = re.compile(rf"\b(?:{'|'.join(patterns)})\b", re.IGNORECASE).search
    return (each for each in entries if not found(f"{each.short} = {each.long}"))


def _added(given: Iterable[Entry]) -> _Entries:
    entries: _Entries = {}
    for entry in given:
        if entries.setdefault(_key(entry), entry) is not entry:
            entries[_key(entry)].add(entry)
    return entries


def _key(entry: Entry) -> tuple[str, str]:
    return entry.short, ENGLISH.long_key(entry.long)


def _add_written(entries: _Entries, written: list[Entry]) -> None:
    """Their words count as much as the commonest mined one, and their spelling is the one shown."""
    for entry in written:
        known = entries.setdefault(_key(entry), Entry(entry.short))
        entry.words = Counter(dict.fromkeys(entry.words, max(known.words.values(), default=1)))
        entry.labelled = entry.long
        known.add(entry)


def _count_written_out(entries: Iterable[Entry], texts: Iterable[str]) -> None:
    """The best-known senses are seldom defined, but often written in full."""
    phrases: dict[tuple[str, ...], list[Entry]] = {}
    for entry in entries:
        phrases.setdefault(tuple(_WORD.findall(entry.long.lower())), []).append(entry)
    starts = {phrase[:end] for phrase in phrases for end in range(2, len(phrase) + 1)}
    for text in texts:
        words, found = tuple(_WORD.findall(text.lower())), set()
        for start, pair in enumerate(pairwise(words)):
            phrase: tuple[str, ...] = pair
            while phrase in starts:
                found.add(phrase)
                end = start + len(phrase)
                phrase = words[start : end + 1] if end < len(words) else ()
        for entry in chain.from_iterable(phrases.get(phrase, ()) for phrase in found):
            entry.written_out += entry.short not in text
