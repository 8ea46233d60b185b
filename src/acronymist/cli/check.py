"""The `check` command."""

import logging
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from acronymist.cli import options
from acronymist.cli.analysing import analysed, make_finder
from acronymist.cli.inputs import Inputs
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


Select = Annotated[list[str] | None, typer.Option(metavar="RULE,...", help="Run only these rules.")]
Ignore = Annotated[
    list[str] | None, typer.Option(metavar="RULE,...", help="Leave these rules out.")
]
Allow = Annotated[
    list[str] | None, typer.Option(metavar="SHORT,...", help="Never report these short forms.")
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


def check(
    paths: options.Paths,
    format: Annotated[Format, typer.Option(help="How findings are printed.")] = Format.TEXT,
    output: options.Output = None,
    select: Select = None,
    ignore: Ignore = None,
    allow: Allow = None,
    config: Config = None,
    baseline: BaselineFile = None,
    write_baseline: WriteBaseline = False,
    glossary: options.GlossaryFile = None,
    inventory: options.InventoryFile = None,
    fast: options.Fast = False,
    tagger: options.TaggerFolder = None,
    jobs: options.Jobs = 1,
    text_field: options.TextField = "text",
    id_field: options.IdField = "id",
    max_characters: options.MaxCharacters = MAX_CHARACTERS,
    max_member_bytes: options.MaxMemberBytes = MAX_MEMBER_BYTES,
) -> None:
    """Report undefined, unused and inconsistent acronyms. Exits with 1 if there are any."""
    from acronymist.inventory.inventory import Inventory
    from acronymist.tasks.check.baseline import Baseline
    from acronymist.tasks.check.reports import REPORTS
    from acronymist.tasks.check.run import Checker, chosen_rules
    from acronymist.tasks.check.settings import find_settings, read_settings

    settings = read_settings(config) if config else find_settings(paths)
    baseline = baseline or settings.baseline
    if write_baseline and not baseline:
        raise InputError("--write-baseline needs a file to write; name it with --baseline")
    known = Baseline(baseline, may_be_new=write_baseline) if baseline else None
    rules = (
        chosen_rules(_items(select), _items(ignore))
        if select
        else chosen_rules(settings.select, [*settings.ignore, *_items(ignore)])
    )
    logging.getLogger(UNREAD_LOG).disabled = "unread" in rules and not write_baseline
    checker = Checker(rules, [*settings.allow, *_items(allow)], Inventory(inventory))
    finder = make_finder(
        glossary or settings.glossary, fast, tagger, max_characters, max_member_bytes
    )
    inputs = Inputs(paths, text_field, id_field, max_characters, max_member_bytes)
    checked = (
        (document, checker.findings(document, analysis))
        for document, analysis in analysed(inputs, finder, jobs)
    )
    if known and write_baseline:
        say(f"findings stored in {baseline}: {known.write(checked)}")
        inputs.finish()
        return
    findings = chain.from_iterable(found for _, found in checked)
    findings_left = known.new(findings) if known else findings
    with inputs.writing(output) as stream:
        first = next(findings_left, None)
        stream.writelines(REPORTS[format](chain([first], findings_left) if first else ()))
    if first:
        raise typer.Exit(HAS_FINDINGS)


def _items(values: list[str] | None) -> list[str]:
    """Gather an option that may be repeated, or list its values with commas."""
    return [item.strip() for value in values or () for item in value.split(",") if item.strip()]
