"""How often `check` is right on real works, with its default settings.

python benchmarks/check.py DATA/works [--split dev] [--sample FILE] [--verdicts FILE]
"""

import argparse
import json
import logging
import random
from collections import Counter
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import acronymist
from acronymist.evaluation.findings import read_verdicts, with_hidden_definitions, works_of_split

SAMPLE_SIZE = 150


def main() -> None:
    """Print the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--sample", type=Path, help="write a seeded sample of warnings to judge")
    parser.add_argument("--verdicts", type=Path, help="score the verdicts on that sample")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)

    warnings: dict[str, list[acronymist.Finding]] = {}
    hidden: Counter[bool] = Counter()
    for name, rows in groupby(
        works_of_split(arguments.works / "works.tsv", arguments.split), itemgetter(0)
    ):
        works = [work for _, work in rows]
        warnings[name] = [each for each in acronymist.check_all(works) if each.rule != "unread"]
        for work in works:
            analyses = acronymist.Finder().find_all(work.documents)
            for forms, without in with_hidden_definitions(work, list(analyses)):
                reported = {f.short for f in acronymist.check(without) if f.rule == "undefined"}
                hidden.update(form in reported for form in forms)

    judged = read_verdicts(arguments.works / "judged.jsonl", warnings)
    kept = [each for each in judged if any(map(each.is_about, warnings[each.work]))]
    right = sum(each.is_right for each in kept)
    show("Judged findings that are still warnings, right", right, len(kept))
    show("Findings judged right that are still warnings", right, sum(v.is_right for v in judged))
    show("Removed definitions that are reported as warnings", hidden[True], hidden.total())
    if arguments.verdicts:
        fresh = read_verdicts(arguments.verdicts, warnings)
        fresh = [each for each in fresh if any(map(each.is_about, warnings[each.work]))]
        show("Sampled warnings judged right", sum(each.is_right for each in fresh), len(fresh))
        for rule, count in Counter(each.rule for each in fresh).most_common():
            show(f"  {rule}", sum(each.is_right for each in fresh if each.rule == rule), count)
    rules = Counter(each.rule for found in warnings.values() for each in found)
    print(f"{rules.total()} warnings on {len(warnings)} works: {dict(rules.most_common())}")
    if arguments.sample:
        write_sample(warnings, arguments.works, arguments.sample)


def show(measure: str, count: int, total: int) -> None:
    """Print a share."""
    print(f"{measure}: {count} of {total} ({count / max(total, 1):.0%})")


def write_sample(warnings: dict[str, list[acronymist.Finding]], works: Path, file: Path) -> None:
    """Write what a judge needs of each sampled warning, which is not its score."""
    everything = [(name, each) for name, found in warnings.items() for each in found]
    chosen = random.Random(0).sample(everything, min(SAMPLE_SIZE, len(everything)))
    rows = (
        {
            "work": name,
            "file": Path(each.location.path)
            .resolve()
            .relative_to((works / name).resolve())
            .as_posix(),
            "line": each.location.line,
            **{key: getattr(each, key) for key in ("rule", "short", "message", "excerpt")},
        }
        for name, each in sorted(chosen, key=lambda pair: pair[0])
    )
    file.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    main()
