"""Putting the short form in the place of a second definition, or of its words written out."""

import re
from collections.abc import Iterator

from acronymist._results import Span
from acronymist.identify.mentions.known import form_of
from acronymist.lang.language import ENGLISH
from acronymist.lang.phrases import any_of
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.fixes.macros import macro_for
from acronymist.tasks.check.fixes.sites import Mend, Sites, is_a_name, is_plain, is_plural
from acronymist.tasks.check.manuscript import Stated, Term
from acronymist.tasks.editing.guards import is_talked_about
from acronymist.tasks.editing.placing import Rewrite
from acronymist.tasks.editing.wording import article_before
from acronymist.tasks.passages import Passage

_BEYOND_DOUBT = 0.9
_USES_READ = 200
_OPENING = re.compile(r"\s\(")
_POSSESSIVE = re.compile(r"['’]s\Z")
_BRACKET_FOLLOWS = re.compile(r"\s*\(")
_ARTICLE = re.compile(rf"\b{any_of(ENGLISH.vocabulary.articles)}\s\Z", re.IGNORECASE)
_OPENS_A_CLAUSE = re.compile(
    rf"(?:\A|[,:;.])\s*(?:{any_of(ENGLISH.vocabulary.articles)}\s+)?\Z", re.IGNORECASE
)
_BRACKETED_FORM = re.compile(r"\(\w*[A-Z][\w-]*\)")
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
        is_safe = len(keys) == 1 and may_go(sites, stated, first.passage)
        yield mend._replace(is_safe=mend.is_safe and is_safe)


def shorten(sites: Sites, problem: Problem) -> Iterator[Mend]:
    """Write the short form for a long form that is written out again."""
    term, span = sites.manuscript.terms[problem.form], problem.spans[0]
    if possessive := _POSSESSIVE.search(span.text):
        span = sites.span(span.start, span.start + possessive.start())
    written, language = " ".join(span.text.split()), sites.language(span)
    same = [
        each
        for each in term.definitions
        if language.long_key(each.definition.long_form) == language.long_key(written)
    ]
    stated = next((each for each in reversed(same) if each.extent[1] <= span.start), None)
    if stated is None:
        return
    if language is not ENGLISH:
        yield _shortened(sites, term, span, term.form, written)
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
        and (not is_many or any(use.span.text == term.form + "s" for use in term.uses))
        and not _is_the_topic(sites, stated, span)
        and (stated.is_declared or sites.is_typed(defined.short))
        and is_a_name(written) == is_a_name(defined.long_form)
        and is_plural(defined.long_form) == (defined.short.text != term.form)
        and len({ENGLISH.long_key(each.definition.long_form) for each in term.definitions}) == 1
        and not sites.may_be_in_a_name(span)
        and not _BRACKET_FOLLOWS.match(sites.text, span.end)
        and (stated.is_declared or _share_a_section(stated.passage, sites.manuscript.passage(span)))
    )
    yield mend._replace(is_safe=mend.is_safe and is_safe)


def definition_reduced(sites: Sites, term: Term, stated: Stated) -> Mend:
    """Return what leaves only the short form of `long (SHORT)` or `SHORT (long)`."""
    definition, whole = stated.definition, bracketed(sites, stated)
    if whole is None:
        return Mend("", [], False)
    short, long = definition.short.text, definition.long_form
    is_in_one_number = is_plural(long) == (short != form_of(short))
    mend = _shortened(sites, term, whole, short, long)
    is_safe = is_in_one_number and definition.score >= _BEYOND_DOUBT
    return mend._replace(is_safe=mend.is_safe and is_safe and not sites.may_be_in_a_name(whole))


def may_go(sites: Sites, stated: Stated, earlier: Passage) -> bool:
    """Say whether a definition is made in passing, by a reader who has seen an earlier one.

    A new section repeats it on purpose if the term is its topic or a sentence's subject, or is one
    of several that a sentence introduces.
    """
    if _share_a_section(earlier, stated.passage):
        return True
    whole = sites.span(*stated.extent)
    sentence = sites.sentence(whole)
    return (
        (earlier.page, earlier.chapter) == (stated.passage.page, stated.passage.chapter)
        and not _is_the_topic(sites, stated, whole)
        and not _OPENS_A_CLAUSE.search(sites.text[sentence.start : whole.start])
        and len(_BRACKETED_FORM.findall(sentence.text)) < 2
    )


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
    if not sites.is_open(span) or _is_a_gloss(sites, term, span) or (macro and macro.spells_out):
        return Mend(message, [], False)
    rewrites, is_article_sure = _article(sites, term, span)
    edits = sites.edits(
        [*rewrites, Rewrite(span.start, span.end, short, macro.text if macro else "")]
    )
    before = sites.word_before(span).lower()
    is_safe = (
        sites.is_english(span)
        and is_article_sure
        and is_plain(short)
        and " " in long
        and not _is_being_named(sites, span)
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
    if article is None or sites.language(span) is not ENGLISH:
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


def _is_a_gloss(sites: Sites, term: Term, span: Span) -> bool:
    """Say whether the sentence has the short form too, which these words may be explaining."""
    sentence = sites.sentence(span)
    return (
        term.form in sites.text[sentence.start : span.start] + sites.text[span.end : sentence.end]
    )


def _is_being_named(sites: Sites, span: Span) -> bool:
    article = _ARTICLE.search(sites.text, sites.sentence(span).start, span.start)
    return bool(
        article and is_talked_about(sites.text, sites.span(article.start(), span.end), ENGLISH)
    )


def _is_the_topic(sites: Sites, stated: Stated, span: Span) -> bool:
    heading, definition = sites.manuscript.passage(span).heading, stated.definition
    key = ENGLISH.long_key
    return key(definition.long_form) in key(heading) or form_of(definition.short.text) in heading


def _share_a_section(one: Passage, other: Passage) -> bool:
    return (one.page, one.heading_start) == (other.page, other.heading_start)
