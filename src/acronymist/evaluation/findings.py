"""Scoring `check` on real works: against verdicts, and by hiding their authors' definitions."""

import csv
import io
import json
import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from acronymist._document import Document, make_document, markup_of
from acronymist._results import Analysis
from acronymist.identify.mentions.known import form_of
from acronymist.readers.works import Work, read_works
from acronymist.system.encoding import read_text
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.check.settings import names_of
from acronymist.tasks.passages import Role, passages_of
from acronymist.text.extents import Extents
from acronymist.text.shapes import looks_like_acronym

# The forms are hidden a share at a time, so that the author still defines most of the others.
ROUNDS = 3

_FEWEST_USES = 3
_SURE = 0.9


class Verdict(NamedTuple):
    """What a judge said of a finding."""

    work: str
    file: str
    line: int | None
    rule: str
    short: str
    is_right: bool

    def is_about(self, finding: Finding) -> bool:
        """Say whether it is of this fault, which is reported once wherever in the work it is."""
        return self.short == finding.short and self.rule in names_of(finding.rule)


def works_of_split(table: Path, split: str) -> Iterator[tuple[str, Work]]:
    """Yield the id and the work of each row of a split. Each has a folder beside the table."""
    for row in csv.DictReader(io.StringIO(read_text(table)), delimiter="\t"):
        if row["split"] == split:
            folder = table.parent / row["id"]
            for work in read_works(folder / row["target"], root=folder):
                yield row["id"], work


def read_verdicts(file: Path, works: Collection[str]) -> list[Verdict]:
    """Return a JSON Lines file's verdicts on these works."""
    rows = map(json.loads, read_text(file).splitlines())
    return [
        Verdict(r["work"], r["file"], r["line"], r["rule"], r["short"], r["verdict"] == "right")
        for r in rows
        if r["work"] in works
    ]


def with_hidden_definitions(
    work: Work, analyses: Sequence[Analysis], seed: int = 0
) -> Iterator[tuple[set[str], Work]]:
    """Yield short forms, with the work as it would be if its author had never defined them.

    They are those that the prose defines in brackets and uses three times or more, and that no
    markup declares. Each definition is reduced to the short form, and it leaves every glossary.
    """
    forms = sorted(_hideable(analyses))
    random.Random(seed).shuffle(forms)
    for share in filter(None, (set(forms[number::ROUNDS]) for number in range(ROUNDS))):
        pages = (
            _without(page, analysis, share)
            for page, analysis in zip(work.documents, analyses, strict=True)
        )
        yield share, replace(work, documents=tuple(pages))


def _hideable(analyses: Iterable[Analysis]) -> set[str]:
    uses: dict[str, int] = {}
    bracketed, declared = set(), set()
    for analysis in analyses:
        for mention in analysis.mentions:
            form, own = form_of(mention.span.text), mention.definition
            uses[form] = uses.get(form, 0) + (own is None or own.short != mention.span)
        for each in analysis.definitions:
            if each.source == "markup":
                declared.add(form_of(each.short.text))
            elif each.source == "brackets" and each.score >= _SURE:
                bracketed.add(form_of(each.short.text))
    used = {form for form in bracketed - declared if uses.get(form, 0) >= _FEWEST_USES}
    return set(filter(looks_like_acronym, used))


def _without(page: Document, analysis: Analysis, forms: set[str]) -> Document:
    """Overwrite the definitions with spaces, so that every offset stays true."""
    text = list(page.text)
    listed = Extents((p.start, p.end) for p in passages_of([page], [0]) if p.role is Role.LIST)
    for span in (mention.span for mention in analysis.mentions):
        if form_of(span.text) in forms and listed.touch(span.start, span.end):
            text[span.start : span.end] = " " * len(span.text)
    for each in (d for d in analysis.definitions if form_of(d.short.text) in forms):
        short, long = each.short, each.long
        start, end = min(short.start, long.start), max(short.end, long.end)
        if each.source == "tagger":
            # Other words of the sentence may stand between the two.
            start, end = long.start, long.end
        is_kept = each.source in ("brackets", "cue") and not listed.touch(start, end)
        inside = page.text[start:end]
        end += inside.count("(") > inside.count(")") and page.text.startswith(")", end)
        text[start:end] = (short.text * is_kept).ljust(end - start)
    return make_document(page.id, "".join(text), page.blocks, markup_of(page))
