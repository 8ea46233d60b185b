"""Adding up inventories a range of short forms at a time, so that any number fit in memory."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain
from os import PathLike
from pathlib import Path

from acronymist.errors import InputError
from acronymist.inventory.context import telling_words
from acronymist.inventory.entry import Row, by_sense
from acronymist.inventory.store import Store, rows_in_order, short_order, unpacked, write_store
from acronymist.system.workers import ordered_map

_Range = tuple[str, str | None]

_ROWS_PER_SAMPLE = 100
_MIN_SAMPLES_PER_RANGE = 40


def merge_stores(
    sources: Sequence[str | PathLike[str]],
    output: Path,
    *,
    jobs: int = 1,
    min_count: int = 1,
    keep_all_words: bool = False,
) -> None:
    """Write the sum of the inventories. Their order and `jobs` do not change a byte of it.

    Args:
        sources: The inventories. `output` may be one of them.
        output: The file to write.
        jobs: Worker processes.
        min_count: Leave out the senses that fewer documents define.
        keep_all_words: Do not cut the context words down, since the sum is itself only a part.
    """
    files: list[Path] = []
    samples: list[str] = []
    documents = next_sample = 0
    for store in map(Store, sources):
        if store.path.resolve() in files:
            raise InputError(f"{store.path} is named twice, and would be counted twice")
        files.append(store.path.resolve())
        documents += store.documents
        samples += map(store.short_at, range(next_sample, len(store), _ROWS_PER_SAMPLE))
        next_sample = (next_sample - len(store)) % _ROWS_PER_SAMPLE
    # Every file is opened for every range, so more files call for wider ranges.
    step = max(_MIN_SAMPLES_PER_RANGE, len(files) // 4)
    bounds = sorted(samples, key=short_order)[step::step]
    ranges = zip(["", *bounds], [*bounds, None], strict=True)
    with ExitStack() as copies:
        plain = [copies.enter_context(unpacked(file)) for file in files]
        merged = ordered_map(_Sum(plain, min_count, keep_all_words), ranges, jobs)
        write_store(output, chain.from_iterable(merged), documents)


@dataclass(frozen=True)
class _Sum:
    """Adds up one range of short forms over all the files."""

    files: list[Path]
    min_count: int
    keep_all_words: bool

    def __call__(self, short_forms: _Range) -> list[Row]:
        entries = by_sense(row for file in self.files for row in Store(file).between(*short_forms))
        # A listed sense has no documents, and is dropped only when a minimum is asked for.
        entries = {key: e for key, e in entries.items() if max(e.count, 1) >= self.min_count}
        if not self.keep_all_words:
            for entry in entries.values():
                entry.words = telling_words(entry)
        return list(rows_in_order(entries))
