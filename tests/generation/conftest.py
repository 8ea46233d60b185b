import itertools
import random

import pytest

from acronymist import Generator
from acronymist.training.recipe import Run
from acronymist.training.trainers import train_model

WORDS = "acute brain cell delta early fibre gland heart index joint kidney liver motor".split()


def phrases(count, seed):
    return random.Random(seed).sample(list(itertools.permutations(WORDS, 3)), count)


@pytest.fixture(scope="session")
def bundled():
    return Generator()


@pytest.fixture
def write_table(tmp_path):
    """Write made-up phrases, each with the short form that `rule` makes of its three words."""

    def write(rule, count=120, seed=0, name="pairs.tsv"):
        rows = [f"{rule(*words)}\t{' '.join(words)}\n" for words in phrases(count, seed)]
        (tmp_path / name).write_text("short\tlong\n" + "".join(rows), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def train(tmp_path):
    """Train the recipe with these lines on the files in `tmp_path`, and return its folder."""

    def run(*lines, name="run"):
        recipe = tmp_path / f"{name}.toml"
        recipe.write_text("\n".join(lines), encoding="utf-8")
        return train_model(Run.of(str(recipe), tmp_path, tmp_path / name))

    return run
