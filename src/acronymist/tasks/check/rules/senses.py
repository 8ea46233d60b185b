"""The rules about long forms: `conflicting-definitions` and `mismatched-definition`."""

from collections.abc import Iterator

from acronymist.identify.core.token_alignment import spelling_fit
from acronymist.lang.detection import is_english_phrase
from acronymist.lang.language import ENGLISH
from acronymist.tasks.check import signals
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.manuscript import Manuscript, Stated, Term
from acronymist.tasks.likeness import Likeness, key_words, likeness
from acronymist.tasks.passages import Role
from acronymist.text.folding import fold
from acronymist.text.shapes import looks_like_acronym

_MOST_WORDS = 8


def conflicting_definitions(manuscript: Manuscript) -> Iterator[Problem]:
    """A short form is given two meanings, or another than the user's glossary gives."""
    return departures(manuscript, Likeness.DIFFERENT)


def departures(manuscript: Manuscript, kind: Likeness) -> Iterator[Problem]:
    """Yield the long forms that differ in this way from the user's, or else from the first."""
    language = manuscript.language
    for form, term in manuscript.terms.items():
        sure = [stated for stated in term.definitions if stated.is_sure]
        if len(sure) < (1 if term.outside else 2):
            continue
        standard = (term.outside or sure[0].definition).long_form
        variants: dict[str, list[Stated]] = {}
        for stated in sure:
            variants.setdefault(language.long_key(stated.definition.long_form), []).append(stated)
        for key, same in variants.items():
            long_form = same[0].definition.long_form
            if likeness(manuscript.long_of, standard, long_form, language) is not kind:
                continue
            if language is not ENGLISH and _may_be_translations(form, standard, long_form):
                continue
            spans = [stated.definition.short for stated in same]
            message = f'{form} is "{long_form}" here but "{standard}"'
            if term.outside:
                yield Problem(
                    form, spans, f"{message} in your glossary", None, None, key, suggestion=standard
                )
            else:
                found = _signals(manuscript, term, sure[0], same[0], kind)
                yield Problem(
                    form,
                    spans,
                    message,
                    found,
                    sure[0].definition.short,
                    key,
                    "two-long-forms",
                    standard,
                )


def _may_be_translations(form: str, one: str, other: str) -> bool:
    """`DNS` is both "Domain Name System" and "sistema de nombres de dominio"."""
    if is_english_phrase(one) != is_english_phrase(other):
        return True
    return not (_can_spell(form, one) and _can_spell(form, other))


def _signals(
    manuscript: Manuscript, term: Term, first: Stated, later: Stated, kind: Likeness
) -> dict[str, float]:
    one, other = (
        set(key_words(manuscript.long_of, each.definition.long_form, manuscript.language))
        for each in (first, later)
    )
    pair = [signals.of_definition(manuscript, each) for each in (first, later)]
    return {
        "respelt": kind is Likeness.RESPELT,
        "one_word_changed": len(one) == len(other) > 1 and len(one - other) == 1,
        "no_word_shared": one.isdisjoint(other),
        "worse_spelling": 1
        - min(spelling_fit(term.form, each.definition.long_form) for each in (first, later)),
        "in_a_heading": Role.HEADING in (first.passage.role, later.passage.role),
        **signals.of_distance(
            manuscript, first.passage, later.passage, later.extent[0] - first.extent[0]
        ),
        **signals.of_form(manuscript, term.form),
        **{name: max(each[name] for each in pair) for name in pair[0]},
    }


def mismatched_definition(manuscript: Manuscript) -> Iterator[Problem]:
    """An entry of a list, or a declaration, has a long form that cannot spell its short form."""
    entries = [
        (term, stated)
        for term in manuscript.terms.values()
        for stated in term.definitions
        if stated.is_entry
        and stated.definition.source in ("list", "markup")
        and looks_like_acronym(term.form)
        # Any other may be a translation, which is not meant to spell.
        and (manuscript.language is ENGLISH or is_english_phrase(stated.definition.long_form))
    ]
    misfits = [(t, s) for t, s in entries if not _can_spell(t.form, s.definition.long_form)]
    for term, stated in misfits:
        long_form = stated.definition.long_form
        initials = "".join(word[0] for word in key_words(manuscript.long_of, long_form) if word)
        letters = fold(term.form)
        if len(initials) > _MOST_WORDS:
            continue
        found = {
            # In a list of translations or descriptions, no entry is meant to spell.
            "misfit_share": (len(misfits) - 1) / len(entries),
            "one_letter_off": len(initials) == len(letters)
            and sum(map(str.__ne__, initials, letters)) == 1,
            "letters_swapped": sorted(initials) == sorted(letters),
            "attested": any(
                ENGLISH.long_key(sense.long) == ENGLISH.long_key(long_form)
                for sense in manuscript.inventory.lookup(term.form)
            ),
            "never_used": not term.uses,
            "unprinted": not (stated.is_printed or term.uses),
            **signals.of_form(manuscript, term.form),
        }
        message = f'{term.form} cannot be spelt from "{long_form}"'
        yield Problem(term.form, [stated.definition.short], message, found)


def _can_spell(form: str, long_form: str) -> bool:
    """Say whether the capitals stand in the long form in their order, or as signs such as `X`."""
    letters = iter(fold(long_form))
    is_in_order = all(each in letters for each in fold("".join(filter(str.isupper, form))))
    return is_in_order or spelling_fit(form, long_form) > 0.6
