"""The rules about how a short form is written: `inconsistent-spelling`, `typed-without-macro`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from acronymist._document import markup_of
from acronymist._results import Span
from acronymist.identify.mentions.known import form_of
from acronymist.identify.mentions.lookalikes import is_other_use
from acronymist.identify.mentions.shouting import is_ordinary
from acronymist.lang.language import ENGLISH
from acronymist.tasks.check import signals
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.manuscript import Manuscript, Term
from acronymist.tasks.check.rules.senses import departures
from acronymist.tasks.check.signals import scaled
from acronymist.tasks.likeness import Likeness
from acronymist.tasks.passages import Role
from acronymist.text.folding import fold, singular
from acronymist.text.sentences import may_start_sentence
from acronymist.text.shapes import UNIT, count_capitals

_COMPOUND = re.compile(r"(?<![\w.&-])[^\W_]{1,20}(?:[-‐‑.][^\W_]{1,20}){0,4}(?![\w&])")
_VOWEL = re.compile(r"[aeiouy]|[^a-z\d]")
_NUMBER_BEFORE = re.compile(r"\d\s?\Z")
# "Ms", "ms" and "MS" are different things more often than not.
_SHORTEST_RESPELLING = 3


def inconsistent_spelling(manuscript: Manuscript) -> Iterator[Problem]:
    """A short form, or its long form, is spelt in two ways."""
    yield from respellings(manuscript)
    yield from departures(manuscript, Likeness.RESPELT)


def respellings(manuscript: Manuscript) -> list[Problem]:
    """Return the short forms that differ from the usual one only in case, hyphens or stops."""
    return manuscript.remembered(_respellings) + manuscript.remembered(_misspelt_units)


def _misspelt_units(manuscript: Manuscript) -> Iterator[Problem]:
    """Yield what follows a number and is no unit, where the work has the unit in another case."""
    units = {
        word.lower(): word
        for word in manuscript.words
        if len(word) >= _SHORTEST_RESPELLING and not word.islower() and UNIT.fullmatch(word)
    }
    for form, term in manuscript.terms.items():
        unit = units.get(form.lower())
        if not unit or unit in manuscript.terms or term.definitions or UNIT.fullmatch(form):
            continue
        spans = [use.span for use in term.prose_uses]
        if any(_NUMBER_BEFORE.search(manuscript.text, max(0, s.start - 2), s.start) for s in spans):
            yield Problem(form, spans, f"{form} is elsewhere written {unit}", None, suggestion=unit)


def _respellings(manuscript: Manuscript) -> Iterator[Problem]:
    usual = {
        fold(term.form): term
        for term in sorted(manuscript.terms.values(), key=_standing)
        if count_capitals(term.form) > 1 and not {"/", "&", "+"} & set(term.form)
    }
    variants = defaultdict(list)
    for word in manuscript.tokens.matches(_COMPOUND, lambda each: _key(each) in usual):
        term = usual[_key(word[0])]
        if _is_respelling(manuscript, word, term):
            span = Span(word[0], *word.span())
            passage = manuscript.passage(span)
            if passage.role not in (Role.FOREIGN, Role.HEADING):
                variants[form_of(word[0]), term.form].append(span)
    for (form, usual_form), spans in variants.items():
        term = manuscript.terms[usual_form]
        found = {
            "lower_case": form.islower(),
            "capitalised": form.istitle() and form.isalpha(),
            "maybe_a_word": form[1:].islower() and not manuscript.is_english,
            "signs_only": _letters(form) == _letters(usual_form),
            "stops": "." in form + usual_form,
            "usual_is_defined": bool(term.definitions),
            "usual_uses": scaled(len(term.prose_uses), 20),
            "variant_share": len(spans) / (len(spans) + len(term.uses) + len(term.definitions)),
            "variant_in_code": scaled(manuscript.words_outside_prose[form], 10),
            **signals.of_form(manuscript, usual_form),
            **signals.of_uses(manuscript, spans),
        }
        message = f"{form} is elsewhere written {usual_form}"
        yield Problem(form, spans, message, found, suggestion=usual_form)


@lru_cache(maxsize=1 << 16)
def _key(word: str) -> str:
    return fold(singular(word))


def _letters(form: str) -> str:
    return re.sub(r"\W", "", form)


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
    if _letters(form) == _letters(usual.form):
        return True
    # A first capital alone may be the sentence's.
    if form[1:] == usual.form[1:] and may_start_sentence(word.string, word.start()):
        return False
    # Milli and mega differ by their case, and so do δ and Δ.
    if (UNIT.fullmatch(form) and UNIT.fullmatch(usual.form)) or (
        signals.GREEK.findall(form) != signals.GREEK.findall(usual.form)
    ):
        return False
    if len(fold(form)) < _SHORTEST_RESPELLING or (is_ordinary(form) and form[1:].islower()):
        return False
    # No lexicon tells the French "ans" from a slip for "ANS", but a word needs a vowel.
    if manuscript.language is not ENGLISH and form[1:].islower() and _VOWEL.search(fold(form)):
        return False
    return own is not None or bool(usual.definitions or usual.outside)


def typed_without_macro(manuscript: Manuscript) -> Iterator[Problem]:
    """In LaTeX, a declared short form is typed by hand."""
    markups = [markup_of(page) for page in manuscript.pages]
    if not any(markup.format == "latex" and markup.marked_mentions for markup in markups):
        return
    for form, term in manuscript.terms.items():
        typed = [use.span for use in term.prose_uses if not use.is_marked]
        if typed and any(stated.is_declared for stated in term.definitions):
            is_printed = any(stated.is_printed for stated in term.definitions) or any(
                manuscript.has("spelt-out", use.span.start, use.span.end) for use in term.uses
            )
            message = rf"{form} is declared, but typed here without \ac or \gls"
            message += "" if is_printed else ", so its long form is never printed"
            found = {"never_printed": not is_printed, **signals.of_form(manuscript, form)}
            yield Problem(form, typed, message, found)
