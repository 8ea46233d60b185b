"""Mining the pairs that the linker finds in a corpus, without the generator's help."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from acronymist.identify.linker.linker import Linker
from acronymist.system.files import write_text
from acronymist.system.progress import progress
from acronymist.text.folding import tidy
from acronymist.training.texts import texts_of

_HEADER = "short\tlong\tcount\tsource"


class MinedPair(NamedTuple):
    """A pair as it was written, and in how many texts of the file named `source`."""

    short: str
    long: str
    count: int  # type: ignore[assignment] # it hides tuple.count, which nobody calls
    source: str


def mined_pairs(files: Sequence[Path], work: Path) -> list[MinedPair]:
    """Return the pairs of the files. They are kept in `work`, and mined only if not there."""
    table = work / "pairs.tsv"
    if not table.is_file():
        rows = ("\t".join(map(str, pair)) for pair in _mine(files))
        write_text(table, "\n".join([_HEADER, *rows, ""]))
    lines = table.read_text(encoding="utf-8").split("\n")[1:-1]
    fields = (line.split("\t") for line in lines)
    return [MinedPair(short, long, int(count), source) for short, long, count, source in fields]


def _mine(files: Sequence[Path]) -> Iterator[MinedPair]:
    linker = Linker.load()
    with progress("mining", len(files)) as advance:
        for file in files:
            counts: Counter[tuple[str, str]] = Counter()
            for text in texts_of([file]):
                counts.update({(tidy(d.short.text), d.long_form) for d in linker.link(text)})
            for (short, long), count in sorted(counts.items()):
                yield MinedPair(short, long, count, file.name.partition(".")[0])
            advance(file.name)
