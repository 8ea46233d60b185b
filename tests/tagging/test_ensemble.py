import itertools
import json

import numpy as np
import pytest

from acronymist.tagging.labels import LABELS
from acronymist.tagging.predictions import Predictions

NAMES = {"O": "O", "S": "B-short", "s": "I-short", "L": "B-long", "l": "I-long"}
LETTERS = {label: letter for letter, label in NAMES.items()}


@pytest.fixture
def vote(invoke, write_rows):
    """Combine one sentence's labels, written with a letter each, by the paper's rule."""

    def call(*options, **members):
        files = [
            write_rows(f"{name}.dev.json", [{"id": 1, "predictions": [NAMES[c] for c in labels]}])
            for name, labels in members.items()
        ]
        [row] = json.loads(invoke("ensemble", *files, "--method", "paper", *options).out)
        return "".join(LETTERS[label] for label in row["predictions"])

    return call


def stored(path, rows):
    Predictions.of_probabilities(range(len(rows)), np.array(rows)).write_probabilities(path)
    return path


def test_a_token_is_outside_only_when_all_say_so(vote):
    assert vote(bert="OOO", roberta="OOO", xlm="OSO") == "OSO"


def test_roberta_wins_wherever_it_stands(vote):
    assert vote(bert="L", xlm="L", roberta="S") == "S"
    assert vote("--lead", "xlm", bert="S", xlm="L", roberta="S") == "L"


def test_where_roberta_is_silent_the_commonest_label_wins_and_ties_go_by_order(vote):
    assert vote(a="SS", b="LL", c="LO", roberta="OO") == "LS"


def test_each_repair_can_be_switched_off(vote):
    assert vote(roberta="ssOOll") == "SsOLll"
    assert vote("--no-repair-short", roberta="ssOOll") == "ssOLll"
    assert vote("--no-repair-long", roberta="ssOOll") == "SsOOll"


def test_spans_are_weighed_whole(invoke, tmp_path):
    def combined(*members, weights=()):
        rows = [np.eye(5)[[[LABELS.index(NAMES[c]) for c in each]]] for each in members]
        files = [stored(tmp_path / f"{n}.npz", each) for n, each in enumerate(rows)]
        options = [f"--weight={weight}" for weight in weights]
        [row] = json.loads(invoke("ensemble", *files, "--method", "spans", *options).out)
        return "".join(LETTERS[label] for label in row["predictions"])

    assert combined("LllOS", "OLllS", "LlOOS") == "OOOOS"
    assert combined("LllOS", "OLllS", "LllOO") == "LllOS"
    assert combined("LllOS", "OLllO", weights=[49, 51]) == "OLllS"


def test_the_mean_is_decoded_to_the_likeliest_valid_sequence(invoke, tmp_path):
    members = np.random.default_rng(0).dirichlet(np.ones(5), size=(2, 30, 4)).round(4)
    files = [stored(tmp_path / f"{n}.npz", rows) for n, rows in enumerate(members)]
    found = json.loads(invoke("ensemble", *files, "--weight", 3, "--weight", 1).out)
    valid = [
        labels
        for labels in itertools.product(LABELS, repeat=4)
        if all(b[0] != "I" or a[2:] == b[2:] for a, b in itertools.pairwise(["O", *labels]))
    ]
    for row, mean in zip(found, 3 * members[0] + members[1], strict=True):
        best = max(valid, key=lambda path: mean[range(4), list(map(LABELS.index, path))].prod())
        assert tuple(row["predictions"]) == best


def test_a_later_format_is_refused_by_name(invoke, tmp_path):
    np.savez(tmp_path / "new.npz", format=2)
    assert (
        "prediction format 2 is unknown" in invoke("ensemble", tmp_path / "new.npz", status=2).err
    )


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--method", "best"], "method must be mean or paper"),
        (["--weight", 1], "2 members need as many weights"),
        (["--weight", 1, "--weight", 0], "above 0"),
        (["--method", "paper", "--lead", "c"], "'c' is not a member; use a, b"),
        (["--no-repair-long"], "belong to the method paper"),
    ],
)
def test_options_that_do_not_fit_are_refused(invoke, tmp_path, options, complaint):
    files = [stored(tmp_path / f"{name}.npz", [[[1, 0, 0, 0, 0]]]) for name in "ab"]
    assert complaint in invoke("ensemble", *files, *options, status=2).err
