"""The `tag` function and command, and the shipped small taggers."""

import json
import shutil
from pathlib import Path

import pytest

import acronymist

OPEN_TAGGER = Path(acronymist.__file__).parent / "_models/tagger"


def f1(printed):
    return float(printed.out.split()[-1])


def test_tokens_get_labels_in_order():
    sentences = ["Many GPUs idle", "", "We use a hidden Markov model ( HMM ) ."]
    assert acronymist.tag(sentence.split() for sentence in sentences) == [
        ["O", "B-short", "O"],
        [],
        ["O", "O", "O", "B-long", "I-long", "I-long", "O", "B-short", "O", "O"],
    ]


@pytest.mark.parametrize("wrong", ["Many GPUs", ["Many GPUs"], [[1, 2]]])
def test_anything_but_token_lists_is_refused(wrong):
    with pytest.raises(TypeError, match="lists of tokens"):
        acronymist.tag(wrong)


def test_odd_tokens_and_a_very_long_sentence_lose_no_label():
    odd = ["", " ", "\ud83d", "İß", "A" * 100_000, "a(", "(", "AB", ")", "\x00"]
    labels = acronymist.tag([odd, ["we", "use", "the", "GPU", "and"] * 1000])
    assert [len(each) for each in labels] == [len(odd), 5000]
    assert labels[1][-2] == "B-short"


def test_workers_give_what_one_process_gives(command, write_rows):
    rows = [
        {"id": n, "tokens": ["a", "heart", "rate", "(", "HR", ")", *["of", "it"] * (n % 60)]}
        for n in range(300)
    ]
    data = write_rows("data.json", rows)
    serial = command("tag", data).stdout
    assert command("tag", data, "--jobs", 2).stdout == serial
    assert [(row["id"], len(row["predictions"])) for row in json.loads(serial)] == [
        (row["id"], len(row["tokens"])) for row in rows
    ]


def test_a_sentence_is_labelled_alike_in_any_company(toy_data):
    sentences = [row["tokens"] for row in json.loads((toy_data / "dev.json").read_text())]
    assert acronymist.tag(sentences) == [acronymist.tag([each])[0] for each in sentences]


def test_probabilities_and_labels_score_alike(invoke, toy_data, tmp_path):
    dev = toy_data / "dev.json"
    invoke("tag", dev, "-o", tmp_path / "open.npz")
    assert invoke("ensemble", tmp_path / "open.npz").out == invoke("tag", dev).out


@pytest.mark.parametrize(("folder", "required"), [(OPEN_TAGGER, 92.0), ("models/sciai", 93.3)])
def test_the_shipped_taggers_reach_their_marks(invoke, repository, shared_data, folder, required):
    printed = invoke(
        "evaluate", "tags", shared_data / "sciai/dev.json", "--tagger", repository / folder
    )
    assert f1(printed) >= required


def test_the_open_tagger_learned_from_open_data_only():
    data = json.loads((OPEN_TAGGER / "model.json").read_text())["training_data"]
    assert [name for name in data if not name.startswith("text/open/")] == ["hard-sentences.txt"]


def test_a_tagger_with_other_hints_is_refused(invoke, toy_data, tmp_path):
    folder = shutil.copytree(OPEN_TAGGER, tmp_path / "old")
    manifest = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps({**manifest, "hints": ["one"]}))
    printed = invoke("tag", toy_data / "dev.json", "--tagger", folder, status=2)
    assert "old: its hints are not this release's" in printed.err
