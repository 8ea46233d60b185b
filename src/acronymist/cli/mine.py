"""The `mine`, `merge` and `export` commands."""

from dataclasses import fields
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from acronymist.cli import options
from acronymist.cli.output import BAD_INPUT
from acronymist.errors import InputError
from acronymist.readers.source import MAX_CHARACTERS
from acronymist.system.encoding import MAX_MEMBER_BYTES
from acronymist.system.extras import require
from acronymist.system.progress import say


class Executor(StrEnum):
    """Where the tasks run."""

    LOCAL = "local"
    SLURM = "slurm"
    RAY = "ray"


def mine(
    context: typer.Context,
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files or folders.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Where the results go.")
    ],
    executor: Annotated[Executor, typer.Option(help="Where the tasks run.")] = Executor.LOCAL,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs", "-j", min=1, help="Worker processes; 1 if unset, or no limit on a cluster."
        ),
    ] = None,
    tasks: Annotated[
        int | None, typer.Option(min=1, help="Shards of the file list; by its size if unset.")
    ] = None,
    pairs_only: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", help="Mine this too, but keep none of its context words."),
    ] = None,
    mentions: Annotated[
        bool, typer.Option("--mentions", help="Run the tagger and list mentions too; slower.")
    ] = False,
    tagger: options.TaggerFolder = None,
    linker: options.LinkerFolder = None,
    min_score: options.MinScore = None,
    sbatch: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="An option for Slurm; partition is required."),
    ] = None,
    ray_address: Annotated[
        str | None,
        typer.Option(envvar="RAY_ADDRESS", help="The Ray cluster; one on this machine if unset."),
    ] = None,
    root: options.Root = None,
    encoding: options.Encoding = None,
    language: options.Language = None,
    text_field: options.TextField = "text",
    id_field: options.IdField = "id",
    max_characters: options.MaxCharacters = MAX_CHARACTERS,
    max_member_bytes: options.MaxMemberBytes = MAX_MEMBER_BYTES,
) -> None:
    """Turn a corpus into per-document results and DIR/inventory.sqlite. A killed run resumes."""
    if executor is Executor.RAY:
        require("ray", "datatrove", "ray")
    require("corpus", "datatrove", "filelock")
    from acronymist.corpus import mining, slurm
    from acronymist.corpus.plan import Settings
    from acronymist.corpus.run import RunFolder

    if sbatch and executor is not Executor.SLURM:
        raise InputError("--sbatch needs --executor slurm")
    run = RunFolder(output.resolve())
    job = slurm.sbatch_options(run, sbatch or []) if executor is Executor.SLURM else None
    settings = Settings.of(**{each.name: context.params[each.name] for each in fields(Settings)})
    plan = mining.planned(run, paths, pairs_only or [], tasks, settings)
    with run.locked():
        slurm.refuse_if_queued(run)
        mining.begin(run, plan, jobs)
        if job:
            say(f"submitted; job {slurm.submit(run, jobs, job)} will write {run.inventory}")
            return
        rejects = mining.run_to_the_end(run, executor.value, jobs, ray_address)
    typer.echo(output / run.inventory.name)
    if rejects:
        raise typer.Exit(BAD_INPUT)


def merge(
    inventories: Annotated[
        list[Path], typer.Argument(metavar="INVENTORY...", help="Files that `mine` wrote.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The inventory to write.")
    ],
    min_count: Annotated[
        int, typer.Option(min=1, help="Leave out the senses that fewer documents define.")
    ] = 1,
    jobs: options.Jobs = 1,
) -> None:
    """Add up inventories into one."""
    from acronymist.inventory.inventory import Inventory

    Inventory.merge(inventories, output, min_count=min_count, jobs=jobs)


def export(
    inventory: Annotated[
        Path, typer.Argument(metavar="INVENTORY", help="A file that `mine` or `merge` wrote.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The table: .csv or .tsv.")
    ],
) -> None:
    """Write an inventory as a table to correct. `--inventory` and `merge` read it back."""
    from acronymist.inventory.inventory import Inventory

    Inventory(inventory).export(output)
