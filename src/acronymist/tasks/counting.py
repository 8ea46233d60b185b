"""Counting the pairs that documents define, into an inventory."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from acronymist._document import Document
from acronymist._results import Definition
from acronymist.inventory.context import keywords
from acronymist.inventory.entry import Entry
from acronymist.inventory.merging import merge_stores
from acronymist.inventory.store import rows_in_order, write_store
from acronymist.lang.language import ENGLISH
from acronymist.text.folding import tidy
from acronymist.text.senses import short_key, storable

# A definition takes up to 2 kB while it is in memory.
_DEFINITIONS_IN_MEMORY = 50_000
_CONTEXT_CHARACTERS = 3000


class PairCounter:
    """Counts in memory, and moves the counts to a file in `folder` whenever it holds `limit`."""

    def __init__(self, folder: Path, limit: int) -> None:
        self.files: list[Path] = []
        self._folder = folder
        self._limit = limit
        self._entries: dict[tuple[str, str], Entry] = {}
        self._documents = self._definitions = 0

    def add(
        self, document: Document, definitions: Iterable[Definition], *, pairs_only: bool = False
    ) -> None:
        """Count each sense of a document once. With `pairs_only`, keep none of its other words."""
        self._documents += 1
        passages: dict[int, list[str]] = {}
        for key, definition in _first_of_each_sense(definitions).items():
            variant = storable(tidy(definition.short.text)), storable(definition.long_form)
            entry = Entry(key[0], Counter([variant]), [storable(document.id)])
            if not pairs_only:
                start = _passage_start(definition.short.start, len(document.text))
                if start not in passages:
                    passages[start] = keywords(document.text[start : start + _CONTEXT_CHARACTERS])
                entry.contexts, entry.words = 1, Counter(passages[start])
            if self._entries.setdefault(key, entry) is not entry:
                self._entries[key].add(entry)
            self._definitions += 1
        if self._definitions >= self._limit:
            self.files.append(self._folder / f"{len(self.files)}.part")
            self.write(self.files[-1])

    def write(self, path: Path) -> None:
        """Move the counts that are in memory to an inventory."""
        write_store(path, rows_in_order(self._entries), self._documents)
        self._entries = {}
        self._documents = self._definitions = 0


@contextmanager
def counting(path: Path, limit: int = _DEFINITIONS_IN_MEMORY) -> Iterator[PairCounter]:
    """Yield a counter; on success, write all that it counted to `path`, ready for merging."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(".partial", ".", path.parent) as folder:
        counter = PairCounter(Path(folder), limit)
        yield counter
        rest = Path(folder, "rest.part") if counter.files else path
        counter.write(rest)
        if counter.files:
            merge_stores([*counter.files, rest], path, keep_all_words=True)


def _first_of_each_sense(definitions: Iterable[Definition]) -> dict[tuple[str, str], Definition]:
    senses: dict[tuple[str, str], Definition] = {}
    for definition in definitions:
        key = short_key(definition.short.text), ENGLISH.long_key(definition.long_form)
        if all(key):
            senses.setdefault(key, definition)
    return senses


def _passage_start(offset: int, length: int) -> int:
    """Place a passage around an offset. Definitions that lie close together share one."""
    stride = _CONTEXT_CHARACTERS // 3
    return max(0, min((offset // stride - 1) * stride, length - _CONTEXT_CHARACTERS))
