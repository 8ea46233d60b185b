"""Where letters are a symbol, an initial, a label, a time of day or part of an address."""

import re
from functools import cache

from acronymist.lang.language import Language
from acronymist.lang.phrases import any_of
from acronymist.text.lazy_pattern import lazy_pattern
from acronymist.text.sentences import may_start_sentence
from acronymist.text.shapes import ROMAN_NUMERAL

_REACH = 20

_MIDDLE_INITIAL = lazy_pattern(r"(?<=[a-z] )[A-Z]\. [A-Z]")
_FIRST_NAME = lazy_pattern(r"\b[A-Z][a-z]+ \Z")
_STATE = lazy_pattern(r"(?<=[a-z], )[A-Z]{2}(?:,? USA| \d{5})\b")


def is_mere_letter(text: str, start: int, language: Language) -> bool:
    """Say whether a single letter is a word, an initial, a symbol or a label."""
    letter = text[start]
    is_a_word = letter in language.vocabulary.one_letter_words and (
        letter.islower() or may_start_sentence(text, start)
    )
    before_symbol, after_symbol = _around_symbol(language)
    return bool(
        is_a_word
        or text.endswith(("'", "’", "."), 0, start)
        or after_symbol.match(text, start + 1)
        or (_MIDDLE_INITIAL.match(text, start) and _follows(_FIRST_NAME, text, start))
        or _follows(before_symbol, text, start)
        or is_after_label(text, start, language)
    )


def is_numeral(text: str, start: int, end: int, language: Language) -> bool:
    """Say whether the letters are a Roman numeral that counts something, as in "stage IV"."""
    return bool(ROMAN_NUMERAL.fullmatch(text, start, end)) and is_after_label(text, start, language)


def is_after_label(text: str, start: int, language: Language) -> bool:
    """Say whether a word such as "figure", or another numeral of a series, comes just before."""
    return _follows(_before_label(language), text, start)


def is_after_hour(text: str, start: int, language: Language) -> bool:
    """Say whether a time comes just before, as in "10:30 PM"."""
    return _follows(_clock(language), text, start)


def is_state(text: str, start: int) -> bool:
    """Say whether the letters are the state in an address: "Irvine, CA 92697"."""
    return bool(_STATE.match(text, start))


def _follows(pattern: re.Pattern[str], text: str, start: int) -> bool:
    return bool(pattern.search(text, max(0, start - _REACH), start))


@cache
def _around_symbol(language: Language) -> tuple[re.Pattern[str], re.Pattern[str]]:
    words = language.vocabulary
    next_in_series = rf"(?:,|,? {any_of(words.joints)}) "
    return re.compile(rf"(?:[°\d]\s?|\b[A-Z]{next_in_series})\Z"), re.compile(
        rf"\s?[=<>≤≥]|\.\s?[A-Za-z]\.|\. [a-z]|[-‐]{any_of(words.after_symbols)}|\)"
        rf"|{next_in_series}[A-Z]\b(?!-)"
    )


@cache
def _before_label(language: Language) -> re.Pattern[str]:
    words = language.vocabulary
    return re.compile(
        rf"""\b(?:(?i:{any_of(words.labels)})\s | DSM-
        | [IVX]+[A-C]?(?:[-–/]|,?\s{any_of(words.joints | words.range_joints)}\s|,\s))\Z""",
        re.VERBOSE,
    )


@cache
def _clock(language: Language) -> re.Pattern[str]:
    return re.compile(rf"(?:\d:\d\d|\b{any_of(language.vocabulary.before_hours)} \d\d?)\s\Z")
