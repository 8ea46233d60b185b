# cython: boundscheck=False, wraparound=False
"""The words of a text that have the capitals for an acronym, with all that is joined to them."""

from acronymist.identify.core.scan import is_capital, is_caseless, is_word_character

# This is room for `TNF-alpha-independent` and `ECE/TRANS/WP.29/2008/1`.
_MAX_LENGTH = 48


def words_with_capitals(text: str) -> list[tuple[int, int]]:
    """Return the extents of the words with two capitals, or with one and a digit."""
    found = []
    length = len(text)
    # Bytes are quicker to pass over. What is not ASCII becomes "?", two codes before "A".
    narrowed = text.encode("ascii", "replace")
    codes = narrowed
    index = 0
    while index < length:
        if not (ord("?") <= codes[index] <= ord("Z") and is_capital(text[index])):
            index += 1
            continue
        start = index
        index += 1
        while index < length and ord("a") <= codes[index] <= ord("z"):
            index += 1
        # Most capitals only open a word.
        if index < length and text[index] == " " and (start == 0 or text[start - 1] == " "):
            continue
        while _goes_on(text, start - 1, -1):
            start -= 1
        while _goes_on(text, index, 1):
            index += 1
        if index - start <= _MAX_LENGTH and _has_two_marks(text, start, index):
            found.append((start, index))
    return found


def _goes_on(text: str, index: int, step: int) -> bool:
    """Say whether a word that has grown up to `index`, in one direction, takes it in."""
    if not 0 <= index < len(text):
        return False
    if text[index] in "-‐‑&/.":
        index += step
    return 0 <= index < len(text) and _is_of_word(text[index])


def _is_of_word(character: str) -> bool:
    # Persian and Hebrew glue their articles and endings to a Latin word.
    return "a" <= character <= "z" or (is_word_character(character) and not is_caseless(character))


def _has_two_marks(text: str, start: int, end: int) -> bool:
    marks = 0
    for index in range(start, end):
        character = text[index]
        if not "a" <= character <= "z" and (is_capital(character) or character.isdigit()):
            marks += 1
    return marks > 1
