# cython: boundscheck=False, wraparound=False
"""A stretch of text, or a short form, as plain arrays of folded letters and words."""

from array import array
from functools import cache

from acronymist.identify.core.codes import (
    ARTICLE,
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
    QUOTE,
    SPACE,
    SYMBOL,
)
from acronymist.identify.core.scan import is_closing, is_opening, is_word_character, is_wrapping
from acronymist.lang.language import ENGLISH, Language
from acronymist.lang.phrases import by_word
from acronymist.text.folding import fold, fold_character

_HASH_SEED = 2166136261
_HASH_MASK = 0xFFFFFFFF
_LOWER_CASE_BIT = 0x20


def mix(hashed: int, value: int) -> int:
    """Add a value to a 32-bit FNV-1a hash."""
    return ((hashed ^ value) * 16777619) & _HASH_MASK


def _hash_word(word: str) -> int:
    hashed = _HASH_SEED
    for letter in word:
        hashed = mix(hashed, ord(letter))
    return hashed


@cache
def _tables(language: Language) -> tuple[dict[int, int], dict[int, int], bytes]:
    """Return the role and the sign of each listed word, by its hash, and a filter for both."""
    roles, signs = {}, {}
    # English names are spelled out in every language.
    for listed in (ENGLISH.vocabulary, language.vocabulary):
        for role, words in (
            (CLAUSE, listed.clause_words),
            (CONJUNCTION, listed.conjunctions),
            (LINK, listed.linking_words),
            (ARTICLE, listed.articles),
        ):
            roles.update({_hash_word(fold(word)): role for word in words})
        for word, sign in by_word(listed.signs).items():
            signs[_hash_word(fold(word))] = ord(sign)
    # Most words are in neither, which the low bits of their hash show without a look-up.
    low_bits = {hashed & 0xFFF for hashed in (*roles, *signs)}
    return roles, signs, bytes([bits in low_bits for bits in range(0x1000)])


def integers(length: int) -> "array[int]":
    """Return an array of zeros."""
    return array("q", bytes(8 * length))


class Words:
    """Reusable arrays. Word `w` has the letters from `first_letter[w]` to `first_letter[w + 1]`."""

    def __init__(self, language: Language = ENGLISH) -> None:
        self._roles, self._signs, self._may_be_listed = _tables(language)
        self.count = 0
        self.length = 0
        self.letter = integers(MAX_LETTERS)
        self.standing = integers(MAX_LETTERS)
        self.capital = integers(MAX_LETTERS)
        self.word_of = integers(MAX_LETTERS)
        self.sign_at = integers(MAX_LETTERS)
        self.first_letter = integers(MAX_WORDS + 1)
        self.start = integers(MAX_WORDS)
        self.end = integers(MAX_WORDS)
        self.gap = integers(MAX_WORDS + 1)
        self.spaced = integers(MAX_WORDS + 1)
        self.depth = integers(MAX_WORDS)
        self.role = integers(MAX_WORDS)
        self.sign = integers(MAX_WORDS)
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
            if is_word_character(character):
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
        standing = INITIAL
        was_digit = False
        was_capital = False
        while index < end and self.length < MAX_LETTERS:
            character = text[index]
            if not is_word_character(character):
                resumed = _resumes_at(text, index, end)
                if resumed == index:
                    break
                standing = max(standing, INNER if resumed == index + 1 else BOUNDARY)
                index = resumed
                continue
            if "a" <= character <= "z" and standing == INNER and not was_digit:
                self._add_letter(ord(character), INNER, False)
                was_capital = False
                index += 1
                continue
            digit = character.isdigit()
            capital = character.isupper()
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
        self.sign_at[self.length] = 0
        self.length += 1

    def _close_word(self, end: int, gap: int, depth: int) -> None:
        word = self.count
        first = self.first_letter[word]
        hashed = _HASH_SEED
        role = NUMBER
        for index in range(first, self.length):
            hashed = mix(hashed, self.letter[index])
            if not self.is_digit(index):
                role = CONTENT
        # The "A" of "vitamin A" and the "US" of "US Army" are not function words.
        listed = self._may_be_listed[hashed & 0xFFF]
        if listed and role == CONTENT and not (self.capital[self.length - 1] and gap != EDGE):
            role = self._roles.get(hashed, CONTENT)
        self.end[word] = end
        self.gap[word] = gap
        self.depth[word] = depth
        self.role[word] = role
        self.sign[word] = self._signs.get(hashed, 0) if listed else 0
        self.sign_at[first] = self.sign[word]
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

    def key(self, first: int, last: int) -> int:
        """Hash the words `first` to `last`, without regard to case, spacing or a final `s`."""
        start = self.first_letter[first]
        end = self.first_letter[last + 1]
        if end - start > 2 and self.letter[end - 1] == ord("s") and not self.capital[end - 1]:
            end -= 1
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
