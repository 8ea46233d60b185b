"""Running the rules on a work, and turning their problems into findings."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import PurePath

from acronymist._document import Silence, markup_of
from acronymist._results import Analysis, Location, Span
from acronymist.identify.mentions.known import form_of
from acronymist.inventory.inventory import Inventory
from acronymist.readers.works import Work
from acronymist.tasks.check.findings import Finding, Problem
from acronymist.tasks.check.fixes.mending import Mender
from acronymist.tasks.check.manuscript import Manuscript
from acronymist.tasks.check.model import Model
from acronymist.tasks.check.rules import order, senses, spelling, undefined, unused, written_out
from acronymist.tasks.check.settings import Settings, names_of
from acronymist.tasks.guess import text_around

RULES: dict[str, Callable[[Manuscript], Iterable[Problem]]] = {
    "undefined": undefined.undefined,
    "used-before-definition": order.used_before_definition,
    "defined-twice": order.defined_twice,
    "conflicting-definitions": senses.conflicting_definitions,
    "unused": unused.unused,
    "long-form-after-definition": written_out.long_form_after_definition,
    "inconsistent-spelling": spelling.inconsistent_spelling,
    "typed-without-macro": spelling.typed_without_macro,
    "mismatched-definition": senses.mismatched_definition,
}
UNREAD = "unread"

_OTHERS_NAMED = 10
_EXCERPT_REACH = 50


class Checker:
    """Checks works by one choice of settings. With `notes`, it reports those too."""

    def __init__(self, settings: Settings, model: Model, inventory: Inventory, notes: bool) -> None:
        self._settings, self._model, self._inventory = settings, model, inventory
        self._all_notes = notes
        self._notes = notes or settings.select is not None
        self._allowed = set(map(form_of, settings.allow))
        self._real_path = cache(os.path.realpath)
        self._is_excluded = cache(self._matches_exclude)

    def findings(self, work: Work, analyses: Sequence[Analysis]) -> list[Finding]:
        """Return a work's findings, in reading order."""
        manuscript = self.manuscript(work, analyses)
        found = [(at, finding) for at, finding, _ in self.judged(manuscript)]
        found += self.unread(manuscript)
        return [finding for _, finding in sorted(found, key=lambda each: each[0])]

    def manuscript(self, work: Work, analyses: Sequence[Analysis]) -> Manuscript:
        """Return a work as the rules see it."""
        return Manuscript(work, analyses, self._settings, self._model, self._inventory)

    def judged(self, manuscript: Manuscript) -> Iterator[tuple[int, Finding, Problem]]:
        """Yield each finding with its offset in the manuscript, and the problem behind it."""
        mender = Mender(manuscript)
        for rule in (name for name in self._settings.rules if name in RULES):
            faults = defaultdict(list)
            for problem in RULES[rule](manuscript):
                if problem.form not in self._allowed and (self._all_notes or not problem.is_note):
                    faults[problem.form, problem.variant].append(
                        (self._score(rule, problem), problem)
                    )
            is_reported = self._reporter(manuscript, rule)
            for rivals in faults.values():
                yield from self._best(manuscript, rule, rivals, is_reported, mender)

    def _score(self, rule: str, problem: Problem) -> float:
        if problem.signals is None:
            return 0.0 if problem.is_note else 1.0
        return self._model.score(problem.question or rule, problem.signals)

    def _best(
        self,
        manuscript: Manuscript,
        rule: str,
        rivals: list[tuple[float, Problem]],
        is_reported: Callable[[Location], bool],
        mender: Mender,
    ) -> Iterator[tuple[int, Finding, Problem]]:
        """Yield the likeliest of the problems that are one fault, if it may be reported."""
        for score, problem in sorted(rivals, key=lambda rival: -rival[0]):
            is_warning = score >= self._model.threshold
            if not (is_warning or self._notes):
                return
            span = next(
                (each for each in problem.spans if is_reported(manuscript.locate(each))), None
            )
            if span is None:
                continue
            others = [each for _, rival in rivals for each in rival.spans if each is not span]
            here = manuscript.locate(span)
            faults = self._reportable(problem, rivals)
            faults[0] = self._with_guess(manuscript, rule, problem)
            finding = Finding(
                rule,
                problem.form,
                _message(manuscript, faults[0], here),
                here,
                manuscript.on_its_page(span)[1],
                "warning" if is_warning else "note",
                round(score, 3),
                _excerpt(manuscript, span),
                " ".join(manuscript.passage(span).heading.split())[:100],
                1 + len(others),
                tuple(map(manuscript.locate, others[:_OTHERS_NAMED])),
                mender.fix(rule, faults, is_reported),
            )
            yield span.start, finding, problem
            return

    def _reportable(self, best: Problem, rivals: list[tuple[float, Problem]]) -> list[Problem]:
        """Return the problem that is reported, and its rivals that would be in their turn."""
        least = 0 if self._notes else self._model.threshold
        return [best, *(each for score, each in rivals if each is not best and score >= least)]

    def _with_guess(self, manuscript: Manuscript, rule: str, problem: Problem) -> Problem:
        if rule != "undefined" or '"' in problem.message:
            return problem
        # The work itself had no long form to suggest. A guess is slow, so it is made only now.
        sense = self._inventory.guess(problem.form, text_around(manuscript.text, problem.spans))
        if sense is None:
            return problem
        message = f'{problem.message}; it may be "{sense.long}"'
        return problem._replace(message=message, suggestion=sense.long)

    def unread(self, manuscript: Manuscript) -> Iterator[tuple[int, Finding]]:
        """Yield the finding of each part that could not be read, with its offset."""
        if UNREAD not in self._settings.rules:
            return
        is_reported = self._reporter(manuscript, UNREAD)
        for page, start in zip(manuscript.pages, manuscript.starts, strict=True):
            for offset, location, name, message in markup_of(page).unread:
                if is_reported(location):
                    span = Span("", offset, offset)
                    yield start + offset, Finding(UNREAD, name, message, location, span)

    def _reporter(self, manuscript: Manuscript, rule: str) -> Callable[[Location], bool]:
        """Return the test of whether a rule's finding may be reported at a place."""
        silences: defaultdict[str, list[Silence]] = defaultdict(list)
        for silence in (each for page in manuscript.pages for each in markup_of(page).silences):
            if not silence.rules or names_of(rule) & silence.rules:
                silences[silence.path].append(silence)
        files = manuscript.work.files

        def is_reported(place: Location) -> bool:
            if files is not None and self._real_path(place.path) not in files:
                return False
            is_silenced = any(silence.covers(place) for silence in silences[place.path])
            return not (is_silenced or self._is_excluded(place.path))

        return is_reported

    def _matches_exclude(self, path: str) -> bool:
        patterns = [os.path.realpath(each) for each in self._settings.exclude]
        # "**/" may also stand for no folder at all.
        patterns += [each.replace("**/", "") for each in patterns]
        real = PurePath(self._real_path(path)) if patterns else PurePath()
        return any(fnmatchcase(str(each), p) for each in (real, *real.parents) for p in patterns)


def _message(manuscript: Manuscript, problem: Problem, here: Location) -> str:
    other = problem.other
    return problem.message + (_seen_from(here, manuscript.locate(other)) if other else "")


def _excerpt(manuscript: Manuscript, span: Span) -> str:
    passage = manuscript.passage(span)
    start = min(max(passage.start, span.start - _EXCERPT_REACH), span.start)
    end = max(min(passage.end, span.end + _EXCERPT_REACH), span.end)
    before, after = manuscript.text[start : span.start], manuscript.text[span.end : end]
    if start > passage.start:
        before = "…" + before.partition(" ")[2]
    if end < passage.end:
        after = after.rpartition(" ")[0] + "…"
    return " ".join(f"{before}{span.text}{after}".split())


def _seen_from(here: Location, there: Location) -> str:
    if (there.path, there.cell) != (here.path, here.cell):
        return f" in {there}"
    if there == here:
        return ""
    if there.line:
        return f" on line {there.line}"
    return f" on page {there.page}" if there.page else f" in paragraph {there.paragraph}"
