"""Draw safe fixes from real works, for a judge to say whether their authors would keep them.

python benchmarks/fixes.py DATA/works [--split dev] [--seed N] > sample.jsonl

Few real findings have a safe fix, so each page of a work of several is also checked by itself,
with the work's own list of abbreviations as its glossary.
"""

import argparse
import json
import logging
import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import acronymist
from acronymist.evaluation.findings import works_of_split

SAMPLE_SIZE = 100
REACH = 160


def findings_of(work: acronymist.Work) -> Iterator[tuple[str, acronymist.Finding]]:
    """Yield a work's findings and notes, and then what its glossary would define on each page."""
    yield from (("work", each) for each in acronymist.check(work, notes=True))
    if len(work.documents) > 1:
        entries = acronymist.glossary(work)
        senses = Counter(each.short for each in entries)
        finder = acronymist.Finder(
            glossary={e.short: e.long for e in entries if senses[e.short] == 1}
        )
        for page in work.documents:
            found = acronymist.check(page, finder=finder, select=["undefined"], notes=True)
            yield from (("glossary", each) for each in found)


def shown(work: acronymist.Work, fix: acronymist.Fix) -> list[str]:
    """Return each edit among its words, as [-old-]{+new+}."""
    texts = {page.id: page.text for page in work.documents}
    return [
        f"{texts[edit.document][max(0, edit.span.start - REACH) : edit.span.start]}"
        f"[-{edit.span.text}-]{{+{edit.text}+}}"
        f"{texts[edit.document][edit.span.end : edit.span.end + REACH]}"
        for edit in fix.edits
    ]


def main() -> None:
    """Print the sample."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", type=Path)
    parser.add_argument("--split", default="dev")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    rows = [
        {
            "work": name,
            "from": origin,
            "place": str(each.location).rpartition(f"{name}/")[2],
            "fix": each.fix.message,
            "edits": shown(work, each.fix),
        }
        for name, work in works_of_split(arguments.works / "works.tsv", arguments.split)
        for origin, each in findings_of(work)
        if each.fix and each.fix.safe
    ]
    print(f"safe fixes: {dict(Counter(row['from'] for row in rows))}", file=sys.stderr)
    for row in random.Random(arguments.seed).sample(rows, min(SAMPLE_SIZE, len(rows))):
        print(json.dumps(row, ensure_ascii=False))


if __name__ == "__main__":
    main()
