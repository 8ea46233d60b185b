"""Rebuilding the models of the package in order, for `make models`, and finding the stale."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import typer

from acronymist.system.files import replacing
from acronymist.system.model_folder import BUNDLED, ModelFolder, checksum_of, is_model
from acronymist.system.progress import say
from acronymist.training.recipe import Run
from acronymist.training.trainers import SHIPPED

_RECIPES = Path("recipes")
_RUNS = Path("runs/models")


def changed_inputs(name: str, recipes: Path, data: Path) -> Iterator[str]:
    """Yield each input of a shipped model that is not as it was, but for data that is absent."""
    run = replace(Run.of(str(recipes / f"{name}.toml"), data, None), upstream=SHIPPED[name])
    then, now = ModelFolder.open(BUNDLED / name, name).manifest.get("inputs"), run.fingerprints()
    if then is None or then["settings"] != now["settings"]:
        yield run.recipe.name
    if then is None:
        return
    yield from (
        each for each, digest in now["models"].items() if then["models"].get(each) != digest
    )
    for file, checksum in then["files"].items():
        paths = [path for path in (data / file, recipes / file) if path.is_file()]
        if paths and checksum_of(paths[0]) != checksum:
            yield file


def rebuild(data: Path, stale: bool = False) -> None:
    """Train each model from DATA, or only the stale ones, and put it in the package.

    A build that was stopped goes on from its runs, which a finished one removes.
    """
    for name in SHIPPED:
        if stale and not any(changed_inputs(name, _RECIPES, data)):
            continue
        say(f"building the {name}")
        # A process keeps the models that it has loaded, and the next one needs the new ones.
        command = [sys.executable, "-m", "acronymist", "train", name, "--data", str(data)]
        built = _RUNS / name / "model"
        if not is_model(built) and subprocess.run([*command, "-o", built.parent]).returncode:
            raise typer.Exit(2)
        with replacing(BUNDLED / name) as scratch:
            shutil.copytree(built, scratch)
    shutil.rmtree(_RUNS, ignore_errors=True)


if __name__ == "__main__":
    typer.run(rebuild)
