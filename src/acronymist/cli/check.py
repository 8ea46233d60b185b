"""The `check` command."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import acronymist
from acronymist.cli import options
from acronymist.cli.analysing import make_finder, make_inputs
from acronymist.cli.editing import Diff, Fixing, review
from acronymist.cli.output import HAS_FINDINGS
from acronymist.errors import InputError
from acronymist.readers.read import UNREAD_LOG
from acronymist.readers.source import MAX_CHARACTERS
from acronymist.system.encoding import MAX_MEMBER_BYTES
from acronymist.system.progress import say


class Format(StrEnum):
    """How findings are printed."""

    TEXT = "text"
    JSONL = "jsonl"
    SARIF = "sarif"
    GITHUB = "github"
    HTML = "html"
    DOCX = "docx"


Select = Annotated[
    list[str] | None,
    typer.Option(metavar="RULE,...", help="Run only these rules, with their notes."),
]
Ignore = Annotated[
    list[str] | None, typer.Option(metavar="RULE,...", help="Leave these rules out.")
]
Allow = Annotated[
    list[str] | None, typer.Option(metavar="SHORT,...", help="Never report these short forms.")
]
Notes = Annotated[
    bool, typer.Option("--notes", help="Also print what an editor would likely pass over.")
]
Audience = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="general, software, science, medicine or government; inferred if unset.",
    ),
]
NamedOnly = Annotated[
    bool, typer.Option("--named-only", help="Report on the files named, and not on their includes.")
]
Config = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Settings, in place of the nearest acronymist.toml."),
]
BaselineFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Report only the findings that are not in it.")
]
WriteBaseline = Annotated[
    bool, typer.Option("--write-baseline", help="Store the findings in the baseline file.")
]
Fix = Annotated[bool, typer.Option("--fix", help="Apply the safe fixes, and print what is left.")]
UnsafeFixes = Annotated[
    bool, typer.Option("--unsafe-fixes", help="With --fix or --diff: the doubtful fixes too.")
]


def check(
    context: typer.Context,
    paths: options.Paths,
    format: Annotated[Format, typer.Option(help="How findings are printed.")] = Format.TEXT,
    output: options.Output = None,
    select: Select = None,
    ignore: Ignore = None,
    allow: Allow = None,
    notes: Notes = False,
    fix: Fix = False,
    unsafe_fixes: UnsafeFixes = False,
    diff: Diff = False,
    audience: Audience = None,
    named_only: NamedOnly = False,
    config: Config = None,
    baseline: BaselineFile = None,
    write_baseline: WriteBaseline = False,
    glossary: options.GlossaryFile = None,
    inventory: options.InventoryFile = None,
    fast: options.Fast = False,
    tagger: options.TaggerFolder = None,
    jobs: options.Jobs = 1,
    together: options.Together = None,
    root: options.Root = None,
    encoding: options.Encoding = None,
    language: options.Language = None,
    stdin_filename: options.StdinFilename = None,
    text_field: options.TextField = "text",
    id_field: options.IdField = "id",
    max_characters: options.MaxCharacters = MAX_CHARACTERS,
    max_member_bytes: options.MaxMemberBytes = MAX_MEMBER_BYTES,
) -> None:
    """Report undefined, unused and inconsistent acronyms. Exits with 1 if there are warnings."""
    stands_for = [stdin_filename if stdin_filename and each == "-" else each for each in paths]
    settings = (
        acronymist.Settings.read(config) if config else acronymist.Settings.nearest(stands_for)
    )
    settings = settings.adding(_items(select) or None, _items(ignore), _items(allow), audience)
    settings = replace(settings, baseline=baseline or settings.baseline)
    chosen = context.params | {
        "glossary": glossary or settings.glossary,
        "language": language or settings.language,
        "together": settings.together if together is None else together,
    }
    inputs = make_inputs(paths, chosen)
    logging.getLogger(UNREAD_LOG).disabled = "unread" in settings.rules and not write_baseline
    if write_baseline and (fix or diff):
        raise InputError("--write-baseline stores findings, so it goes with no --fix or --diff")
    if format is Format.DOCX and (fix or diff or write_baseline):
        raise InputError("--format docx goes with no --fix, --diff or --write-baseline")
    finder, senses = make_finder(chosen), acronymist.Inventory(*inventory or (), packaged=True)

    def run(works: Iterable["acronymist.Work"]) -> Iterable["acronymist.Finding"]:
        return acronymist.check_all(
            _only_in(stands_for, works) if named_only else works,
            settings,
            finder=finder,
            inventory=senses,
            notes=notes,
            jobs=jobs,
            write_baseline=write_baseline,
        )

    if format is Format.DOCX:
        levels = {each.level for each in review(inputs, run, output, max_member_bytes)}
        raise typer.Exit(HAS_FINDINGS if "warning" in levels else 0)
    if diff:
        Fixing(paths, chosen, inputs).diff(run, output)
    findings = Fixing(paths, chosen, inputs).fix(run, output) if fix else run(inputs)
    if write_baseline:
        say(f"findings stored in {settings.baseline}: {len(list(findings))}")
        inputs.finish()
        return
    levels = set()

    def noted(finding: "acronymist.Finding") -> "acronymist.Finding":
        levels.add(finding.level)
        return finding

    with inputs.writing(output) as stream:
        acronymist.write_findings(map(noted, findings), stream, format, inventory=senses)
    if "warning" in levels:
        raise typer.Exit(HAS_FINDINGS)


def _only_in(paths: list[str], works: Iterable["acronymist.Work"]) -> Iterator["acronymist.Work"]:
    if folder := next(filter(os.path.isdir, paths), None):
        raise InputError(f"{folder} is a folder; --named-only takes files")
    files = frozenset(map(os.path.realpath, paths))
    return (replace(work, files=files) for work in works)


def _items(values: list[str] | None) -> list[str]:
    """Gather an option that may be repeated, or list its values with commas."""
    return [item.strip() for value in values or () for item in value.split(",") if item.strip()]
