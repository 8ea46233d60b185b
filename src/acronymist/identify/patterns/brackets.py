"""Patterns with brackets: `long form (SHORT)` and `SHORT (long form)`."""

import re

from acronymist.identify.core.codes import MAX_SHORT_LENGTH
from acronymist.identify.core.scan import (
    cue_word_end,
    is_capital,
    is_closing,
    is_letter,
    is_opening,
    is_word_character,
    is_wrapping,
    trim_end,
    trim_start,
)
from acronymist.identify.core.site import (
    AT_PHRASE,
    LONG_IN_BRACKETS,
    NAMING_CUE,
    NO_CUE,
    NO_EXTRA_WORDS,
    SHORT_IN_BRACKETS,
    WORDS_AFTER,
    WORDS_BEFORE,
    Site,
    make_site,
)
from acronymist.identify.patterns.coordination import propose_coordinated, propose_shared_words
from acronymist.identify.patterns.detached import propose_detached
from acronymist.identify.patterns.short_forms import (
    is_short_form,
    site_before,
    trim_phrase_end,
)
from acronymist.identify.patterns.wording import BracketWording
from acronymist.text.shapes import DOTTED

_MAX_ITEMS = 5
_MAX_ACRONYM_WORDS = 2
# A long form may follow a few words of introduction: "(also known as the ...)".
_MAX_LEAD_IN = 5

_LEAD_IN_WORD = re.compile(r"[^\s,:]+")
_CITATION = re.compile(
    r"""(?:[\s~]?\[\d{1,3}(?:[,;–-]\s?\d{1,3})*\] | [\s~]?\\cite\w*\{[^{}]*\}
    | \s[(\[][^()\[\]]*[A-Za-z][^()\[\]]*(?:19|20)\d\d[a-z]?[)\]]
    | \s?[<(\[](?:https?://|www\.)[^\s<>()\[\]]+[>)\]])\Z""",
    re.VERBOSE,
)
# Abstracts often keep their TeX: "($\mathrm{SNR}$)", "(\textsc{Bert})", "({\bf SNR})".
_IN_TEX = re.compile(r"\$?(?:\\[a-z]{2,10}\{|\{\\[a-z]{2,3} )?([\w-]{2,20})\}?\$?")


def propose_brackets(
    text: str, brackets: list[tuple[int, int]], wording: BracketWording, sites: list[Site]
) -> None:
    """Add the sites at each pair of brackets."""
    for opening, closing in brackets:
        if not _may_be_prose(text, opening, closing):
            continue
        items = _items(text, opening + 1, closing)
        known = len(sites)
        for number in range(min(len(items), _MAX_ITEMS)):
            start, end = items[number]
            earlier = len(sites)
            _propose_item(text, opening, start, end, wording, sites)
            for index in range(earlier, len(sites)):
                site = sites[index]
                site.items_before = number
                # Later items are mostly a maker's town, a source or a figure.
                site.is_announced = site.is_announced and (number == 0 or site.cue != NO_CUE)
                site.is_plain = site.is_announced and number == 0
                site.other_items = len(items) - 1
        if len(sites) > known:
            propose_detached(text, sites[known], wording, sites)
            propose_coordinated(text, opening, closing, wording, sites)
            propose_shared_words(text, sites[known], opening, closing, wording, sites)
        _propose_long_inside(text, opening, closing, wording, sites)
        if len(sites) > known and _is_trade(text, opening, closing, len(items), wording):
            for site in sites[known:]:
                site.is_trade = True
                site.is_plain = False


def _may_be_prose(text: str, opening: int, closing: int) -> bool:
    """Pass over brackets with no letter, a link's target, and the arguments of code or TeX."""
    if _ends_identifier(text, opening) or (closing <= opening + 3 and _is_sign(text, opening)):
        return False
    if opening > 0 and text[opening] == "{" and not text[opening - 1].isspace():
        return False
    if opening > 0 and text[opening - 1] == "]" and text.find("/", opening, closing) >= 0:
        return False
    index = opening + 1
    while index < closing and not is_letter(text[index]):
        index += 1
    return index < closing


def _is_trade(text: str, opening: int, closing: int, items: int, wording: BracketWording) -> bool:
    """Say whether a bracket holds or follows a trade mark, or names a company."""
    for index in range(max(0, opening - 2), closing):
        if text[index] in "®™":
            return True
    has_words = items > 1 or closing - opening > 12
    return has_words and wording.company.search(text, opening, closing) is not None


def _is_sign(text: str, opening: int) -> bool:
    """Say whether a bracket is how plain text writes ©, ® or ™."""
    if text[opening + 1] not in "RTcC":
        return False
    if text.startswith(("(R)", "(TM)"), opening):
        return opening > 0 and text[opening - 1].isalnum()
    return text[max(0, opening - 10) : opening + 3].lower() == "copyright (c)"


def _ends_identifier(text: str, end: int) -> bool:
    """Say whether a name such as `read_file` ends at `end`."""
    index = end - 1
    if index < 0 or text[index] == " ":
        return False
    while index > 0 and end - index < 40 and text[index].isalnum():
        index -= 1
    return 0 < index < end - 1 and text[index] == "_" and text[index - 1].isalnum()


def _items(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Split the inside of a bracket at its commas, semicolons and colons."""
    items = []
    depth = 0
    for index in range(start, end):
        character = text[index]
        if "a" <= character <= "z" or "A" <= character <= "Z" or "0" <= character <= "9":
            continue
        depth += is_opening(character) - is_closing(character)
        if depth == 0 and (
            character in ";；，"
            or (character in ",:" and (text[index + 1].isspace() or is_wrapping(text[index + 1])))
        ):
            items.append((start, index))
            start = index + 1
    items.append((start, end))
    return items


def _propose_item(
    text: str, opening: int, start: int, end: int, wording: BracketWording, sites: list[Site]
) -> None:
    item_start = start
    named = False
    start = trim_start(text, start, end)
    if _has_words(text, start, end):
        starts = wording.lead_in_starts
        may_lead = starts.has(text, start, min(end, cue_word_end(text, start)))
        lead_in = may_lead and wording.lead_in.match(text, start, end)
        if lead_in and lead_in.end() < end and not lead_in[0].isupper():
            named = not wording.naming_words.isdisjoint(_LEAD_IN_WORD.findall(lead_in[0].lower()))
            start = trim_start(text, lead_in.end(), end)
        may_trail = text.endswith(wording.trailer_ends, start, end)
        if may_trail and (trailer := wording.trailer.search(text, start, end)):
            named = True
            end = trailer.start()
    end = trim_end(text, start, end)
    if end - start > 3 and text[end - 1].islower() and text.endswith(wording.endings, start, end):
        end = max(text.rfind("'", start, end), text.rfind("’", start, end))
    if start < end and text[start] in "$\\{" and (tex := _IN_TEX.fullmatch(text, start, end)):
        start, end = tex.span(1)
    if (
        end > start + 1
        and text[end - 1] == "."
        and text[end - 2].isupper()
        and text.count(".", start, end) == 1
    ):
        end -= 1
    named = named or (start > item_start and text[start - 1] in "\"“‘'«")
    cue = NAMING_CUE if named else NO_CUE
    if is_short_form(text, start, end):
        site = _site_before_bracket(text, start, end, opening, wording)
        site.cue = cue
        site.is_announced = True
        sites.append(site)
    if not _may_hold_acronym_word(text, start, end):
        return
    short_end = start
    for _ in range(_MAX_ACRONYM_WORDS):
        short_start = _next_acronym_word(text, short_end, end)
        short_end = _run_end(text, short_start, end)
        if short_end - short_start < end - start and is_short_form(text, short_start, short_end):
            site = _site_before_bracket(text, short_start, short_end, opening, wording)
            site.cue = cue
            site.extra_words = WORDS_BEFORE if short_start > start else WORDS_AFTER
            sites.append(site)


def _next_acronym_word(text: str, start: int, end: int) -> int:
    """Return where a whole word with a capital, and then another or a digit, starts; or `end`."""
    while start < end:
        stop = _run_end(text, start, end)
        marks = 0
        for index in range(start, stop):
            marks += "A" <= text[index] <= "Z" or (marks > 0 and "0" <= text[index] <= "9")
        if (
            marks >= 2
            and text[start] not in "_-"
            and not (text[start - 1] == "." or _is_in_run(text[start - 1]))
            and (stop == end or text[stop].isspace() or text[stop] in "\"”’'/")
        ):
            return start
        start = stop + 1
    return end


def _run_end(text: str, start: int, end: int) -> int:
    while start < end and _is_in_run(text[start]):
        start += 1
    return start


def _is_in_run(character: str) -> bool:
    if ord(character) > 127:
        return character.isalnum()
    return is_word_character(character) or character in "_-"


def _has_words(text: str, start: int, end: int) -> bool:
    while start < end and text[start] not in " \n":
        start += 1
    return start < end


def _may_hold_acronym_word(text: str, start: int, end: int) -> bool:
    capitals = 0
    spaced = False
    for index in range(start, min(end, start + 60)):
        character = text[index]
        if "a" <= character <= "z":
            continue
        capitals += is_capital(character)
        spaced = spaced or character.isspace() or character == "/"
    return spaced and capitals >= 2 and end - start <= 60


def _site_before_bracket(
    text: str, short_start: int, short_end: int, opening: int, wording: BracketWording
) -> Site:
    end = trim_end(text, max(0, opening - 80), opening)
    if end > 0 and text[end - 1] in "])}>" and _may_end_citation(text, end):
        citation = _CITATION.search(text, max(0, end - 160), end)
        end = citation.start() if citation else end
    if end > 0 and text[end - 1] == "." and wording.name_suffix.search(text, max(0, end - 8), end):
        site = site_before(text, SHORT_IN_BRACKETS, short_start, short_end, end - 1)
        site.end = end
        return site
    # A brace here mostly closes TeX's \emph{long form}, which abstracts often keep.
    if end > 0 and text[end - 1] in ",}":
        end -= 1
    elif end > 1 and text[end - 1] in "-–" and text[end - 2] == " ":
        end -= 2
    site = site_before(text, SHORT_IN_BRACKETS, short_start, short_end, end)
    if opening > end + 1 and text.count("\n", end, opening) > 1:
        site.start = site.end
    return site


def _may_end_citation(text: str, end: int) -> bool:
    """Say whether the bracket that closes at `end` may hold a number, a year, TeX or an address."""
    if end < 3 or text[end - 1] == "}" or text[end - 2].isdigit() or text[end - 3].isdigit():
        return True
    start = max(0, end - 160)
    return text.find("://", start, end) >= 0 or text.find("www.", start, end) >= 0


def _propose_long_inside(
    text: str, opening: int, closing: int, wording: BracketWording, sites: list[Site]
) -> None:
    if closing - opening <= 4:
        return
    start = trim_start(text, opening + 1, closing)
    end = start
    while end < closing and text[end] != ";":
        end += 1
    end = trim_phrase_end(text, start, end)
    short_end = trim_end(text, max(0, opening - 20), opening)
    if end - start < 4 or short_end == 0 or not _reads_as_phrase(text, start, end):
        return
    shorts = _short_forms_before(text, short_end)
    if not shorts or wording.example.match(text, start):
        return
    for short_start, short_end, extra_words in shorts:
        site = make_site(LONG_IN_BRACKETS, short_start, short_end, start, end)
        site.extra_words = extra_words
        site.is_announced = not extra_words
        site.lead_in = _MAX_LEAD_IN
        site.ending = AT_PHRASE
        sites.append(site)


def _short_forms_before(text: str, end: int) -> list[tuple[int, int, int]]:
    """Return the short forms that end a stretch, and where other words stand beside each."""
    shorts = []
    start = _word_start(text, end)
    if start > 2 and text[start - 1] == ")" and is_capital(text[start - 2]):
        # "(S)TEM", "NAD(P)H"
        opening = text.rfind("(", max(0, start - 6), start)
        start = _word_start(text, opening) if opening >= 0 else start
    capitals = _count_capitals(text, start, end)
    if is_short_form(text, start, end) and (
        capitals > 0
        or end - start <= 5
        or (text[end - 1] == "." and DOTTED.fullmatch(text, start, end))
    ):
        shorts.append((start, end, NO_EXTRA_WORDS))
    if start < 3 or text[start - 1] != " ":
        return shorts
    # The short form may be two words, "Ang II (...)", or have a noun after it, "EMLA cream (...)".
    earlier = _word_start(text, start - 1)
    earlier_capitals = _count_capitals(text, earlier, start - 1)
    if earlier_capitals == 0 or not is_short_form(text, earlier, start - 1):
        return shorts
    if earlier_capitals > 1 and capitals == 0:
        shorts.append((earlier, start - 1, WORDS_AFTER))
    if (capitals > 0 or not text[start].isalpha()) and is_short_form(text, earlier, end):
        shorts.append((earlier, end, WORDS_AFTER))
    return shorts


def _reads_as_phrase(text: str, start: int, end: int) -> bool:
    """Say whether the text is mostly letters, in lower case or several words, and no URL."""
    letters = 0
    worded = False
    for index in range(start, end):
        character = text[index]
        if character == "/" and text[index + 1] == "/":
            return False
        if ord(character) < 128:
            letters += "a" <= character <= "z" or "A" <= character <= "Z"
            worded = worded or character == " " or "a" <= character <= "z"
        else:
            letters += character.isalpha()
            worded = worded or character.islower()
    return worded and letters >= 4 and 2 * letters > end - start


def _word_start(text: str, end: int) -> int:
    start = end
    while (
        start > 0
        and end - start <= MAX_SHORT_LENGTH
        and (is_word_character(text[start - 1]) or text[start - 1] in "-‐‑/&.+")
    ):
        start -= 1
    while start < end and not is_word_character(text[start]):
        start += 1
    return start


def _count_capitals(text: str, start: int, end: int) -> int:
    count = 0
    for index in range(start, end):
        count += is_capital(text[index])
    return count
