"""The view of a document: its marked text beside its glossary, findings and downloads."""

import json
from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import TextIO

from acronymist._document import Document
from acronymist._results import Analysis
from acronymist.identify.finder import Finder
from acronymist.inventory.inventory import Inventory
from acronymist.tasks.analysing import Analysed
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.check.run import check
from acronymist.tasks.expand.expander import Expander
from acronymist.tasks.glossary.entries import glossary_entries
from acronymist.tasks.glossary.formats import formatted
from acronymist.tasks.output.marking import MarkedText, escape, sense_key
from acronymist.tasks.output.reports import as_record, place_in
from acronymist.tasks.output.summary import Acronym, summary

STATIC = Path(__file__).parent / "static"

_GLOSSARY_FILES = (
    ("markdown", "md", "Markdown"),
    ("csv", "csv", "CSV"),
    ("glossaries", "tex", "LaTeX"),
)


class Viewer:
    """Writes analyses as HTML, in which whatever came from a document is escaped."""

    def __init__(self, finder: Finder, inventory: Inventory) -> None:
        self._glossary = finder.glossary
        self._inventory = inventory
        self._expander = Expander(finder, append=False, once_per_paragraph=False, inventory=None)

    def write_page(self, analysed: Analysed, stream: TextIO) -> None:
        """Write a whole page, which needs no other file."""
        style, script = ((STATIC / name).read_text("utf-8") for name in ("view.css", "view.js"))
        policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
        stream.write(
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
            f"<title>Acronyms</title>\n<style>{style}</style>\n<main>\n"
        )
        stream.writelines(self.views(analysed))
        stream.write(f'</main>\n<script type="module">{script}</script>\n</html>\n')

    def views(self, analysed: Analysed) -> Iterator[str]:
        """Yield an element for each document."""
        for number, (document, analysis) in enumerate(analysed):
            findings = check(document, inventory=self._inventory, analysis=analysis)
            text = MarkedText(document, analysis, findings, f"d{number}")
            acronyms = summary(analysis)
            yield (
                f'<section class="view">\n<article class="card">\n'
                f"<header><h2>{escape(document.id)}</h2>{_LEGEND}</header>\n"
                f'<div class="text">\n{text.html()}\n</div>\n</article>\n<aside>\n'
                f"{_glossary(acronyms, text)}\n{_findings(findings, document, text)}\n"
                f"{self._downloads(document, analysis)}\n</aside>\n</section>\n"
            )

    def _downloads(self, document: Document, analysis: Analysis) -> str:
        entries = glossary_entries([(document, analysis)], self._glossary)
        glossaries = "".join(
            _download(f"glossary.{suffix}", label, formatted(entries, form))
            for form, suffix, label in _GLOSSARY_FILES
        )
        expanded = self._expander.expand(document, analysis).text
        record = json.dumps(as_record(document, analysis, include_text=True)) + "\n"
        others = _download("expanded.txt", "Spelt out", expanded) + _download(
            "acronyms.json", "JSON", record
        )
        lines = f"<p><span>Glossary</span>{glossaries}</p><p><span>Text</span>{others}</p>"
        return f'<section class="card downloads"><h2>Download</h2>{lines}</section>'


_LEGEND = (
    '<p class="legend"><span class="long">long form</span> <span class="short known">defined</span>'
    ' <span class="short unknown">not defined</span> <span class="fault">finding</span></p>'
)


def _glossary(acronyms: Sequence[Acronym], text: MarkedText) -> str:
    rows = [
        f'<tr data-sense="{sense_key(each.first, each.definition)}">'
        f'<th><a href="{text.link(each.first)}">{escape(each.short)}</a></th>'
        f"<td>{escape(each.meaning.long_form)}{'?' * (each.meaning.origin == 'guess')}</td>"
        f'<td title="Uses">{each.uses}×</td></tr>'
        for each in sorted(acronyms, key=lambda each: each.short.casefold())
        if each.meaning
    ]
    content = f"<table>{''.join(rows)}</table>" if rows else "<p>No definitions.</p>"
    return _panel("senses", "Glossary", len(rows), content)


def _findings(findings: Sequence[Finding], document: Document, text: MarkedText) -> str:
    items = "".join(
        f'<li><a href="{text.link(each.span)}">{escape(each.message)}'
        f"<small>{each.rule} · {escape(place_in(document, each.location))}</small></a></li>"
        for each in findings
    )
    content = f"<ul>{items}</ul>" if items else "<p>Nothing to mend.</p>"
    return _panel("findings", "Findings", len(findings), content)


def _panel(name: str, title: str, count: int, content: str) -> str:
    heading = f'<h2>{title} <span class="count">{count}</span></h2>'
    return f'<section class="card {name}">{heading}<div>{content}</div></section>'


def _download(name: str, label: str, content: str) -> str:
    data = b64encode(content.encode(errors="replace")).decode()
    return f'<a download="{name}" href="data:application/octet-stream;base64,{data}">{label}</a>'


def _digest(content: str) -> str:
    return f"'sha256-{b64encode(sha256(content.encode()).digest()).decode()}'"
