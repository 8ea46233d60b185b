"""The tree of commands."""

from typing import Annotated

import typer

from acronymist.cli import (
    check,
    evaluate_pairs,
    expand,
    find,
    generate,
    glossary,
    lookup,
    mine,
    search,
    serve,
    tag,
    train,
)
from acronymist.system.files import protecting_inputs

# These resume a run, and so read what they wrote before. Each keeps to a folder of its own.
_RENEW_THEIR_OWN_FOLDERS = ("mine", "train", "tune", "evaluate")

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
evaluate = typer.Typer(no_args_is_help=True, help="Score a model against labelled data.")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from acronymist.identify.core.compiled import IS_COMPILED

        code = "compiled" if IS_COMPILED else "plain Python, which is slower"
        typer.echo(f"acronymist {version('acronymist')} ({code})")
        raise typer.Exit


@app.callback()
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


app.command(rich_help_panel="Documents")(find.find)
app.command(rich_help_panel="Documents")(check.check)
app.command(rich_help_panel="Documents")(glossary.glossary)
app.command(rich_help_panel="Documents")(expand.expand)
app.command(rich_help_panel="Documents")(serve.serve)
app.command(rich_help_panel="Documents")(serve.lsp)
app.command(rich_help_panel="Search")(generate.generate)
app.command(rich_help_panel="Search")(lookup.lookup)
app.command(rich_help_panel="Search")(search.query)
app.command(rich_help_panel="Search")(search.synonyms)
app.command(rich_help_panel="Corpora")(mine.mine)
app.command(rich_help_panel="Corpora")(mine.merge)
app.command(rich_help_panel="Models")(tag.tag)
app.command(rich_help_panel="Models")(train.train)
app.command(rich_help_panel="Models")(train.tune)
app.command(rich_help_panel="Models")(tag.ensemble)
evaluate.command("tags")(tag.evaluate_tags)
app.add_typer(evaluate, name="evaluate", rich_help_panel="Models")
evaluate.command("pairs")(evaluate_pairs.evaluate_pairs)
evaluate.command("generation")(generate.evaluate_generation)
evaluate.command("senses")(lookup.evaluate_senses)
