"""Every file that the release stored opens whole, and gives what it gave."""

import gzip
import json
import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from promises.answers import QUESTIONS, senses

STORED = Path(__file__).parent / "stored"
ANSWERS = json.loads((STORED / "answers.json").read_text("utf-8"))
RECIPES = sorted(path.stem for path in (STORED / "recipes").iterdir())


@pytest.fixture(autouse=True)
def copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))


def assert_holds(now, released, place=""):
    """A later release may add fields, and round differently."""
    if isinstance(released, dict):
        for key, value in released.items():
            assert_holds(now[key], value, f"{place}.{key}")
    elif isinstance(released, list):
        assert len(now) == len(released), f"{place}: {now}"
        for index, value in enumerate(released):
            assert_holds(now[index], value, f"{place}[{index}]")
    elif isinstance(released, float):
        assert now == pytest.approx(released, rel=1e-3), place
    else:
        assert now == released, place


@pytest.mark.parametrize("name", ANSWERS)
def test_a_stored_file_gives_what_it_gave(name):
    if name in ("encoder", "ensemble"):
        pytest.importorskip("tokenizers")
    assert_holds(QUESTIONS[name](), ANSWERS[name])


def test_find_still_writes_the_stored_json_lines(invoke):
    printed = invoke("find", "sources/page.html", "sources/corpus", "--format", "jsonl")
    rows = [json.loads(line) for line in Path("found.jsonl").read_text("utf-8").splitlines()]
    for row in rows:
        # The models in the package may improve, and these are theirs to decide.
        del row["text"], row["mentions"]
        for definition in row["definitions"]:
            del definition["score"]
    assert_holds([json.loads(line) for line in printed.out.splitlines()], rows)


@pytest.mark.skipif(not find_spec("torch"), reason="needs the train extra")
@pytest.mark.parametrize("name", RECIPES)
def test_a_stored_recipe_trains_a_model_like_the_stored_one(invoke, name):
    invoke("train", name, "--data", "sources")
    model = Path("runs", name, "members/toy" if name == "encoder" else "model")
    new, old = (json.loads((each / "model.json").read_text()) for each in (model, Path(name)))
    facts = ("kind", "description", "licence", "recipe", "training_data")
    assert_holds(new, {key: old[key] for key in facts})


@pytest.fixture
def plan():
    """Make it as if the stored run had been begun here, since a plan holds paths and times."""
    pytest.importorskip("datatrove")
    saved = json.loads(Path("run/plan.json").read_text())
    for file in saved["files"]:
        file[0] = str(Path("sources/corpus", Path(file[0]).name).resolve())
        os.utime(file[0], ns=(file[2], file[2]))
    Path("run/plan.json").write_text(json.dumps(saved))
    return saved


def test_an_interrupted_run_resumes(command, plan):
    for lost in ("inventory.sqlite", "logs/completions/00001", "results/00001.jsonl.gz"):
        Path("run", lost).unlink()
    done = command("mine", "sources/corpus", "-o", "run")
    assert "resuming: 2 of 3 tasks are complete" in done.stderr
    assert_holds(senses("run/inventory.sqlite"), ANSWERS["inventory.sqlite"])
    results = sorted(Path("run/results").iterdir())
    assert results[0].read_bytes() == (STORED / "run/results" / results[0].name).read_bytes()
    ids = [json.loads(gzip.decompress(file.read_bytes()))["id"] for file in results]
    assert sorted(ids) == ["d0", "d1", "d2"]


def test_a_run_goes_on_with_a_warning_when_the_package_has_other_models(command, plan):
    Path("run/plan.json").write_text(json.dumps(plan | {"models": "0" * 64}))
    Path("run/inventory.sqlite").unlink()
    assert "a model has changed" in command("mine", "sources/corpus", "-o", "run").stderr
    assert_holds(senses("run/inventory.sqlite"), ANSWERS["inventory.sqlite"])


def test_the_parts_of_a_run_merge(invoke):
    invoke("merge", *Path("run/parts").glob("*.sqlite"), "-o", "merged.sqlite")
    assert_holds(senses("merged.sqlite"), ANSWERS["inventory.sqlite"])
