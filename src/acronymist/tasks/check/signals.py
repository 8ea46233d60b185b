"""What a short form, and the words around it, say about whether an editor would act."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from acronymist._results import Span
from acronymist.identify.mentions.shouting import is_ordinary
from acronymist.identify.mentions.undefined import is_unit_in
from acronymist.lang.language import ENGLISH, Language
from acronymist.lang.phrases import any_of
from acronymist.tasks.check.manuscript import Manuscript, Stated
from acronymist.tasks.passages import Passage, Role
from acronymist.text.lexicon import frequency
from acronymist.text.shapes import count_capitals

_Item = TypeVar("_Item")

GREEK = re.compile("[Α-ω]")

_REACH = 80
_USES_READ = 24
_LONG_WORK = 90_000
_SHORT_TEXT = 6_000

_ELEMENTS = """H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As
    Se Br Rb Sr Zr Mo Ru Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Gd W Os Pt Au Hg Pb Bi""".split()
_FORMULA = re.compile(rf"(?=.*[a-z\d])(?:(?:{'|'.join(_ELEMENTS)})\d*[/-]?)+")
_LIKE_A_WORD = re.compile(r"(?:[^AEIOUY]{0,2}[AEIOUY]{1,2})+[^AEIOUY]{0,2}")
_CAMEL_CASE = re.compile(r".*[A-Z][a-z]{2}.*[A-Z]|[A-Z].*[A-Z][a-z]{2}|[a-z]{3}")
_WORD_BEFORE = re.compile(r"([^\W_]+)\.?[ \n]+\Z")
_WORD_AFTER = re.compile(r"(?:['’]s)?,?[ \n]+([^\W_]+)")
_ATTACHED_BEFORE = re.compile(r"(?:[A-Z\d]\w*[-/.:]|[#$@=_\\/.+])\Z")
_ATTACHED_AFTER = re.compile(r"[®™=_]|[-/.:][A-Z\d]|\.[a-z]{2,4}\b|\([a-rt-z]?\)| ?[=<>]|\[")
_CITATION = re.compile(r"\)?,? ?(?:\[\d|[(\[](?:[A-Z][^()]{1,60})?(?:19|20)\d\d|et al)")
_LATER_KEY = re.compile(r"\[(?:\w*[A-Z\d]\w*, ?)+\Z")
_ADDRESS = re.compile(r"[^.\n]{0,40}:\s+https?://")
_ENTRY_GOES_ON = re.compile(r"\)? ?(?::|[-–—] )")
_SYMBOL = re.compile(r"[=+<>^_¼þ×∑∫≤≥Α-ω]")
_WORD = re.compile(r"[a-z]+")


class _Wording:
    """The patterns that hold a language's words."""

    def __init__(self, language: Language) -> None:
        space = " " if language.writing.has_spaces else " ?"
        joint = rf"(?:, |[/、]|,?{space}{any_of(language.vocabulary.joints)}{space})"
        self.series = re.compile(rf"{joint}\w*[A-Z]\w*[A-Z\d]")
        self.series_before = re.compile(rf"[A-Z]\w*[A-Z\d]\w*{joint}\Z")
        names = any_of(language.neighbours.other_names)
        self.other_name = re.compile(rf"\b{names}\s[^.,;]{{0,30}}\Z", re.IGNORECASE)


_wording_of = cache(_Wording)


def sampled(items: Sequence[_Item]) -> Sequence[_Item]:
    """Return enough of the items, evenly spread, to judge them all by."""
    return items[:: len(items) // _USES_READ + 1]


def scaled(count: float, plenty: float) -> float:
    """Return a count's logarithm, which reaches 1 at `plenty` and stays there."""
    return min(math.log1p(count) / math.log1p(plenty), 1)


def of_work(manuscript: Manuscript) -> dict[str, float]:
    """Return what holds for every finding of a work."""
    return {
        "site": len(manuscript.pages) > 1,
        "long_work": len(manuscript.text) > _LONG_WORK,
        "short_text": max(0, 1 - len(manuscript.text) / _SHORT_TEXT),
        "size": scaled(len(manuscript.text) / 1000, 500),
        "not_english": not manuscript.is_english,
    }


def of_form(manuscript: Manuscript, form: str) -> dict[str, float]:
    """Return what a short form's shape says, and what is known of it outside the work."""
    model, audience, plain = manuscript.model, manuscript.audience, form.rstrip(".")
    vocabulary = manuscript.language.vocabulary
    is_household = plain in model.known["general"] or form in vocabulary.household_forms
    known_to = sum(share for field, share in audience.items() if plain in model.known[field])
    used, defined = model.usage(form)
    near = sum(share * used[field] / model.documents[field] for field, share in audience.items())
    near_used, near_defined = (
        sum((share + 0.05) * counts[field] for field, share in audience.items())
        for counts in (used, defined)
    )
    letters = sum(map(str.isalpha, form))
    return {
        "household": is_household,
        "known": 0 if is_household else known_to,
        "known_to_others": not is_household and any(plain in each for each in model.known.values()),
        "name": plain in model.names,
        "common_in_field": scaled(near * 10_000, 300),
        # How far the field's writers lean to defining it, drawn to nothing where they are few.
        "field_defines": math.log((near_defined + 1) / (near_used - near_defined + 2) * 2) / 3,
        "ever_defined": scaled(sum(defined.values()), 100),
        "two_letters": letters < 3,
        "five_letters": letters == 5,
        "longer": letters > 5,
        "has_digit": any(map(str.isdigit, form)),
        "has_sign": not form.isalnum(),
        "few_capitals": count_capitals(form) < 2,
        "mixed_case": not form.isupper(),
        "camel_case": bool(_CAMEL_CASE.match(form)),
        "like_a_word": letters > 3 and bool(_LIKE_A_WORD.fullmatch(form)),
        "ordinary_word": scaled(frequency(form), 3000) * (letters > 2),
        "function_word": form.lower() in vocabulary.function_words,
        "greek": bool(GREEK.search(form)),
        "formula_or_unit": bool(_FORMULA.fullmatch(form)) or is_unit_in(manuscript.text, form),
        "in_code": scaled(manuscript.words_outside_prose[form], 10),
        "in_code_lower": scaled(manuscript.words_outside_prose[form.lower()], 30),
        "in_prose_lower": scaled(
            manuscript.words[form.lower()] + manuscript.words[form.title()], 10
        )
        * form.isupper(),
        **of_work(manuscript),
        # Other languages borrow English short forms as names, but their own are not borrowed.
        "not_english": not manuscript.is_english and (form.isascii() or bool(GREEK.search(form))),
    }


def of_uses(manuscript: Manuscript, spans: Sequence[Span]) -> dict[str, float]:
    """Return the share of the uses in which each sign of a name, a label or a common noun shows."""
    sample = sampled(spans)
    totals: Counter[str] = Counter()
    for span in sample:
        totals.update(_of_use(manuscript, span))
    return {name: total / len(sample) for name, total in totals.items()}


def _of_use(manuscript: Manuscript, span: Span) -> dict[str, bool]:
    text, start, end = manuscript.text, span.start, span.end
    reach = max(0, start - _REACH)
    left, right = (
        _WORD_BEFORE.search(text, reach, start),
        _WORD_AFTER.match(text, end, end + _REACH),
    )
    before, after = left[1] if left else "", right[1] if right else ""
    language = manuscript.language
    words, wording = language.neighbours, _wording_of(language)
    if language.writing.capitalises_nouns:
        before, after = (word.lower() if word.istitle() else word for word in (before, after))
    is_titled = before.istitle() and left and not language.sentences.starts_at(text, left.start())
    around = set(_WORD.findall(text[reach : end + _REACH].lower()))
    passage = manuscript.passage(span)
    is_bracketed = text.endswith(("(", "["), 0, start)
    return {
        "after_determiner": before.lower() in words.determiners,
        "plural": span.text.endswith("s") and span.text[-2:-1].isupper(),
        "among_plain_words": (before.islower() and (after.islower() or not after))
        or _is_caseless(text[max(0, start - 2) : start].strip()),
        "beside_name_word": before.lower() in words.before_names
        or after.lower() in words.after_names,
        "beside_title": bool(is_titled) or (after.istitle() and len(after) > 1),
        "beside_rare_title": language is ENGLISH
        and any(w.istitle() and len(w) > 2 and not is_ordinary(w) for w in (before, after)),
        "beside_capitals": any(len(word) > 1 and word.isupper() for word in (before, after)),
        "beside_number": before.isdigit() or after[:1].isdigit(),
        "attached": bool(
            _ATTACHED_BEFORE.search(text, max(0, start - 12), start)
            or _ATTACHED_AFTER.match(text, end)
        ),
        "in_series": bool(
            wording.series.match(text, end)
            or wording.series_before.search(text, max(0, start - 20), start)
        ),
        "bracketed": is_bracketed and text.startswith((")", "]", ","), end),
        "initials": is_bracketed and not around.isdisjoint(words.people),
        "among_symbols": len(_SYMBOL.findall(text, max(0, start - 30), end + 30)) > 1,
        "among_genes": not around.isdisjoint(words.about_genes),
        "cited": is_cited(manuscript, end) or bool(_LATER_KEY.search(text, reach, start)),
        "linked": manuscript.has("link", start, end),
        "quoted": manuscript.has("quotation", start, end),
        "in_table": passage.kind == "table",
        "in_aside": passage.role is Role.ASIDE,
        "in_fragment": passage.end - passage.start < 60
        and not text.endswith((".", "。"), 0, passage.end),
    }


def _is_caseless(letters: str) -> bool:
    return letters.isalpha() and letters.lower() == letters.upper()


def is_cited(manuscript: Manuscript, end: int) -> bool:
    """Say whether a citation follows what ends here."""
    return manuscript.has("cited", end, end + 2) or bool(_CITATION.match(manuscript.text, end))


def of_definition(manuscript: Manuscript, stated: Stated) -> dict[str, float]:
    """Return the signs that a definition gives a name, a title or a key, and introduces nothing."""
    text, definition, passage = manuscript.text, stated.definition, stated.passage
    start, end = stated.extent
    words = [word for word in definition.long_form.split() if len(word) > 3]
    return {
        "doubtful": 1 - definition.score,
        "linked": manuscript.has("link", start, end),
        "quoted": manuscript.has("quotation", start, start + 1),
        "cited": is_cited(manuscript, end),
        "titled": bool(words)
        and all(word[0].isupper() for word in words)
        and not manuscript.language.writing.capitalises_nouns,
        "short_first": definition.short.start < definition.long.start,
        "not_bracketed": definition.source != "brackets",
        "one_word": " " not in definition.long_form and not _is_caseless(definition.long_form),
        "other_name": bool(
            _wording_of(manuscript.language).other_name.search(text, max(0, start - _REACH), start)
        ),
        "opens_block": start - passage.start < 5,
        "heads_entry": start - passage.start < 5 and bool(_ENTRY_GOES_ON.match(text, end)),
        "before_address": bool(_ADDRESS.match(text, end)),
        "opens_section": start - passage.heading_start < 400 and bool(passage.heading),
        "in_short_block": passage.end - passage.start < 160 and passage.start > 0,
        "in_heading_too": definition.long_form.lower() in passage.heading.lower()
        or definition.short.text in passage.heading,
        "in_table": passage.kind == "table",
        "in_aside": passage.role is Role.ASIDE,
        "in_abstract": passage.is_abstract,
    }


def of_distance(
    manuscript: Manuscript, earlier: Passage, later: Passage, characters: int
) -> dict[str, float]:
    """Return how far apart a reader finds two passages."""
    is_a_book = len(manuscript.text) > _LONG_WORK or len(manuscript.pages) > 1
    return {
        "distance": scaled(characters / 200, 500),
        "same_paragraph": earlier.start == later.start,
        "same_section": earlier.heading_start == later.heading_start,
        "other_chapter": is_a_book and earlier.chapter != later.chapter,
        "other_part": earlier.part != later.part,
        "other_page": earlier.page != later.page,
    }
