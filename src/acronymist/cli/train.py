"""The commands that run a recipe: `train` and `tune`."""

from pathlib import Path
from typing import Annotated

import typer

from acronymist.system.extras import require

RecipeName = Annotated[
    str, typer.Argument(metavar="RECIPE", help="A TOML file, or the name of one in recipes/.")
]
DataFolder = Annotated[
    Path, typer.Option(metavar="DIR", help="The folder that the recipe's paths start from.")
]
RunFolder = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="DIR", help="Where the run goes; runs/RECIPE if unset."),
]
Members = Annotated[
    list[str] | None,
    typer.Option("--member", metavar="NAME", help="Only this encoder of the recipe; repeatable."),
]


def train(
    recipe: RecipeName,
    data: DataFolder = Path("data"),
    output: RunFolder = None,
    member: Members = None,
) -> None:
    """Train the model that a recipe describes. A run that was killed goes on where it stopped."""
    require("train", "torch", "transformers", "lightgbm", "sklearn", "onnx", "pydantic")
    from acronymist.training.recipe import Run
    from acronymist.training.trainers import train_model

    typer.echo(train_model(Run.of(recipe, data, output, member or ())))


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
