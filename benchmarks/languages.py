"""How well `find` does outside English, by language.

    python benchmarks/languages.py DATA

It prints the tables of docs/research/languages.md.
"""

import argparse
import gzip
import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from acronymist import Analysis, Finder
from acronymist.evaluation.pairs import comparable
from acronymist.evaluation.tags import Score

Row = dict[str, Any]


def pair_counts(row: Row, analysis: Analysis) -> Counter[str]:
    """Count one passage's pairs. An accepted alternative stands for its short form's pair."""
    wanted = {comparable(*pair) for pair in row["pairs"]}
    found = {comparable(each.short.text, each.long_form) for each in analysis.definitions}
    for short, long in found & {comparable(*pair) for pair in row["also"]}:
        found.remove((short, long))
        found |= {pair for pair in wanted if pair[0].startswith(short)}
    translated = {pair for pair in wanted if pair[0] in row["translated"]}
    return Counter(
        right=len(wanted & found),
        found=len(found),
        wanted=len(wanted),
        translated=len(translated),
        translated_right=len(translated & found),
    )


def score_of(counts: Counter[str]) -> Score:
    """Return precision and recall."""
    right = 100 * counts["right"]
    return Score(right / max(counts["found"], 1), right / max(counts["wanted"], 1))


def print_pairs(file: Path, finder: Finder) -> None:
    """Print the pair score of each half of the passages, and of each language."""
    rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    analyses = finder.find_all(row["text"] for row in rows)
    halves = "Every second, read while tuning", "The others, never read"
    totals = {name: Counter[str]() for name in ("All", *halves)}
    for number, (row, analysis) in enumerate(zip(rows, analyses, strict=True)):
        for name in ("All", halves[number % 2], row["language"]):
            totals.setdefault(name, Counter()).update(pair_counts(row, analysis))
    print("| Passages | Precision | Recall | F1 | Spelled pairs found | Translated pairs found |")
    print("|---|---|---|---|---|---|")
    for name, counts in totals.items():
        score, translated = score_of(counts), counts["translated"]
        print(
            f"| {name} | {score.precision:.1f} | {score.recall:.1f} | {score.f1:.1f} "
            f"| {counts['right'] - counts['translated_right']} of {counts['wanted'] - translated} "
            f"| {counts['translated_right']} of {translated} |"
        )


def span_scores(rows: list[Row], analyses: Iterable[Analysis]) -> tuple[Score, Score]:
    """Return the scores of the exact spans of short forms, and of long forms."""
    short, long = Counter[str](), Counter[str]()
    for row, analysis in zip(rows, analyses, strict=True):
        definitions = analysis.definitions
        shorts = [*(each.span for each in analysis.mentions), *(each.short for each in definitions)]
        for counts, labelled, spans in (
            (short, row["acronyms"], shorts),
            (long, row["long-forms"], [each.long for each in definitions]),
        ):
            wanted, found = set(map(tuple, labelled)), {(each.start, each.end) for each in spans}
            counts.update(right=len(wanted & found), found=len(found), wanted=len(wanted))
    return score_of(short), score_of(long)


def print_spans(folder: Path, finder: Finder, limit: int | None) -> None:
    """Print the shared task's score of each of its files."""
    print("| File | Rows | Short forms, P / R | Long forms, P / R | F1 |")
    print("|---|---|---|---|---|")
    for file in sorted(folder.glob("*.json.gz")):
        rows = json.loads(gzip.decompress(file.read_bytes()))[:limit]
        short, long = span_scores(rows, finder.find_all(row["text"] for row in rows))
        both = Score((short.precision + long.precision) / 2, (short.recall + long.recall) / 2)
        kinds = " | ".join(f"{each.precision:.1f} / {each.recall:.1f}" for each in (short, long))
        print(f"| {file.name.removesuffix('.json.gz')} | {len(rows):,} | {kinds} | {both.f1:.1f} |")


def main() -> None:
    """Print both tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", type=int, help="read only so many rows of each shared-task file")
    arguments = parser.parse_args()
    finder = Finder()
    print_pairs(arguments.data / "pairs" / "languages.jsonl", finder)
    print()
    print_spans(arguments.data / "sdu22", finder, arguments.rows)


if __name__ == "__main__":
    main()
