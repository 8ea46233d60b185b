"""Training small taggers, from labels, from raw text and from other taggers."""

import json
import shutil
from pathlib import Path

import pytest

import acronymist

pytest.importorskip("torch")

OPEN_TAGGER = Path(acronymist.__file__).parent / "_models/tagger"
SMALL = (
    "buckets = 512\ndimensions = 8\nwidth = 8\nepochs = 6\n"
    "learning_rate = 0.03\ntokens_per_batch = 100\n"
)


def f1(printed):
    return float(printed.out.split()[-1])


@pytest.fixture
def train(invoke, toy_data, tmp_path):
    def call(name, settings, status=0):
        recipe = tmp_path / f"{name}.toml"
        recipe.write_text(f'kind = "tagger"\ndev = "dev.json"\n{settings}')
        return invoke("train", recipe, "--data", toy_data, "-o", tmp_path / name, status=status)

    return call


@pytest.fixture
def raw(toy_data, tmp_path):
    """The table of a recipe that draws on the toy sentences as raw text."""
    rows = json.loads((toy_data / "train.json").read_text())
    texts = [json.dumps({"text": " ".join(row["tokens"])}) for row in rows]
    (tmp_path / "raw.jsonl").write_text("\n".join(texts))
    return f"[texts]\n'{tmp_path / 'raw.jsonl'}' = 90"


def test_a_tagger_learns_from_labels_and_teaches_another(train, invoke, raw, toy_data, tmp_path):
    train("first", SMALL + "train = ['train.json']")
    train("by-finder", f"{SMALL}varied_share = 0.3\n{raw}")
    members = [tmp_path / name / "model" for name in ("first", "by-finder")]
    invoke("ensemble", *members, "-o", tmp_path / "both")
    train("pupil", f"{SMALL}teacher = '{tmp_path / 'both'}'\n{raw}")
    for folder in [*members, tmp_path / "pupil/model"]:
        assert f1(invoke("evaluate", "tags", toy_data / "dev.json", "--tagger", folder)) > 90
    pupil = json.loads((tmp_path / "pupil/model/model.json").read_text())
    assert pupil["training_data"] == ["raw.jsonl", "train.json"]


def test_an_expert_overrules_the_teacher_and_its_answers_outlive_it(
    train, invoke, raw, toy_data, tmp_path
):
    def score(name):
        folder = tmp_path / name / "model"
        return f1(invoke("evaluate", "tags", toy_data / "dev.json", "--tagger", folder))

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


def test_training_starts_from_what_a_tagger_knows(train, invoke, toy_data, tmp_path):
    still = "learning_rate = 1e-12\nembedding_learning_rate = 1e-12"
    train("same", f"start_from = 'open'\ntrain = ['train.json']\n{still}")
    dev = toy_data / "dev.json"
    assert invoke("tag", dev, "--tagger", tmp_path / "same/model").out == invoke("tag", dev).out


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("", "no sentences to train on"),
        ("dropout = 1", "dropout must be"),
        ("[texts]\na = 'b'", "texts.a must be a valid integer, not 'b'"),
        ("expert = 'a'", "an expert needs"),
        ("expert_answers = 'a.json'", "must name a .npz file"),
    ],
)
def test_a_faulty_recipe_is_refused(train, settings, complaint):
    assert complaint in train("faulty", settings, status=2).err
