import json

import pytest

GOLD = [
    {
        "id": "a",
        "tokens": ["heart", "rate", "(", "HR", ")", "and", "BP"],
        "labels": ["B-long", "I-long", "O", "B-short", "O", "O", "B-short"],
    },
    {"id": "b", "tokens": ["No", "GPU"], "labels": ["O", "B-short"]},
]
RIGHT = [{"id": row["id"], "predictions": row["labels"]} for row in GOLD]


def table(printed):
    return {line.split()[0]: line.split()[1:] for line in printed.out.splitlines()[-4:]}


def test_the_baseline_scores_as_the_shared_task_says(invoke, shared_data):
    sciai = shared_data / "sciai"
    scores = table(
        invoke("evaluate", "tags", sciai / "dev.json", sciai / "dev.baseline-predictions.json")
    )
    assert scores["macro"] == ["93.22", "78.90", "85.46"]
    assert [scores[name][2] for name in ("short", "long", "micro")] == ["91.18", "78.21", "87.35"]


def test_rows_are_matched_by_id_and_errors_are_listed(invoke, write_rows):
    predictions = [
        {"id": "b", "predictions": ["O", "I-short"]},
        {"id": "a", "predictions": ["O", "I-long", "O", "B-short", "O", "O", "O"]},
    ]
    printed = invoke(
        "evaluate",
        "tags",
        write_rows("g.json", GOLD),
        write_rows("p.json", predictions),
        "--errors",
    )
    assert printed.out.splitlines()[:3] == [
        "a\tmissed\tlong\t[[heart rate]] ( HR ) and BP",
        "a\tspurious\tlong\theart [[rate]] ( HR ) and BP",
        "a\tmissed\tshort\trate ( HR ) and [[BP]]",
    ]
    assert table(printed)["short"] == ["100.00", "66.67", "80.00"]
    assert table(printed)["macro"] == ["50.00", "33.33", "40.00"]


def test_conll_columns_are_read(invoke, write_rows, tmp_path):
    blocks = [
        f"# id = {row['id']}\n"
        + "".join(f"{t} X {label}\n" for t, label in zip(row["tokens"], row["labels"], strict=True))
        for row in GOLD
    ]
    (tmp_path / "gold.conll").write_text("-DOCSTART- X O\n\n" + "\n".join(blocks))
    printed = invoke("evaluate", "tags", tmp_path / "gold.conll", write_rows("p.json", RIGHT))
    assert table(printed)["macro"] == ["100.00"] * 3


@pytest.mark.parametrize(
    ("gold", "predictions", "complaint"),
    [
        ([{**GOLD[1], "labels": ["O"]}], RIGHT, "row b has 2 tokens but 1 labels"),
        ([{**GOLD[1], "labels": ["O", "B-ORG"]}], RIGHT, "row b has the unknown label 'B-ORG'"),
        ([{"id": "b", "tokens": ["GPU"]}], RIGHT, "row b has no labels"),
        (GOLD, RIGHT[:1], "row b is missing"),
        (GOLD, [*RIGHT, RIGHT[0]], "its 3 rows are not the 2 wanted"),
        (GOLD, [RIGHT[0], {"id": "b", "predictions": ["O"]}], "row b has 2 tokens but 1 labels"),
        (GOLD, GOLD, 'row a has no "predictions"'),
    ],
)
def test_faulty_rows_are_refused_by_id(invoke, write_rows, gold, predictions, complaint):
    files = write_rows("g.json", gold), write_rows("p.json", predictions)
    assert complaint in invoke("evaluate", "tags", *files, status=2).err


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut off", json.dumps(RIGHT).encode()])
def test_damaged_probabilities_are_refused(invoke, write_rows, tmp_path, content):
    (tmp_path / "p.npz").write_bytes(content)
    printed = invoke("evaluate", "tags", write_rows("g.json", GOLD), tmp_path / "p.npz", status=2)
    assert "p.npz: not a file of label probabilities" in printed.err
