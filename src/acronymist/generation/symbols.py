"""The characters that a short form can take from each place in a word."""

import string
import unicodedata
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from acronymist.generation.phrase import lower, upper
from acronymist.lang.language import ENGLISH
from acronymist.lang.phrases import by_word
from acronymist.text.folding import GREEK_NAMES, fold_character

# Outputs are code points. Cleaned text holds no control character, so these two are free.
END = 0
NOTHING = -1

# A place gives its capital, its small letter, or a stand-in.
WAYS = 3
Ways = tuple[int, int, int]

# These can also be inserted, with no place in the phrase to come from.
ALPHABET = string.ascii_letters + string.digits + " -/&.+,'():_*" + "".join(GREEK_NAMES)
ALPHABET_CODES = np.array([ord(character) for character in ALPHABET])

# The decoder tells apart the alphabet, the end, and one symbol for everything else.
SYMBOLS = len(ALPHABET) + 2
_SYMBOL_OF_CODE = np.full(ALPHABET_CODES.max() + 2, SYMBOLS - 1)
_SYMBOL_OF_CODE[[*ALPHABET_CODES, END]] = range(SYMBOLS - 1)

_STAND_INS = {name: letter for letter, name in GREEK_NAMES.items()} | by_word(
    ENGLISH.vocabulary.stand_ins
)


def symbols_of(codes: NDArray[np.integer]) -> NDArray[np.integer]:
    """Return the number of the symbol for each code point."""
    return _SYMBOL_OF_CODE.take(codes, mode="clip")


def is_greek_symbol(letter: str, word: str) -> bool:
    """Tell the `β` of `β cell` or `TGFβ` from a letter of a word in Greek."""
    return lower(letter) in GREEK_NAMES and (len(word) == 1 or any(map(str.isascii, word)))


def outputs(word: str, separator: str) -> list[Ways]:
    """Return what each way gives at each place of a word and of what follows it."""
    if word.isascii():
        rows = [_ways(letter) for letter in word]
    else:
        rows = [_greek_ways(c) if is_greek_symbol(c, word) else _ways(c) for c in word]
    for index, character in enumerate(_STAND_INS.get(word.lower(), "")):
        rows[index] = (*rows[index][:2], ord(character))
    return rows + [(ord(mark), ord("-") if mark == " " else NOTHING, NOTHING) for mark in separator]


@lru_cache(maxsize=4096)
def _ways(letter: str) -> Ways:
    capital, small, plain = upper(letter), lower(letter), unicodedata.normalize("NFKD", letter)[0]
    has_accent = plain != letter and plain.isascii() and plain.isalnum()
    return (
        ord(capital),
        ord(small) if small != capital else NOTHING,
        ord(plain.upper()) if has_accent else NOTHING,
    )


def _greek_ways(letter: str) -> Ways:
    latin = fold_character(letter)[0]
    return ord(latin.upper()), ord(letter), ord(latin)
