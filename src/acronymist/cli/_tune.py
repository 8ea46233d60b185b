"""The `tune` command."""

from pathlib import Path
from typing import Annotated

import typer

from acronymist._extras import require
from acronymist.cli._train import DataFolder, Members, RecipeName, RunFolder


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
    require("train", "torch", "transformers", "onnx", "optuna")
    from acronymist.training._recipe import Run
    from acronymist.training._search import search

    for best in search(Run.of(recipe, data, output, member or ()), trials):
        typer.echo(best)
