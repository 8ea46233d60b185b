"""Patterns for lists and tables of abbreviations: `BMI, body mass index; HR, heart rate`."""

import re

from acronymist.identify.core.codes import REACH
from acronymist.identify.core.scan import Extents, is_letter, is_word_character, trim_start
from acronymist.identify.core.site import (
    ABBREVIATIONS_HEADING,
    AT_MARK,
    COMMA_CUE,
    ENTRY,
    GLOSSARY_HEADING,
    MARK_CUE,
    NO_HEADING,
    Site,
)
from acronymist.identify.patterns.short_forms import (
    is_short_form,
    past_article,
    shares_initial,
    site_after,
    trim_phrase_end,
    with_final_stop,
)
from acronymist.identify.patterns.wording import QUOTES, ListWording
from acronymist.text.shapes import ONE_WORD, count_capitals

# Each group is one style of list, and a list keeps to its style.
_SEPARATOR = rf"""{QUOTES}(?:(?P<cell>[ ]*\t\s*|[ ]*\|[ ]*)|(?P<colon>[ ]?[:：]{QUOTES}\s+)
    |(?P<equals>[ ]*=\s*)|(?P<dash>[ ]+(?:--?|[–—])\s+|[–—]|[ ]?\.{{3,80}}[ ]?)
    |(?P<comma>,\s+)|(?P<spaces>[ ]{{2,}})|(?P<line>[ ]*\r?\n(?::?[ \t]+))"""
_AFTER_ANCHOR = re.compile(_SEPARATOR + r")(?=\S)", re.VERBOSE)
# A second word, as in "DATA Act", is part of the short form only if a separator follows it.
_LISTED_SHORT = rf"""(?P<short>{ONE_WORD}(?:\.|\(\w{{1,4}}\)\w{{0,4}})?
    (?:[ ](?:&[ ])?(?:[A-Z0-9][\w.-]{{0,7}}|alpha|beta|gamma)
        (?={QUOTES}(?:[ ]?[\t:：|=]|[ ]+[-–—]|[ ]{{2}}(?=[ ]*\w)|(?<![a-z]{{4}}),\s)))?)"""
_ENTRY = re.compile(
    rf"""(?:(?:[-*+•|]|\d{{1,3}}[.)])[ \t]*)?
    {QUOTES}{_LISTED_SHORT}{_SEPARATOR}|(?P<space>[ ]))(?=\S)""",
    re.VERBOSE,
)
# It opens with one class of characters, which `re` skips to many times as fast.
_BORDER = re.compile(
    r"""[;,. \t|\r\n] (?: (?<=[;,.])\s | (?<=[\r\n])
    | (?<=\|)[ \t]*[\r\n] | (?<=[ \t])[ \t]*\|?[ \t]*[\r\n] ) \s*""",
    re.VERBOSE,
)
_BEFORE_EQUALS = re.compile(rf"(?<![\w.-])(?=[A-Z]){ONE_WORD}(?=[ ]?\Z)")
_NEXT_EQUATION = re.compile(rf"[\s,;.]+(?=(?=[A-Z]){ONE_WORD}[ ]?=)")
_FURTHER_ON = re.compile(
    r"\t(?P<third>[^\t\n]{0,80}\t)(?P<fourth>[^\t\n]{0,80}\t)?|(?P<paragraph>\r?\n\r?\n)"
)
_CELL_END = re.compile(r"[\t|;\r\n]|\s[-–—]\s|\.\s|\Z")

# A sentence of introduction, a table's rule or a letter of the alphabet may lie between entries.
_MAX_LINES_SKIPPED = 3
_LONG_WORD = 7


def propose_lists(
    text: str, anchors: Extents, keywords: list[int], wording: ListWording, sites: list[Site]
) -> None:
    """Add the entries that follow a heading, and those that start with an anchor."""
    listed: set[int] = set()
    for index in keywords:
        title = wording.heading.match(text, index)
        if title and (text[index].isupper() or ":" in title[0] or "\n" in title[0]):
            first = _entry_at(text, title.end(), None, wording)
            first = first or _entry_on_later_line(text, title.end(), None, wording)
            heading = GLOSSARY_HEADING if title["glossary"] else ABBREVIATIONS_HEADING
            sites += _list_from(text, first, heading, listed, wording)
    _propose_equations(text, listed, wording, sites)
    for start, end in anchors:
        _propose_term(text, start, end, wording, sites)
        if (
            end + 2 >= len(text)
            or (text[end] == " " and (is_word_character(text[end + 1]) or text[end + 1] in "(["))
            or text[end] in ");]+(/-"
            or _is_run_in_heading(text, start, end)
            or (text[end] == "." and text[end - 2] != "." and text[end + 1] != ".")
            or (listed and start in listed)
            or (
                text[end] == ","
                and not (_opens_entry(text, start) or _initial_recurs(text, start, end))
            )
        ):
            continue
        end = with_final_stop(text, start, end)
        is_full_stop = text[end] == "." and text[end + 1] != "."
        separator = None if is_full_stop else _AFTER_ANCHOR.match(text, end)
        if not separator:
            continue
        entry = _ENTRY.match(text, start) if _opens_entry(text, start) else None
        if entry and entry.end() == separator.end():
            sites += _list_from(text, entry, NO_HEADING, listed, wording)
        elif separator.lastgroup != "line":
            site = site_after(text, ENTRY, start, end, separator.end())
            site.cue = COMMA_CUE if separator.lastgroup == "comma" else MARK_CUE
            site.items_before = 1
            sites.append(site)


def _propose_equations(
    text: str, listed: set[int], wording: ListWording, sites: list[Site]
) -> None:
    """Add the entries of a legend such as `N = noun, ADJ = adjective`, wherever it starts."""
    index = text.find("=")
    while index >= 0:
        first = trim_start(text, index + 1, len(text))
        if first + 2 < len(text) and is_letter(text[first]) and is_letter(text[first + 2]):
            short = _BEFORE_EQUALS.search(text, max(0, index - 24), index)
            if short and short.start() not in listed:
                seen: set[int] = set()
                entry = _entry_at(text, short.start(), "equals", wording)
                entries = _list_from(text, entry, NO_HEADING, seen, wording)
                if len(entries) > 1:
                    sites += [each for each in entries if each.short_start not in listed]
                    listed |= seen
        index = text.find("=", index + 1)


def _propose_term(text: str, start: int, end: int, wording: ListWording, sites: list[Site]) -> None:
    """Add a site for a heading that the next paragraph explains, or for a row's later cells."""
    if end == len(text) or text[end] not in "\t\r\n" or not _opens_line(text, start):
        return
    further = _FURTHER_ON.match(text, end)
    if further is None:
        return
    for group in ("third", "fourth", "paragraph"):
        first = past_article(text, max(0, further.end(group)), wording.articles)
        if further[group] and shares_initial(text, start, first):
            site = site_after(text, ENTRY, start, end, first)
            site.cue = MARK_CUE
            sites.append(site)


def _is_run_in_heading(text: str, start: int, end: int) -> bool:
    """Say whether a word is as long as "METHODS:", and what follows cannot start to spell it."""
    return (
        end - start >= _LONG_WORD
        and text[end] == ":"
        and text[end + 1] == " "
        and text[end + 2].isupper()
        and not shares_initial(text, start, end + 2)
    )


def _opens_line(text: str, start: int) -> bool:
    while start > 0 and text[start - 1] in "# ":
        start -= 1
    return start == 0 or text[start - 1] in "\r\n"


def _initial_recurs(text: str, start: int, end: int) -> bool:
    """Say whether one of the next two words has the short form's initial, as a long form would."""
    words = 0
    for index in range(end + 1, min(len(text), end + 10)):
        if is_word_character(text[index]) and not is_word_character(text[index - 1]):
            words += 1
            if words <= 2 and shares_initial(text, start, index):
                return True
    return False


def _opens_entry(text: str, start: int) -> bool:
    index = start - 1
    while index >= 0 and start - index < 40 and text[index] in " \t\"'*_`“‘":
        index -= 1
    return index < 0 or text[index] in "\r\n;:.|([•-+"


def _entry_at(
    text: str, index: int, style: str | None, wording: ListWording
) -> re.Match[str] | None:
    if text.startswith(wording.joints, index):
        index = text.index(" ", index) + 1
    entry = _ENTRY.match(text, index)
    if entry is None or not is_short_form(text, entry.start("short"), entry.end("short")):
        return None
    short = entry["short"]
    if short.lower() in wording.column_titles:
        return None
    # A space or a comma also follows ordinary words, so the short form must look the part.
    if entry.lastgroup == "space":
        return entry if style in (None, "space", "spaces") and count_capitals(short) > 1 else None
    if entry.lastgroup == "comma" and len(short) > 5 and short[1:].islower():
        return None
    fits = style in (None, entry.lastgroup) or (style, entry.lastgroup) == ("space", "spaces")
    return entry if fits else None


def _entry_on_later_line(
    text: str, index: int, style: str | None, wording: ListWording
) -> re.Match[str] | None:
    for _ in range(_MAX_LINES_SKIPPED):
        index = text.find("\n", index, index + REACH)
        if index < 0:
            return None
        limit = min(len(text), index + 80)
        while index < limit and text[index].isspace():
            index += 1
        entry = _entry_at(text, index, style, wording)
        if entry and entry.lastgroup not in ("space", "comma", "line"):
            return entry
    return None


def _list_from(
    text: str, entry: re.Match[str] | None, heading: int, listed: set[int], wording: ListWording
) -> list[Site]:
    """Return a site for the entry and for each after it, unless they are `listed` already."""
    entries = []
    style = entry.lastgroup if entry else None
    while entry and entry.start("short") not in listed:
        listed.add(entry.start("short"))
        start = trim_start(text, entry.end(), len(text))
        end, following = _end_of_entry(text, start, style, heading, wording)
        site = Site(
            ENTRY,
            entry.start("short"),
            entry.end("short"),
            start,
            trim_phrase_end(text, start, end),
        )
        site.cue = COMMA_CUE if style in ("comma", "space") else MARK_CUE
        site.heading = heading
        entries.append(site)
        if (
            following is None
            and heading
            and style not in ("comma", "space")
            and text[end : end + 1] != "."
        ):
            following = _entry_on_later_line(text, end, style, wording)
        entry = following
    _weigh_list(text, entries)
    return entries


def _weigh_list(text: str, entries: list[Site]) -> None:
    """Tell each entry what the rest of its list is like."""
    others = len(entries) - 1
    total = 0
    for site in entries:
        total += shares_initial(text, site.short_start, site.start)
    for site in entries:
        site.other_items = others
        site.is_announced = site.is_given = others > 0 or site.heading != NO_HEADING
        if others > 0:
            is_spelled = shares_initial(text, site.short_start, site.start)
            site.spelled_entries = 100 * (total - is_spelled) // others
        if site.heading == ABBREVIATIONS_HEADING and others > 1:
            site.ending = AT_MARK


def _end_of_entry(
    text: str, start: int, style: str | None, heading: int, wording: ListWording
) -> tuple[int, re.Match[str] | None]:
    """Return where the long form from `start` ends at the latest, and the entry after it."""
    limit = min(len(text), start + REACH)
    clause = site_after(text, ENTRY, 0, 12, start).end
    if style == "cell":
        cell_end = _CELL_END.search(text, start, limit)
        clause = min(clause, cell_end.start()) if cell_end else clause
    elif style == "equals" and (gap := _NEXT_EQUATION.search(text, start, min(limit, clause + 4))):
        # Only the next "=" may show where an entry ends.
        return min(clause, gap.start()), _entry_at(text, gap.end(), style, wording)
    for border in _BORDER.finditer(text, start, limit):
        mark = text[border.start()]
        on_new_line = "\n" in border[0] or "\r" in border[0]
        if mark in ",." and not on_new_line and style not in ("equals", "colon"):
            following = None
        else:
            following = _entry_at(text, border.end(), style, wording)
        if following and mark in ",." and style == "comma":
            following = None
        if following and (heading or mark != "."):
            return min(clause, border.start()), following
        if border.start() >= clause and (on_new_line or style != "cell"):
            break
    return clause, None
