"""The tree of commands."""

from typing import Annotated

import typer

from acronymist._files import protecting_inputs
from acronymist.cli import (
    _check,
    _evaluate_pairs,
    _expand,
    _find,
    _generate,
    _glossary,
    _mine,
    _search,
    _serve,
    _tag,
    _train,
    _tune,
)

# These resume a run, and so read what they wrote before. Each keeps to a folder of its own.
_RENEW_THEIR_OWN_FOLDERS = ("mine", "train", "tune", "evaluate")

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
evaluate = typer.Typer(no_args_is_help=True, help="Score a model against labelled data.")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"acronymist {version('acronymist')}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Find acronyms and their definitions in documents, and predict the acronyms of a phrase."""
    if context.invoked_subcommand not in _RENEW_THEIR_OWN_FOLDERS:
        context.with_resource(protecting_inputs())


app.command(rich_help_panel="Documents")(_find.find)
app.command(rich_help_panel="Documents")(_check.check)
app.command(rich_help_panel="Documents")(_glossary.glossary)
app.command(rich_help_panel="Documents")(_expand.expand)
app.command(rich_help_panel="Documents")(_serve.serve)
app.command(rich_help_panel="Search")(_generate.generate)
app.command(rich_help_panel="Search")(_search.lookup)
app.command(rich_help_panel="Search")(_search.query)
app.command(rich_help_panel="Search")(_search.synonyms)
app.command(rich_help_panel="Corpora")(_mine.mine)
app.command(rich_help_panel="Corpora")(_mine.merge)
app.command(rich_help_panel="Models")(_tag.tag)
app.command(rich_help_panel="Models")(_train.train)
app.command(rich_help_panel="Models")(_tune.tune)
app.command(rich_help_panel="Models")(_tag.ensemble)
evaluate.command("tags")(_tag.evaluate_tags)
app.add_typer(evaluate, name="evaluate", rich_help_panel="Models")
evaluate.command("pairs")(_evaluate_pairs.evaluate_pairs)
evaluate.command("generation")(_generate.evaluate_generation)
evaluate.command("senses")(_search.evaluate_senses)
