"""The rule about long forms that go on being written out."""

import re
from collections import defaultdict
from collections.abc import Iterator

from acronymist._results import Span
from acronymist.lang.language import ENGLISH
from acronymist.tasks.check.exemptions import is_household
from acronymist.tasks.check.manuscript import Manuscript, Problem
from acronymist.tasks.check.surroundings import is_part_of_a_title
from acronymist.text.extents import Extents

_WORD = re.compile(r"[^\W_]+(?:['’]s\b)?")
_BETWEEN_WORDS = re.compile(r"[-‐‑–/,&]?[ \t]*(?:\r?\n[ \t]*)?(?:& )?")
_MAX_WORDS = 12
# An author who writes the words out this often means to.
_DELIBERATE = 10
_REACH = 30


def long_form_after_definition(manuscript: Manuscript) -> Iterator[Problem]:
    """A long form is written out again after its short form was introduced."""
    introduced = _introductions(manuscript)
    found = defaultdict(list)
    for key, span in _occurrences(manuscript, {key for key, _ in introduced}):
        scope, in_running_text = manuscript.place(span)
        form, since = introduced.get((key, scope), ("", None))
        is_later = in_running_text and since is not None and span.start >= since
        if is_later and not _explains(manuscript.document.text, span, form):
            found[form, scope].append(span)
    for (form, _), spans in found.items():
        if len(spans) >= _DELIBERATE:
            continue
        times = f" ({len(spans)} times)" if len(spans) > 1 else ""
        written = " ".join(spans[0].text.split())
        yield Problem(form, spans, f'"{written}" is written out after {form} was defined{times}')


def _explains(text: str, span: Span, form: str) -> bool:
    """Say whether the short form stands right beside the long one, as in a list of terms."""
    before = text[max(0, span.start - _REACH) : span.start].rstrip(" \t\n:-–—=([")
    after = text[span.end : span.end + _REACH].lstrip(" \t\n:-–—=([")
    return before.endswith((form, form + "s")) or after.startswith(form)


def _introductions(manuscript: Manuscript) -> dict[tuple[str, str | None], tuple[str, int]]:
    """For each long form and scope, return the short form and the offset from which it holds."""
    introduced: dict[tuple[str, str | None], tuple[str, int]] = {}
    for form, term in manuscript.terms.items():
        if is_household(form):
            continue
        first_marked = next((use for use in term.uses if use.is_marked), None)
        for placed in term.definitions:
            definition, place = placed
            if placed.is_sure and placed.is_introduction:
                since = max(definition.short.end, definition.long.end)
            elif placed.is_entry and first_marked:
                since, place = first_marked.span.end, first_marked.place
            else:
                continue
            introduced.setdefault(
                (ENGLISH.long_key(definition.long_form), place.scope), (form, since)
            )
    return introduced


def _occurrences(manuscript: Manuscript, keys: set[str]) -> Iterator[tuple[str, Span]]:
    """Yield the longest phrase at each word that has one of the keys and stands on its own."""
    if not keys:
        return
    text = manuscript.document.text
    beginnings = {key[:length] for key in keys for length in range(1, len(key))}
    taken = Extents((each.long.start, each.long.end) for each in manuscript.analysis.definitions)
    done = 0
    for first in _WORD.finditer(text):
        if first.start() < done:
            continue
        key, end = _longest(first, keys, beginnings)
        if key:
            done = end
            span = Span(text[first.start() : end], first.start(), end)
            is_attached = text.endswith(("-", ")", "]"), 0, span.start)
            if not (is_attached or taken.touch(span.start, end) or is_part_of_a_title(text, span)):
                yield key, span


def _longest(first: re.Match[str], keys: set[str], beginnings: set[str]) -> tuple[str, int]:
    longest, key = ("", 0), ""
    word: re.Match[str] | None = first
    for _ in range(_MAX_WORDS):
        if word is None:
            break
        key += ENGLISH.long_key(word[0])
        if key in keys:
            longest = key, word.end()
        gap = _BETWEEN_WORDS.match(word.string, word.end()) if key in beginnings else None
        word = gap and _WORD.match(word.string, gap.end())
    return longest
