# cython: boundscheck=False, wraparound=False
"""A stretch of text, or a short form, as plain arrays of folded letters and words."""

from array import array
from collections.abc import Iterable
from functools import cache

from acronymist.identify.core.codes import (
    ARTICLE,
    BODY,
    BOUNDARY,
    BRACKET,
    CLAUSE,
    COMMA,
    CONJUNCTION,
    CONTENT,
    EDGE,
    HYPHEN,
    INITIAL,
    INNER,
    LINK,
    MAX_LETTERS,
    MAX_WORDS,
    NUMBER,
    PEOPLE,
    QUOTE,
    SPACE,
    SYMBOL,
    THING,
)
from acronymist.identify.core.scan import is_closing, is_opening, is_word_character, is_wrapping
from acronymist.lang.language import ENGLISH, Language
from acronymist.text.folding import fold, fold_character

_HASH_SEED = 2166136261
_HASH_MASK = 0xFFFFFFFF
_LOWER_CASE_BIT = 0x20
# An empty row of the table of words is zeros, which describe any other word.
_SLOTS = 2048
_ROW = 5
_NO_ROW = _SLOTS * _ROW


def mix(hashed: int, value: int) -> int:
    """Add a value to a 32-bit FNV-1a hash."""
    return ((hashed ^ value) * 16777619) & _HASH_MASK


def _hash_word(word: str) -> int:
    hashed = _HASH_SEED
    for letter in word:
        hashed = mix(hashed, ord(letter))
    return hashed


@cache
def _table(language: Language) -> tuple["array[int]", bytes]:
    """Return an open table of words: hash, role, sign, numeral's letter and kind.

    With it comes which rows are taken, which is small enough to stay in the processor's cache.
    """
    listed: dict[int, list[int]] = {}

    def note(words: Iterable[str], column: int, value: int) -> None:
        for word in words:
            listed.setdefault(_hash_word(fold(word)), [CONTENT, 0, 0, THING])[column] = value

    # English names are spelled out in every language.
    for each in (ENGLISH, language):
        note(each.vocabulary.clause_words, 0, CLAUSE)
        note(each.vocabulary.conjunctions, 0, CONJUNCTION)
        note(each.vocabulary.linking_words, 0, LINK)
        note(each.vocabulary.articles | each.writing.elisions, 0, ARTICLE)
        for column, letters in ((1, each.vocabulary.signs), (2, each.vocabulary.numerals)):
            for letter, written in letters.items():
                note(written.split(), column, ord(letter))
        note(each.cues.bodies, 3, BODY)
        note(each.neighbours.people, 3, PEOPLE)
    table = integers(_NO_ROW + _ROW)
    for hashed, facts in listed.items():
        at = hashed % _SLOTS * _ROW
        while table[at] != 0:
            at = (at + _ROW) % _NO_ROW
        table[at : at + 1 + len(facts)] = array("q", [hashed, *facts])
    return table, bytes(map(bool, table[::_ROW]))


def integers(length: int) -> "array[int]":
    """Return an array of zeros."""
    return array("q", bytes(8 * length))


class Words:
    """Reusable arrays. Word `w` has the letters from `first_letter[w]` to `first_letter[w + 1]`."""

    def __init__(self, language: Language = ENGLISH) -> None:
        self._listed, self._is_taken = _table(language)
        self.count = 0
        self.length = 0
        # Of the word that is being read.
        self._hash = _HASH_SEED
        self._is_number = True
        self.letter = integers(MAX_LETTERS)
        self.standing = integers(MAX_LETTERS)
        self.capital = integers(MAX_LETTERS)
        self.word_of = integers(MAX_LETTERS)
        self.first_letter = integers(MAX_WORDS + 1)
        self.start = integers(MAX_WORDS)
        self.end = integers(MAX_WORDS)
        self.gap = integers(MAX_WORDS + 1)
        self.spaced = integers(MAX_WORDS + 1)
        self.depth = integers(MAX_WORDS)
        self.role = integers(MAX_WORDS)
        self.sign = integers(MAX_WORDS)
        self.numeral = integers(MAX_WORDS)
        self.kind = integers(MAX_WORDS)
        self.hashed = integers(MAX_WORDS)

    def clear(self) -> None:
        """Forget the words read so far."""
        self.count = 0
        self.length = 0

    def read(self, text: str, start: int, end: int, whole_names: bool) -> bool:
        """Add the words of `text[start:end]`, and say whether they all fitted.

        A Greek letter becomes its name with `whole_names`, and else the name's initial.
        """
        gap = EDGE if self.count == 0 else SPACE
        spaced = True
        depth = 0
        index = start
        while index < end:
            character = text[index]
            if character == " ":
                spaced = True
                index += 1
                continue
            if "a" <= character <= "z" or is_word_character(character):
                if self.count == MAX_WORDS:
                    return False
                index = self._read_word(text, index, end, whole_names)
                if self.length == MAX_LETTERS:
                    return False
                if self.length > self.first_letter[self.count]:
                    self.spaced[self.count] = spaced
                    self._close_word(index, gap, depth)
                    gap = SPACE
                    spaced = False
                continue
            depth += is_opening(character) - is_closing(character)
            spaced = spaced or character.isspace()
            gap = max(gap, _gap_of(character))
            index += 1
        self.gap[self.count] = EDGE
        self.spaced[self.count] = True
        return True

    def _read_word(self, text: str, index: int, end: int, whole_names: bool) -> int:
        self.start[self.count] = index
        self.first_letter[self.count] = self.length
        self._hash = _HASH_SEED
        self._is_number = True
        standing = INITIAL
        was_digit = False
        was_capital = False
        while index < end and self.length < MAX_LETTERS:
            character = text[index]
            if "a" <= character <= "z" and not was_digit:
                index = self._read_lower_case(text, index, end, standing)
                standing = INNER
                was_capital = False
                if index < end and text[index] == " ":
                    break
                continue
            if character == " " and text[index - 1] != "\u00ad":
                break
            if not ("A" <= character <= "Z" or is_word_character(character)):
                resumed = _resumes_at(text, index, end)
                if resumed == index:
                    break
                standing = max(standing, INNER if resumed == index + 1 else BOUNDARY)
                index = resumed
                continue
            if ord(character) < 128:
                capital, digit = "A" <= character <= "Z", character <= "9"
            else:
                capital = character.isupper()
                digit = not capital and character.isdigit()
            if digit != was_digit or (capital and not was_capital):
                standing = max(standing, BOUNDARY)
            if ord(character) < 128:
                self._add_letter(ord(character) | _LOWER_CASE_BIT, standing, capital)
            else:
                self._add_folded(fold_character(character), standing, capital, whole_names)
            if self.length > self.first_letter[self.count]:
                standing = INNER
            was_digit = digit
            was_capital = capital
            index += 1
        return index

    def _read_lower_case(self, text: str, index: int, end: int, standing: int) -> int:
        """Add a run of plain letters, which is most of what there is, and return its end."""
        word = self.count
        at = self.length
        hashed = self._hash
        end = min(end, index + MAX_LETTERS - at)
        while index < end:
            code = ord(text[index])
            if not ord("a") <= code <= ord("z"):
                break
            hashed = mix(hashed, code)
            self.letter[at] = code
            self.standing[at] = standing
            self.capital[at] = 0
            self.word_of[at] = word
            standing = INNER
            at += 1
            index += 1
        self.length = at
        self._hash = hashed
        self._is_number = False
        return index

    def _add_folded(self, letters: str, standing: int, capital: bool, whole_names: bool) -> None:
        for letter in letters:
            if self.length < MAX_LETTERS:
                self._add_letter(ord(letter), standing, capital)
            if not whole_names:
                break
            standing = INNER

    def _add_letter(self, code: int, standing: int, capital: bool) -> None:
        self.letter[self.length] = code
        self.standing[self.length] = standing
        self.capital[self.length] = capital
        self.word_of[self.length] = self.count
        self._hash = mix(self._hash, code)
        self._is_number = self._is_number and self.is_digit(self.length)
        self.length += 1

    def _close_word(self, end: int, gap: int, depth: int) -> None:
        word = self.count
        hashed = self._hash
        role = NUMBER if self._is_number else CONTENT
        at = (hashed & (_SLOTS - 1)) * _ROW if self._is_taken[hashed & (_SLOTS - 1)] else _NO_ROW
        while self._listed[at] != 0 and self._listed[at] != hashed:
            at = at + _ROW if at + _ROW < _NO_ROW else 0
        # The "A" of "vitamin A" and the "US" of "US Army" are not function words.
        if role == CONTENT and not (self.capital[self.length - 1] and gap != EDGE):
            role = self._listed[at + 1]
        self.sign[word] = self._listed[at + 2]
        self.numeral[word] = self._listed[at + 3]
        self.kind[word] = self._listed[at + 4]
        self.end[word] = end
        self.gap[word] = gap
        self.depth[word] = depth
        self.role[word] = role
        self.hashed[word] = hashed
        self.count += 1
        self.first_letter[self.count] = self.length

    def is_digit(self, index: int) -> bool:
        """Say whether the letter at `index` is a digit."""
        return ord("0") <= self.letter[index] <= ord("9")

    def initial(self, word: int) -> int:
        """Return the first letter of a word."""
        return self.letter[self.first_letter[word]]

    def is_capitalised(self, word: int) -> bool:
        """Say whether a word starts with a capital."""
        return self.capital[self.first_letter[word]] != 0

    def token_end(self, word: int) -> int:
        """Return the last of the words that no space parts from `word`, as in `2,4-dioxin`."""
        while not self.spaced[word + 1]:
            word += 1
        return word

    def heads_a_name(self, word: int) -> bool:
        """Say whether a word is like the first of "Office of Fair Trading".

        With an article, as in "Council of the European Union", a name of its own follows.
        """
        return (
            self.kind[word] == BODY
            and word + 2 < self.count
            and self.is_capitalised(word)
            and self.role[word + 1] == LINK
            and self.role[word + 2] == CONTENT
        )

    def is_locant(self, word: int) -> bool:
        """Say whether a word could number an atom, as do the `17alpha` and `N` of a chemical."""
        first = self.first_letter[word]
        length = self.first_letter[word + 1] - first
        if self.is_digit(first):
            return length <= 2 or (length <= 7 and not self.is_digit(first + 2))
        return length == 1 and self.capital[first] != 0

    def follows_locant(self, word: int) -> bool:
        """Say whether a word goes on a series of locants after a comma, as in `N, N'-dimethyl`."""
        return (
            0 < word < self.count - 1
            and self.gap[word] == COMMA
            and (self.gap[word + 1] == COMMA or not self.spaced[word + 1])
            and self.is_locant(word)
            and self.is_locant(word - 1)
        )

    def compound_end(self, word: int) -> int:
        """Like `token_end`, but go on over the spaces in a series of locants."""
        while not self.spaced[word + 1] or self.follows_locant(word + 1):
            word += 1
        return word

    def key(self, first: int, last: int) -> int:
        """Hash the words `first` to `last`, without regard to case, spacing or a final `s`."""
        start = self.first_letter[first]
        end = self.first_letter[last + 1]
        if end - start > 2 and self.letter[end - 1] == ord("s") and not self.capital[end - 1]:
            end -= 1
        elif first == last:
            return self.hashed[first]
        hashed = _HASH_SEED
        for index in range(start, end):
            hashed = mix(hashed, self.letter[index])
        return hashed


def _gap_of(character: str) -> int:
    if character.isspace():
        return SPACE
    if character in "-‐‑–":
        return HYPHEN
    if character in ",—":
        return COMMA
    if is_opening(character) or is_closing(character):
        return BRACKET
    return QUOTE if is_wrapping(character) else SYMBOL


def _resumes_at(text: str, index: int, end: int) -> int:
    """Return where a word goes on after a possessive mark or a line-end hyphen, else `index`."""
    following = index + 1
    if text[index] in "'’":
        return following if following < end and text[following] == "s" else index
    if text[index] not in "-‐" and text[index - 1] != "\u00ad":
        return index
    broken = text[index] in "\r\n"
    while following < end and text[following].isspace():
        broken = broken or text[following] in "\r\n"
        following += 1
    return following if broken and following < end and text[following].islower() else index
