"""Show where the paper's rule loses, by its number of members and by other readings of it."""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from table import stored

from acronymist.evaluation.tags import score_tags
from acronymist.tagging.decoding import likeliest_labels
from acronymist.tagging.labels import spans_of
from acronymist.tagging.sentences import read_sentences
from acronymist.tagging.voting import repair_long, repair_short, vote

MEMBERS = ("roberta", "xlm-roberta", "bert", "distilbert")

Labels = Sequence[str]


def majority(labels: Labels) -> str:
    """Return the commonest label, `O` included."""
    return Counter(labels).most_common(1)[0][0]


def by_token(choose: Callable[[Labels], str]) -> Callable[[Sequence[Labels]], Labels]:
    """Make a rule of a choice among one token's labels."""
    return lambda views: repair_long(repair_short(list(map(choose, zip(*views, strict=True)))))


RULES: dict[str, Callable[[Sequence[Labels]], Labels]] = {
    "RoBERTa's likeliest labels": lambda views: views[0],
    "The rule, two members": lambda views: vote(views[:2], 0),
    "The rule, three members": lambda views: vote(views[:3], 0),
    "The rule, four members": lambda views: vote(views, 0),
    "RoBERTa's label, or for `O` the majority's": by_token(
        lambda labels: labels[0] if labels[0] != "O" else majority(labels)
    ),
    "The majority's label": by_token(majority),
}


def main() -> None:
    """Print a table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dev", type=Path, help="SciAI's dev.json")
    sentences = read_sentences(parser.parse_args().dev, labelled=True)
    ids, gold = [each.id for each in sentences], [each.labels for each in sentences]
    models = stored("dev")
    members = [models[name].arranged(ids, list(map(len, gold)), name) for name in MEMBERS]
    views = list(zip(*(map(likeliest_labels, m.probabilities) for m in members), strict=True))
    print(
        "| Reading | Precision | Recall | F1 | Spans added | Of them right |\n" + "|---" * 6 + "|"
    )
    for name, rule in RULES.items():
        answers = list(map(rule, views))
        added = [
            span in spans_of(truth)
            for answer, own, truth in zip(answers, views, gold, strict=True)
            for span in set(spans_of(answer)) - set(spans_of(own[0]))
        ]
        score = score_tags(gold, answers).macro
        figures = f"{score.precision:.2f} | {score.recall:.2f} | {score.f1:.2f}"
        print(f"| {name} | {figures} | {len(added)} | {sum(added)} |")


if __name__ == "__main__":
    main()
