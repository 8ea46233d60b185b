"""The `generate` and `evaluate generation` commands."""

import json
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from acronymist._results import Candidate
from acronymist.cli import options
from acronymist.cli.output import BAD_INPUT, complain, writing
from acronymist.cli.train import DataFolder, RunFolder
from acronymist.errors import InputError
from acronymist.generation.phrase import MAX_CHARACTERS, check
from acronymist.system.extras import require
from acronymist.system.progress import printable, say
from acronymist.text.folding import singular

if TYPE_CHECKING:
    from acronymist.evaluation.generation_report import Curves, Table

# A meaning is well known if a reader may well assume it, and it is not one author's alone.
_MIN_CONFIDENCE, _MIN_DOCUMENTS = 0.3, 5


class _Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"


_FormatOption = Annotated[_Format, typer.Option("--format", help="How to print the results.")]
_ModelFolder = Annotated[
    Path | None, typer.Option("--model", metavar="DIR", help="Use this generator.")
]


def generate(
    phrases: Annotated[
        list[str],
        typer.Argument(metavar="PHRASE...", help="Each in quotes; - reads one a line from stdin."),
    ],
    n: Annotated[int, typer.Option("-n", min=1, help="How many short forms for each.")] = 10,
    letters: Annotated[
        bool, typer.Option("--letters", help="Show which letters each short form came from.")
    ] = False,
    words: Annotated[
        bool, typer.Option("--words", help="Give only English words that the letters spell.")
    ] = False,
    language: options.Language = None,
    output_format: _FormatOption = _Format.TABLE,
    model: _ModelFolder = None,
    max_characters: Annotated[
        int, typer.Option(min=1, help="The limit on one phrase.")
    ] = MAX_CHARACTERS,
    output: options.Output = None,
) -> None:
    """Predict the short forms that people would make of a phrase, the likeliest first."""
    from acronymist.generation.generator import Generator

    generator, given = Generator(model), list(_given_phrases(phrases))
    valid = [phrase for phrase in given if _is_valid(phrase, max_characters)]
    if valid:
        found = generator.generate_all(valid, n, max_characters, words=words, language=language)
        with writing(output) as stream:
            for number, (phrase, candidates) in enumerate(zip(valid, found, strict=True)):
                if words and not candidates:
                    say(printable(f"the letters of {phrase!r} spell no English word"))
                if output_format is _Format.JSONL:
                    stream.write(_json_line(phrase, candidates))
                else:
                    stream.write("\n" * bool(number) + _table(phrase, candidates, letters))
    if len(valid) < len(given):
        raise typer.Exit(BAD_INPUT)


def _given_phrases(arguments: list[str]) -> Iterator[str]:
    from acronymist.system.encoding import read_text

    for argument in arguments:
        if argument == "-":
            lines = [line for line in read_text(Path("-")).split("\n") if line.strip()]
            yield from lines or [""]
        else:
            yield argument


def _is_valid(phrase: str, max_characters: int) -> bool:
    try:
        check(phrase, "phrase", max_characters)
    except InputError as error:
        complain(error)
        return False
    return True


def _json_line(phrase: str, candidates: list[Candidate]) -> str:
    row = {"schema": 1, "phrase": phrase, "candidates": [one.to_dict() for one in candidates]}
    return json.dumps(row, ensure_ascii=False) + "\n"


def _table(phrase: str, candidates: list[Candidate], letters: bool) -> str:
    width = max((len(candidate.text) for candidate in candidates), default=0)
    marked = [_marked(phrase, candidate) if letters else "" for candidate in candidates]
    room = max(map(len, marked), default=0)
    lines = [phrase]
    for rank, (candidate, marks) in enumerate(zip(candidates, marked, strict=True), start=1):
        line = f"{rank:>3}  {candidate.text:<{width}}  {candidate.probability:.4f}"
        cells = [line, marks.ljust(room), _known_meaning(candidate.text)]
        lines.append("  ".join(filter(None, cells)).rstrip())
    return "".join(printable(line) + "\n" for line in lines)


def _known_meaning(short: str) -> str:
    """Name the likeliest of a short form's well-known meanings, if it has any."""
    from acronymist import lookup

    for sense in lookup(short):
        is_widespread = sense.count >= _MIN_DOCUMENTS or len(sense.sources) > 1
        if sense.short == singular(short) and sense.confidence >= _MIN_CONFIDENCE and is_widespread:
            return f"already means {sense.long}"
    return ""


def _marked(phrase: str, candidate: Candidate) -> str:
    """Put brackets round each run of the characters that the candidate came from."""
    used = set(candidate.positions)
    return "".join(
        "[" * (at - 1 not in used) + character + "]" * (at + 1 not in used)
        if at in used
        else character
        for at, character in enumerate(phrase)
    )


def evaluate_generation(
    pairs: Annotated[
        Path,
        typer.Argument(
            metavar="PAIRS", help="A table of pairs or BioC XML; with --paper, also a recipe."
        ),
    ],
    model: _ModelFolder = None,
    paper: Annotated[
        bool,
        typer.Option(
            "--paper", help="Cross-validate the paper's model, with ablation and learning curve."
        ),
    ] = False,
    curve: Annotated[
        str | None,
        typer.Option(metavar="RECIPE", help="Score this recipe on ever more training pairs."),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the learning curve: PNG, SVG or PDF.")
    ] = None,
    data: DataFolder = Path("data"),
    run_folder: RunFolder = None,
    output_format: _FormatOption = _Format.TABLE,
) -> None:
    """Score a generator by how often the real short form is among its top ten."""
    from acronymist.evaluation import generation_report as report

    if (model is not None) + paper + (curve is not None) > 1:
        raise InputError("choose one of --model, --paper and --curve")
    if plot is not None:
        if not (paper or curve):
            raise InputError("--plot draws a learning curve; add --paper or --curve")
        report.check_plot(plot)
    if paper or curve:
        require("train", "pydantic", "scipy", *(["torch", "safetensors"] if curve else []))
    curves: Curves = {}
    if paper:
        tables, curves = _paper_experiments(pairs, data, run_folder)
    elif curve:
        tables, curves = [], _learning_curves(pairs, curve, data, run_folder)
    else:
        tables = [_coverage(pairs, model)]
    tables += [report.curve_table(curves)] if curves else []
    if output_format is _Format.JSONL:
        typer.echo("\n".join(json.dumps(row) for table in tables for row in table.records()))
    else:
        typer.echo("\n\n".join(map(str, tables)))
    if plot is not None:
        report.plot_curves(curves, plot)


def _coverage(pairs: Path, model: Path | None) -> "Table":
    from acronymist.evaluation.generation import score_generator
    from acronymist.evaluation.generation_report import coverage_table
    from acronymist.evaluation.pair_table import read_pairs
    from acronymist.generation.generator import Generator

    if pairs.suffix == ".toml":
        raise InputError(f"{pairs} is a recipe; add --paper, or name a table of pairs")
    return coverage_table(score_generator(Generator(model).generate_all, read_pairs(pairs)))


def _paper_experiments(
    pairs: Path, data: Path, folder: Path | None
) -> tuple[list["Table"], "Curves"]:
    from acronymist.evaluation.generation_report import ablation_table, coverage_table
    from acronymist.evaluation.pair_table import read_pairs
    from acronymist.training.generator.experiments import paper_experiments, paper_experiments_of
    from acronymist.training.recipe import Run

    if pairs.suffix == ".toml":
        results = paper_experiments_of(Run.of(str(pairs), data, folder))
    else:
        results = paper_experiments(read_pairs(pairs))
    tables = [coverage_table({"MEMM": results.full}), ablation_table(results.ablation)]
    return tables, {"MEMM": results.curve}


def _learning_curves(pairs: Path, recipe: str, data: Path, folder: Path | None) -> "Curves":
    from acronymist.evaluation.pair_table import read_pairs
    from acronymist.training.generator.curve import learning_curves
    from acronymist.training.recipe import Run

    return learning_curves(Run.of(recipe, data, folder), read_pairs(pairs))
