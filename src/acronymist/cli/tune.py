"""The `tune` command."""

from pathlib import Path
from typing import Annotated

import typer

from acronymist.cli.train import DataFolder, Members, RecipeName, RunFolder
from acronymist.system.extras import require


def tune(
    recipe: RecipeName,
    data: DataFolder = Path("data"),
    output: RunFolder = None,
    member: Members = None,
    trials: Annotated[
        int | None, typer.Option(min=1, help="Trials for each member, earlier runs' included.")
    ] = None,
) -> None:
    """Search for an encoder's best settings. A search that was killed goes on where it stopped."""
    require("train", "torch", "transformers", "onnx", "optuna", "pydantic")
    from acronymist.training.encoder.tune import search
    from acronymist.training.recipe import Run

    for best in search(Run.of(recipe, data, output, member or ()), trials):
        typer.echo(best)
