"""Giving a short form its long form where it is first used."""

import re
from collections.abc import Iterator

from acronymist._results import Definition, Span
from acronymist.identify.core.token_alignment import spelling_fit
from acronymist.identify.mentions.known import form_of
from acronymist.identify.mentions.shouting import is_ordinary
from acronymist.lang.language import ENGLISH
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.fixes.shortening import definition_reduced, may_go
from acronymist.tasks.check.fixes.sites import Mend, Sites, is_a_name, is_plain, is_plural
from acronymist.tasks.check.manuscript import Stated, Term
from acronymist.tasks.editing.uninflected import appended
from acronymist.tasks.editing.wording import (
    is_plural_with_apostrophe,
    possessive_after,
    replacing_words,
)
from acronymist.tasks.expand.grammar import in_running_text, mid_sentence
from acronymist.tasks.guess import text_around
from acronymist.tasks.likeness import Likeness, likeness
from acronymist.tasks.passages import Role
from acronymist.text.shapes import UNIT

_BEYOND_DOUBT = 0.9
_SPELLS = 0.6
_NEAR = 200
_SHOWS_ITS_SENSE = 600
_QUANTITY = re.compile(r"[\d…]\s\Z")
_BRACKET_FOLLOWS = re.compile(r"\s*[(\[]")


def define(sites: Sites, problem: Problem) -> Iterator[Mend]:
    """Define a short form by the user's glossary, by another part of the work, or by a guess."""
    term = sites.manuscript.terms[problem.form]
    if stated := next((each for each in term.definitions if each.is_sure), None):
        yield _from_the_work(sites, term, stated, problem.spans)
    elif long_form := (term.outside.long_form if term.outside else problem.suggestion).strip():
        # Like a list's entry, it may have a capital that it would not have in a sentence.
        nowhere = Span("", 0, 0)
        entry = Definition(nowhere, nowhere, long_form, 1, "list")
        phrase = mid_sentence(entry, "", sites.language(problem.spans[0]))
        # Defined at its only use, it would be dropped as unused, and only a guess would be left.
        if term.outside or (len(term.uses) > 1 and sites.is_english(problem.spans[0])):
            is_sure = bool(term.outside) and not _means_another_thing(sites, problem, phrase)
            yield _defined(sites, problem.spans, phrase, term.form, is_sure)


def _means_another_thing(sites: Sites, problem: Problem, phrase: str) -> bool:
    """Say whether enough text stands around the uses to show a sense that the glossary lacks."""
    context = text_around(sites.text, problem.spans)
    if len(context) < _SHOWS_ITS_SENSE or phrase.lower() in sites.text.lower():
        return False
    sense = sites.manuscript.inventory.guess(problem.form, context)
    if sense is None or sense.confidence < _BEYOND_DOUBT:
        return False
    return likeness(sites.manuscript.long_of, sense.long, phrase) is Likeness.DIFFERENT


def move_definition(sites: Sites, problem: Problem) -> Iterator[Mend]:
    """Define a short form at its first use, and leave it bare where it was defined."""
    term = sites.manuscript.terms[problem.form]
    stated = next(each for each in term.definitions if each.definition.short == problem.other)
    early = _from_the_work(sites, term, stated, problem.spans)
    # A caption, or another page, is read by itself and keeps its own definition.
    here = sites.manuscript.passage(problem.spans[0])
    if not (stated.is_introduction and stated.passage.part == here.part):
        yield early
        return
    late = definition_reduced(sites, term, stated)
    edits = early.edits + late.edits if early.edits and late.edits else []
    is_safe = early.is_safe and late.is_safe and may_go(sites, stated, here)
    yield Mend(f"Move the definition of {term.form} here", edits, is_safe)


def _from_the_work(sites: Sites, term: Term, stated: Stated, uses: list[Span]) -> Mend:
    manuscript, definition = sites.manuscript, stated.definition
    number, long = manuscript.on_its_page(definition.long)
    own = Definition(definition.short, long, definition.long_form, 1, definition.source)
    phrase = in_running_text(own, manuscript.pages[number], sites.language(uses[0]))
    senses = {ENGLISH.long_key(each.definition.long_form) for each in term.definitions}
    # Capitals from a heading, a list or a table may or may not be a name's.
    has_sure_case = stated.is_introduction or not is_a_name(definition.long_form)
    is_sure = definition.score >= _BEYOND_DOUBT and len(senses) == 1 and has_sure_case
    is_sure = is_sure and sites.is_typed(definition.long)
    # In its own sentence it may have had the endings of another case.
    is_sure = is_sure and not (stated.is_introduction and sites.language(uses[0]) is not ENGLISH)
    return _defined(sites, uses, phrase, definition.short.text, is_sure)


def _defined(sites: Sites, uses: list[Span], phrase: str, defined_as: str, is_sure: bool) -> Mend:
    """Write the phrase at the first use. One that is in a link or a quotation has no fix."""
    text, span = sites.text, uses[0]
    message = f'Define {form_of(span.text)} as "{phrase}"'
    is_possessive = possessive_after(text, span) and not is_plural_with_apostrophe(text, span)
    is_in_table = sites.manuscript.passage(span).kind == "table"
    if not sites.is_open(span) or sites.is_alone_in_brackets(span) or is_possessive or is_in_table:
        return Mend(message, [], False)
    language = sites.language(span)
    if language.long_key(phrase) in language.long_key(sites.sentence(span).text):
        return Mend(message, [], False)
    if language is not ENGLISH:
        rewrites = appended(text, span, phrase, language)
        is_safe = is_sure and is_plain(phrase) and _has_room(sites, span, phrase)
        return Mend(message, sites.edits(rewrites) if rewrites else [], is_safe)
    words = ENGLISH.grammar.agreeing(phrase, defined_as, span.text)
    short = span.text + "s" * is_plural_with_apostrophe(text, span)
    edits = sites.edits(replacing_words(text, span, words, f" ({short})"))
    is_safe = is_sure and sites.is_english(span) and _reads_as_meant(sites, span, words)
    is_safe = is_safe and _has_room(sites, span, words)
    return Mend(message, edits, is_safe)


def _reads_as_meant(sites: Sites, span: Span, words: str) -> bool:
    """Say whether the words spell the short form, and their number, case and article are sure."""
    form, first = form_of(span.text), words.split()[0]
    is_many = span.text != form
    if is_a_name(words):
        # Whether a name takes "the" cannot be told from its short form.
        # A familiar one's plural is of something else: "IPs" are addresses.
        is_familiar = any(form in known for known in sites.manuscript.model.known.values())
        fits = not is_familiar if is_many else sites.has_determiner(span)
    else:
        fits = is_plural(words) == is_many and not (first.istitle() and is_ordinary(first))
    return (
        fits
        and _fits_as_a_noun(sites, span, words)
        and not (form[0].islower() and is_a_name(words))
        and is_plain(words)
        and spelling_fit(form, words) >= _SPELLS
        # Everyone knows these better than their long forms, and may mean more by them.
        and form not in sites.manuscript.model.known["general"]
        and form not in sites.manuscript.model.names
    )


def _fits_as_a_noun(sites: Sites, span: Span, words: str) -> bool:
    """A short form does without the plural of `750 kWh` and the article of `runs on FPGA`."""
    form, after = form_of(span.text), sites.word_after(span).lower()
    if UNIT.fullmatch(form) or _QUANTITY.search(sites.text, max(0, span.start - 3), span.start):
        return False
    if after and after not in ENGLISH.vocabulary.function_words:
        return True
    uses = [use.span for use in sites.manuscript.terms[form].prose_uses]
    is_counted = any(each.text != form or sites.has_determiner(each) for each in uses)
    lacks_article = is_counted and span.text == form and not sites.has_determiner(span)
    # "Region-of-interest" is written so only before another noun.
    return not lacks_article and (" " in words or "-" not in words)


def _has_room(sites: Sites, span: Span, words: str) -> bool:
    """Say whether a definition reads well here: in no brackets, in no name, and as no echo."""
    language = sites.language(span)
    passage, key = sites.manuscript.passage(span), language.long_key
    near = sites.text[max(passage.start, span.start - _NEAR) : span.start]
    neighbours = {key(sites.word_before(span)), key(sites.word_after(span))}
    own = {key(word) for word in re.split("[ -]", words) if word not in language.small_words}
    return (
        passage.role is Role.RUNNING
        and sites.is_in_a_sentence(span)
        and not sites.is_in_brackets(span)
        and not _BRACKET_FOLLOWS.match(sites.text, span.end)
        and not sites.text[max(0, span.start - 3) : span.start].rstrip().endswith(")")
        and not sites.may_be_in_a_name(span)
        and neighbours.isdisjoint(own - {""})
        and key(words) not in key(near)
    )
