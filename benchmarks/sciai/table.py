"""Recompute a table of SciAI scores from the committed predictions."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from acronymist.evaluation.tags import score_tags
from acronymist.tagging.combining import Rule
from acronymist.tagging.predictions import Predictions, combine
from acronymist.tagging.sentences import Sentence, read_sentences

HERE = Path(__file__).parent
PAGE = HERE.parent.parent / "docs/research/tagging.md"

# Each model's title, its dev F1 in the paper, and its weight in the best ensemble.
MODELS = {
    "roberta": ("RoBERTa", "92.18", 2),
    "xlm-roberta": ("XLM-RoBERTa", "91.95", 0.5),
    "bert": ("BERT", "91.60", 0.5),
    "camembert": ("CamemBERT", "91.13", 0.5),
    "longformer": ("Longformer", "90.81", 0.5),
    "distilbert": ("DistilBERT", "90.77", 0.5),
    "roberta-hinted": ("RoBERTa with hints", "", 4),
    "roberta-adversarial": ("RoBERTa with hints, adversarial", "", 4),
    "small-a": ("`small-a`", "", 1.5),
    "small-b": ("`small-b`", "", 1.5),
    "small-c": ("`small-c`", "", 1.5),
    "tagger": ("The open tagger", "", 3),
    "sciai": ("The `sciai` tagger (not a member)", "", 0),
}
PAPER_ON_TEST = {
    "RoBERTa": "91.34",
    "The paper's rule": "91.86",
    "The paper's rule, with repair": "92.08",
}


def stored(split: str) -> dict[str, Predictions]:
    """Return the predictions of the models that have been trained."""
    files = {name: HERE / f"predictions/{name}.{split}.npz" for name in MODELS}
    return {name: Predictions.read(file) for name, file in files.items() if file.exists()}


def members(models: dict[str, Predictions]) -> dict[str, Predictions]:
    """Leave out the tagger that is itself the ensemble's pupil."""
    return {name: each for name, each in models.items() if MODELS[name][2]}


def best_ensemble(models: dict[str, Predictions]) -> Predictions:
    """Return the spans that the weighted members find likely."""
    chosen = members(models)
    return combine(chosen, Rule("spans", [MODELS[name][2] for name in chosen]))


def split_of(gold: list[Sentence]) -> str:
    """Say which set the sentences are."""
    test_ids = Predictions.read(HERE / "predictions/roberta.test.npz").ids
    return "test" if gold[0].id in test_ids else "dev"


def table(gold: list[Sentence]) -> Iterator[str]:
    """Yield the lines of a Markdown table."""
    split = split_of(gold)
    models = stored(split)
    encoders = {name: each for name, each in models.items() if MODELS[name][1]}
    unrepaired = Rule("paper", repair_short=False, repair_long=False)
    rows = [(title, paper, models.get(name)) for name, (title, paper, _) in MODELS.items()]
    rows += [
        ("The paper's rule", "94.72", combine(encoders, unrepaired)),
        ("The paper's rule, with repair", "95.60", combine(encoders, Rule("paper"))),
        ("The encoders' mean", "", combine(encoders, Rule())),
        ("**Best ensemble**", "", best_ensemble(models)),
    ]
    yield f"| {split.title()} | Precision | Recall | F1 | Short F1 | Long F1 | The paper's F1 |"
    yield "|---|---|---|---|---|---|---|"
    ids, lengths = [each.id for each in gold], [len(each.tokens) for each in gold]
    for title, paper, predictions in rows:
        cells = ["", "", "not trained", "", ""]
        if predictions:
            labels = predictions.arranged(ids, lengths, title).labels
            scores = score_tags([each.labels for each in gold], labels)
            macro = scores.macro
            figures = (macro.precision, macro.recall, macro.f1, scores.short.f1, scores.long.f1)
            cells = [f"{figure:.2f}" for figure in figures]
        reported = paper if split == "dev" else PAPER_ON_TEST.get(title, "")
        if predictions or reported:
            yield f"| {' | '.join([title, *cells, reported])} |"


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, help="SciAI's dev.json, or truth.json for test")
    parser.add_argument(
        "--write", action="store_true", help="renew test-predictions.json and the table in the docs"
    )
    options = parser.parse_args()
    gold = read_sentences(options.gold, labelled=True)
    text = "".join(f"{line}\n" for line in table(gold))
    print(text, end="")
    if options.write:
        (HERE / "test-predictions.json").write_text(best_ensemble(stored("test")).as_json())
        old_table = rf"(?m)^\| {split_of(gold).title()} \|.*\n(?:\|.*\n)*"
        PAGE.write_text(re.sub(old_table, text, PAGE.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
