"""A copy of a Word document with each finding as a comment, and each fix as a tracked change."""

import io
import posixpath
import shutil
import zipfile
from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple

from lxml import etree

from acronymist._document import Document, markup_of
from acronymist.readers.markup.xml import Element
from acronymist.readers.source import Source
from acronymist.readers.word.archive import opened, parsed
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.word import package
from acronymist.tasks.word.changes import Change, Stretch, changes_of, stretch_at
from acronymist.tasks.word.runs import Runs

_AUTHOR = "acronymist"
# Word can show, accept and reject the changes of one reviewer at a time.
_UNSURE_AUTHOR = "acronymist (unsure)"
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_STRICT_RELATION = "http://purl.oclc.org/ooxml/officeDocument/relationships"


class Review(NamedTuple):
    """The copy, and how many fixes are tracked in it."""

    data: bytes
    fixes: int


class _Remark(NamedTuple):
    finding: Finding
    stretch: Stretch | None
    changes: list[Change]


def reviewed(source: Source, document: Document, findings: Iterable[Finding]) -> Review:
    """Mark up the file that a document was read from. All its other parts are copied."""
    with opened(source) as (archive, main):
        roots, comments = _parts(source, archive, main)
        ids = count(_highest_id(roots.values()) + 1)
        parts = {name: Runs(roots[name], ids) for name in (main, *_NOTES) if name in roots}
        for text in markup_of(document).source_map.source_texts:
            if text.part not in parts or not parts[text.part].has(text.run, text.text):
                raise source.error("it has changed since it was read; check it again")
        remarks = list(_remarks(document, findings, parts))
        stretches = [each.stretch for each in remarks if each.stretch]
        stretches += [change.stretch for each in remarks for change in each.changes]
        for name, runs in parts.items():
            runs.cut((start, end) for part, start, end in stretches if part == name)
        date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        for remark in remarks:
            _track(remark, parts, date)
        for remark in remarks:
            number = str(next(ids))
            roots[comments].append(_comment(roots[comments], remark, number, date))
            parts[main].comment(*_anchor(remark.stretch, parts, main), number)
        data = _copy(source, archive, roots if remarks else {})
    return Review(data, sum(bool(each.changes) for each in remarks))


def _parts(source: Source, archive: zipfile.ZipFile, main: str) -> tuple[dict[str, Element], str]:
    """Return the parts that may change, with any that is lacking, and the name of the comments."""
    links, names = f"word/_rels/{posixpath.basename(main)}.rels", set(archive.namelist())
    roots = parsed(source, archive, {main, *_NOTES, links, package.TYPES} & names)
    relations: Element = roots.setdefault(links, package.no_relations())
    namespace = etree.QName(roots[main]).namespace
    targets = (e.get("Target", "") for e in relations if e.get("Type", "").endswith("/comments"))
    if (target := next(targets, None)) is None:
        kinds = package.RELATION if namespace == package.WORD else _STRICT_RELATION
        package.relate(relations, f"{kinds}/comments", target := "comments.xml")
    comments = posixpath.normpath(posixpath.join("/word", target)).lstrip("/")
    roots |= parsed(source, archive, {comments} & names)
    roots.setdefault(comments, etree.Element(f"{{{namespace}}}comments", nsmap={"w": namespace}))
    package.declare(roots.setdefault(package.TYPES, package.no_types()), comments, "comments")
    return roots, comments


def _highest_id(roots: Iterable[Element]) -> int:
    """Comments, changes and bookmarks draw on one series of ids."""
    names = ((root, package.tag(root, "id")) for root in roots)
    ids = (each.get(name, "") for root, name in names for each in root.iter("*"))
    return max((int(each) for each in ids if each.isdecimal() and len(each) < 10), default=0)


def _remarks(
    document: Document, findings: Iterable[Finding], parts: dict[str, Runs]
) -> Iterator[_Remark]:
    taken: list[Stretch] = []

    def is_free(stretch: Stretch) -> bool:
        index = bisect_left(taken, stretch)
        near = (each for each in taken[max(index - 1, 0) : index + 1] if each.part == stretch.part)
        return not any(each.start < stretch.end and stretch.start < each.end for each in near)

    for finding in findings:
        changes = changes_of(finding.fix, document, parts) if finding.fix else []
        if not all(is_free(each.stretch) for each in changes):
            changes = []
        for change in changes:
            insort(taken, change.stretch)
        yield _Remark(finding, stretch_at(document, finding.span.start, finding.span.end), changes)


def _track(remark: _Remark, parts: dict[str, Runs], date: str) -> None:
    fix = remark.finding.fix
    by = {"author": _AUTHOR if fix and fix.safe else _UNSURE_AUTHOR, "date": date}
    for (part, start, end), is_deleted, before, after in remark.changes:
        runs = parts[part]
        old = runs.between(start, end)
        for run in old if is_deleted else ():
            runs.delete(run, **by)
        if before:
            runs.insert(before, old[0], is_after=False, **by)
        if after:
            runs.insert(after, old[-1], is_after=True, **by)


def _anchor(stretch: Stretch | None, parts: dict[str, Runs], main: str) -> tuple[Element, Element]:
    """Return the first and the last run of a comment's range, which lies in the body."""
    if stretch is None:
        return (run := parts[main].opening()), run
    runs = parts[stretch.part].between(stretch.start, stretch.end)
    if stretch.part == main:
        return runs[0], runs[-1]
    # LibreOffice does not open a file that has a comment inside a note.
    return (run := parts[main].reference(parts[stretch.part].note_around(runs[0]))), run


def _comment(comments: Element, remark: _Remark, number: str, date: str) -> Element:
    finding = remark.finding
    facts = [finding.rule, *["note"] * (finding.level == "note")]
    facts += [f"{finding.count} places"] * (finding.count > 1)
    lines = [f"{finding.message} [{', '.join(facts)}]"]
    if remark.stretch and remark.stretch.part in _NOTES and finding.excerpt:
        lines.append(f"In the note: “{finding.excerpt}”")
    if fix := finding.fix:
        state = "Tracked change" if remark.changes else "To do by hand"
        lines.append(f"{state}{'' if fix.safe else ', to be checked'}: {fix.message}")
    runs = (package.made(comments, "r", package.text_element(comments, each)) for each in lines)
    paragraphs = (package.made(comments, "p", run) for run in runs)
    return package.made(comments, "comment", *paragraphs, id=number, author=_AUTHOR, date=date)


def _copy(source: Source, archive: zipfile.ZipFile, roots: dict[str, Element]) -> bytes:
    if sum(each.file_size for each in archive.infolist()) > source.options.max_member_bytes:
        raise source.too_large()
    if any(each.flag_bits & 1 for each in archive.infolist()):
        raise source.error("the archive is encrypted")
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in dict.fromkeys([*archive.namelist(), *roots]):
            if name in roots:
                copy.writestr(name, package.serialised(roots[name]))
            else:
                with archive.open(name) as old, copy.open(name, "w") as new:
                    shutil.copyfileobj(old, new)
    return file.getvalue()
