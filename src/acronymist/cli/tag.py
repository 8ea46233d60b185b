"""The commands that make, combine and score BIO labels: `tag`, `ensemble`, `evaluate tags`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from acronymist.cli.options import Jobs, TaggerFolder
from acronymist.cli.output import writing
from acronymist.errors import InputError

if TYPE_CHECKING:
    from acronymist.tagging.predictions import Predictions

_Data = Annotated[
    Path, typer.Argument(metavar="DATA", help="Tokenised sentences, in JSON or CoNLL columns.")
]
_Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="OUT", help="Write here; a name in .npz takes the probabilities."
    ),
]


def tag(data: _Data, tagger: TaggerFolder = None, jobs: Jobs = 1, output: _Output = None) -> None:
    """Label each token as part of a short form, of a long form, or of neither."""
    from acronymist.identify.finder import Finder, label_probabilities
    from acronymist.tagging.predictions import Predictions
    from acronymist.tagging.sentences import read_sentences

    sentences = read_sentences(data)
    ids, tokens = [each.id for each in sentences], [each.tokens for each in sentences]
    finder = Finder(tagger=tagger)
    if _takes_probabilities(output):
        _write(Predictions.of_probabilities(ids, label_probabilities(finder, tokens, jobs)), output)
    else:
        _write(Predictions.of_labels(ids, finder.tag(tokens, jobs=jobs)), output)


def ensemble(
    members: Annotated[
        list[Path],
        typer.Argument(metavar="PREDICTIONS...", help="Prediction files, or taggers' folders."),
    ],
    method: Annotated[
        str,
        typer.Option(help="mean: average each token. spans: each span. paper: the paper's vote."),
    ] = "mean",
    weight: Annotated[
        list[float] | None, typer.Option(help="Not for paper: once for each member, in order.")
    ] = None,
    lead: Annotated[
        str | None, typer.Option(help="For paper: who wins; roberta, else the first member.")
    ] = None,
    repair_short: Annotated[bool, typer.Option(help="For paper: open short forms with B.")] = True,
    repair_long: Annotated[bool, typer.Option(help="For paper: extend O, I-long left.")] = True,
    output: _Output = None,
) -> None:
    """Combine prediction files into one, or taggers' folders into a folder for --tagger."""
    from acronymist.tagging.combining import Rule
    from acronymist.tagging.ensemble import named, write_ensemble
    from acronymist.tagging.predictions import Predictions, combine

    rule = Rule(method, weight or None, lead, repair_short, repair_long)
    if any(member.is_dir() for member in members):
        if output is None:
            raise InputError("an ensemble of taggers is a folder; name it with --output")
        write_ensemble(output, named(members), rule)
    elif method != "mean" and _takes_probabilities(output):
        raise InputError(f"the method {method} gives labels, not probabilities; write a .json file")
    else:
        read = {name: Predictions.read(path) for name, path in named(members).items()}
        _write(combine(read, rule), output)


def evaluate_tags(
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="Labelled sentences.")],
    predictions: Annotated[
        Path | None,
        typer.Argument(metavar="[PREDICTIONS]", help="A prediction file; if none, tag GOLD now."),
    ] = None,
    tagger: TaggerFolder = None,
    errors: Annotated[bool, typer.Option("--errors", help="List the wrong spans too.")] = False,
) -> None:
    """Score BIO labels as the SciAI shared task does."""
    from acronymist.evaluation.tags import error_lines, score_lines, score_tags
    from acronymist.tagging.predictions import Predictions
    from acronymist.tagging.sentences import read_sentences

    if predictions and tagger:
        raise InputError("give a prediction file or --tagger, not both")
    sentences = read_sentences(gold, labelled=True)
    if predictions:
        ids, lengths = [each.id for each in sentences], [len(each.tokens) for each in sentences]
        labels = Predictions.read(predictions).arranged(ids, lengths, str(predictions)).labels
    else:
        from acronymist.identify.finder import Finder

        labels = Finder(tagger=tagger).tag(each.tokens for each in sentences)
    scores = score_tags([each.labels or [] for each in sentences], labels)
    for line in [*(error_lines(sentences, labels) if errors else ()), *score_lines(scores)]:
        typer.echo(line)


def _takes_probabilities(output: Path | None) -> bool:
    from acronymist.tagging.predictions import PROBABILITIES_SUFFIX

    return output is not None and output.suffix == PROBABILITIES_SUFFIX and not output.is_dir()


def _write(predictions: "Predictions", output: Path | None) -> None:
    if output and _takes_probabilities(output):
        predictions.write_probabilities(output)
        return
    with writing(output) as stream:
        stream.write(predictions.as_json())
