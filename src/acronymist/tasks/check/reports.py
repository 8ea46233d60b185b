"""Findings as text, JSON Lines, SARIF, annotations for GitHub, or a page."""

import json
from collections.abc import Callable, Iterable, Iterator
from html import escape
from itertools import groupby
from typing import TextIO

from acronymist.errors import InputError
from acronymist.system.progress import printable
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.check.sarif import sarif

_SCHEMA = 1
_IN_A_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_A_PROPERTY = _IN_A_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Findings</title>
<style>
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }
main { max-width: 50rem; margin: auto; padding: 1rem; overflow-wrap: anywhere }
h2 { font-size: 1.1rem; margin-top: 2rem }
ul { padding: 0; list-style: none }
li { margin: 1rem 0; padding-left: 1rem; border-left: 4px solid #c2410c }
li.note { border-color: GrayText }
p, blockquote { margin: .2rem 0 }
blockquote { font-family: Georgia, serif }
</style>
<main>
<h1>Findings</h1>
"""


def write_findings(findings: Iterable[Finding], stream: TextIO, format: str = "text") -> None:
    """Write findings as "text", "jsonl", "sarif", "github" or "html"."""
    if format not in _REPORTS:
        raise InputError(f'there is no format "{format}"; try {", ".join(_REPORTS)}')
    stream.writelines(_REPORTS[format](findings))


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


def _html(findings: Iterable[Finding]) -> Iterator[str]:
    yield _PAGE
    is_clean = True
    for path, own in groupby(findings, lambda finding: finding.location.path):
        is_clean = False
        yield f"<h2>{_shown(path)}</h2>\n<ul>\n"
        yield from map(_item, own)
        yield "</ul>\n"
    yield "<p>Nothing to mend.</p>\n" * is_clean + "</main>\n</html>\n"


def _item(finding: Finding) -> str:
    before, words, after = finding.excerpt.partition(" ".join(finding.span.text.split()) or "\n")
    excerpt = f"{_shown(before)}<mark>{_shown(words)}</mark>{_shown(after)}" if words else ""
    others = ", ".join(map(str, finding.others))
    facts = [finding.level, finding.rule, str(finding.location), finding.heading]
    facts.append(others and f"{finding.count} places, such as {others}")
    return (
        f'<li class="{finding.level}"><p><strong>{_shown(finding.message)}</strong></p>'
        f"<blockquote>{excerpt}</blockquote>"
        f"<p><small>{_shown(' · '.join(filter(None, facts)))}</small></p></li>\n"
    )


def _shown(text: str) -> str:
    return escape(printable(text))


_REPORTS: dict[str, Callable[[Iterable[Finding]], Iterator[str]]] = {
    "text": _text,
    "jsonl": _json_lines,
    "sarif": sarif,
    "github": _github,
    "html": _html,
}
