"""The places at which a text outside English may explain a short form."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from acronymist.identify.core.codes import REACH
from acronymist.identify.core.site import (
    ABBREVIATING_CUE,
    CUE_AFTER_SHORT,
    CUE_BEFORE_SHORT,
    LONG_IN_BRACKETS,
    NAMING_CUE,
    NO_EXTRA_WORDS,
    SHORT_IN_BRACKETS,
    Site,
)
from acronymist.identify.translated.dictionary import HAN_CHARACTER, LETTER
from acronymist.lang.language import Language, Phrases
from acronymist.lang.phrases import any_of
from acronymist.text.shapes import MAX_LENGTH, has_inner_capital

Extent = tuple[int, int]

_BRACKET = re.compile(r"[(（]([^()（）]{2,140})[)）]|[\[【]([^\[\]【】]{2,140})[\]】](?!\()")
_FORM = (
    rf"(?<!{LETTER})(?<![-/._\\$])"
    rf"{LETTER}(?:{LETTER}|[-‐‑－&/.+](?={LETTER})){{1,{MAX_LENGTH - 1}}}+(?![_\\]|{LETTER})"
)
_ANY_FORM = re.compile(_FORM)
_LAST_FORM = re.compile(rf"({_FORM})[\s\"”»’」*]{{0,3}}\Z")
_MAX_FORMS = 3
_PADDING = r"[\s:：,，、\"'“”„«»‘’「」『』]{0,4}"
# No long form runs across one of these.
_CLAUSE_END = re.compile(
    r"[;；:：。!?！？|\t•=()（）\[\]【】{}]|\n\s*[\n*•#-]|(?<=[^\W\dA-Z]{3})\.\s|\s[<>]\s"
)
_PHRASE = re.compile(r"[^,，;；。!?！？()（）\n]{2,60}(?=[,，;；。(（]|\Z)")


class Place(NamedTuple):
    """A short form, and the stretches of text that may hold its long form.

    Attributes:
        before: The clause that runs up to the bracket or the cue. A long form ends where it ends.
        beside: The rest of the short form's bracket, or the bracket or phrase that follows it.
        after: Where the text goes on.
        is_announced: Whether a cue says that this is a definition.
    """

    pattern: int
    short: Extent
    before: Extent
    beside: tuple[Extent, ...]
    after: int
    is_announced: bool = False


class _Cues(NamedTuple):
    """A language's strong cues. Unlike the other patterns, these need no spaces around them."""

    naming: re.Pattern[str]
    closing: re.Pattern[str]
    spelling_out: re.Pattern[str]


def places_of(text: str, sites: Iterable[Site], language: Language) -> list[Place]:
    """Return the places at brackets and cues. `sites` are those of the other patterns."""
    places = {place.short: place for place in _at_brackets(text)}
    for place in _at_sites(text, sites):
        if place.is_announced or place.short not in places:
            places[place.short] = _with_cue(places.get(place.short), place)
    for place in _at_cues(text, _cues_of(language)):
        places[place.short] = _with_cue(places.get(place.short), place)
    return list(places.values())


def _with_cue(known: Place | None, announced: Place) -> Place:
    """Keep what else a bracket holds, but for the cue: `(Domain Name System, in short DNS)`."""
    if known is not None and known.pattern == LONG_IN_BRACKETS:
        return known
    if known is None or known.pattern != SHORT_IN_BRACKETS or not known.beside:
        return announced
    (start, _), (end, closing) = known.beside
    left = start, max(start, announced.before[1])
    right = min(closing, max(end, announced.after)), closing
    return known._replace(beside=(left, right), is_announced=True)


def _at_brackets(text: str) -> Iterator[Place]:
    for bracket in _BRACKET.finditer(text):
        opening, (start, end) = bracket.start(), bracket.span(bracket.lastindex or 1)
        if short := _form_before(text, opening):
            yield Place(LONG_IN_BRACKETS, short, (0, 0), ((start, end),), bracket.end())
        forms = [m for m in _ANY_FORM.finditer(text, start, end) if has_inner_capital(m[0])]
        for form in forms if len(forms) <= _MAX_FORMS else ():
            beside = (start, form.start()), (form.end(), end)
            clause = _clause_before(text, opening)
            yield Place(SHORT_IN_BRACKETS, form.span(), clause, beside, bracket.end())


def _at_sites(text: str, sites: Iterable[Site]) -> Iterator[Place]:
    """Yield the places at cues, and at short forms with a space or a last full stop in them."""
    for site in sites:
        short, pattern = (site.short_start, site.short_end), site.pattern
        if site.words_between or not has_inner_capital(text[slice(*short)]):
            continue
        if pattern == LONG_IN_BRACKETS or (
            pattern == CUE_AFTER_SHORT and site.cue == ABBREVIATING_CUE
        ):
            phrase = site.start, site.end
            yield Place(pattern, short, (0, 0), (phrase,), site.end + 1, pattern == CUE_AFTER_SHORT)
        elif site.extra_words == NO_EXTRA_WORDS and (
            pattern == SHORT_IN_BRACKETS or (pattern == CUE_BEFORE_SHORT and site.cue >= NAMING_CUE)
        ):
            # The words before a later item of a bracket may be the long form, and no cue.
            is_announced = site.cue >= NAMING_CUE and not (
                pattern == SHORT_IN_BRACKETS and site.items_before
            )
            yield Place(pattern, short, _clause_before(text, site.end), (), short[1], is_announced)


def _at_cues(text: str, cues: _Cues) -> Iterator[Place]:
    for named in cues.naming.finditer(text):
        form, clause = named["form"], _clause_before(text, named.start())
        if has_inner_capital(form) or _is_contraction(form, text[slice(*clause)]):
            closing = cues.closing.match(text, named.end())
            after = closing.end() if closing else named.end()
            pattern = SHORT_IN_BRACKETS if named[0][0] in "(（" else CUE_BEFORE_SHORT
            yield Place(pattern, named.span("form"), clause, (), after, is_announced=True)
    for cue in cues.spelling_out.finditer(text):
        short, phrase = _form_before(text, cue.start()), _PHRASE.match(text, cue.end())
        if short and phrase:
            yield Place(CUE_AFTER_SHORT, short, (0, 0), (phrase.span(),), phrase.end(), True)


def _form_before(text: str, end: int) -> Extent | None:
    last = _LAST_FORM.search(text, max(0, end - MAX_LENGTH - 3), end)
    return last.span(1) if last and has_inner_capital(last[1]) else None


def _is_contraction(form: str, clause: str) -> bool:
    """Say whether the clause has a form's characters in order: `北京大学` has `北大`."""
    characters = iter(clause)
    return not form.isascii() and form not in clause and all(each in characters for each in form)


@cache
def _cues_of(language: Language) -> _Cues:
    def of_kinds(table: Mapping[str, Phrases], *kinds: str) -> str:
        return any_of((phrase for kind in kinds for phrase in table.get(kind, ())), r"\s*")

    cues, strong = language.cues, ("plain", "abbreviating", "naming")
    leading = rf"(?:{of_kinds(cues.before_short, 'leading')}|{any_of(cues.adverbs)})\s*"
    articles = any_of(language.vocabulary.articles | language.writing.elisions)
    form = rf"{_FORM}|{HAN_CHARACTER}{{2,8}}(?!{HAN_CHARACTER})"
    return _Cues(
        re.compile(
            rf"[(（,，、;；]\s*(?:{leading}){{0,2}}{of_kinds(cues.before_short, *strong)}"
            rf"{_PADDING}(?:{articles}{_PADDING})?(?P<form>{form})"
        ),
        re.compile(_PADDING + of_kinds(cues.after_both, *strong)),
        re.compile(
            rf"{of_kinds(cues.after_short, 'leading')}{{0,2}}"
            rf"{of_kinds(cues.after_short, 'plain')}{_PADDING}"
        ),
    )


def _clause_before(text: str, end: int) -> Extent:
    start = max(0, end - REACH)
    for mark in _CLAUSE_END.finditer(text, start, end):
        start = mark.end()
    return start, end
