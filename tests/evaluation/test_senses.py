import json

import pytest
from toy_corpus import NERVES, PEPTIDES, inventory_of

from acronymist import Inventory
from acronymist.evaluation.senses import read_examples, score_lookups


def row(context, long):
    return {"tokens": ["MS", *context.split()], "acronym": 0, "expansion": long}


@pytest.fixture
def evaluate(command, tmp_path):
    senses = [("MS", "multiple sclerosis", 30, NERVES), ("MS", "mass spectrometry", 20, PEPTIDES)]
    inventory = inventory_of(tmp_path / "inventory.sqlite", *senses)

    def run(rows, dictionary=None, status=0):
        (tmp_path / "data.json").write_text(json.dumps(rows))
        (tmp_path / "senses.json").write_text(json.dumps(dictionary))
        options = ["--inventory", inventory, *(["--dictionary", "senses.json"] * bool(dictionary))]
        return command("evaluate", "senses", "data.json", *options, cwd=tmp_path, status=status)

    return run


ROWS = [
    row(NERVES, "multiple sclerosis"),
    row(PEPTIDES, "mass spectrometry"),
    row(PEPTIDES, "mobile station"),
    row("", "multiple sclerosis"),
]


def test_choices_among_listed_senses_are_scored(evaluate):
    dictionary = {"MS": ["mass spectrometry", "mobile station", "multiple sclerosis"]}
    printed = evaluate(ROWS, dictionary).stdout
    assert printed == "accuracy 75.0  by count alone 50.0  sense in the inventory 75.0\n"


def test_first_senses_are_scored_from_a_table(invoke, tmp_path):
    inventory = inventory_of(tmp_path / "i.sqlite", ("MS", "mass spectrometry", 20, PEPTIDES))
    rows = [
        f"MS\tmass spec|mass spectrometer\t{PEPTIDES}",
        "MS\tmobile station\tWhen it leaves the town, the MS asks the tower to hand over its call.",
    ]
    (tmp_path / "rows.tsv").write_text("\n".join(["short\tlong\tcontext", *rows]))
    printed = invoke(
        "evaluate", "senses", tmp_path / "rows.tsv", "--first", "--inventory", inventory
    )
    assert printed.out == (
        "accuracy 50.0  sense in the inventory 50.0  sure 50.0  right when sure 100.0\n"
    )


def test_everyday_sentences_are_read_and_were_not_trained_on(repository):
    examples = read_examples(repository / "benchmarks/senses/everyday.tsv")
    trained_on = read_examples(repository / "recipes/labels/senses/sentences.tsv")
    assert not {each.context for each in examples} & {each.context for each in trained_on}
    scores = score_lookups(examples, Inventory())
    assert min(scores.accuracy, scores.right_when_sure) >= 90


def test_guesses_are_scored(evaluate):
    assert evaluate(ROWS).stdout == "answered 75.0  precision 66.7\n"


@pytest.mark.parametrize(
    ("rows", "dictionary", "cause"),
    [
        ([{**ROWS[0], "acronym": 99}], None, "row 1 needs"),
        ({}, None, "list of rows"),
        (ROWS, {"AB": ["alpha beta"]}, "no sense of 'MS'"),
    ],
)
def test_bad_data_is_refused(evaluate, rows, dictionary, cause):
    assert cause in evaluate(rows, dictionary, status=2).stderr


def test_the_inventory_in_the_package_reaches_its_accuracy_on_sciad(command, shared_data):
    data, senses = (
        shared_data / f"senses/sciad-{name}.json" for name in ("dev-half", "dictionary")
    )
    printed = command("evaluate", "senses", data, "--dictionary", senses).stdout
    assert float(printed.split()[1]) >= 77
