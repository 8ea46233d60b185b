"""The speed of each way to find, as a ratio to pyab3p's, and what the tagger and generator add.

    python benchmarks/speed.py DATA

`peers.py` says what to install.
"""

import argparse
import json
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any
from unittest import mock

from peers import PEERS

from acronymist import Analysis, Finder
from acronymist.evaluation.gold import read_gold
from acronymist.evaluation.pairs import score_pairs
from acronymist.system.model_folder import BUNDLED

CORPORA = ("Ab3P_bioc_gold.xml", "bioadi_bioc_gold.xml")
WAYS = {
    "find_definitions": {},
    "Finder(fast=True).find": {"fast": True},
    "find, without the tagger": {"fast": True},
    "find, without the generator": {},
    "find": {},
    "find, with the tagger on every word": {"tagger": BUNDLED / "tagger"},
}
# This loads the tagger, and `generate` the generator. Loading is a matter of start-up.
WARM_UP = "The AIM is an ECG of the heart rate (HR)."
ABSTRACTS_PER_TURN = 50


def finder_for(way: str, linker: object = None) -> Callable[[str], Any]:
    """Return one of the `WAYS`. Leaving a model out takes a patch, so each needs a process."""
    from acronymist.identify import finder as module

    with mock.patch.object(module.Linker, "load", return_value=linker or module.Linker.load()):
        finder = Finder(**WAYS[way])
    if way == "find_definitions":
        return finder.find_definitions
    if way.endswith("without the generator"):
        module.settle = None
    if way.endswith("without the tagger"):
        definitions = finder._definitions
        finder._definitions = lambda text, language, _: definitions(text, language, module.settle)
    return finder.find


def analyser_for(way: str, corpus: str = "") -> Callable[[str], Analysis]:
    """Return a way that gives an analysis, by the trees that never saw a corpus."""
    from acronymist.training.resources.tiebreaker import held_out_linker

    find = finder_for(way, held_out_linker(Path(corpus)))
    return (lambda text: Analysis(find(text), ())) if way == "find_definitions" else find


def ratio(way: str, texts: Sequence[str]) -> float:
    """Return the speed on texts seen once, taking turns with pyab3p, which floods stderr."""
    from acronymist import generate

    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    finders = [PEERS["pyab3p"](), PEERS[way]() if way in PEERS else finder_for(way)]
    generate("heart rate")
    seconds = [0.0, 0.0]
    for find in finders:
        find(WARM_UP)
    for first in range(0, len(texts), ABSTRACTS_PER_TURN):
        for index, find in enumerate(finders):
            started = time.process_time()
            for text in texts[first : first + ABSTRACTS_PER_TURN]:
                find(text)
            seconds[index] += time.process_time() - started
    return seconds[0] / seconds[1]


def accuracy(way: str, data: Path) -> list[float]:
    """Return the pair F1 on each corpus, by trees that never saw it, and SciAI's two F1s."""
    scores = []
    for name in CORPORA:
        gold, find = read_gold(data / "pairs" / name), analyser_for(way, name)
        found = ([(d.short.text, d.long_form) for d in find(e.text).definitions] for e in gold)
        scores.append(score_pairs(gold, found).f1)
    return scores + sciai_scores(analyser_for(way), data)


def sciai_scores(find: Callable[[str], Analysis], data: Path) -> list[float]:
    """Return the F1 of the short and the long spans that are found in SciAI's dev sentences."""
    from acronymist.tagging.labels import spans_of
    from acronymist.tagging.tokens import detokenise

    wanted: dict[str, set[tuple[int, int, int]]] = {"short": set(), "long": set()}
    found: dict[str, set[tuple[int, int, int]]] = {"short": set(), "long": set()}
    for number, row in enumerate(json.loads((data / "sciai" / "dev.json").read_bytes())):
        text, starts = detokenise(row["tokens"])
        for kind, first, stop in spans_of(row["labels"]):
            end = starts[stop - 1] + len(row["tokens"][stop - 1])
            wanted[kind].add((number, starts[first], end))
        analysis = find(text)
        shorts = [m.span for m in analysis.mentions] + [d.short for d in analysis.definitions]
        found["short"] |= {(number, span.start, span.end) for span in shorts}
        found["long"] |= {(number, d.long.start, d.long.end) for d in analysis.definitions}
    return [200 * len(found[k] & wanted[k]) / (len(found[k]) + len(wanted[k])) for k in wanted]


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    texts = [each.text for name in CORPORA for each in read_gold(arguments.data / "pairs" / name)]
    print("| | Speed | Ab3P | BIOADI | SciAI, short | SciAI, long |\n|---|---|---|---|---|---|")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for way in [*WAYS, "abbreviation-extractor"]:
            speed = median(pool.submit(ratio, way, texts).result() for _ in range(arguments.rounds))
            scores = pool.submit(accuracy, way, arguments.data).result() if way in WAYS else []
            print(f"| {way} | {speed:.2f} |", *(f"{score:.1f} |" for score in scores), flush=True)


if __name__ == "__main__":
    main()
