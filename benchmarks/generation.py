"""Coverage and speed of `generate`, beside acronymkit's, on one core.

    pip install acronymkit==0.3.0
    python benchmarks/generation.py DATA/pairs/Ab3P_bioc_gold.xml

It prints a table of docs/research/generation.md.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from acronymkit import AcronymEngine, AcronymKitError

from acronymist import Candidate, Generator
from acronymist.evaluation.generation import Generate, score_generator
from acronymist.evaluation.pair_table import read_pairs

TURN = 100


def acronymkit() -> Generate:
    """Return the peer, with its default settings."""
    engine = AcronymEngine()

    def generate(phrase: str, n: int) -> list[Candidate]:
        try:
            result = engine.generate(phrase)
        except AcronymKitError:
            return []
        texts = dict.fromkeys([result.primary_acronym, *(c.acronym for c in result.alternatives)])
        return [Candidate(text, 0.0) for text in texts][:n]

    return lambda phrases, n: [generate(phrase, n) for phrase in phrases]


def one_by_one() -> Generate:
    """Return `Generator.generate`."""
    generator = Generator()
    return lambda phrases, n: [generator.generate(phrase, n) for phrase in phrases]


def phrases_a_second(
    makers: Sequence[Callable[[], Generate]], phrases: Sequence[str]
) -> list[float]:
    """Time the top ten of each phrase, on new generators that have cached none of the words."""
    generators, seconds = [make() for make in makers], [0.0] * len(makers)
    for generate in generators:
        list(generate(["warm up"], 10))
    # The generators take turns, so that a busy spell slows them alike.
    for first in range(0, len(phrases), TURN):
        for number, generate in enumerate(generators):
            start = time.process_time()
            list(generate(phrases[first : first + TURN], 10))
            seconds[number] += time.process_time() - start
    return [len(phrases) / each for each in seconds]


def main() -> None:
    """Print a row for each generator."""
    parser = argparse.ArgumentParser(description="Compare generate with acronymkit.")
    parser.add_argument("pairs", type=Path, help="a table of pairs, or BioC XML")
    pairs = read_pairs(parser.parse_args().pairs)
    phrases = list(dict.fromkeys(pair.long for pair in pairs))
    makers: dict[str, Callable[[], Generate]] = {
        "acronymkit": acronymkit,
        "`generate`": one_by_one,
        "`generate_all`": lambda: Generator().generate_all,
    }
    speeds = phrases_a_second(list(makers.values()), phrases)
    print("| Generator | Top 1 / 5 / 10 | Phrases a second | Relative to acronymkit |")
    print("|---|---|---|---|")
    for (name, make), speed in zip(makers.items(), speeds, strict=True):
        tops = " / ".join(map(str, score_generator(make(), pairs)["all"].headline))
        print(f"| {name} | {tops} | {speed:,.0f} | {speed / speeds[0]:.2f} |")


if __name__ == "__main__":
    main()
