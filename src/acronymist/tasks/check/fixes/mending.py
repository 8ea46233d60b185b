"""From a reported fault to its fix."""

from collections.abc import Callable, Iterator, Sequence

from acronymist._document import markup_of
from acronymist._results import Location
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.fixes import defining, dropping, macros, respelling, shortening
from acronymist.tasks.check.fixes.sites import Mend, Sites
from acronymist.tasks.check.manuscript import Manuscript
from acronymist.tasks.editing.fixes import Fix
from acronymist.tasks.editing.placing import is_editable

_MENDERS: dict[str, Callable[[Sites, Problem], Iterator[Mend]]] = {
    "undefined": defining.define,
    "used-before-definition": defining.move_definition,
    "defined-twice": shortening.reduce_definition,
    "unused": dropping.drop,
    "long-form-after-definition": shortening.shorten,
    "inconsistent-spelling": respelling.respell,
    "typed-without-macro": macros.use_macro,
}


class Mender:
    """Works out the fixes of one manuscript."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._sites = Sites(manuscript)
        self._order = {page.id: number for number, page in enumerate(manuscript.pages)}
        self._can_edit = any(
            is_editable(page) or markup_of(page).format == "docx" for page in manuscript.pages
        )

    def fix(
        self, rule: str, problems: Sequence[Problem], is_reported: Callable[[Location], bool]
    ) -> Fix | None:
        """Return what mends one finding: at the places where that is safe, if there are any.

        Nothing is edited where a finding would not be reported.
        """
        if rule not in _MENDERS or not self._can_edit:
            return None
        mends = [
            mend
            for problem in problems
            for mend in _MENDERS[rule](self._sites, problem)
            if mend.edits and all(is_reported(edit.location) for edit in mend.edits)
        ]
        chosen = [mend for mend in mends if mend.is_safe] or mends
        if not chosen:
            return None
        # A file that is included twice shows each of its faults twice.
        edits = {
            edit.location: edit for mend in chosen for edit in mend.edits if edit.location.line
        }
        in_word = [edit for mend in chosen for edit in mend.edits if not edit.location.line]
        ordered = sorted(
            [*edits.values(), *in_word], key=lambda e: (self._order[e.document], e.span.start)
        )
        return Fix(chosen[0].message, chosen[0].is_safe, tuple(ordered))
