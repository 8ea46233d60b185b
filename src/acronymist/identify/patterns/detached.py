"""Long forms that stand apart from their short form: before a clause, or in a footnote."""

import re
from bisect import bisect_left

from acronymist.identify.core.codes import REACH
from acronymist.identify.core.scan import Extents, clause_start, is_capital, is_word_character
from acronymist.identify.core.site import ENTRY, MARK_CUE, SHORT_IN_BRACKETS, Site
from acronymist.identify.patterns.short_forms import (
    last_capital,
    site_after,
    site_before,
)
from acronymist.identify.patterns.wording import BracketWording

_MAX_WORDS_BETWEEN = 30
_MAX_NOTE_WORDS = 12
_NOTE_NUMBER = re.compile(r"(?:\[?\d{1,3}[\].)]?|[*†‡]+)?\s*")
_WORD = re.compile(r"[^\W_]+")


def propose_detached(text: str, bracket: Site, wording: BracketWording, sites: list[Site]) -> None:
    """Add sites for `the Master Services Agreement, dated 3 March (the "MSA")`.

    Such a name ends in a capitalised word that gives the short form's last letter.
    """
    letter = last_capital(text, bracket.short_start, bracket.short_end)
    if bracket.extra_words or letter == bracket.short_start:
        return
    # Only a contract, which puts its short forms in quotes, goes on for longer.
    start = clause_start(text, bracket.end, _MAX_WORDS_BETWEEN) if bracket.cue else bracket.start
    wanted = text[letter]
    for index in range(max(start, 1), bracket.end):
        if text[index] != wanted or is_word_character(text[index - 1]):
            continue
        end = index + 1
        while end < bracket.end and is_word_character(text[end]):
            end += 1
        if end + 2 < bracket.end and _opens_clause(text, end, bracket.cue != 0, wording):
            site = site_before(text, SHORT_IN_BRACKETS, bracket.short_start, bracket.short_end, end)
            site.cue = bracket.cue
            site.words_between = text.count(" ", end, bracket.end)
            sites.append(site)


def _opens_clause(text: str, index: int, is_contract: bool, wording: BracketWording) -> bool:
    if text[index] == ",":
        return text[index + 1].isspace()
    if text[index] != " " or is_capital(text[index + 1]):
        return False
    return text[index + 1] in "([" or (is_contract and not wording.link.match(text, index + 1))


def propose_notes(text: str, anchors: Extents, notes: Extents, sites: list[Site]) -> None:
    """Pair each footnote with the nearest short form before it that its first words spell.

    Readers leave out the mark that refers to a note, so the letters must show whose it is.
    """
    places: dict[str, Extents] = {}
    for start, end in anchors:
        places.setdefault(text[start:end].removesuffix("s").lower(), []).append((start, end))
    for start, end in notes:
        number = _NOTE_NUMBER.match(text, start, end)
        start = number.end() if number else start
        words = _WORD.findall(text, start, min(end, start + REACH))[:_MAX_NOTE_WORDS]
        for spelling in _initialisms(words):
            earlier = places.get(spelling, [])
            # A note that names the short form itself is read by the other patterns.
            if (before := bisect_left(earlier, (start, start))) and before == bisect_left(
                earlier, (end, end)
            ):
                site = site_after(text, ENTRY, *earlier.pop(before - 1), start)
                site.cue = MARK_CUE
                site.is_announced = True
                sites.append(site)
                break


def _initialisms(words: list[str]) -> list[str]:
    """Return the initials of the first words, with and without the little ones; longest first."""
    spellings = set()
    for kept in (words, [word for word in words if len(word) > 3 or not word.islower()]):
        initials = "".join([word[0] for word in kept]).lower()
        spellings.update([initials[:length] for length in range(2, len(kept) + 1)])
    return sorted(sorted(spellings), key=len, reverse=True)
