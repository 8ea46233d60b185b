"""What a short form can look like, and the sites that lie before and after one."""

from acronymist.identify.core.codes import MAX_SHORT_LENGTH
from acronymist.identify.core.scan import (
    clause_end,
    clause_start,
    is_capital,
    is_closing,
    is_opening,
    is_word_character,
    trim_end,
    trim_start,
)
from acronymist.identify.core.site import Site
from acronymist.lang.language import ENGLISH
from acronymist.text.shapes import DOTTED

_JOINTS = [f" {word} " for word in ENGLISH.vocabulary.joints]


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
        if character.isspace():
            spaces += not text[index - 1].isspace()
        elif character.isalpha():
            letters += 1
            capitals += is_capital(character)
        elif not (is_word_character(character) or character in "-‐‑–/&.+,'’_#:()[]"):
            return False
        depth += is_opening(character) - is_closing(character)
    if letters == 0 or depth != 0 or not (is_word_character(text[start]) or text[start] in "[."):
        return False
    if spaces == 2 and _holds_joint(text[start:end]):
        return False
    # Capitalised words written in full are a name, such as "Exchange Act".
    if 0 < spaces == capitals - 1 and letters + spaces == end - start >= capitals + spaces + 7:
        return False
    if capitals == 0:
        return (
            end - start <= 10
            and (spaces == 0 or text[end - 1] == ".")
            and not text[start].isdigit()
        )
    return spaces <= 2 or (spaces <= 4 and text[end - 1] == ".")


def _holds_joint(form: str) -> bool:
    return any(joint in form for joint in _JOINTS)


def with_final_stop(text: str, start: int, end: int) -> int:
    """Extend the end of `U.S` over its last full stop."""
    if end < len(text) and text[end] == "." and DOTTED.fullmatch(text, start, end):
        return end + 1
    return end


def site_before(text: str, pattern: int, short_start: int, short_end: int, end: int) -> Site:
    """Return a site whose long form ends at `end`."""
    end = trim_end(text, max(0, end - 80), end)
    start = clause_start(text, end, _word_budget(short_end - short_start))
    return Site(pattern, short_start, short_end, start, end)


def site_after(text: str, pattern: int, short_start: int, short_end: int, start: int) -> Site:
    """Return a site whose long form starts at `start`."""
    start = trim_start(text, start, min(len(text), start + 80))
    end = clause_end(text, start, _word_budget(short_end - short_start) + 3)
    return Site(pattern, short_start, short_end, start, trim_phrase_end(text, start, end))


def trim_phrase_end(text: str, start: int, end: int) -> int:
    """Move `end` back over padding and the punctuation that ends a sentence or an item."""
    end = trim_end(text, start, end)
    while end > start and text[end - 1] in ".,;:":
        end = trim_end(text, start, end - 1)
    return with_final_stop(text, max(start, text.rfind(" ", start, end) + 1), end)


def cue_word_end(text: str, start: int) -> int:
    """Return where the word at `start` ends, without the comma or colon that may follow a cue."""
    limit = min(len(text), start + 24)
    while start < limit and not (text[start].isspace() or text[start] in ",:"):
        start += 1
    return start


def _word_budget(length: int) -> int:
    return min(2 * length + 3, length + 8, 18)
