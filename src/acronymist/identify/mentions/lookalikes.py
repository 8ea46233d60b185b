# cython: boundscheck=False, wraparound=False
"""Whether a short form's letters are something else where they stand.

A glance at the characters beside them settles nearly all; only the rest meet a pattern.
"""

import re

from acronymist.identify.core.scan import is_capital
from acronymist.identify.mentions.shouting import is_shouted
from acronymist.identify.mentions.symbols import (
    is_after_hour,
    is_after_label,
    is_mere_letter,
    is_numeral,
    is_state,
)
from acronymist.lang.language import ENGLISH, Language

_CODE = re.compile(r"\d{3}|\A[A-Z](?:\d+[a-z]?|\d\d+[A-Z])\Z|\AI{2,3}[A-C]\Z")
_PANEL = re.compile(r"S?\d+[A-Z]|[IVX]+[A-C]")


def is_label(text: str, start: int, end: int, language: Language) -> bool:
    """Say whether a word that only looks like an acronym is a code or label: `RFC791`, `S2`."""
    if is_something_else(text, start, end, language):
        return True
    digits = 0
    for index in range(start, end):
        digits += text[index].isdigit()
    is_numbered = digits > 2 or text[start].isdigit() or text[min(start + 1, end - 1)].isdigit()
    if not (is_numbered or (text[start] in "IVX" and text[end - 1] in "ABC")):
        return False
    word = text[start:end]
    if _CODE.search(word):
        return True
    return bool(_PANEL.fullmatch(word)) and is_after_label(text, start, language)


def is_something_else(text: str, start: int, end: int, language: Language) -> bool:
    """Say whether the letters are an ordinary word here, a numeral, an initial or a symbol."""
    if end - start == 1:
        return is_mere_letter(text, start, language)
    if text[start + 1].islower() and _is_function_word(text[start:end], language):
        return True
    is_roman = text[start] in "IVXivx" and text[end - 1] in "IVXivx"
    if is_roman and is_numeral(text, start, end, language):
        return True
    if start > 1 and text[start - 2] == "," and is_state(text, start):
        return True
    if start > 1 and text[start - 2].isdigit():
        is_time = text[start:end] in language.vocabulary.times_of_day
        if is_time and is_after_hour(text, start, language):
            return True
    return is_other_use(text, start, end, language)


def _is_function_word(word: str, language: Language) -> bool:
    return word[1:].islower() and word.lower() in language.vocabulary.function_words


def is_other_use(text: str, start: int, end: int, language: Language = ENGLISH) -> bool:
    """Say whether capitals are shouted here, or are part of an identifier such as `AS_PATH`."""
    if end + 1 < len(text) and text[end] == "_" and text[end + 1].isalnum():
        return True
    if start > 1 and text[start - 1] == "_" and text[start - 2].isalnum():
        return True
    has_company = _meets_capitals(text, start - 1, -1) or _meets_capitals(text, end, 1)
    return has_company and is_shouted(text, start, end, language)


def _meets_capitals(text: str, index: int, step: int) -> bool:
    """Say whether white space at `index` leads to a word in capitals, in one direction."""
    gap = index
    while 0 <= index < len(text) and text[index] in " \n":
        index += step
    if index == gap or not 0 <= index + step < len(text):
        return False
    return is_capital(text[index]) and not text[index + step].islower()
