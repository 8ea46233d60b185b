"""Findings as SARIF 2.1.0, with all that GitHub's code scanning requires."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote

from acronymist._results import Location
from acronymist.tasks.check.checker import RULES, UNREAD
from acronymist.tasks.check.findings import Finding

_DESCRIPTIONS = {
    **{name: rule.__doc__ or name for name, rule in RULES.items()},
    UNREAD: "A part of the document could not be read, and so is not checked.",
}
_HELP = 'Mend it, or silence the line with the comment "acronymist: ignore[{}]".'


def sarif(findings: Iterable[Finding]) -> Iterator[str]:
    """Yield the log."""
    from importlib.metadata import version

    rules = [
        {
            "id": name,
            "shortDescription": {"text": description},
            "fullDescription": {"text": description},
            "help": {"text": _HELP.format(name)},
        }
        for name, description in _DESCRIPTIONS.items()
    ]
    seen: Counter[str] = Counter()
    run = {
        "tool": {
            "driver": {"name": "acronymist", "version": version("acronymist"), "rules": rules}
        },
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, seen) for finding in findings],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    yield json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _result(finding: Finding, seen: Counter[str]) -> dict[str, Any]:
    # No line goes into it, so that an alert stays the same one as the text around it changes.
    fault = sha256(ascii((finding.location.path, finding.rule, finding.short)).encode()).hexdigest()
    seen[fault] += 1
    others = [{"id": n, **_location(each)} for n, each in enumerate(finding.others, 1)]
    return {
        "ruleId": finding.rule,
        "ruleIndex": list(_DESCRIPTIONS).index(finding.rule),
        "level": finding.level,
        "rank": round(100 * finding.score, 1),
        "message": {"text": finding.message},
        "locations": [_location(finding.location)],
        "partialFingerprints": {"primaryLocationLineHash": f"{fault[:16]}:{seen[fault]}"},
        **({"relatedLocations": others} if others else {}),
    }


def _location(location: Location) -> dict[str, Any]:
    path = Path(location.path)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    physical: dict[str, Any] = {"artifactLocation": {"uri": uri}, "region": {"startLine": 1}}
    if location.line is None or location.cell:
        # SARIF has no field for a page, a paragraph or a cell, and GitHub insists on a line.
        return {"physicalLocation": physical, "message": {"text": str(location)}}
    region = {
        "startLine": location.line,
        "startColumn": location.column,
        "endLine": location.end_line,
        "endColumn": location.end_column,
    }
    physical["region"] = {name: value for name, value in region.items() if value}
    return {"physicalLocation": physical}
