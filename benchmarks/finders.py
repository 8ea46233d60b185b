"""Accuracy of `find`, beside its peers.

    python benchmarks/finders.py DATA runs/linker --plot docs/research/precision-recall.png

`runs/linker` is what `acronymist train linker` wrote. Each corpus is scored with the linker there
that has seen none of its labels. `peers.py` says what to install.
"""

import argparse
import json
import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from peers import PEERS, PairFinder

from acronymist import Finder
from acronymist.evaluation.gold import GoldDocument, read_gold
from acronymist.evaluation.pairs import PairScores, candidate_recall, comparable, score_pairs
from acronymist.identify.linker.linker import Linker, clean_long_form

CORPORA = {"Ab3P": "Ab3P_bioc_gold", "BIOADI": "bioadi_bioc_gold"}
OURS = ("find_definitions", "find")


class Result(NamedTuple):
    """What one finder did on one corpus, and on the cases."""

    scores: PairScores
    cases_right: int


def finder_named(name: str, linker: Path) -> PairFinder:
    """Return a peer, or one of our two paths."""
    if name in PEERS:
        return PEERS[name]()
    finder = Finder(linker=linker)
    find = finder.find_definitions if name == OURS[0] else lambda t: finder.find(t).definitions
    return lambda text: [(each.short.text, each.long_form) for each in find(text)]


def measure(name: str, linker: Path, gold: list[GoldDocument], cases: list[GoldDocument]) -> Result:
    """Run a finder, in a muted process of its own, since pyab3p floods standard error."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    find = finder_named(name, linker)
    found = [find(document.text) for document in gold]
    right = sum(score_pairs([case], [find(case.text)]).errors == [] for case in cases)
    return Result(score_pairs(gold, found), right)


def read_cases(path: Path | None) -> list[GoldDocument]:
    """Read `{id, text, pairs}` lines, cleaning the long forms as `long_form` is cleaned."""
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines()) if path else ()
    return [
        GoldDocument(row["id"], row["text"], [(s, clean_long_form(t)) for s, t in row["pairs"]])
        for row in rows
    ]


def scored_pairs(linker: Path, gold: list[GoldDocument]) -> list[tuple[float, bool]]:
    """Return the score of every pair that was proposed, and whether it is right."""
    finder, outcomes = Finder(linker=linker, min_score=0), []
    for document in gold:
        wanted = {comparable(*pair) for pair in document.pairs}
        found = sorted(finder.find_definitions(document.text), key=lambda each: each.score)
        best = {comparable(each.short.text, each.long_form): each.score for each in found}
        outcomes += [(score, pair in wanted) for pair, score in best.items()]
    return sorted(outcomes, reverse=True)


def print_calibration(outcomes: list[tuple[float, bool]]) -> None:
    """Print how often the pairs of each range of scores are right."""
    print("\n| Score | Pairs | Mean score | Share right |\n|---|---|---|---|")
    for low, high in ((0.2, 0.4), (0.4, 0.6), (0.6, 0.85), (0.85, 0.95), (0.95, 1)):
        scores, right = zip(*(each for each in outcomes if low < each[0] <= high), strict=True)
        count = len(scores)
        print(
            f"| {low} to {high} | {count} | {sum(scores) / count:.2f} | {sum(right) / count:.2f} |"
        )


def plot(
    path: Path,
    outcomes: dict[str, list[tuple[float, bool]]],
    corpora: dict[str, list[GoldDocument]],
    results: dict[str, dict[str, Result]],
) -> None:
    """Draw precision against recall as `--min-score` moves, with the peers as points."""
    import numpy as np
    from matplotlib.figure import Figure

    figure = Figure((9, 3.8), layout="constrained")
    for axes, (corpus, gold) in zip(figure.subplots(1, 2), corpora.items(), strict=True):
        scores, right = np.array(outcomes[corpus]).T
        total = sum(len({comparable(*pair) for pair in each.pairs}) for each in gold)
        recall = 100 * right.cumsum() / total
        precision = 100 * right.cumsum() / np.arange(1, len(right) + 1)
        axes.plot(recall, precision, color="black", label="acronymist")
        for threshold in (0.2, 0.4, 0.6, 0.9):
            point = recall[scores >= threshold][-1], precision[scores >= threshold][-1]
            axes.plot(*point, ".", color="black")
            axes.annotate(str(threshold), point, (4, 4), textcoords="offset points")
        for peer, marker in zip(PEERS, "os^D", strict=True):
            theirs = results[peer][corpus].scores
            axes.plot(theirs.recall, theirs.precision, marker, label=peer)
        axes.set(title=corpus, xlabel="Recall", ylabel="Precision", xlim=(60, 95), ylim=(84, 100))
    figure.axes[0].legend(loc="lower left")
    figure.savefig(path, dpi=100)


def main() -> None:
    """Print the tables, and draw the plot."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("run", type=Path)
    parser.add_argument("--cases", type=Path, help="JSON Lines of {id, text, pairs}")
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    corpora = {n: read_gold(arguments.data / "pairs" / f"{s}.xml") for n, s in CORPORA.items()}
    linkers = {name: arguments.run / f"without-{stem}" for name, stem in CORPORA.items()}
    cases = read_cases(arguments.cases)

    results: dict[str, dict[str, Result]] = {name: {} for name in [*OURS, *PEERS]}
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for corpus, gold in corpora.items():
            for name, each in results.items():
                each[corpus] = pool.submit(measure, name, linkers[corpus], gold, cases).result()

    print(f"| P / R / F1 | {' | '.join(CORPORA)} | Cases |\n|---|---|---|---|")
    for name, each in results.items():
        scores = (result.scores for result in each.values())
        cells = " | ".join(f"{s.precision:.1f} / {s.recall:.1f} / {s.f1:.1f}" for s in scores)
        print(f"| {name} | {cells} | {min(result.cases_right for result in each.values())} |")
    for corpus, gold in corpora.items():
        held = candidate_recall(gold, Linker.load(linkers[corpus]))
        print(f"\nThe candidates hold {held:.1f}% of the pairs of {corpus}.")

    outcomes = {corpus: scored_pairs(linkers[corpus], gold) for corpus, gold in corpora.items()}
    print_calibration([outcome for each in outcomes.values() for outcome in each])
    if arguments.plot:
        plot(arguments.plot, outcomes, corpora, results)


if __name__ == "__main__":
    main()
