"""Findings as text, JSON Lines or SARIF."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from acronymist._document import Location
from acronymist.system.progress import printable
from acronymist.tasks.check.run import RULES, Finding

_SCHEMA = 1


def _text(findings: Iterable[Finding]) -> Iterator[str]:
    for finding in findings:
        yield printable(f"{finding.location}: {finding.rule} {finding.message}") + "\n"


def _json_lines(findings: Iterable[Finding]) -> Iterator[str]:
    for finding in findings:
        yield json.dumps({"schema": _SCHEMA, **finding.to_dict()}) + "\n"


def _sarif(findings: Iterable[Finding]) -> Iterator[str]:
    from importlib.metadata import version

    rules = [
        {"id": name, "shortDescription": {"text": rule.__doc__ or name}}
        for name, rule in RULES.items()
    ]
    run = {
        "tool": {
            "driver": {"name": "acronymist", "version": version("acronymist"), "rules": rules}
        },
        "columnKind": "unicodeCodePoints",
        "results": list(map(_sarif_result, findings)),
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    yield json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _sarif_result(finding: Finding) -> dict[str, Any]:
    return {
        "ruleId": finding.rule,
        "ruleIndex": list(RULES).index(finding.rule),
        "level": "warning",
        "message": {"text": finding.message},
        "locations": [_sarif_location(finding.location)],
    }


def _sarif_location(location: Location) -> dict[str, Any]:
    path = Path(location.path)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    physical: dict[str, Any] = {"artifactLocation": {"uri": uri}}
    if location.line is None:
        # SARIF has no field for a page or a paragraph.
        return {"physicalLocation": physical, "message": {"text": str(location)}}
    physical["region"] = {"startLine": location.line}
    if location.column:
        physical["region"]["startColumn"] = location.column
    return {"physicalLocation": physical}


REPORTS: dict[str, Callable[[Iterable[Finding]], Iterator[str]]] = {
    "text": _text,
    "jsonl": _json_lines,
    "sarif": _sarif,
}
