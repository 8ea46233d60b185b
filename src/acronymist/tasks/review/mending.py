"""The writer's own files, with what was decided: as new bytes, by their real paths."""

import io
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

from acronymist._document import Document, markup_of
from acronymist._results import Location
from acronymist.errors import InputError
from acronymist.readers.source import Options, Source
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.editing.drafts import Drafts, contents_of
from acronymist.tasks.review.decisions import Decided
from acronymist.tasks.word.review import reviewed


def mended_files(
    documents: Sequence[Document], findings: Sequence[Decided], options: Options
) -> dict[str, bytes]:
    """Return the files that the accepted fixes change. In Word they are tracked changes."""
    accepted = [each for each in findings if each.verdict == "accepted" and each.finding.fix]
    drafts, done = Drafts(options.encoding), set[tuple[Location, str]]()
    for document in documents:
        drafts.note(document)
    for fix in filter(None, (each.finding.fix for each in accepted)):
        # Word's edits have no line. A chapter that two roots include has each fault twice.
        edits = [e for e in fix.edits if e.location.line and (e.location, e.new) not in done]
        if not drafts.add(edits):
            raise InputError(f"one fix overlaps another, so undo it: {fix.message}")
        done.update((edit.location, edit.new) for edit in edits)
    drafts.settle()
    return drafts.contents | _word_copies(documents, accepted, options)


def reviewed_copies(
    documents: Sequence[Document], findings: Sequence[Decided], notes: bool, options: Options
) -> dict[str, bytes]:
    """Return the Word files with the findings that were accepted or are open as comments."""
    accepted = [each for each in findings if each.verdict == "accepted"]
    still_open = [e for e in findings if not e.verdict and (notes or e.finding.level == "warning")]
    # Of two fixes that overlap, the first is tracked.
    return _word_copies(documents, accepted + still_open, options)


def _word_copies(
    documents: Sequence[Document], findings: Sequence[Decided], options: Options
) -> dict[str, bytes]:
    copies = {}
    for number, document in enumerate(documents):
        if markup_of(document).format == "docx":
            source = Source(io.BytesIO(contents_of(document.id)), document.id, options)
            own = _findings_in(document, number, findings)
            copies[os.path.realpath(document.id)] = reviewed(source, document, own).data
    return copies


def _findings_in(document: Document, number: int, findings: Sequence[Decided]) -> Iterator[Finding]:
    """Yield the findings that are in one file or edit it, each with that file's edits alone."""
    for finding, at, verdict in findings:
        fix = finding.fix
        if fix and (edits := tuple(each for each in fix.edits if each.document == document.id)):
            fix = replace(fix, edits=edits, safe=fix.safe or verdict == "accepted")
            span = finding.span if at.document == number else edits[0].span
            yield replace(finding, fix=fix, span=span)
        elif at.document == number:
            yield replace(finding, fix=None)
