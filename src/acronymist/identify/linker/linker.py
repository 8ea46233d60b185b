# cython: cpow=True
"""The linker: it scores what the patterns propose, and decides what is a definition."""

import math
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from operator import attrgetter
from os import PathLike
from pathlib import Path
from typing import Self

from acronymist._results import Definition, Span
from acronymist.errors import ModelError
from acronymist.identify.core.evidence import Evidence
from acronymist.identify.core.forest import Forest
from acronymist.identify.core.results import make_definition, make_span
from acronymist.identify.core.site import SOURCES, Site
from acronymist.identify.linker.candidates import Option, Workspace
from acronymist.identify.patterns.propose import propose
from acronymist.lang.language import ENGLISH, Language
from acronymist.system.model_folder import BUNDLED, ModelFolder
from acronymist.text.folding import tidy
from acronymist.text.lexicon import mend_broken_words
from acronymist.text.senses import similarity

FOREST_FILE = "forest.npz"
EVIDENCE_FILE = "evidence.npz"

_E = math.e
_SHORT_START = attrgetter("short.start")
_JOINTS = ENGLISH.vocabulary.joints | ENGLISH.vocabulary.range_joints
# A score within this much of one half is a close call.
_CLOSE_CALL = 0.3
# Few texts give a short form a second meaning, so after a sure one it has this share of its odds.
_SURE = 0.9
_SECOND_SENSE_ODDS = 0.25
_SAME_SENSE = 0.6
_WHOLE_SCORE = 0.7


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.workspaces: dict[Language, Workspace] = {}


class Linker:
    """Boosted trees, and the corpus evidence that their features draw on."""

    def __init__(self, forest: Forest, evidence: Evidence, threshold: float = 0.5) -> None:
        self.forest = forest
        self.evidence = evidence
        self.threshold = threshold
        self._threads = _PerThread()

    @classmethod
    def load(cls, location: str | PathLike[str] | None = None) -> Self:
        """Open a linker's folder, or the one in the package."""
        folder = ModelFolder.open(location or BUNDLED / "linker", "linker")
        evidence = Evidence(**folder.arrays(EVIDENCE_FILE))
        names = feature_names(evidence)
        # New features go at the end of the row, so that older linkers still find theirs.
        if folder["features"] != names[: len(folder["features"])]:
            raise ModelError(f"{folder.path}: the linker needs features that this release lacks")
        try:
            forest = Forest(folder.arrays(FOREST_FILE))
        except (KeyError, ValueError) as error:
            raise ModelError(f"{folder.path}: damaged model ({error})") from None
        return cls(forest, evidence, folder["threshold"])

    def options(
        self, text: str, sites: Iterable[Site], language: Language = ENGLISH
    ) -> list[list[Option]]:
        """Return the scored candidates of each short form."""
        workspaces = self._threads.workspaces
        workspace = workspaces.get(language)
        if workspace is None:
            workspace = workspaces[language] = Workspace(self.evidence, self.forest, language)
        return rival_options(workspace, text, sites)

    def link(
        self,
        text: str,
        min_score: float | None = None,
        settle: Callable[[str, list[Option]], None] | None = None,
        language: Language = ENGLISH,
        notes: Sequence[tuple[int, int]] = (),
    ) -> list[Definition]:
        """Return the definitions that score at least `min_score`, in the order of the text.

        `settle` may change the margins of rivals among which none is a clear winner.
        `notes` are the extents of the text's footnotes.
        """
        threshold = self.threshold if min_score is None else min_score
        found = []
        sites = propose(text, language, notes)
        groups = self.options(text, sites, language)
        if language is not ENGLISH:
            from acronymist.identify.translated.model import default_translations

            groups = default_translations().rivals(text, sites, groups, language)
            # What settles close calls knows only how English is shortened.
            settle = None
        for rivals in groups:
            option, score = best_option(rivals)
            if settle is not None and len(rivals) > 1 and abs(score - 0.5) < _CLOSE_CALL:
                settle(text, rivals)
                option, score = best_option(rivals)
            if score >= threshold:
                found.append(definition_of(text, option, score))
        return _without_weak_second_senses(without_clashes(found), threshold)


def held_out_forest_file(corpus: Path) -> str:
    """Return the name, in a linker's folder, of the trees that never saw an annotated corpus."""
    return f"forest-without-{corpus.stem}.npz"


def feature_names(evidence: Evidence) -> list[str]:
    """Return the names of the features, in the order of a row."""
    workspace = Workspace(evidence, None)
    example = "short form (SF)"
    workspace.options(example, propose(example)[0])
    return workspace.features.names


def rival_options(workspace: Workspace, text: str, sites: Iterable[Site]) -> list[list[Option]]:
    """Group the sites' candidates by where their short form starts: at most one is right."""
    by_start: dict[int, list[Option]] = {}
    groups = []
    for site in sites:
        options = workspace.options(text, site)
        if not options:
            continue
        rivals = by_start.setdefault(site.short_start, options)
        if rivals is options:
            groups.append(rivals)
        else:
            rivals += options
    return groups


def best_option(rivals: list[Option]) -> tuple[Option, float]:
    """Return the likeliest rival, and its probability against the others and against none."""
    total = 1.0
    best, best_odds = rivals[0], 0.0
    for option in rivals:
        odds = _E**option.margin
        total += odds
        # Two patterns may propose the same words, and then their odds add up.
        for other in rivals:
            if other is not option and _same_reading(option, other):
                odds += _E**other.margin
        if odds > best_odds:
            best, best_odds = option, odds
    return best, best_odds / total


def _same_reading(one: Option, other: Option) -> bool:
    return (
        one.start == other.start
        and one.end == other.end
        and one.site.short_end == other.site.short_end
        and one.site.joined_end == other.site.joined_end
    )


def clean_long_form(written: str) -> str:
    """Return a long form without line breaks, the hyphens they brought, or emphasis marks."""
    if _is_clean(written):
        return written
    if "\n" in written or "\r" in written:
        written = mend_broken_words(written, _JOINTS)
    return tidy(written.replace("*", ""))


def _is_clean(written: str) -> bool:
    before = " "
    for character in written:
        if not " " <= character <= "~" or character == "*" or character == before == " ":
            return False
        before = character
    return before != " "


def long_form_of(text: str, option: Option) -> str:
    """Return an option's long form, with the words that it shares with another."""
    site, written = option.site, text[option.start : option.end]
    if site.joined_end:
        written += ("" if written.endswith("-") else " ") + text[
            site.joined_start : site.joined_end
        ]
    return clean_long_form(written)


def definition_of(text: str, option: Option, score: float) -> Definition:
    """Turn an option into a result."""
    site = option.site
    start, end = (
        (site.joined_start, site.joined_end) if site.owns_joined else (option.start, option.end)
    )
    return make_definition(
        make_span(text, site.short_start, site.short_end),
        make_span(text, start, end),
        long_form_of(text, option),
        int(score * 10_000 + 0.5) / 10_000,
        SOURCES[site.pattern],
    )


def without_clashes(definitions: list[Definition]) -> list[Definition]:
    """Sort the definitions, and keep the better of two that read the same words differently."""
    if len(definitions) < 2:
        return definitions
    kept: list[Definition] = []
    for definition in sorted(definitions, key=_SHORT_START):
        if not kept or not _clash(kept[-1], definition):
            kept.append(definition)
        elif _is_better(definition, kept[-1]):
            kept[-1] = definition
    return kept


def _is_better(one: Definition, other: Definition) -> bool:
    # A part of a compound short form spells well too: the "CT" of "cone beam CT (CB CT)".
    if _holds(one, other) and one.score >= _WHOLE_SCORE:
        return True
    return one.score > other.score and not (_holds(other, one) and other.score >= _WHOLE_SCORE)


def _holds(whole: Definition, part: Definition) -> bool:
    return (
        whole.short.start < part.short.start
        and whole.short.end >= part.short.end
        and whole.long.start < part.long.start
    )


def _without_weak_second_senses(
    definitions: list[Definition], threshold: float
) -> list[Definition]:
    """Lower the score of a pair that would take a short form from an earlier, sure one."""
    if len(definitions) < 2:
        return definitions
    senses: dict[str, str] = {}
    kept = []
    for definition in definitions:
        short, score = definition.short.text, definition.score
        if short in senses and _is_other_sense(senses[short], definition.long_form):
            odds = _SECOND_SENSE_ODDS * score
            score = round(odds / (odds + 1 - score), 4)
            definition = replace(definition, score=score)
        if score >= _SURE:
            senses[short] = definition.long_form
        if score >= threshold:
            kept.append(definition)
    return kept


def _is_other_sense(one: str, other: str) -> bool:
    if one.lower() == other.lower():
        return False
    return not similarity(ENGLISH.long_key(one), ENGLISH.long_key(other), _SAME_SENSE)


def _clash(one: Definition, other: Definition) -> bool:
    if max(one.short.end, one.long.end) <= min(other.short.start, other.long.start):
        return False
    if overlap(one.short, other.short):
        return True
    if overlap(one.short, other.long) and overlap(other.short, one.long):
        return True
    # In "AB, alpha beta, AB2", the words between two short forms belong to one of them.
    return (
        one.short.end <= one.long.start
        and one.long.end <= other.short.start
        and other.long.end <= other.short.start
        and overlap(one.long, other.long)
    )


def overlap(one: Span, other: Span) -> bool:
    """Say whether two spans share a character."""
    return one.start < other.end and other.start < one.end
