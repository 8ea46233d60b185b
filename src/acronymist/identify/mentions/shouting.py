"""Telling acronyms from the other things that are written in capitals."""

import re
import unicodedata

from acronymist.lang.language import ENGLISH, Language
from acronymist.text.lexicon import frequency

# A word that was seen this often in lower case is an ordinary word.
ORDINARY = 30

_REACH = 40
_WORD = r"([^\W\d_a-z]+)"
_WORDS_BEFORE = re.compile(rf"(?<![\w-])(?:{_WORD}[ \n]{{1,3}})?{_WORD}[ \n]{{1,3}}\Z")
_WORDS_AFTER = re.compile(rf"[ \n]{{1,3}}{_WORD}(?:[ \n]{{1,3}}{_WORD})?(?![\w-])")


def is_ordinary(word: str) -> bool:
    """Say whether the word is common in lower case."""
    return frequency(word) >= ORDINARY


def is_foreign_word(word: str, language: Language) -> bool:
    """Say whether capitals are a word of another language than English, which has no lexicon.

    Its acronyms are seldom as long as `MINUSTAH`, or with accents or other letters as `ЮНЕСКО`.
    """
    if language is ENGLISH:
        return False
    if len(word) > 3 and word.lower() in language.vocabulary.function_words:
        return True
    if word.isascii():
        return len(word) > 8
    return len(unicodedata.normalize("NFD", word)) > 6


def is_shouted(text: str, start: int, end: int, language: Language) -> bool:
    """Say whether a word in capitals is an ordinary word among others, as in `AS IS`."""
    word = text[start:end]
    if not (word.isupper() and word.isalpha()):
        return False
    before = _WORDS_BEFORE.search(text, max(0, start - _REACH), start)
    after = _WORDS_AFTER.match(text, end, end + _REACH)
    neighbours = [each for found in (before, after) if found for each in found.groups("")]
    neighbours = list(filter(str.isupper, neighbours))
    words = sum(_is_surely_a_word(each, language) for each in neighbours)
    if language is not ENGLISH and _is_among_foreign_words(word, neighbours, words, language):
        return True
    if not words:
        return False
    if len(word) > 5 or word.lower() in ENGLISH.vocabulary.function_words:
        return is_ordinary(word) or words > 1
    return is_ordinary(word) and (len(word) > 3 or words > 1)


def _is_among_foreign_words(word: str, others: list[str], words: int, language: Language) -> bool:
    if len(word) > 4 or word.lower() in language.vocabulary.function_words:
        return words > 0 or any(len(each) > 4 for each in others)
    return words > 1


def _is_surely_a_word(word: str, language: Language) -> bool:
    # Two acronyms may stand side by side, as in "PET CT", so a short neighbour proves nothing.
    if len(word) > 3 and (is_ordinary(word) or is_foreign_word(word, language)):
        return True
    if len(word) > 3 and word in language.vocabulary.shouted_keywords:
        return True
    return len(word) > 1 and any(
        word.lower() in each.vocabulary.function_words for each in (language, ENGLISH)
    )
