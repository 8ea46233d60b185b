"""Findings as diagnostics, and their fixes as code actions."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator

from lsprotocol import types

from acronymist.lsp.live_work import LiveWork
from acronymist.lsp.places import Places
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.editing.fixes import Fix

_SOURCE = "acronymist"
_SEVERITIES = {"warning": types.DiagnosticSeverity.Warning, "note": types.DiagnosticSeverity.Hint}
_TOP = types.Range(types.Position(0, 0), types.Position(0, 0))


def diagnostics(works: Iterable[LiveWork], places: Places) -> dict[str, list[types.Diagnostic]]:
    """Return the diagnostics of each file that has any, by its URI."""
    found: defaultdict[str, list[types.Diagnostic]] = defaultdict(list)
    for work in works:
        for uri, diagnostic in _of_work(work, places):
            # Two works may include one file.
            if diagnostic not in found[uri]:
                found[uri].append(diagnostic)
    return dict(found)


def _of_work(work: LiveWork, places: Places) -> Iterator[tuple[str, types.Diagnostic]]:
    checked = work.checked
    if checked.work is None:
        # With no mark at all, the text would pass for clean.
        message, error = f"not checked: {checked.problems[0]}", types.DiagnosticSeverity.Error
        for file in checked.files:
            yield places.uri(file), types.Diagnostic(_TOP, message, error, source=_SOURCE)
    for finding in checked.findings:
        if place := places.to_editor(finding.location):
            yield place.uri, _diagnostic(finding, place, work, places)


def _diagnostic(
    finding: Finding, place: types.Location, work: LiveWork, places: Places
) -> types.Diagnostic:
    others = filter(None, map(places.to_editor, finding.others))
    related = [types.DiagnosticRelatedInformation(each, "also here") for each in others]
    return types.Diagnostic(
        place.range,
        finding.message.replace(f" {work.folder}{os.sep}", " "),
        _SEVERITIES[finding.level],
        finding.rule,
        source=_SOURCE,
        related_information=related or None,
    )


def quick_fixes(
    works: Iterable[LiveWork], places: Places, asked: types.Location, *, versioned: bool
) -> Iterator[types.CodeAction]:
    """Yield the fixes of the findings that touch a range.

    Edits that are `versioned` are refused by the editor if their buffer has changed since.
    """
    for work in works:
        for finding in work.checked.findings:
            place = places.to_editor(finding.location)
            if finding.fix and place and _touch(place, asked):
                title = finding.fix.message[:1].upper() + finding.fix.message[1:]
                if edit := _edit(finding.fix, places, versioned):
                    yield types.CodeAction(
                        title if finding.fix.safe else f"{title} (check the result)",
                        types.CodeActionKind.QuickFix,
                        [_diagnostic(finding, place, work, places)],
                        is_preferred=finding.fix.safe,
                        edit=edit,
                    )


def _touch(one: types.Location, other: types.Location) -> bool:
    is_before = one.range.end < other.range.start or other.range.end < one.range.start
    return one.uri == other.uri and not is_before


def _edit(fix: Fix, places: Places, versioned: bool) -> types.WorkspaceEdit | None:
    changes = defaultdict(list)
    for edit in fix.edits:
        place = places.to_editor(edit.location)
        if place is None:
            return None
        # Editors write a line feed as their buffer's own line end.
        changes[place.uri].append(types.TextEdit(place.range, edit.new))
    if not versioned:
        return types.WorkspaceEdit(changes=dict(changes))
    versions = {buffer.uri: buffer.version for buffer in places.view.buffers.values()}
    return types.WorkspaceEdit(
        document_changes=[
            types.TextDocumentEdit(
                types.OptionalVersionedTextDocumentIdentifier(uri, versions.get(uri)), edits
            )
            for uri, edits in changes.items()
        ]
    )
