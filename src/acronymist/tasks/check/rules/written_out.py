"""The rule `long-form-after-definition`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from acronymist._results import Span
from acronymist.lang.language import Language
from acronymist.tasks.check import signals
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.manuscript import Manuscript, Stated, Term
from acronymist.tasks.check.signals import scaled
from acronymist.tasks.passages import Passage, Role
from acronymist.text.extents import Extents

_WORD = re.compile(r"[^\W_]+(?:['’]s\b)?")
_BETWEEN_WORDS = re.compile(r"[-‐‑–/,&]?[ \t]*(?:\r?\n[ \t]*)?(?:& )?")
_MAX_WORDS = 12
# An author who writes the words out this often means to.
_DELIBERATE = 10
_REACH = 30


class _Introduction(NamedTuple):
    """From the offset `since`, in `passage`, the reader knows the term."""

    term: Term
    stated: Stated
    since: int
    passage: Passage


def long_form_after_definition(manuscript: Manuscript) -> Iterator[Problem]:
    """A long form is written out again after its short form was introduced."""
    introduced = _introductions(manuscript)
    found = defaultdict(list)
    for key, span in _occurrences(manuscript, {key for key, _ in introduced}):
        passage = manuscript.passage(span)
        where = key, _unit(manuscript, passage)
        first = introduced.get(where)
        is_later = first and passage.role is Role.RUNNING and span.start >= first.since
        if first and is_later and not _explains(manuscript.text, span, first.term.form):
            found[where].append(span)
    for where, spans in found.items():
        first = introduced[where]
        if len(spans) >= _DELIBERATE:
            continue
        times = f" ({len(spans)} times)" if len(spans) > 1 else ""
        for span in spans:
            written, form = " ".join(span.text.split()), first.term.form
            message = f'"{written}" is written out after {form} was defined{times}'
            yield Problem(form, [span], message, _signals(manuscript, first, span, len(spans)))


def _signals(
    manuscript: Manuscript, first: _Introduction, span: Span, times: int
) -> dict[str, float]:
    text, passage = manuscript.text, manuscript.passage(span)
    uses = sum(use.passage.page == passage.page for use in first.term.prose_uses)
    return {
        "times": scaled(times - 1, _DELIBERATE),
        "short_form_uses": scaled(uses, 30),
        "long_form_share": times / (times + uses),
        "titled": span.text.split()[-1][0].isupper()
        and not manuscript.language.writing.capitalises_nouns,
        "one_word": len(span.text.split()) == 1,
        "opens_sentence": manuscript.language.sentences.starts_at(text, span.start),
        "opens_section": span.start - passage.heading_start < 300 and bool(passage.heading),
        "in_heading_too": first.stated.definition.long_form.lower() in passage.heading.lower(),
        "declared": first.stated.is_declared,
        **signals.of_distance(manuscript, first.passage, passage, span.start - first.since),
        **signals.of_form(manuscript, first.term.form),
        **signals.of_uses(manuscript, [span]),
    }


def _unit(manuscript: Manuscript, passage: Passage) -> object:
    return passage.part, manuscript.scope(passage)


def _explains(text: str, span: Span, form: str) -> bool:
    """Say whether the short form stands right beside the long one, as in a list of terms."""
    before = text[max(0, span.start - _REACH) : span.start].rstrip(" \t\n:-–—=([")
    after = text[span.end : span.end + _REACH].lstrip(" \t\n:-–—=([")
    return before.endswith((form, form + "s")) or after.startswith(form)


def _introductions(manuscript: Manuscript) -> dict[tuple[str, object], _Introduction]:
    """Return where each part first gives each long form a short form that is in use."""
    introduced: dict[tuple[str, object], _Introduction] = {}
    # That a short form is never used is one fault, which another rule reports.
    for term in (each for each in manuscript.terms.values() if each.uses):
        first_marked = next((use for use in term.uses if use.is_marked), None)
        for stated in term.definitions:
            if stated.is_sure and stated.is_introduction:
                since, passage = stated.extent[1], stated.passage
            elif stated.is_declared and first_marked:
                since, passage = first_marked.span.end, first_marked.passage
            else:
                continue
            key = (
                manuscript.language.long_key(stated.definition.long_form),
                _unit(manuscript, passage),
            )
            introduced.setdefault(key, _Introduction(term, stated, since, passage))
    return introduced


def _occurrences(manuscript: Manuscript, keys: set[str]) -> Iterator[tuple[str, Span]]:
    """Yield the longest phrase at each word that has one of the keys and stands on its own."""
    if not keys:
        return
    text, key_of = manuscript.text, _remembering_keys(manuscript.language)
    beginnings = {key[:length] for key in keys for length in range(1, len(key))}
    longs = (
        each.definition.long for term in manuscript.terms.values() for each in term.definitions
    )
    taken = Extents((long.start, long.end) for long in longs)
    openings, done = beginnings | keys, 0
    for first in manuscript.tokens.matches(_WORD, lambda word: key_of(word) in openings):
        if first.start() < done:
            continue
        key, end = _longest(first, key_of, keys, beginnings)
        if key:
            done = end
            span = Span(text[first.start() : end], first.start(), end)
            is_attached = text.endswith(("-", ")", "]"), 0, span.start)
            if not (is_attached or taken.touch(span.start, end)):
                yield key, span


@cache
def _remembering_keys(language: Language) -> Callable[[str], str]:
    """An editor asks about the same words after every keystroke."""
    return lru_cache(maxsize=1 << 16)(language.long_key)


def _longest(
    first: re.Match[str], key_of: Callable[[str], str], keys: set[str], beginnings: set[str]
) -> tuple[str, int]:
    longest, key = ("", 0), ""
    word: re.Match[str] | None = first
    for _ in range(_MAX_WORDS):
        if word is None:
            break
        key += key_of(word[0])
        if key in keys:
            longest = key, word.end()
        gap = _BETWEEN_WORDS.match(word.string, word.end()) if key in beginnings else None
        word = gap and _WORD.match(word.string, gap.end())
    return longest
