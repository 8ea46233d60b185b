"""Describing a phrase to the network, word by word and letter by letter.

A *shape* is a number below `SHAPE_VALUES`, such as a letter's case or its place in the word.
A *fragment* is a piece of spelling, and there are tens of thousands.
"""

import re
import string
import unicodedata
from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acronymist.generation.symbols import END, NOTHING, WAYS, is_greek_symbol, outputs
from acronymist.text.folding import fold_character
from acronymist.text.lexicon import frequency, word_counts

UNKNOWN = 0
# The columns of a letter's row and of a word's: shapes, fragments and, for a letter, outputs.
SHAPES, FRAGMENTS, OUTPUTS = slice(0, 7), slice(7, 12), slice(12, 12 + WAYS)
SHAPE_VALUES = 56

_CACHED_WORDS, _LONGEST_CACHED = 20_000, 40
_FOREIGN = "ж"
_CHARACTERS = string.ascii_lowercase + string.digits + " -/&.+,'’():α\x02\x03" + _FOREIGN
_ASCII_WORD = re.compile(r"([A-Za-z]+|[0-9]+|^(?=[^A-Za-z0-9]))([^A-Za-z0-9]*)")


class Word(NamedTuple):
    """A run of letters or of digits, and the spaces and marks that follow it."""

    text: str
    separator: str


START, STOP = Word("", "\x02"), Word("", "\x03")
_BOUNDARY_WAYS = {START: [(NOTHING, NOTHING, NOTHING)], STOP: [(END, NOTHING, NOTHING)]}


class Encoded(NamedTuple):
    """A phrase as rows of numbers, between a start and a stop that count as words of one letter."""

    letters: NDArray[np.int32]
    words: NDArray[np.int32]
    word_lengths: list[int]


def words_of(text: str) -> list[Word]:
    """Split a cleaned phrase; `START` comes first and `STOP` last."""
    if text.isascii():
        return [START, *map(Word._make, _ASCII_WORD.findall(text)), STOP]
    words: list[Word] = []
    for kind, characters in groupby(text, _kind):
        run = "".join(characters)
        if kind != "separator":
            words.append(Word(run, ""))
        else:
            words.append(Word(words.pop().text if words else "", run))
    return [START, *words, STOP]


def _kind(character: str) -> str:
    category = unicodedata.category(character)[0]
    return "letter" if category in "LM" else "digit" if category == "N" else "separator"


def spelling(word: Word) -> str:
    """Return a word in plain small letters, one for each of its own; other scripts look alike."""
    if word.text.isascii():
        return word.text.lower() or word.separator
    return "".join(_plain_letter(letter, word.text) for letter in word.text)


def _plain_letter(letter: str, word: str) -> str:
    if is_greek_symbol(letter, word):
        return "α"
    plain = fold_character(letter)[:1]
    is_latin = plain and plain.isascii() and not unicodedata.name(letter, "").startswith("GREEK")
    return plain if is_latin else _FOREIGN


@cache
def frequencies() -> dict[str, int]:
    """Return the lexicon as a dictionary, which is slow to fill and quick to ask."""
    return dict(word_counts())


def _commonness(word: str, in_bulk: bool) -> int:
    if len(word) <= 2:
        return 0
    return 1 + (frequencies().get(word, 0) if in_bulk else frequency(word)).bit_length() // 2


def letter_fragments(spelling: str) -> list[tuple[str, ...]]:
    """Return, for each letter: the word up to it, the word from it on, and three windows."""
    marked = f"<{spelling}>"
    return [
        (
            "[" + marked[: at + 1],
            "]" + marked[at:],
            "-" + marked[at - 4 if at > 4 else 0 : at + 1],
            "+" + marked[at : at + 3],
            "*" + marked[at : at + 6],
        )
        for at in range(1, len(spelling) + 1)
    ]


def word_fragments(word: Word) -> tuple[str, ...]:
    """Return a word whole, its two ends, and its case."""
    spelled, ends = spelling(word), word.text[:3] + word.text[-1:]
    case = "".join("A" if c.isupper() else "0" if c.isdigit() else "a" for c in ends)
    return "=" + spelled, "(" + spelled[:5], ")" + spelled[-4:], "~" + case + word.separator[:2]


def pair_fragments(spellings: Sequence[str]) -> list[str]:
    """Return each word together with the one before it."""
    return [f"&{previous} {word}" for previous, word in pairwise(["", *spellings])]


def _letter_rows(word: Word, spelled: str, numbers: dict[str, int], in_bulk: bool) -> list[int]:
    """Return the rows of a word's letters and of its separator, end to end."""
    text, separator = word
    ways = _BOUNDARY_WAYS.get(word) or outputs(text, separator)
    length, cells = len(text), []
    fragments = letter_fragments(spelled[:length])
    for at in range(length):
        cells += [
            _CHARACTERS.find(spelled[at]) + 1,
            1 + text[at].isupper() + 2 * (at == 0),
            1 + min(at, 14),
            min(length - at, 12),
            # A compound, such as "immuno|globulin", splits where a word ends or begins.
            _commonness(spelled[:at], in_bulk),
            _commonness(spelled[at:], in_bulk),
            _stand_in_kind(ways[at][-1]),
        ]
        cells += [numbers.get(name, UNKNOWN) for name in fragments[at]]
        cells += ways[at]
    for at in range(len(separator)):
        cells += [_CHARACTERS.find(separator[at]) + 1, *[0] * (FRAGMENTS.stop - 1)]
        cells += ways[length + at]
    return cells


def _stand_in_kind(code: int) -> int:
    """Tell apart no stand-in, a Greek letter, a mark, a digit and a plain letter."""
    if code == NOTHING:
        return 0
    character = chr(code)
    return 1 + character.isdigit() + 2 * character.isalpha() + 3 * character.isascii()


def _word_shapes(word: Word, spelled: str, in_bulk: bool) -> list[int]:
    is_plural = spelled.endswith("s") and not spelled.endswith(("ss", "us", "is"))
    ending = _CHARACTERS.find(word.separator[:1] or _FOREIGN) + 1
    return [min(len(word.text), 24), _commonness(spelled, in_bulk), ending, is_plural]


class _Known(NamedTuple):
    """What can be said of a word without its neighbours. `letters` holds its rows, as bytes."""

    spelling: str
    letters: bytes
    length: int
    shapes_and_fragments: list[int]


class Vocabulary:
    """Numbers the fragments that the network knows. The others are `UNKNOWN`."""

    def __init__(self, fragments: Iterable[str]) -> None:
        self.fragments = {name: number for number, name in enumerate(fragments, UNKNOWN + 1)}
        self._words: dict[Word, _Known] = {}

    def encode(self, text: str, in_bulk: bool = True) -> Encoded:
        """Turn a cleaned phrase into rows of numbers.

        `in_bulk` indexes the lexicon first, which pays after a few hundred phrases.
        """
        words = [self._words.get(word) or self._describe(word, in_bulk) for word in words_of(text)]
        count, cells = len(words), []
        for at, pair in enumerate(pair_fragments([word.spelling for word in words])):
            cells += [min(at, 10), min(count - at, 10), min(count, 12)]
            cells += words[at].shapes_and_fragments
            cells.append(self.fragments.get(pair, UNKNOWN))
        letters = np.frombuffer(b"".join([word.letters for word in words]), np.int32)
        return Encoded(
            letters.reshape(-1, OUTPUTS.stop),
            np.array(cells, np.int32).reshape(count, -1),
            [word.length for word in words],
        )

    def _describe(self, word: Word, in_bulk: bool) -> _Known:
        spelled, length = spelling(word), len(word.text) + len(word.separator)
        letters = array("i", _letter_rows(word, spelled, self.fragments, in_bulk)).tobytes()
        own = [self.fragments.get(name, UNKNOWN) for name in word_fragments(word)]
        known = _Known(spelled, letters, length, _word_shapes(word, spelled, in_bulk) + own)
        if len(self._words) >= _CACHED_WORDS:
            self._words = {}
        if length <= _LONGEST_CACHED:
            self._words[word] = known
        return known
