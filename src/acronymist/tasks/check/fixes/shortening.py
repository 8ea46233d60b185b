"""Putting the short form in the place of a second definition, or of its words written out."""

import re
from collections.abc import Iterator

from acronymist._results import Span
from acronymist.identify.mentions.known import form_of
from acronymist.lang.language import ENGLISH
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.fixes.macros import macro_for
from acronymist.tasks.check.fixes.sites import Mend, Sites, is_a_name, is_plain, is_plural
from acronymist.tasks.check.manuscript import Stated, Term
from acronymist.tasks.editing.placing import Rewrite
from acronymist.tasks.editing.wording import article_before

_BEYOND_DOUBT = 0.9
_USES_READ = 200
_OPENING = re.compile(r"\s\(")
_POSSESSIVE = re.compile(r"['’]s\Z")
_BRACKET_FOLLOWS = re.compile(r"\s*\(")
# Such letters may be said as a word, which then takes the other article: "a SIM", "an SIM".
_MAY_BE_A_WORD = re.compile(r"[FHLMNRSX].*[AEIOUY].|[FHLMNRSX][^AEIOUY]?[AEIOUYa-z]|U[A-Z]{3}")


def reduce_definition(sites: Sites, problem: Problem) -> Iterator[Mend]:
    """Leave only the short form of a definition that repeats another."""
    term = sites.manuscript.terms[problem.form]
    by_place = {each.definition.short: each for each in term.definitions}
    stated, first = by_place[problem.spans[0]], by_place[problem.other or problem.spans[0]]
    if stated.is_introduction:
        mend = definition_reduced(sites, term, stated)
        keys = {ENGLISH.long_key(each.definition.long_form) for each in (first, stated)}
        is_safe = len(keys) == 1 and _is_fresh(sites, first, problem.spans[0])
        yield mend._replace(is_safe=mend.is_safe and is_safe)


def shorten(sites: Sites, problem: Problem) -> Iterator[Mend]:
    """Write the short form for a long form that is written out again."""
    term, span = sites.manuscript.terms[problem.form], problem.spans[0]
    if possessive := _POSSESSIVE.search(span.text):
        span = sites.span(span.start, span.start + possessive.start())
    written = " ".join(span.text.split())
    same = [
        each
        for each in term.definitions
        if ENGLISH.long_key(each.definition.long_form) == ENGLISH.long_key(written)
    ]
    stated = next((each for each in reversed(same) if each.extent[1] <= span.start), None)
    if stated is None:
        return
    defined = stated.definition
    is_many = is_plural(written) and not (
        is_plural(defined.long_form) and defined.short.text == term.form
    )
    mend = _shortened(sites, term, span, term.form + "s" * is_many, written)
    before, after = sites.word_before(span).lower(), sites.word_after(span).lower()
    words = ENGLISH.vocabulary
    # Any other word before them may belong with only their first: "very high frequency".
    opens_phrase = ENGLISH.sentences.starts_at(sites.text, span.start) or before in (
        ENGLISH.neighbours.determiners | words.linking_words - words.range_joints
    )
    is_safe = (
        opens_phrase
        and after not in words.conjunctions
        and defined.score >= _BEYOND_DOUBT
        and " " in written
        and is_a_name(written) == is_a_name(defined.long_form)
        and is_plural(defined.long_form) == (defined.short.text != term.form)
        and len({ENGLISH.long_key(each.definition.long_form) for each in term.definitions}) == 1
        and not sites.may_be_in_a_name(span)
        and not _BRACKET_FOLLOWS.match(sites.text, span.end)
        and (stated.is_declared or _is_fresh(sites, stated, span))
    )
    yield mend._replace(is_safe=mend.is_safe and is_safe)


def definition_reduced(sites: Sites, term: Term, stated: Stated) -> Mend:
    """Return what leaves only the short form of `long (SHORT)` or `SHORT (long)`."""
    definition, whole = stated.definition, bracketed(sites, stated)
    if whole is None:
        return Mend("", [], False)
    short, long = definition.short.text, definition.long_form
    is_in_one_number = is_a_name(long) or is_plural(long) == (short != form_of(short))
    mend = _shortened(sites, term, whole, short, long)
    is_safe = is_in_one_number and definition.score >= _BEYOND_DOUBT
    return mend._replace(is_safe=mend.is_safe and is_safe and not sites.may_be_in_a_name(whole))


def bracketed(sites: Sites, stated: Stated) -> Span | None:
    """Return all of a definition that is its two forms and their brackets, and nothing else."""
    definition, (start, end) = stated.definition, stated.extent
    first, second = sorted((definition.short, definition.long), key=lambda each: each.start)
    is_whole = ENGLISH.long_key(definition.long.text) == ENGLISH.long_key(definition.long_form)
    is_bare = _OPENING.fullmatch(sites.text, first.end, second.start)
    return (
        sites.span(start, end + 1)
        if is_whole and is_bare and sites.text.startswith(")", end)
        else None
    )


def _shortened(sites: Sites, term: Term, span: Span, short: str, long: str) -> Mend:
    message = f"Write {term.form} alone" if short in span.text else f"Write {term.form}"
    is_declared = any(each.is_declared for each in term.definitions)
    macro = macro_for(sites, term, short, span) if is_declared else None
    if not sites.is_open(span) or (macro and macro.spells_out):
        return Mend(message, [], False)
    rewrites, is_article_sure = _article(sites, term, span)
    edits = sites.edits(
        [*rewrites, Rewrite(span.start, span.end, short, macro.text if macro else "")]
    )
    before = sites.word_before(span).lower()
    is_safe = (
        is_article_sure
        and is_plain(short)
        and sites.is_in_a_sentence(span)
        # "Systolic and diastolic blood pressure" shares its last words.
        and before not in ENGLISH.vocabulary.conjunctions
        and not (short[0].islower() and ENGLISH.sentences.starts_at(sites.text, span.start))
        and not (is_a_name(long) and _drops_its_article(sites, term, before))
    )
    return Mend(message, edits, is_safe)


def _article(sites: Sites, term: Term, span: Span) -> tuple[list[Rewrite], bool]:
    """Return the change of `a` or `an`, by the author's own choice if any, and if that is sure."""
    article = article_before(sites.text, span)
    if article is None:
        return [], True
    found = (article_before(sites.text, use.span) for use in term.prose_uses[:_USES_READ])
    chosen = {each[1].lower() for each in found if each}
    needed = ENGLISH.grammar.article_for(term.form, article[1])
    if len(chosen) == 1:
        [own] = chosen
        needed = own.capitalize() if article[1][0].isupper() else own
    is_sure = len(chosen) == 1 or not _MAY_BE_A_WORD.match(term.form)
    return [Rewrite(*article.span(1), needed)] * (needed != article[1]), is_sure


def _drops_its_article(sites: Sites, term: Term, before: str) -> bool:
    """Say whether a name may lose its `the`, as the National Air and Space Agency does."""
    if before not in ENGLISH.vocabulary.articles:
        return False
    befores = [sites.word_before(use.span).lower() for use in term.prose_uses[:_USES_READ]]
    return 2 * sum(each in ENGLISH.vocabulary.articles for each in befores) <= len(befores)


def _is_fresh(sites: Sites, stated: Stated, span: Span) -> bool:
    """Say whether a reader has the definition in mind. A new section may repeat it on purpose."""
    passage = sites.manuscript.passage(span)
    return (stated.passage.page, stated.passage.heading_start) == (
        passage.page,
        passage.heading_start,
    )
