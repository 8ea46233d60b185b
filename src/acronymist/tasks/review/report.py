"""The standalone report: a review and the view that shows it, in one file."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from acronymist.identify.finder import Finder
from acronymist.identify.mentions.known import form_of
from acronymist.inventory.inventory import Inventory
from acronymist.readers.works import Work
from acronymist.tasks.analysing import Analysed
from acronymist.tasks.review.decisions import Decisions, for_the_view
from acronymist.tasks.review.exports import exports
from acronymist.tasks.review.marking import escape
from acronymist.tasks.review.reviewer import Reviewed, review_works
from acronymist.tasks.review.shapes import Remark, Review, Term

STATIC = Path(__file__).parent / "static"

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def report_of_analyses(analysed: Analysed, finder: Finder, inventory: Inventory) -> Iterator[str]:
    """Yield the report of documents that are each checked by themselves."""
    pairs = list(analysed)
    reviewed = review_works(((Work((page,)), [own]) for page, own in pairs), finder, inventory)
    # What another page of its work uses is not unused.
    mentions = (mention for _, analysis in pairs for mention in analysis.mentions)
    lent = {form_of(m.span.text) for m in mentions if m.meaning and m.meaning.origin == "work"}
    kept = {k: f for k, f in reviewed.findings.items() if f.rule != "unused" or f.short not in lent}
    remarks = tuple(each for each in reviewed.review.findings if each.id in kept)
    review = replace(reviewed.review, findings=remarks)
    return report(replace(reviewed, review=review, findings=kept), {}, finder, notes=False)


def report(
    reviewed: Reviewed, decisions: Decisions, finder: Finder | None, *, notes: bool
) -> Iterator[str]:
    """Yield a whole page, which needs no other file. With `notes`, they show from the start."""
    review = reviewed.review
    style, script = _static("view.css"), "".join(_modules("report.js", set()))
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    yield (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f"<title>{escape(review.title)}</title>\n<style>{style}</style>\n"
        f'<main>\n<h1 class="title">{escape(review.title)}</h1>\n{view_markup()}'
    )
    # This shows where scripts are off. Where they are on, the view takes its text from here.
    yield f'<noscript><div class="card plain">{_lists(review)}</div></noscript>\n'
    data = review.to_dict()
    for document in data["documents"]:
        yield f"<noscript><h2>{escape(document['name'])}</h2></noscript>\n"
        for piece in document["pieces"]:
            yield f'<noscript class="text">{piece.pop("html")}</noscript>\n'
    content = {
        "review": data,
        "decisions": for_the_view(reviewed, decisions),
        "notes": notes,
        "files": {name: write() for name, write in exports(reviewed, decisions, finder).items()},
    }
    written = json.dumps(content, separators=(",", ":")).replace("<", "\\u003c")
    yield f'</main>\n<script type="application/json" id="content">{written}</script>\n'
    yield f'<script type="module">{script}</script>\n</html>\n'


def view_markup() -> str:
    """Return the elements that the view's scripts fill."""
    return _static("view.html")


def as_html(review: Review) -> str:
    """Return a review as plain HTML, with no view."""
    text = "".join(piece.html for document in review.documents for piece in document.pieces)
    return f'<div class="text">{text}</div>{_lists(review)}'


def _lists(review: Review) -> str:
    """Return the findings, the undefined short forms and the glossary, to read without scripts."""
    entries = (f"<b>{escape(each.short)}</b> {escape(each.long_form)}" for each in review.glossary)
    return (
        _list("Findings", map(_finding, review.findings))
        + _list("Not defined", (_undefined(each) for each in review.terms if each.id))
        + _list("Glossary", entries)
    )


def _list(title: str, items: Iterable[str]) -> str:
    listed = "".join(f"<li>{item}</li>" for item in items)
    return f"<h2>{title}</h2><ul>{listed}</ul>" if listed else ""


def _finding(remark: Remark) -> str:
    before, words, after = map(escape, remark.excerpt)
    facts = " · ".join(filter(None, [remark.level, escape(remark.at.label)]))
    return f"<b>{escape(remark.message)}</b> ({facts})<br>{before}<mark>{words}</mark>{after}"


def _undefined(term: Term) -> str:
    likely = "; ".join(escape(each.long_form) for each in term.guesses)
    return f"<b>{escape(term.short)}</b>" + f" perhaps {likely}" * bool(likely)


def _modules(name: str, done: set[str]) -> Iterator[str]:
    """Yield a module after those it imports, to be one script. No two may declare the same name."""
    if name not in done:
        done.add(name)
        code = _static(name)
        for needed in _IMPORT.findall(code):
            yield from _modules(needed, done)
        yield _EXPORT.sub("", _IMPORT.sub("", code))


def _static(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _digest(content: str) -> str:
    return f"'sha256-{b64encode(sha256(content.encode()).digest()).decode()}'"
