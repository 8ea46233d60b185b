"""Fixtures of made-up sentences and pairs, on which a tiny model learns in a moment."""

import itertools
import json
import random

import pytest

WORDS = "acute brain cell delta early fibre gland heart index joint kidney liver motor".split()
_FIRST_WORDS = ["heart", "blood", "neural", "random", "signal"]
_LAST_WORDS = ["rate", "pressure", "network", "forest", "noise"]


def toy_row(number, chance):
    long = [chance.choice(_FIRST_WORDS), chance.choice(_LAST_WORDS)]
    lead = chance.choice([["We", "use"], ["The"], ["It", "is", "a"]])
    short = "".join(word[0] for word in long).upper()
    return {
        "id": f"row-{number}",
        "tokens": [*lead, *long, "(", short, ")", "here", "."],
        "labels": [*["O"] * len(lead), "B-long", "I-long", "O", "B-short", "O", "O", "O"],
    }


@pytest.fixture(scope="session")
def toy_data(tmp_path_factory):
    """A folder with train.json and dev.json, whose sentences each define two letters."""
    folder = tmp_path_factory.mktemp("data")
    chance = random.Random(0)
    for name, count in (("train", 96), ("dev", 20)):
        rows = [toy_row(number, chance) for number in range(count)]
        (folder / f"{name}.json").write_text(json.dumps(rows))
    return folder


@pytest.fixture
def write_rows(tmp_path):
    def write(name, rows):
        (tmp_path / name).write_text(json.dumps(rows))
        return tmp_path / name

    return write


def phrases(count, seed):
    return random.Random(seed).sample(list(itertools.permutations(WORDS, 3)), count)


@pytest.fixture
def write_table(tmp_path):
    """Write made-up phrases, each with the short form that `rule` makes of its three words."""

    def write(rule, count=120, seed=0, name="pairs.tsv"):
        rows = [f"{rule(*words)}\t{' '.join(words)}\n" for words in phrases(count, seed)]
        (tmp_path / name).write_text("short\tlong\n" + "".join(rows), encoding="utf-8")
        return tmp_path / name

    return write


def train(folder, recipe, name="run"):
    """Run a recipe whose data lies in the folder, and return its model."""
    pytest.importorskip("pydantic")
    from acronymist.training.recipe import Run
    from acronymist.training.trainers import train_model

    (folder / "recipe.toml").write_text(recipe)
    return train_model(Run.of(str(folder / "recipe.toml"), folder, folder / name))
