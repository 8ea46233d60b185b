"""The `tag` function and command, the shipped small taggers, and their trainer."""

import json
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

import acronymist

OPEN_TAGGER = Path(acronymist.__file__).parent / "_models/tagger"
SMALL = (
    "buckets = 512\ndimensions = 8\nwidth = 8\nepochs = 6\n"
    "learning_rate = 0.03\ntokens_per_batch = 100\n"
)

needs_training = pytest.mark.skipif(not find_spec("torch"), reason="needs the train extra")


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


def test_probabilities_and_labels_score_alike(run, toy_data, tmp_path):
    dev = toy_data / "dev.json"
    run("tag", dev, "-o", tmp_path / "open.npz")
    assert run("ensemble", tmp_path / "open.npz").out == run("tag", dev).out


@pytest.mark.parametrize(("folder", "required"), [(OPEN_TAGGER, 92.0), ("models/sciai", 93.3)])
def test_the_shipped_taggers_reach_their_marks(run, repository, shared_data, folder, required):
    printed = run(
        "evaluate", "tags", shared_data / "sciai/dev.json", "--tagger", repository / folder
    )
    assert f1(printed) >= required


def test_the_open_tagger_learned_from_open_data_only():
    data = json.loads((OPEN_TAGGER / "model.json").read_text())["training_data"]
    assert [name for name in data if not name.startswith("text/open/")] == ["hard-sentences.txt"]


def test_a_tagger_with_other_hints_is_refused(run, toy_data, tmp_path):
    folder = shutil.copytree(OPEN_TAGGER, tmp_path / "old")
    manifest = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps({**manifest, "hints": ["one"]}))
    printed = run("tag", toy_data / "dev.json", "--tagger", folder, status=2)
    assert "old: its hints are not this release's" in printed.err


@pytest.fixture
def train(run, toy_data, tmp_path):
    def call(name, settings, status=0):
        recipe = tmp_path / f"{name}.toml"
        recipe.write_text(f'kind = "tagger"\ndev = "dev.json"\n{settings}')
        return run("train", recipe, "--data", toy_data, "-o", tmp_path / name, status=status)

    return call


@pytest.fixture
def raw(toy_data, tmp_path):
    """The table of a recipe that draws on the toy sentences as raw text."""
    rows = json.loads((toy_data / "train.json").read_text())
    texts = [json.dumps({"text": " ".join(row["tokens"])}) for row in rows]
    (tmp_path / "raw.jsonl").write_text("\n".join(texts))
    return f"[texts]\n'{tmp_path / 'raw.jsonl'}' = 90"


@needs_training
def test_a_tagger_learns_from_labels_and_teaches_another(train, run, raw, toy_data, tmp_path):
    train("first", SMALL + "train = ['train.json']")
    train("by-finder", f"{SMALL}varied_share = 0.3\n{raw}")
    members = [tmp_path / name / "model" for name in ("first", "by-finder")]
    run("ensemble", *members, "-o", tmp_path / "both")
    train("pupil", f"{SMALL}teacher = '{tmp_path / 'both'}'\n{raw}")
    for folder in [*members, tmp_path / "pupil/model"]:
        assert f1(run("evaluate", "tags", toy_data / "dev.json", "--tagger", folder)) > 90
    pupil = json.loads((tmp_path / "pupil/model/model.json").read_text())
    assert pupil["training_data"] == ["raw.jsonl", "train.json"]


@needs_training
def test_an_expert_overrules_the_teacher_and_its_answers_outlive_it(
    train, run, raw, toy_data, tmp_path
):
    def score(name):
        folder = tmp_path / name / "model"
        return f1(run("evaluate", "tags", toy_data / "dev.json", "--tagger", folder))

    train("novice", SMALL.replace("0.03", "1e-9") + "train = ['train.json']")
    expert = shutil.copytree(OPEN_TAGGER, tmp_path / "expert")
    recipe = (
        f"{SMALL}teacher = '{tmp_path / 'novice/model'}'\nexpert = '{expert}'\n"
        f"expert_answers = '{tmp_path / 'answers.npz'}'\n"
    )
    train("barely-helped", f"{recipe}expert_sentences = 1\n{raw}")
    train("helped", recipe + raw)
    shutil.rmtree(expert)
    train("later", recipe + raw)
    assert score("barely-helped") < 50 < 90 < score("helped") == score("later")
    (tmp_path / "answers.npz").unlink()
    assert str(expert) in train("too-late", recipe + raw, status=2).err


@needs_training
def test_training_starts_from_what_a_tagger_knows(train, run, toy_data, tmp_path):
    still = "learning_rate = 1e-12\nembedding_learning_rate = 1e-12"
    train("same", f"start_from = 'open'\ntrain = ['train.json']\n{still}")
    dev = toy_data / "dev.json"
    assert run("tag", dev, "--tagger", tmp_path / "same/model").out == run("tag", dev).out


@needs_training
@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("", "no sentences to train on"),
        ("dropout = 1", "dropout must be"),
        ("[texts]\na = 'b'", "texts must"),
        ("expert = 'a'", "an expert needs"),
        ("expert_answers = 'a.json'", "must name a .npz file"),
    ],
)
def test_a_faulty_recipe_is_refused(train, settings, complaint):
    assert complaint in train("faulty", settings, status=2).err
