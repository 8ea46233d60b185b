"""Applying the fixes of a run, and checking again until there is none left to apply."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from acronymist.errors import InputError
from acronymist.system.files import standing_in
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.editing.drafts import Drafts

_MOST_ROUNDS = 20


class Outcome(NamedTuple):
    """How many fixes were applied, the findings that are left, and why some files took none."""

    applied: int
    left: list[Finding]
    refusals: list[str]


def apply_fixes(check: Callable[[], Iterable[Finding]], drafts: Drafts, unsafe: bool) -> Outcome:
    """Make the fixes in the drafts. `check` reads the files anew, and notes them in the drafts.

    One fix may uncover another fault, or overlap another fix, which a later round then mends.
    """
    total, refusals = 0, dict[str, None]()
    with standing_in(drafts.contents):
        for _ in range(_MOST_ROUNDS):
            findings = list(check())
            applied = _add(findings, drafts, unsafe, refusals)
            if not applied:
                return Outcome(total, findings, list(refusals))
            drafts.settle()
            total += applied
    raise InputError("the fixes undo one another, so none was made; please report this")


def _add(findings: list[Finding], drafts: Drafts, unsafe: bool, refusals: dict[str, None]) -> int:
    applied = 0
    rule_of: dict[str, str] = {}
    for finding in findings:
        fix = finding.fix
        # What one rule does to a short form changes what another should, so that one waits.
        if (
            fix
            and (fix.safe or unsafe)
            and rule_of.get(finding.short, finding.rule) == finding.rule
        ):
            try:
                if drafts.add(fix.edits):
                    rule_of[finding.short] = finding.rule
                    applied += 1
            except InputError as refusal:
                refusals[str(refusal)] = None
    return applied
