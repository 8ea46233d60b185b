"""Fitting how far `find` heeds the generator, on the linker's close calls in annotated corpora."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import PositiveFloat

from acronymist.errors import InputError
from acronymist.evaluation.gold import GoldDocument, read_gold
from acronymist.evaluation.pairs import comparable, score_pairs
from acronymist.identify.core.forest import Forest
from acronymist.identify.linker.candidates import Option
from acronymist.identify.linker.linker import Linker, held_out_forest_file
from acronymist.identify.linker.rerank import (
    CONSTANTS_FILE,
    Contender,
    Settle,
    Tiebreaker,
    spellings_of,
)
from acronymist.system.model_folder import BUNDLED, ModelFolder, writing_model
from acronymist.training.recipe import Run, Share

_WEIGHTS = np.linspace(0, 2, 201)
_FLOORS = -np.array([1, 2, 3, 4, 6, 8, 12, 20])


@dataclass(frozen=True)
class _Settings:
    gold: list[str]
    questions_per_document: PositiveFloat = 0.01
    least_probability: Share = 0.02


def train(run: Run) -> None:
    """Write the constants under which the right pairs are likeliest."""
    settings = run.settings(_Settings)
    corpora = {file: read_gold(file) for file in run.files(settings.gold)}
    linkers = {file: held_out_linker(file) for file in corpora}
    least = settings.least_probability
    calls = [
        call
        for file, documents in corpora.items()
        for document in documents
        for call in _close_calls(document, linkers[file], least)
    ]
    decided = [(contenders, right) for contenders, right in calls if any(right)]
    if not decided:
        raise InputError(f"{run.recipe}: the linker has no close call in these corpora")
    likelihood = sum(_log_likelihoods(*call) for call in decided)
    seconds = sorted((contenders[1].chance for contenders, _ in calls), reverse=True)
    questions = round(settings.questions_per_document * sum(map(len, corpora.values())))
    limits = [seconds[min(questions // part, len(seconds) - 1)] for part in (1, 2, 4)]
    row, column = np.unravel_index(np.argmax(likelihood), (len(_WEIGHTS), len(_FLOORS)))
    weight, floor = round(float(_WEIGHTS[row]), 2), float(_FLOORS[column])
    tiebreaker = max(
        (Tiebreaker(weight, floor, round(close, 3), least) for close in limits),
        key=lambda each: sum(_f1(corpora[file], linkers[file], each.settle) for file in corpora),
    )

    scores: dict[str, float] = {"Close calls that it was fitted on": len(decided)}
    for file, documents in corpora.items():
        for name, settle in (("without", None), ("with", tiebreaker.settle)):
            measure = f"Pair F1 on {file.name}, {name} the generator (a development figure)"
            scores[measure] = _f1(documents, linkers[file], settle)
    with writing_model(run.model, "tiebreaker", run.facts(corpora) | {"scores": scores}) as folder:
        (folder / CONSTANTS_FILE).write_text(json.dumps(tiebreaker._asdict()) + "\n")


def held_out_linker(corpus: Path) -> Linker:
    """Return the linker in the package, with the trees that never saw an annotated corpus."""
    linker, folder = Linker.load(), ModelFolder.open(BUNDLED / "linker", "linker")
    if (name := held_out_forest_file(corpus)) not in folder["checksums"]:
        return linker
    return Linker(Forest(folder.arrays(name)), linker.evidence, linker.threshold)


def _close_calls(
    document: GoldDocument, linker: Linker, least: float
) -> Iterator[tuple[list[Contender], list[bool]]]:
    calls = []

    def collect(text: str, rivals: list[Option]) -> None:
        calls.append(Tiebreaker(0, 0, least, least).contenders(text, rivals))

    linker.link(document.text, None, collect)
    wanted = {comparable(*pair) for pair in document.pairs}
    for contenders in filter(None, calls):
        yield contenders, [comparable(*each.pair) in wanted for each in contenders]


def _log_likelihoods(contenders: list[Contender], right: list[bool]) -> np.ndarray:
    """Return the log-probability of the right answer, by weight and by floor."""
    spellings = np.maximum(spellings_of(contenders), _FLOORS[:, None])
    odds = np.exp(_WEIGHTS[:, None, None] * spellings) * [each.chance for each in contenders]
    return np.asarray(np.log(odds[..., right].sum(axis=2) / odds.sum(axis=2)))


def _f1(documents: list[GoldDocument], linker: Linker, settle: Settle | None) -> float:
    found = (linker.link(each.text, None, settle) for each in documents)
    pairs = ([(d.short.text, d.long_form) for d in definitions] for definitions in found)
    return round(score_pairs(documents, pairs).f1, 2)
