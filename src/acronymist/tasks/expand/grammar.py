"""The capital that a long form gains or loses with its place in a sentence."""

import re

from acronymist._results import Definition
from acronymist.lang.language import ENGLISH
from acronymist.text.lexicon import frequency

_COMMON_WORD = 20
# "Gaussian" and "Boolean" are often written in lower case too, though far less than "median".
_COMMON_WORD_LIKE_A_NAME = 500


def capitalised(phrase: str) -> str:
    """Give a phrase its capital, unless case matters at its start, as in `mRNA` or `c-Jun`."""
    first = re.match(r"[a-zà-ÿ]{2,}\b", phrase)
    return phrase[0].upper() + phrase[1:] if first else phrase


def mid_sentence(definition: Definition, text: str) -> str:
    """Return a long form without the capital that it owes to its place in the text."""
    phrase = definition.long_form
    first = re.match(r"[A-Z][a-z]+\b(?!['’])", phrase)
    if not first or re.search(r"\b[A-Z][a-z]{2}", phrase[1:]):
        return phrase
    if definition.source != "list" and not ENGLISH.sentences.starts_at(text, definition.long.start):
        return phrase
    is_like_a_name = re.search(ENGLISH.grammar.like_a_name, first[0])
    needed = _COMMON_WORD_LIKE_A_NAME if is_like_a_name else _COMMON_WORD
    return phrase[0].lower() + phrase[1:] if frequency(first[0]) >= needed else phrase
