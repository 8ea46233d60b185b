"""The tree of commands."""

import inspect
import os
import sys
from collections.abc import Callable
from importlib import import_module
from types import SimpleNamespace
from typing import Annotated

import typer

from acronymist.system.files import protecting_inputs

# The module of each command, under the heading that the help gives it.
_COMMANDS = {
    "Documents": {
        "find": "find",
        "check": "check",
        "glossary": "glossary",
        "expand": "expand",
        "serve": "serve",
        "lsp": "serve",
    },
    "Search": {"generate": "generate", "lookup": "lookup", "query": "search", "synonyms": "search"},
    "Corpora": {"mine": "mine", "merge": "mine", "export": "mine"},
    "Models": {"tag": "tag", "train": "train", "tune": "train", "ensemble": "tag"},
}
_EVALUATIONS = {
    "tags": "tag",
    "pairs": "evaluate_pairs",
    "generation": "generate",
    "senses": "lookup",
}
# These resume a run, and so read what they wrote before. Each keeps to a folder of its own.
_RENEW_THEIR_OWN_FOLDERS = ("mine", "train", "tune", "evaluate")
# Hooks and editors run these on one file after another.
_OFTEN_ON_PATHS_ALONE = ("find", "check")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from acronymist.identify.core.compiled import IS_COMPILED

        code = "compiled" if IS_COMPILED else "plain Python, which is slower"
        typer.echo(f"acronymist {version('acronymist')} ({code})")
        raise typer.Exit


def _options(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_show_version,
            help="Show the version, and whether it is compiled.",
        ),
    ] = False,
) -> None:
    """Find acronyms and their definitions in documents, and predict the acronyms of a phrase."""
    if context.invoked_subcommand not in _RENEW_THEIR_OWN_FOLDERS:
        context.with_resource(protecting_inputs())


def make_app(wanted: str | None = None) -> typer.Typer:
    """Return the command line. If `wanted` is a command, no other is imported."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_options)
    is_whole = not any(wanted in commands for commands in _COMMANDS.values())
    for heading, commands in _COMMANDS.items():
        for name, module in commands.items():
            if is_whole or name == wanted:
                app.command(rich_help_panel=heading)(_function(module, name))
    if is_whole:
        evaluate = typer.Typer(no_args_is_help=True, help="Score a model against labelled data.")
        for name, module in _EVALUATIONS.items():
            evaluate.command(name)(_function(module, f"evaluate_{name}"))
        app.add_typer(evaluate, name="evaluate", rich_help_panel="Models")
    return app


def run(arguments: list[str]) -> None:
    """Run the command that the arguments name, and exit."""
    name, *rest = arguments or [""]
    has_paths_alone = rest and not any(each.startswith("-") and each != "-" for each in rest)
    # On Windows it is Typer that expands wildcards.
    if name in _OFTEN_ON_PATHS_ALONE and has_paths_alone and os.name != "nt":
        _run_on_paths(_function(name, name), rest)
    else:
        make_app(name)(prog_name="acronymist")


def _run_on_paths(command: Callable[..., None], paths: list[str]) -> None:
    """Call a command that has no option to parse. Typer's validation is a fifth of its start."""
    _, *parameters = inspect.signature(command).parameters.values()
    values = {each.name: each.default for each in parameters} | {"paths": paths}
    try:
        with protecting_inputs():
            command(SimpleNamespace(params=values), **values)
    except typer.Exit as stop:
        sys.exit(stop.exit_code)
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(0)


def _function(module: str, name: str) -> Callable[..., None]:
    function: Callable[..., None] = getattr(import_module(f"acronymist.cli.{module}"), name)
    return function
