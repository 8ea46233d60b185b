"""The `evaluate pairs` command."""

from pathlib import Path
from typing import Annotated

import typer

from acronymist.cli import options
from acronymist.system.progress import printable


def evaluate_pairs(
    gold: Annotated[
        list[Path], typer.Argument(metavar="GOLD...", help="Annotated corpora in BioC XML.")
    ],
    fast: options.Fast = False,
    tagger: options.TaggerFolder = None,
    linker: options.LinkerFolder = None,
    min_score: options.MinScore = None,
    jobs: options.Jobs = 1,
    errors: Annotated[bool, typer.Option("--errors", help="List the wrong pairs too.")] = False,
) -> None:
    """Score the pairs of short and long forms that `find` gives."""
    from acronymist.evaluation.gold import read_gold
    from acronymist.evaluation.pairs import score_pairs, was_trained_on
    from acronymist.identify.finder import Finder
    from acronymist.system.progress import say

    finder = Finder(tagger=tagger, linker=linker, fast=fast, min_score=min_score)
    for path in gold:
        documents = read_gold(path)
        if was_trained_on(path, linker):
            say(f"{path}: the linker was trained on this corpus, so the scores flatter it")
        analyses = finder.find_all((document.text for document in documents), jobs=jobs)
        found = ([(d.short.text, d.long_form) for d in each.definitions] for each in analyses)
        scores = score_pairs(documents, found)
        for error in scores.errors if errors else ():
            typer.echo("\t".join(map(printable, error)))
        typer.echo(
            f"{path}: precision {scores.precision:.1f}  recall {scores.recall:.1f}  "
            f"F1 {scores.f1:.1f}"
        )
