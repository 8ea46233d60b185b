"""The text files that are made of a review, for the page and the standalone report alike."""

import csv
import io
import json
from collections.abc import Callable
from functools import partial

from acronymist.identify.defaults import default_finder
from acronymist.identify.finder import Finder
from acronymist.system.progress import printable
from acronymist.tasks.expand.expander import Expander
from acronymist.tasks.glossary.formats import formatted
from acronymist.tasks.output.reports import as_record
from acronymist.tasks.review.decisions import Decisions, decided, glossary_with
from acronymist.tasks.review.reviewer import Reviewed
from acronymist.text.tables import inert_cell

_COLUMNS = "file place level rule short message places excerpt fix decision".split()


def exports(
    reviewed: Reviewed, decisions: Decisions, finder: Finder | None
) -> dict[str, Callable[[], str]]:
    """Return what writes each file, by the file's name."""
    findings = {"findings.csv": partial(_findings, reviewed, decisions)}
    if not reviewed.analysed:
        return dict(findings)
    entries = glossary_with(reviewed, decisions)
    return {
        **findings,
        "glossary.md": partial(formatted, entries, "markdown"),
        "glossary.csv": partial(formatted, entries, "csv"),
        "glossary.tex": partial(formatted, entries, "glossaries"),
        "expanded.txt": partial(_spelt_out, reviewed, finder or default_finder()),
        "acronyms.jsonl": partial(_records, reviewed),
    }


def _findings(reviewed: Reviewed, decisions: Decisions) -> str:
    stream, names = io.StringIO(), reviewed.names
    rows = csv.writer(stream, lineterminator="\n")
    rows.writerow(_COLUMNS)
    for finding, at, verdict in decided(reviewed, decisions):
        file = names.located(finding.location).path
        cells = [
            file,
            at.label.removeprefix(file).removeprefix(", "),
            finding.level,
            finding.rule,
            finding.short,
            names.within(finding.message),
            str(finding.count),
            finding.excerpt,
            finding.fix.message if finding.fix else "",
            verdict,
        ]
        rows.writerow(inert_cell(printable(cell)) for cell in cells)
    return stream.getvalue()


def _spelt_out(reviewed: Reviewed, finder: Finder) -> str:
    expander = Expander(finder, append=False, once_per_paragraph=False, inventory=None)
    return "\n\n".join(expander.expand(*pair).text for pair in reviewed.analysed)


def _records(reviewed: Reviewed) -> str:
    lines, shorten = [], reviewed.names.within
    for document, analysis in reviewed.analysed:
        record = as_record(document, analysis, include_text=True) | {"id": shorten(document.id)}
        for each in (*record["definitions"], *record["mentions"]):
            each["location"]["path"] = shorten(each["location"]["path"])
        if "unread" in record:
            record["unread"] = list(map(shorten, record["unread"]))
        lines.append(json.dumps(record) + "\n")
    return "".join(lines)
