# cython: boundscheck=False, wraparound=False
"""Character-level scans: brackets, words that look like acronyms, and the edges of clauses."""

from array import array
from collections.abc import Iterable

from acronymist.identify.core.codes import REACH
from acronymist.lang.language import ENGLISH
from acronymist.text.shapes import MAX_LENGTH

Extents = list[tuple[int, int]]

_STEM_LENGTH = 8
_STEM_HASH_MASK = (1 << 55) - 1
_TRIGRAM_MASK = 0x7FFF
_EMPHASIS_TAGS = tuple(
    f"<{slash}{name}>" for name in ("b", "i", "u", "em", "strong", "code") for slash in ("", "/")
)
_ABBREVIATED_WORDS = ENGLISH.vocabulary.abbreviated_words


class Keywords:
    """A set of words in any case, which is quick to refuse others. Long words go by their start."""

    def __init__(self, words: Iterable[str]) -> None:
        # Hashes in an open table spare a slice of the text for each word that is asked about.
        stems = {word[:_STEM_LENGTH] for word in words}
        self._mask = (1 << (8 * len(stems)).bit_length()) - 1
        self._hashes = array("q", bytes(8 * (self._mask + 1)))
        # For each pair of a first and a last letter, a bit for each length. Most words stop here.
        self._lengths = array("H", bytes(2 * 32 * 32))
        for stem in stems:
            hashed = _stem_hash(stem, 0, len(stem))
            self._hashes[self._slot(hashed)] = hashed
            first, last = ord(stem[:1].lower()[:1] or " "), ord(stem[-1:].lower()[:1] or " ")
            self._lengths[_ends(first, last)] |= 1 << len(stem)

    def has(self, text: str, start: int, end: int) -> bool:
        """Say whether the word `text[start:end]` is one of them."""
        if start >= end:
            return False
        end = min(end, start + _STEM_LENGTH)
        first, last = ord(text[start]), ord(text[end - 1])
        if first | last < 128 and not self._lengths[_ends(first, last)] >> (end - start) & 1:
            return False
        return self._hashes[self._slot(_stem_hash(text, start, end))] != 0

    def _slot(self, hashed: int) -> int:
        slot = hashed & self._mask
        while self._hashes[slot] != 0 and self._hashes[slot] != hashed:
            slot = (slot + 1) & self._mask
        return slot


def _ends(first: int, last: int) -> int:
    return (first & 31) << 5 | last & 31


def _stem_hash(text: str, start: int, end: int) -> int:
    hashed = 1
    for index in range(start, end):
        code = ord(text[index])
        if code > 127:
            code = ord(text[index : index + 1].lower()[0])
        elif ord("A") <= code <= ord("Z"):
            code += ord("a") - ord("A")
        hashed = (hashed * 131 + code) & _STEM_HASH_MASK
    return hashed + 1


class Sought:
    """The keywords that `scan` reports, and the tables of what makes it look at a word.

    Attributes:
        marks: For each ASCII character; "?" stands for all the others.
        trigrams: For each run of three letters, of five bits each.
    """

    def __init__(self, words: Iterable[str]) -> None:
        words = list(words)
        self.keywords = Keywords(words)
        marks, trigrams = bytearray(128), bytearray(_TRIGRAM_MASK + 1)
        for mark in b"?()[]{}ABCDEFGHIJKLMNOPQRSTUVWXYZ":
            marks[mark] = 1
        for word in words:
            start = word[:3].encode("ascii", "replace")
            if len(start) < 3:
                marks[start[0]] = 1
            else:
                trigrams[(start[0] & 31) << 10 | (start[1] & 31) << 5 | start[2] & 31] = 1
        self.marks, self.trigrams = bytes(marks), bytes(trigrams)


_NO_KEYWORDS = Sought(())


def is_capital(character: str) -> bool:
    """Say whether the character is a capital letter."""
    return "A" <= character <= "Z" or (ord(character) > 127 and character.isupper())


def is_letter(character: str) -> bool:
    """Like `isalpha`, which is slow to say so of ASCII."""
    if ord(character) < 128:
        return "a" <= character <= "z" or "A" <= character <= "Z"
    return character.isalpha()


def is_opening(character: str) -> bool:
    """Say whether the character opens a bracket."""
    return character in "([{（［｛【〔⟨〈"


def is_closing(character: str) -> bool:
    """Say whether the character closes a bracket."""
    return character in ")]}）］｝】〕⟩〉"


def is_wrapping(character: str) -> bool:
    """Say whether the character is a quote or an emphasis mark."""
    return character in "\"'*_`“”‘’«»„‚「」『』"


def is_word_character(character: str) -> bool:
    """Say whether the character is part of a word, in a script that sets words apart."""
    code = ord(character)
    if code < 128:
        return "a" <= character <= "z" or "A" <= character <= "Z" or "0" <= character <= "9"
    if is_unspaced(character):
        return False
    # Combining accents and soft hyphens do not end a word.
    return character.isalnum() or 0x300 <= code < 0x370 or code == 0xAD


def is_unspaced(character: str) -> bool:
    """Say whether the character is of a script that runs words together, or glues endings on."""
    code = ord(character)
    return code >= 0xE00 and (
        code < 0x10A0  # Thai, Lao, Tibetan, Burmese
        or 0x1100 <= code < 0x1200  # the parts of Korean syllables
        or 0x1780 <= code < 0x1800  # Khmer
        or 0x2E80 <= code < 0xFB00  # Chinese, Japanese, Korean
        or 0xFF61 <= code < 0xFFE0  # their half-width forms
        or 0x20000 <= code < 0x40000
    )


def is_caseless(character: str) -> bool:
    """Say whether the character is a letter of a script without capitals, such as Arabic."""
    return (
        ord(character) >= 0x590
        and character.isalpha()
        and not (character.islower() or character.isupper())
    )


def anchors_of(text: str) -> Extents:
    """Return the extents of the words that `scan` takes for anchors."""
    return scan(text, _NO_KEYWORDS)[1]


def scan(text: str, wanted: Sought) -> tuple[Extents, Extents, list[int]]:
    """Return the pairs of brackets, the extents of the anchors, and where keywords start.

    An anchor, from which the patterns without brackets start, is a word that
    `looks_like_acronym`, or has a digit in place of its second capital.
    """
    found: tuple[Extents, Extents, list[int]] = ([], [], [])
    opened: list[int] = []
    # Most of a text is plain words, which two tables pass over with no branch to mispredict.
    narrowed = text.encode("ascii", "replace")
    codes, marks, trigrams = narrowed, wanted.marks, wanted.trigrams
    length = len(text)
    trigram = 0
    done = 0
    index = 0
    while index < length:
        trigram = (trigram << 5 | codes[index] & 31) & _TRIGRAM_MASK
        if marks[codes[index]] | trigrams[trigram]:
            while index > done and codes[index - 1] != ord(" "):
                index -= 1
            index = done = _scan_to_space(text, index, wanted.keywords, opened, found)
        index += 1
    return found


def _scan_to_space(
    text: str,
    index: int,
    wanted: Keywords,
    opened: list[int],
    found: tuple[Extents, Extents, list[int]],
) -> int:
    brackets, anchors, keywords = found
    while index < len(text):
        character = text[index]
        if character == " ":
            break
        if is_word_character(character):
            start = index
            index = _end_of_word(text, start, anchors)
            if wanted.has(text, start, index):
                keywords.append(start)
            continue
        if is_opening(character):
            opened.append(index)
        elif is_closing(character) and opened:
            opening = opened.pop()
            if index - opening <= REACH:
                brackets.append((opening, index))
        index += 1
    return index


def _end_of_word(text: str, start: int, anchors: Extents) -> int:
    """Return where the word at `start` ends, and add it to the anchors if it is one."""
    length = len(text)
    capitals = 0
    digits = 0
    index = start
    while index < length:
        character = text[index]
        if "a" <= character <= "z":
            pass
        elif character == " ":
            break
        elif is_capital(character):
            # Arabic and Hebrew glue their articles and endings to a Latin word.
            if index > start and is_caseless(text[index - 1]):
                break
            capitals += 1
        elif "0" <= character <= "9" or (ord(character) > 127 and character.isdigit()):
            digits = 1
        elif not _goes_on(text, index, capitals > 0):
            break
        index += 1
    if capitals > 0 and capitals + digits >= 2 and index - start <= MAX_LENGTH:
        anchors.append((start, index))
    return index


def _goes_on(text: str, index: int, has_capital: bool) -> bool:
    if is_word_character(text[index]):
        return not (has_capital and is_caseless(text[index]))
    if text[index] not in "-‐‑&/." or index + 1 == len(text):
        return False
    following = text[index + 1]
    return is_word_character(following) and is_caseless(following) == is_caseless(text[index - 1])


def ends_clause(text: str, index: int) -> bool:
    """Say whether no long form can run across the character at `index`."""
    character = text[index]
    if "0" <= character <= "9" or "A" <= character <= "Z" or character in ",-/":
        return False
    if character in "\t|;；。！？，、：؛؟।•=\u2029" or is_unspaced(character):
        return not (is_opening(character) or is_closing(character) or is_wrapping(character))
    if character == ">":
        return text.endswith(_EMPHASIS_TAGS, 0, index + 1)
    if character == "\n" or character == "\r":
        return _starts_paragraph(text, index + 1, character == "\r")
    if character not in ".:!?":
        return False
    following = index + 1
    while following < len(text) and following < index + 4 and is_wrapping(text[following]):
        following += 1
    if following < len(text) and not text[following].isspace():
        return False
    return character != "." or not _ends_abbreviated_word(text, index)


def _starts_paragraph(text: str, index: int, after_return: bool) -> bool:
    """Say whether the line at `index` is blank or an item of a list."""
    limit = min(len(text), index + 80)
    if after_return and index < limit and text[index] == "\n":
        return False
    while index < limit and text[index] in " \t":
        index += 1
    if index + 1 >= len(text) or text[index] in "\r\n":
        return True
    return text[index] in "-*+#" and text[index + 1] in " #"


def _ends_abbreviated_word(text: str, stop: int) -> bool:
    start = stop
    while start > 0 and stop - start < 6 and is_word_character(text[start - 1]):
        start -= 1
    if stop - start == 1 and text[start].isalpha():
        # "U.S. Army" and "E. coli" go on; "vitamin C. The" does not.
        dotted = start > 0 and text[start - 1] == "."
        return dotted or (stop + 2 < len(text) and text[stop + 2].islower())
    return text[start:stop] in _ABBREVIATED_WORDS


def clause_start(text: str, end: int, words: int) -> int:
    """Return where the clause that runs up to `end` starts, at most `words` words back."""
    limit = max(0, end - REACH)
    depth = 0
    index = end - 1
    outside = end
    while index >= limit:
        character = text[index]
        if character == " " or (character == "\t" and _is_inside_phrase(text, index)):
            if depth == 0 and index + 1 < end and text[index + 1] != " ":
                outside = index + 1
                words -= 1
                if words == 0:
                    return outside
        elif "a" <= character <= "z" or "A" <= character <= "Z":
            pass
        elif is_closing(character):
            depth += 1
        elif is_opening(character):
            if depth == 0:
                return index + 1
            depth -= 1
        elif depth == 0 and ends_clause(text, index):
            return index + 1
        index -= 1
    return 0 if limit == 0 and depth == 0 else outside


def _is_inside_phrase(text: str, tab: int) -> bool:
    """Say whether a tab stands for a space. The cells of a table seldom meet in lower case."""
    return 0 < tab < len(text) - 1 and text[tab - 1].islower() and text[tab + 1].islower()


def clause_end(text: str, start: int, words: int) -> int:
    """Return where the clause that runs from `start` ends, at most `words` words on."""
    limit = min(len(text), start + REACH)
    depth = 0
    outside = start
    for index in range(start, limit):
        character = text[index]
        if character == " ":
            if depth == 0 and index > start and text[index - 1] != " ":
                outside = index
                words -= 1
                if words == 0:
                    return outside
        elif "a" <= character <= "z":
            pass
        elif is_opening(character):
            depth += 1
        elif is_closing(character):
            if depth == 0:
                return index
            depth -= 1
        elif depth == 0 and ends_clause(text, index):
            return index
    return limit if limit == len(text) and depth == 0 else outside


def cue_word_start(text: str, end: int) -> int:
    """Return where the word that ends at `end` starts, after a space, bracket, comma or dash."""
    start = end
    while start > 0 and end - start < 24:
        character = text[start - 1]
        if not "A" <= character <= "z" and (character.isspace() or character in "(,—–"):
            break
        start -= 1
    return start


def cue_word_end(text: str, start: int) -> int:
    """Return where the word at `start` ends, without the comma or colon that may follow a cue."""
    limit = min(len(text), start + 24)
    while start < limit:
        character = text[start]
        if not "A" <= character <= "z" and (character.isspace() or character in ",:"):
            break
        start += 1
    return start


def trim_start(text: str, start: int, end: int) -> int:
    """Move `start` past white space, quotes and emphasis marks."""
    while start < end and is_padding(text[start]):
        start += 1
    if start < end and text[start] == "<" and text.startswith(_EMPHASIS_TAGS, start, end):
        return text.find(">", start) + 1
    return start


def trim_end(text: str, start: int, end: int) -> int:
    """Move `end` back over white space, quotes, emphasis marks and a possessive."""
    while end > start and is_padding(text[end - 1]):
        end -= 1
    if end - start > 2 and text[end - 1] == ">" and text[end - 2] == ">":
        return end - 2
    if end > start and text[end - 1] == ">" and text.endswith(_EMPHASIS_TAGS, start, end):
        return text.rfind("<", start, end)
    if end - start > 2 and text[end - 1] == "s" and text[end - 2] in "'’":
        return trim_end(text, start, end - 2) if text[end - 3] != "s" else end - 2
    return end


def is_padding(character: str) -> bool:
    """Say whether the character may surround a form without being part of it."""
    if "a" <= character <= "z" or "A" <= character <= "Z":
        return False
    return character.isspace() or is_wrapping(character) or character in "\u200b\u2060\ufeff"
