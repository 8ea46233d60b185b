"""What the commands that edit their inputs share."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

import acronymist
from acronymist._document import markup_of
from acronymist.cli.inputs import Inputs
from acronymist.cli.output import HAS_FINDINGS, check_text_output, complain, is_a_file, word_output
from acronymist.errors import InputError
from acronymist.readers.read import STANDARD_INPUT
from acronymist.readers.source import Options, Source, suffix_of
from acronymist.system.files import replacing
from acronymist.system.progress import printable, say

if TYPE_CHECKING:
    from acronymist.tasks.editing.drafts import Drafts

Diff = Annotated[bool, typer.Option("--diff", help="Print the edits as a diff, and write nothing.")]
Check = Callable[[Iterable["acronymist.Work"]], Iterable["acronymist.Finding"]]

# Word refuses a file with macros, or a template, that is named as an ordinary document.
_OTHER_KINDS = (".docm", ".dotx", ".dotm")
_INSTEAD = {
    "docx": "--format docx -o reviewed.docx writes a copy with the fixes as tracked changes",
}


def make_drafts(paths: list[str], options: Mapping[str, Any]) -> "Drafts":
    """Return the drafts of a run. What a pipe holds is kept, since it can be read only once."""
    from acronymist.tasks.editing.drafts import PIPED, Drafts, contents_of

    drafts = Drafts(
        options["encoding"], options["stdin_filename"] or STANDARD_INPUT if PIPED in paths else None
    )
    for path in paths:
        if path == PIPED:
            drafts.contents[PIPED] = contents_of(PIPED)
        elif Path(path).is_fifo() or Path(path).is_char_device():
            drafts.contents[os.path.realpath(path)] = contents_of(path)
    return drafts


def noting(works: Iterable["acronymist.Work"], drafts: "Drafts") -> Iterator["acronymist.Work"]:
    """Yield the works, once the drafts know what each was read from."""
    for work in works:
        for document in work.documents:
            drafts.note(document)
        yield work


def write_diff(drafts: "Drafts", stream: TextIO) -> bool:
    """Write a unified diff, and say whether there was any."""
    lines = list(drafts.diff())
    if stream.isatty():
        lines = [printable(line.rstrip("\r\n").expandtabs()) + "\n" for line in lines]
    stream.writelines(lines)
    return bool(lines)


class Fixing:
    """A run of `check` that applies its fixes: to the files, or for a diff only in memory."""

    def __init__(self, paths: list[str], options: Mapping[str, Any], inputs: Inputs) -> None:
        self._drafts, self._inputs = make_drafts(paths, options), inputs
        self._is_unsafe, self._is_first = options["unsafe_fixes"], True
        self._piped = (options["stdin_filename"] or STANDARD_INPUT) if "-" in paths else None
        self._other_formats: dict[str, str] = {}
        self._can_edit = False
        if self._piped and len(paths) > 1:
            raise InputError("standard input is fixed by itself; name the files in another run")

    def diff(self, check: Check, output: Path | None) -> None:
        """Print the fixes as a diff, and exit with status 1 if there is any."""
        self._report("fixes shown", *self._apply(check))
        with self._inputs.writing(output) as stream:
            differs = write_diff(self._drafts, stream)
        raise typer.Exit(HAS_FINDINGS if differs else 0)

    def fix(self, check: Check, output: Path | None) -> list["acronymist.Finding"]:
        """Write the fixes, and return the findings that are left. A pipe's text is printed."""
        if self._piped and is_a_file(output):
            raise InputError("--fix prints the mended standard input, so it goes with no -o")
        applied, left = self._apply(check)
        if is_a_file(output):
            # All inputs are known by now, and a refused run must have changed none.
            check_text_output(output)
        if not self._piped:
            self._drafts.save()
        self._report("fixes applied", applied, left)
        if not self._piped:
            return left
        sys.stdout.buffer.write(self._drafts.contents["-"])
        acronymist.write_findings(left, sys.stderr)
        self._inputs.finish()
        raise typer.Exit(HAS_FINDINGS if any(each.level == "warning" for each in left) else 0)

    def _apply(self, check: Check) -> tuple[int, list["acronymist.Finding"]]:
        from acronymist.tasks.check.fixes.applying import apply_fixes

        def check_once() -> list["acronymist.Finding"]:
            with nullcontext() if self._is_first else self._inputs.quietly():
                findings = list(check(self._noting()))
            self._is_first = False
            return findings

        applied, left, refusals = apply_fixes(check_once, self._drafts, self._is_unsafe)
        for refusal in refusals:
            self._inputs.report(refusal)
        for form, name in self._other_formats.items():
            # Among files that can be edited, one that cannot is no mistake of the user's.
            tell = complain if self._can_edit else self._inputs.report
            advice = _INSTEAD.get(form, "run --fix on the source that it was made from")
            tell(f"{name} cannot be fixed in place; {advice}")
        return applied, left

    def _report(self, title: str, applied: int, left: list["acronymist.Finding"]) -> None:
        more = sum(bool(each.fix and not each.fix.safe) for each in left) * (not self._is_unsafe)
        say(f"{title}: {applied}" + f"; with --unsafe-fixes, {more} more" * bool(more))

    def _noting(self) -> Iterator["acronymist.Work"]:
        from acronymist.tasks.editing.placing import is_editable

        for work in noting(self._inputs, self._drafts):
            for document in filter(work.is_asked_about, work.documents):
                if is_editable(document):
                    self._can_edit = True
                else:
                    self._other_formats.setdefault(
                        markup_of(document).format, document.locate(0).path
                    )
            # Only the pipe's own text is printed, so no other file may take a part of a fix.
            only = self._piped and frozenset([os.path.realpath(self._piped)])
            yield replace(work, files=only) if only else work


def review(
    inputs: Inputs,
    run: Check,
    output: Path | None,
    max_member_bytes: int,
) -> "list[acronymist.Finding]":
    """Copy the one input, a Word file, with comments and tracked changes. Return its findings."""
    from acronymist.tasks.editing.drafts import contents_of
    from acronymist.tasks.word.review import reviewed

    works = list(islice(inputs, 2))
    inputs.finish()
    documents = [each for work in works for each in work.documents]
    if [markup_of(each).format for each in documents] != ["docx"]:
        raise InputError("--format docx marks up one Word document; for others, try --format html")
    name = documents[0].id
    if not Path(name).is_file():
        raise InputError("--format docx copies a file, so it cannot read a pipe; name the file")
    output = word_output(output, suffix_of(name) if suffix_of(name) in _OTHER_KINDS else ".docx")
    with replacing(output) as scratch:
        findings = list(run(works))
        source = Source(
            io.BytesIO(contents_of(name)), name, Options(max_member_bytes=max_member_bytes)
        )
        copy = reviewed(source, documents[0], findings)
        scratch.write_bytes(copy.data)
    say(printable(f"{output}: comments: {len(findings)}; fixes as tracked changes: {copy.fixes}"))
    return findings
