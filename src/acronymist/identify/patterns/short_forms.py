"""What a short form can look like, and the sites that lie before and after one."""

import re

from acronymist.identify.core.codes import MAX_SHORT_LENGTH
from acronymist.identify.core.scan import (
    Keywords,
    clause_end,
    clause_start,
    cue_word_end,
    is_capital,
    is_closing,
    is_opening,
    is_word_character,
    trim_end,
    trim_start,
)
from acronymist.identify.core.site import Site, make_site
from acronymist.lang.language import ENGLISH
from acronymist.text.folding import GREEK_NAMES
from acronymist.text.shapes import DOTTED

_JOINTS = [f" {word} " for word in ENGLISH.vocabulary.joints]
# "pol epsilon", "cyt c"
_CLIPPED_AND_LABELLED = re.compile(rf"[a-z]{{2,4}} (?:[a-zα-ω]|{'|'.join(GREEK_NAMES.values())})")


def is_short_form(text: str, start: int, end: int) -> bool:
    """Say whether `text[start:end]` has the shape of a short form: `HRV`, `rpm`, `Ang II`."""
    if not 0 < end - start <= MAX_SHORT_LENGTH:
        return False
    letters = 0
    capitals = 0
    spaces = 0
    depth = 0
    for index in range(start, end):
        character = text[index]
        if "a" <= character <= "z" or "A" <= character <= "Z":
            letters += 1
            capitals += character <= "Z"
            continue
        if character.isspace():
            spaces += not text[index - 1].isspace()
        elif character.isalpha():
            letters += 1
            capitals += is_capital(character)
        elif not (is_word_character(character) or character in "-‐‑–/&.+,'’_#:()[]"):
            return False
        depth += is_opening(character) - is_closing(character)
    if letters == 0 or depth != 0 or not (is_word_character(text[start]) or text[start] in "[.("):
        return False
    if text[start] == "(" and (capitals < 2 or spaces or text[end - 1] == ")"):
        return False
    if spaces == 2 and _holds_joint(text[start:end]):
        return False
    # Capitalised words written in full are a name, such as "Exchange Act".
    if 0 < spaces == capitals - 1 and letters + spaces == end - start >= capitals + spaces + 7:
        return False
    if capitals == 0:
        return _is_lower_case_form(text, start, end, spaces)
    return spaces <= 2 or (spaces <= 4 and text[end - 1] == ".")


def _is_lower_case_form(text: str, start: int, end: int, spaces: int) -> bool:
    if text[start].isdigit():
        return False
    if spaces == 0 or text[end - 1] == ".":
        return end - start <= 10
    if spaces > 1 or end - start > 12:
        return False
    return _CLIPPED_AND_LABELLED.fullmatch(text, start, end) is not None


def _holds_joint(form: str) -> bool:
    return any(joint in form for joint in _JOINTS)


def with_final_stop(text: str, start: int, end: int) -> int:
    """Extend the end of `U.S` over its last full stop."""
    if not (start + 2 <= end < len(text) and text[end] == "."):
        return end
    has_stop = text[end - 1] == "." or text[end - 2] == "."
    return end + 1 if has_stop and DOTTED.fullmatch(text, start, end) else end


def site_before(text: str, pattern: int, short_start: int, short_end: int, end: int) -> Site:
    """Return a site whose long form ends at `end`."""
    end = trim_end(text, max(0, end - 80), end)
    start = clause_start(text, end, _word_budget(short_end - short_start))
    return make_site(pattern, short_start, short_end, start, end)


def site_after(text: str, pattern: int, short_start: int, short_end: int, start: int) -> Site:
    """Return a site whose long form starts at `start`."""
    start = trim_start(text, start, min(len(text), start + 80))
    end = clause_end(text, start, _word_budget(short_end - short_start) + 3)
    return make_site(pattern, short_start, short_end, start, trim_phrase_end(text, start, end))


def trim_phrase_end(text: str, start: int, end: int) -> int:
    """Move `end` back over padding and the punctuation that ends a sentence or an item."""
    end = trim_end(text, start, end)
    while end > start and text[end - 1] in ".,;:":
        end = trim_end(text, start, end - 1)
    if end < 2 or text[end - 2] != ".":
        return end
    return with_final_stop(text, max(start, text.rfind(" ", start, end) + 1), end)


def shares_initial(text: str, short_start: int, start: int) -> bool:
    """Say whether the word at `start` begins with the letter at `short_start`, in any case."""
    if start >= len(text):
        return False
    one, other = text[short_start], text[start]
    if ord(one) < 128 and ord(other) < 128:
        return ord(one) | 0x20 == ord(other) | 0x20
    return one.lower() == other.lower()


def past_article(text: str, start: int, articles: Keywords) -> int:
    """Return where the phrase at `start` goes on after its article, if it has one."""
    end = cue_word_end(text, start)
    return end + 1 if start < end and articles.has(text, start, end) else start


def last_capital(text: str, start: int, end: int) -> int:
    """Return the index of a short form's last capital, or of its first character."""
    end -= 1
    while end > start and not is_capital(text[end]):
        end -= 1
    return end


def _word_budget(length: int) -> int:
    return min(2 * length + 3, length + 8, 18)
