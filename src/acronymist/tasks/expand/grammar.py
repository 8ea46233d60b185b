"""The capitals that a long form owes to its place in a sentence or a heading."""

import re

from acronymist._document import Document
from acronymist._results import Definition
from acronymist.inventory.inventory import default_inventory
from acronymist.lang.language import ENGLISH, Language
from acronymist.tasks.editing.placing import kind_at
from acronymist.text.lexicon import frequency

_COMMON_WORD = 20
# "Gaussian" and "Boolean" are often written in lower case too, though far less than "median".
_COMMON_WORD_LIKE_A_NAME = 500
_LONGEST_HEADING = 200
_NEAR = 20_000
_TITLE_WORD = re.compile(r"\b[A-Z][a-z]+\b(?!['’])")


def mid_sentence(definition: Definition, text: str, language: Language) -> str:
    """Return a long form without the capital that it owes to its place in the text."""
    phrase = definition.long_form
    if language is not ENGLISH:
        # With no lexicon, only the text can show that it is no name.
        lowered = phrase[:1].lower() + phrase[1:]
        near = text[max(0, definition.long.start - _NEAR) : definition.long.end + _NEAR]
        return lowered if f" {lowered}" in near else phrase
    lowered = without_first_capital(phrase)
    if lowered == phrase or definition.source == "list":
        return lowered
    return lowered if ENGLISH.sentences.starts_at(text, definition.long.start) else phrase


def without_first_capital(phrase: str) -> str:
    """Return a long form that may have started a sentence as it would be within one."""
    first = _TITLE_WORD.match(phrase)
    if not first or re.search(r"\b[A-Z][a-z]{2}", phrase[1:]):
        return phrase
    return _lowered(first) + phrase[first.end() :]


def in_running_text(definition: Definition, document: Document, language: Language) -> str:
    """Like `mid_sentence`, and without the capitals of a heading, unless they are a name's."""
    text, phrase = document.text, mid_sentence(definition, document.text, language)
    if language is not ENGLISH:
        return phrase
    if not (_TITLE_WORD.search(phrase, 1) and _is_in_heading(document, definition.long.start)):
        return phrase
    lowered = _TITLE_WORD.sub(_lowered, phrase)
    if lowered in text:
        return lowered
    senses = default_inventory().lookup(definition.short.text)
    known = next((each.long for each in senses if each.long.lower() == phrase.lower()), lowered)
    in_a_sentence = re.search(rf"[a-z,] {re.escape(phrase)}(?:[.,;]| [a-z]{{2}})", text)
    return phrase if in_a_sentence else known


def _lowered(word: re.Match[str]) -> str:
    is_like_a_name = re.search(ENGLISH.grammar.like_a_name, word[0])
    needed = _COMMON_WORD_LIKE_A_NAME if is_like_a_name else _COMMON_WORD
    return word[0].lower() if frequency(word[0]) >= needed else word[0]


def _is_in_heading(document: Document, offset: int) -> bool:
    line = document.text.rfind("\n", max(0, offset - _LONGEST_HEADING), offset) + 1
    is_marked = offset - line < _LONGEST_HEADING and document.text.startswith("#", line)
    return is_marked or kind_at(document, offset) == "heading"
