"""The pairs that a generator's recipe names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from acronymist.errors import InputError
from acronymist.evaluation.generation import HEADLINE_RANKS, Coverage
from acronymist.evaluation.pair_table import Pair, read_pairs
from acronymist.inventory.inventory import Inventory
from acronymist.system.progress import printable, say
from acronymist.text.folding import fold
from acronymist.training.generator.mining import mined_pairs
from acronymist.training.recipe import Run

_EXAMPLES_SHOWN = 3


@dataclass(frozen=True)
class PairSources:
    """The settings that say where the pairs come from. Each path is a pattern in the data folder.

    Attributes:
        texts: Prose to mine.
        pairs: Tables of pairs, or BioC corpora.
        inventories: Files that `acronymist mine` wrote.
        exclude: Test sets, whose long forms are kept out of training.
    """

    texts: list[str] = field(default_factory=list)
    pairs: list[str] = field(default_factory=list)
    inventories: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    seed: int = 0

    def __post_init__(self) -> None:
        if not (self.texts or self.pairs or self.inventories):
            raise InputError("name the training data in texts, pairs or inventories")

    def facts(self, run: Run) -> dict[str, Any]:
        """Return what a model's manifest says of its pairs."""
        files = run.files([*self.texts, *self.pairs, *self.inventories])
        return {**run.facts(files), "excluded": run.facts(run.files(self.exclude))["training_data"]}

    def read(self, run: Run) -> list[Pair]:
        """Return the pairs, one for each source that has it, without the excluded long forms."""
        tested = [pair for file in run.files(self.exclude) for pair in read_pairs(file)]
        return without_long_forms(list(self._all_pairs(run)), tested)

    def _all_pairs(self, run: Run) -> Iterator[Pair]:
        for file in run.files(self.pairs):
            yield from read_pairs(file)
        for file in run.files(self.inventories):
            for short, long, seen in Inventory(file).pairs():
                yield Pair(short, long, seen=seen, source=file.stem)
        if self.texts:
            for short, long, seen, source in mined_pairs(run.files(self.texts), run.work):
                yield Pair(short, long, seen=seen, source=source)


def long_form_key(long: str) -> str:
    """Return a long form without case, punctuation, spaces or a final `s`."""
    return fold(long).rstrip("s")


def without_long_forms(pairs: Sequence[Pair], tested: Sequence[Pair]) -> list[Pair]:
    """Leave out the pairs whose long form is that of a tested pair."""
    keys = {long_form_key(pair.long) for pair in tested}
    return [pair for pair in pairs if long_form_key(pair.long) not in keys]


def weight_of_source(source: str, weights: dict[str, float]) -> float:
    """Return the weight of the first pattern that matches the source, else 1."""
    return next((weight for name, weight in weights.items() if fnmatchcase(source, name)), 1.0)


def report_left_out(left_out: Sequence[Pair], total: int, reason: str) -> None:
    """Say how many pairs cannot be learned from, and refuse to go on with none."""
    examples = "; ".join(f"{pair.long} ({pair.short})" for pair in left_out[:_EXAMPLES_SHOWN])
    if len(left_out) == total:
        cause = f"all {total:,} {reason}, such as {examples}" if total else "all are excluded"
        raise InputError(f"no pairs to train on: {cause}")
    if left_out:
        say(printable(f"{len(left_out):,} of {total:,} pairs {reason}, such as: {examples}"))


def card_scores(name: str, scored: Coverage) -> dict[str, float]:
    """Return the lines of a model card for one test set."""
    label = f"{name} ({scored.pairs:,} pairs), top"
    return {f"{label} {rank}": scored.top[rank - 1] for rank in HEADLINE_RANKS}


def require_kind(run: Run, kind: str) -> None:
    """Refuse a recipe of another kind."""
    if run.table.get("kind") != kind:
        raise InputError(f"{run.recipe}: this experiment needs a recipe of the kind {kind!r}")
