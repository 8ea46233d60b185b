"""Findings as text, JSON Lines, SARIF, annotations for GitHub, or a page."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import TextIO

from acronymist.errors import InputError
from acronymist.inventory.inventory import Inventory, default_inventory
from acronymist.system.progress import printable
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.check.sarif import sarif

_SCHEMA = 1
_IN_A_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_A_PROPERTY = _IN_A_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def write_findings(
    findings: Iterable[Finding],
    stream: TextIO,
    format: str = "text",
    *,
    inventory: Inventory | None = None,
) -> None:
    """Write findings as "text", "jsonl", "sarif", "github" or "html".

    The last lists likely meanings, from the `inventory` or else the one in the package.
    """
    if format == "html":
        from acronymist.tasks.review.report import report
        from acronymist.tasks.review.reviewer import review_findings

        reviewed = review_findings(findings, inventory or default_inventory())
        stream.writelines(report(reviewed, {}, None, notes=True))
    elif format in _REPORTS:
        stream.writelines(_REPORTS[format](findings))
    else:
        raise InputError(f'there is no format "{format}"; try {", ".join(_REPORTS)}, html')


def _text(findings: Iterable[Finding]) -> Iterator[str]:
    for finding in findings:
        yield printable(f"{finding.location}: {finding.rule} {_in_full(finding)}") + "\n"


def _in_full(finding: Finding) -> str:
    """Return the message with all that a line needs besides."""
    remarks = ["note"] * (finding.level == "note") + [f"{finding.count} places"] * (
        finding.count > 1
    )
    message = finding.message + (f" [{', '.join(remarks)}]" if remarks else "")
    if finding.location.line or not finding.excerpt:
        return message
    # A page or a paragraph's number is too little to find the words by.
    return (
        f"{message}; {f'under “{finding.heading}”, ' * bool(finding.heading)}in “{finding.excerpt}”"
    )


def _json_lines(findings: Iterable[Finding]) -> Iterator[str]:
    for finding in findings:
        yield json.dumps({"schema": _SCHEMA, **finding.to_dict()}) + "\n"


def _github(findings: Iterable[Finding]) -> Iterator[str]:
    for finding in findings:
        at, message = finding.location, _in_full(finding)
        properties: dict[str, object] = {"title": finding.rule, "file": at.path}
        if at.line and not at.cell:
            properties |= {"line": at.line, "endLine": at.end_line, "col": at.column}
            # GitHub takes columns only within one line.
            properties["endColumn"] = at.end_column if at.end_line == at.line else None
        else:
            message = f"{at}: {message}"
        written = (
            f"{k}={printable(str(v)).translate(_IN_A_PROPERTY)}" for k, v in properties.items() if v
        )
        command = "warning" if finding.level == "warning" else "notice"
        yield f"::{command} {','.join(written)}::{printable(message).translate(_IN_A_MESSAGE)}\n"


_REPORTS: dict[str, Callable[[Iterable[Finding]], Iterator[str]]] = {
    "text": _text,
    "jsonl": _json_lines,
    "sarif": sarif,
    "github": _github,
}
