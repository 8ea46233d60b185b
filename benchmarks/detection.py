"""How often the language of a passage is told rightly, and what telling it costs English.

Usage: python benchmarks/detection.py DATA
"""

import gzip
import json
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from acronymist import Finder
from acronymist.lang.catalogue import codes, language_of

PER_FILE = 40
LENGTHS = (40, 100, 1000)
ROUNDS = 5


def passages(file: Path, count: int) -> list[str]:
    """Return evenly spread passages of a file."""
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        rows = list(lines)
    return [json.loads(row)["text"] for row in rows[:: len(rows) // count + 1]]


def accuracy(data: Path) -> None:
    """Print the shares that are right, and that are taken for a third language, at each length."""
    texts = defaultdict(list)
    for file in sorted(data.glob("text/languages/pairs-only/*.gz")):
        code = file.name[:2]
        texts[code if code in codes() else ""] += passages(file, PER_FILE)
    for file in sorted(data.glob("text/genres/pairs-only/*.gz")):
        texts["en"] += passages(file, 5 * PER_FILE)
    print("| Language | Passages |", " | ".join(f"{n} characters" for n in LENGTHS), "|")
    for code, some in sorted(texts.items()):
        cells = []
        for length in LENGTHS:
            found = Counter(language_of(text[:length]).code for text in some)
            wrong = sum(count for other, count in found.items() if other not in (code, "en", ""))
            cells.append(f"{found[code] / len(some):.1%} / {wrong / len(some):.1%}")
        print(f"| {code or 'others'} | {len(some)} | {' | '.join(cells)} |")


def cost(data: Path) -> None:
    """Print the time of telling the language, relative to that of finding the definitions."""
    texts = passages(data / "text/open/pmc_ccby_abstracts.jsonl.gz", 1000)
    steps, best = (language_of, Finder(language="en").find_definitions), [float("inf")] * 2
    for _ in range(ROUNDS):
        for index, step in enumerate(steps):
            start = time.process_time()
            for text in texts:
                step(text)
            best[index] = min(best[index], time.process_time() - start)
    print(f"English abstracts, detection adds: {best[0] / best[1]:.1%}")


if __name__ == "__main__":
    cost(Path(sys.argv[1]))
    accuracy(Path(sys.argv[1]))
