# cython: boundscheck=False, wraparound=False
"""A quick look for words that spell a short form near it, which makes a sentence worth tagging."""

from acronymist.identify.core.scan import is_capital, is_word_character
from acronymist.identify.core.site import TAGGED, Site

_MAX_IDLE_WORDS = 2


def spelled_nearby(text: str, short_forms: list[tuple[int, int]], reach: int) -> list[Site]:
    """Return a site for each run of words whose initials spell a short form nearby."""
    sites = []
    for start, end in short_forms:
        letters = _capitals_of(text[start:end])
        if len(letters) < 2:
            continue
        # The long form may start further off, if it ends within reach.
        earliest = max(0, start - reach - 8 * len(letters))
        for first in range(earliest, min(len(text), end + reach)):
            if not _is_alike(text[first], letters[0]) or start <= first < end:
                continue
            if first == 0 or not is_word_character(text[first - 1]):
                limit = start if first < start else min(len(text), first + 2 * reach)
                last = _end_of_spelling(text, letters, first, limit, False)
                if not last and len(letters) > 2:
                    last = _end_of_spelling(text, letters, first, limit, True)
                if last and last >= start - reach:
                    sites.append(Site(TAGGED, start, end, first, last))
    return sites


def _capitals_of(form: str) -> str:
    if form.isupper() and form.isalnum():
        return form
    return "".join([each for each in form if is_capital(each) or each.isdigit()])


def _is_alike(character: str, capital: str) -> bool:
    # In the Latin, Greek and Cyrillic alphabets most small letters lie this far from their capital.
    return character == capital or ord(character) == ord(capital) + 32


def _end_of_spelling(text: str, letters: str, index: int, limit: int, may_be_inner: bool) -> int:
    """Return where the words from `index` have spelled the letters, or 0 if they do not.

    A few words may give no letter, and with `may_be_inner` one word may give two.
    """
    done = 0
    idle = 0
    while index < limit and idle <= _MAX_IDLE_WORDS:
        start = index
        while index < limit and is_word_character(text[index]):
            index += 1
        if index == start:
            if text[index] not in " \n\r\u00a0-‐‑–/&,'’":
                return 0
            index += 1
            continue
        if not _is_alike(text[start], letters[done]):
            idle += 1 if index - start <= 4 else _MAX_IDLE_WORDS
            continue
        done += 1
        if may_be_inner and done < len(letters) and _gives_too(text, start, index, letters[done]):
            may_be_inner = False
            done += 1
        if done == len(letters):
            return index
    return 0


def _gives_too(text: str, start: int, end: int, capital: str) -> bool:
    """Say whether a word holds a letter that the next word does not start with."""
    if end + 1 < len(text) and _is_alike(text[end + 1], capital):
        return False
    index = start + 1
    while index < end and not _is_alike(text[index], capital):
        index += 1
    return index < end
