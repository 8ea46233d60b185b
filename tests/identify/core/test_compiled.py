"""The plain code says that it is in use."""

import json
import os
import shutil
from importlib.metadata import version
from pathlib import Path

import pytest

import acronymist

PACKAGE = Path(acronymist.__file__).parent
SENTENCE = "We measured heart rate variability (HRV). "


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    """The environment of an install without a C compiler."""
    folder = tmp_path_factory.mktemp("plain")
    shutil.copytree(PACKAGE, folder / "acronymist", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    return os.environ | {"PYTHONPATH": str(folder)}


def test_the_version_says_which_code_is_in_use(command, plain):
    name = f"acronymist {version('acronymist')}"
    assert command("--version", env=plain).stdout == f"{name} (plain Python, which is slower)\n"
    if any(PACKAGE.rglob("*.so")):
        assert command("--version").stdout == f"{name} (compiled)\n"


def test_a_small_run_is_not_warned(command, plain):
    assert command("find", "--fast", "-", stdin=SENTENCE, env=plain).stderr == ""


@pytest.mark.parametrize("verb", ["find --fast", "find --fast --jobs 2", "mine -o mined"])
def test_a_large_run_is_warned_once(command, plain, tmp_path, verb):
    if "mine" in verb:
        pytest.importorskip("datatrove")
    record = json.dumps({"text": SENTENCE + "." * 100_000}) + "\n"
    (tmp_path / "large.jsonl").write_text(record * 12)
    done = command(*verb.split(), "large.jsonl", cwd=tmp_path, env=plain)
    assert done.stderr.count("this install runs plain Python") == 1
