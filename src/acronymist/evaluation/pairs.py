"""Scoring the pairs of short and long forms that were found, document by document."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from acronymist.evaluation.gold import GoldDocument
from acronymist.identify.linker.linker import Linker, long_form_of
from acronymist.identify.patterns.propose import propose
from acronymist.system.model_folder import BUNDLED, ModelFolder

Pair = tuple[str, str]


class PairError(NamedTuple):
    """A pair that was "missed", or found though "spurious"."""

    document: str
    kind: str
    short: str
    long: str


@dataclass(frozen=True, slots=True)
class PairScores:
    """Micro-averaged percentages, and the errors behind them."""

    precision: float
    recall: float
    f1: float
    errors: list[PairError]


def comparable(short: str, long: str) -> Pair:
    """Return a pair with its white space collapsed and its long form in lower case."""
    return " ".join(short.split()), " ".join(long.split()).lower()


def was_trained_on(corpus: Path, linker: Path | None) -> bool:
    """Say whether a linker, by default the one in the package, names a corpus among its data."""
    manifest = ModelFolder.open(linker or BUNDLED / "linker", "linker").manifest
    return corpus.name in (PurePosixPath(name).name for name in manifest.get("training_data", ()))


def candidate_recall(gold: Sequence[GoldDocument], linker: Linker) -> float:
    """Return the percentage of pairs that the linker is asked about: the most it could recall."""
    proposed = (
        [
            (text[option.site.short_start : option.site.short_end], long_form_of(text, option))
            for rivals in linker.options(text, propose(text))
            for option in rivals
        ]
        for text in (document.text for document in gold)
    )
    return score_pairs(gold, proposed).recall


def score_pairs(gold: Sequence[GoldDocument], found: Iterable[Iterable[Pair]]) -> PairScores:
    """Compare each document's set of pairs with the set that was found in it."""
    right = found_count = gold_count = 0
    errors = []
    for document, pairs in zip(gold, found, strict=True):
        wanted = {comparable(*pair) for pair in document.pairs}
        given = {comparable(*pair) for pair in pairs}
        right += len(wanted & given)
        found_count += len(given)
        gold_count += len(wanted)
        errors += [PairError(document.id, "missed", *pair) for pair in sorted(wanted - given)]
        errors += [PairError(document.id, "spurious", *pair) for pair in sorted(given - wanted)]
    return PairScores(
        100 * right / max(found_count, 1),
        100 * right / max(gold_count, 1),
        200 * right / max(found_count + gold_count, 1),
        errors,
    )
