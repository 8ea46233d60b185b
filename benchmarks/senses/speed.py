"""The CPU time of `lookup`, as a ratio to another checkout's in the same run.

python benchmarks/senses/speed.py OTHER/src
"""

import argparse
import os
import resource
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROUNDS = 3

CALLS = """
import csv, sys, time, acronymist
rows = list(csv.DictReader(open(sys.argv[1], encoding="utf-8"), delimiter="\\t"))
acronymist.lookup("MS", "a first call loads the models")
for _ in range(2):
    began = time.process_time()
    for row in rows:
        acronymist.lookup(row["short"], row["context"])
    print((time.process_time() - began) / len(rows))
"""


def seconds(source: Path) -> list[float]:
    """Return the times of the command, of a short form's first call, and of a later one."""

    def run(*arguments: str) -> str:
        env = os.environ | {"PYTHONPATH": str(source)}
        return subprocess.check_output([sys.executable, *arguments], env=env, text=True)

    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run("-m", "acronymist", "lookup", "MS", "--context", "a relapse of MS")
    command = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return [command, *map(float, run("-c", CALLS, str(HERE / "everyday.tsv")).split())]


def main() -> None:
    """Print the best time of each kind, on both sides."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    sources = HERE.parents[1] / "src", parser.parse_args().other
    rounds = [[seconds(source) for source in sources] for _ in range(ROUNDS)]
    for at, name in enumerate(("command", "first call", "later call")):
        ours, other = (min(each[side][at] for each in rounds) for side in (0, 1))
        print(f"{name:12}{1000 * ours:8.2f} ms{1000 * other:8.2f} ms{ours / other:6.2f} times")


if __name__ == "__main__":
    main()
