"""Hide the definitions of some Wikipedia passages, and ask `lookup` what the short forms mean.

python benchmarks/senses/wikipedia.py DATA

The passages' own counts are taken out of the inventory first. No weight was fitted on them.
"""

import argparse
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from acronymist import Inventory
from acronymist.evaluation.senses import score_lookups
from acronymist.inventory.entry import Entry
from acronymist.inventory.store import Store, write_store
from acronymist.text.senses import short_key
from acronymist.training.senses.examples import hidden_definitions, sampled
from acronymist.training.senses.weights import without

PASSAGES = 2000


def main() -> None:
    """Print the scores."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    file = parser.parse_args().data / "text/pairs-only/wikipedia.jsonl.gz"
    chance, store = random.Random(1), Store()
    texts = sampled([file], PASSAGES, seed=1)[file]
    hidden = [each for text in texts for each in hidden_definitions(text, chance)]
    forms = sorted({short_key(each.example.short).lower() for each in hidden})
    entries = (Entry.from_row(row) for form in forms for row in store.of_short(form))
    senses = without(entries, {"wikipedia": hidden})
    with TemporaryDirectory() as folder:
        path = Path(folder, "rest.sqlite")
        write_store(path, (entry.to_row() for each in senses.values() for entry in each), 0)
        scores = score_lookups([each.example for each in hidden], Inventory(path))
    print(len(hidden), *(f"{name} {value:.1f}" for name, value in scores._asdict().items()))


if __name__ == "__main__":
    main()
