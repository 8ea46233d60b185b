"""The rules about how short and long forms are written."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto

from acronymist._document import markup_of
from acronymist._results import Span
from acronymist.identify.mentions.known import form_of
from acronymist.identify.mentions.shouting import is_ordinary
from acronymist.identify.mentions.undefined import is_other_use
from acronymist.lang.language import ENGLISH
from acronymist.tasks.check.manuscript import Manuscript, Problem, Term
from acronymist.text.folding import fold, singular
from acronymist.text.senses import similarity
from acronymist.text.shapes import count_capitals

_WORD = re.compile(r"[^\W_]+(?:['’]s)?")
_COMPOUND = re.compile(r"(?<![\w.-])[^\W_]{1,20}(?:[-‐‑.][^\W_]{1,20}){0,4}(?![\w])")
_ALIKE = 0.75
# "Ms", "ms" and "MS" are different things more often than not.
_SHORTEST_RESPELLING = 3


class Likeness(Enum):
    """How two long forms of one short form compare."""

    SAME = auto()
    RESPELT = auto()
    DIFFERENT = auto()


def likeness(manuscript: Manuscript, one: str, other: str) -> Likeness:
    """Compare long forms. Case, number, hyphens, small words and added words do not count."""
    if ENGLISH.long_key(one) == ENGLISH.long_key(other):
        return Likeness.SAME
    fewer, more = sorted((_words(manuscript, one), _words(manuscript, other)), key=len)
    shorter, longer = sorted(map("".join, (fewer, more)), key=len)
    if shorter == longer or set(fewer) <= set(more):
        return Likeness.SAME
    pairs = zip(fewer, more, strict=True) if len(fewer) == len(more) else [(shorter, longer)]
    alike = all(similarity(one, other, _ALIKE) for one, other in pairs)
    return Likeness.RESPELT if alike else Likeness.DIFFERENT


def _words(manuscript: Manuscript, long_form: str) -> list[str]:
    """Return the keys of the words that matter, with `MRI` in `functional MRI` spelt out."""
    words = []
    for word in _WORD.findall(long_form):
        inner = manuscript.terms.get(singular(word)) if len(word) > 1 else None
        definition = inner.definitions[0].definition if inner and inner.definitions else None
        words += _WORD.findall(definition.long_form) if definition else [word]
    return [
        ENGLISH.long_key(word)
        for word in words
        if word == "A" or word.lower() not in ENGLISH.vocabulary.function_words
    ]


def departures(manuscript: Manuscript, kind: Likeness) -> Iterator[Problem]:
    """Yield the long forms that differ in this way from the user's, or else from the first."""
    for form, term in manuscript.terms.items():
        sure = [placed.definition for placed in term.definitions if placed.is_sure]
        if not sure:
            continue
        standard = (term.outside or sure[0]).long_form
        spans = defaultdict(list)
        for definition in sure:
            spans[definition.long_form].append(definition.short)
        reported = set()
        for long_form, shorts in spans.items():
            key = ENGLISH.long_key(long_form)
            if key not in reported and likeness(manuscript, standard, long_form) is kind:
                reported.add(key)
                message = f'{form} is "{long_form}" here but "{standard}"'
                if term.outside:
                    yield Problem(form, shorts, f"{message} in your glossary")
                else:
                    yield Problem(form, shorts, message, sure[0].short)


def inconsistent_spelling(manuscript: Manuscript) -> Iterator[Problem]:
    """A short or long form is spelt in two ways, or a declared one is typed by hand in LaTeX."""
    yield from respellings(manuscript)
    yield from departures(manuscript, Likeness.RESPELT)
    if (
        markup_of(manuscript.document).format == "latex"
        and markup_of(manuscript.document).marked_mentions
    ):
        yield from _typed_by_hand(manuscript)


def _typed_by_hand(manuscript: Manuscript) -> Iterator[Problem]:
    for form, term in manuscript.terms.items():
        if any(placed.definition.source == "markup" for placed in term.definitions):
            for use in term.uses:
                if not use.is_marked and use.place.scope in ("abstract", "body"):
                    message = rf"{form} is declared, but typed here without \ac or \gls"
                    yield Problem(form, [use.span], message)


def respellings(manuscript: Manuscript) -> Iterator[Problem]:
    """Yield the short forms that differ from the usual one only in case, hyphens or stops."""
    usual = {
        fold(term.form): term
        for term in sorted(manuscript.terms.values(), key=_standing)
        if count_capitals(term.form) > 1 and "/" not in term.form
    }
    variants = defaultdict(list)
    for word in _COMPOUND.finditer(manuscript.document.text):
        term = usual.get(fold(singular(word[0])))
        if term and _is_respelling(manuscript, word, term):
            span = Span(word[0], *word.span())
            if manuscript.place(span).scope:
                variants[form_of(word[0]), term.form].append(span)
    for (form, usual_form), spans in variants.items():
        yield Problem(form, spans, f"{form} is elsewhere written {usual_form}")


def _standing(term: Term) -> tuple[bool, int, int]:
    """The usual spelling is the defined one, else the commonest, else the first."""
    first_use = term.uses[0].span.start if term.uses else 0
    return bool(term.definitions or term.outside), len(term.uses), -first_use


def _is_respelling(manuscript: Manuscript, word: re.Match[str], usual: Term) -> bool:
    form = form_of(word[0])
    own = manuscript.terms.get(form)
    if form == usual.form.rstrip(".") or (own and (own.definitions or own.outside)):
        return False
    if is_other_use(word.string, *word.span()):
        return False
    if re.sub(r"\W", "", form) == re.sub(r"\W", "", usual.form):
        return True
    # A first capital alone may start a sentence, or tell a protein from its gene.
    if form[1:] == usual.form[1:]:
        return False
    if len(fold(form)) < _SHORTEST_RESPELLING or is_ordinary(form):
        return False
    return own is not None or bool(usual.definitions or usual.outside)
