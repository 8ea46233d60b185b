"""Patterns for lists and tables of abbreviations: `BMI, body mass index; HR, heart rate`."""

import re

from acronymist.identify.core.codes import REACH
from acronymist.identify.core.scan import Extents, is_word_character, trim_start
from acronymist.identify.core.site import COMMA_CUE, ENTRY, MARK_CUE, Site
from acronymist.identify.patterns.short_forms import (
    ONE_WORD,
    is_short_form,
    site_after,
    trim_phrase_end,
    with_final_stop,
)

_WRAP = "[\"'*_`“”‘’]{0,3}"
# Each group is one style of list, and a list keeps to its style.
_SEPARATOR = rf"""{_WRAP}(?:(?P<cell>[ ]*\t\s*|[ ]*\|[ ]*)|(?P<colon>[ ]?[:：]{_WRAP}\s+)
    |(?P<equals>[ ]*=\s*)|(?P<dash>[ ]+(?:--?|[–—])\s+|[–—]|[ ]?\.{{3,80}}[ ]?)
    |(?P<comma>,\s+)|(?P<spaces>[ ]{{2,}})|(?P<line>[ ]*\r?\n(?::?[ \t]+))"""
_AFTER_ANCHOR = re.compile(_SEPARATOR + r")(?=\S)", re.VERBOSE)
# A second word, as in "DATA Act", is part of the short form only if a separator follows it.
_LISTED_SHORT = rf"""(?P<short>{ONE_WORD}(?:\.|\(\w{{1,4}}\)\w{{0,4}})?
    (?:[ ](?:&[ ])?(?:[A-Z0-9][\w.-]{{0,7}}|alpha|beta|gamma)
        (?={_WRAP}(?:[ ]?[\t:：|=]|[ ]+[-–—]|[ ]{{2}}(?=[ ]*\w)|(?<![a-z]{{4}}),\s)))?)"""
_ENTRY = re.compile(
    rf"""(?:(?:[-*+•|]|\d{{1,3}}[.)])[ \t]*|and[ ])?
    {_WRAP}{_LISTED_SHORT}{_SEPARATOR}|(?P<space>[ ]))(?=\S)""",
    re.VERBOSE,
)
_HEADING = re.compile(
    r"""(?:abbreviations?|acronyms?|initialisms|(?P<general>glossary|nomenclature))
    (?:[ ](?:and|&|of|used|in|this|the|are|is|list|key|paper|document|report|text|symbols|terms
        |definitions|acronyms|abbreviations|as|follows))*
    [*_]{0,3}(?:[ ]?[:.：—][*_]{0,3}\s*|[ \t]*[\r\n]\s*|[ ]*[\t|][^\r\n]{0,60}[\r\n]\s*)""",
    re.VERBOSE | re.IGNORECASE,
)
_BORDER = re.compile(r"[;,]\s+|[ \t]*\|?[ \t]*[\r\n]\s*|\.\s+")
_CELL_END = re.compile(r"[\t|;\r\n]|\s[-–—]\s|\.\s|\Z")
_COLUMN_TITLES = frozenset(
    "abbreviation abbreviations acronym acronyms abbr. term symbol note notes source".split()
)

# A sentence of introduction, a table's rule or a letter of the alphabet may lie between entries.
_MAX_LINES_SKIPPED = 3


def propose_lists(text: str, anchors: Extents, keywords: list[int], sites: list[Site]) -> None:
    """Add the entries that follow a heading, and those that start with an anchor."""
    listed: set[int] = set()
    for index in keywords:
        heading = _heading_at(text, index)
        first = heading and _first_entry(text, heading.end())
        if heading and first and first.start("short") not in listed:
            _add_list(text, first, 1 if heading["general"] else 2, listed, sites)
    for start, end in anchors:
        if (
            end + 2 >= len(text)
            or (text[end] == " " and text[end + 1].isalnum())
            or text[end] in ");"
            or start in listed
            or (text[end] == "," and not (_opens_entry(text, start) or _recurs(text, start, end)))
        ):
            continue
        end = with_final_stop(text, start, end)
        separator = _AFTER_ANCHOR.match(text, end)
        if not separator:
            continue
        entry = _ENTRY.match(text, start) if _opens_entry(text, start) else None
        if entry and entry.end() == separator.end():
            _add_list(text, entry, 0, listed, sites)
        elif separator.lastgroup != "line":
            site = site_after(text, ENTRY, start, end, separator.end())
            site.cue = COMMA_CUE if separator.lastgroup == "comma" else MARK_CUE
            site.place = 1
            sites.append(site)


def _heading_at(text: str, index: int) -> re.Match[str] | None:
    heading = _HEADING.match(text, index)
    if heading and (text[index].isupper() or ":" in heading[0] or "\n" in heading[0]):
        return heading
    return None


def _recurs(text: str, start: int, end: int) -> bool:
    """Say whether one of the next two words has the short form's initial, as a long form would."""
    words = 0
    for index in range(end + 1, min(len(text), end + 10)):
        if is_word_character(text[index]) and not is_word_character(text[index - 1]):
            words += 1
            if words <= 2 and text[index].lower() == text[start].lower():
                return True
    return False


def _opens_entry(text: str, start: int) -> bool:
    index = start - 1
    while index >= 0 and start - index < 40 and text[index] in " \t\"'*_`“‘":
        index -= 1
    return index < 0 or text[index] in "\r\n;:.|([•-+"


def _entry_at(text: str, index: int, style: str | None) -> re.Match[str] | None:
    entry = _ENTRY.match(text, index)
    if entry is None or not is_short_form(text, entry.start("short"), entry.end("short")):
        return None
    short = entry["short"]
    if short.lower() in _COLUMN_TITLES:
        return None
    # A space or a comma also follows ordinary words, so the short form must look the part.
    if entry.lastgroup == "space":
        return (
            entry
            if style in (None, "space", "spaces") and sum(map(str.isupper, short)) > 1
            else None
        )
    if entry.lastgroup == "comma" and len(short) > 5 and short[1:].islower():
        return None
    return (
        entry
        if style is None
        or entry.lastgroup == style
        or (style, entry.lastgroup) == ("space", "spaces")
        else None
    )


def _first_entry(text: str, index: int) -> re.Match[str] | None:
    entry = _entry_at(text, index, None)
    return entry or _entry_on_later_line(text, index, None)


def _entry_on_later_line(text: str, index: int, style: str | None) -> re.Match[str] | None:
    for _ in range(_MAX_LINES_SKIPPED):
        index = text.find("\n", index, index + REACH)
        if index < 0:
            return None
        limit = min(len(text), index + 80)
        while index < limit and text[index].isspace():
            index += 1
        entry = _entry_at(text, index, style)
        if entry and entry.lastgroup not in ("space", "comma", "line"):
            return entry
    return None


def _add_list(
    text: str, first: re.Match[str], headed: int, listed: set[int], sites: list[Site]
) -> None:
    """Add a site for each entry of the list that starts with `first`."""
    entries = []
    style = first.lastgroup
    entry: re.Match[str] | None = first
    while entry and entry.start("short") not in listed:
        listed.add(entry.start("short"))
        start = trim_start(text, entry.end(), len(text))
        end, following = _end_of_entry(text, start, style, headed)
        site = Site(
            ENTRY,
            entry.start("short"),
            entry.end("short"),
            start,
            trim_phrase_end(text, start, end),
        )
        site.cue = COMMA_CUE if style in ("comma", "space") else MARK_CUE
        site.headed = headed
        entries.append(site)
        if (
            following is None
            and headed
            and style not in ("comma", "space")
            and text[end : end + 1] != "."
        ):
            following = _entry_on_later_line(text, end, style)
        entry = following
    for site in entries:
        site.company = len(entries) - 1
    sites += entries


def _end_of_entry(
    text: str, start: int, style: str | None, headed: int
) -> tuple[int, re.Match[str] | None]:
    """Return where the long form from `start` ends at the latest, and the entry after it."""
    limit = min(len(text), start + REACH)
    clause = site_after(text, ENTRY, 0, 12, start).end
    if style == "cell":
        cell_end = _CELL_END.search(text, start, limit)
        clause = min(clause, cell_end.start()) if cell_end else clause
    for border in _BORDER.finditer(text, start, limit):
        mark = text[border.start()]
        on_new_line = "\n" in border[0] or "\r" in border[0]
        if mark in ",." and not on_new_line and style not in ("equals", "colon"):
            following = None
        else:
            following = _entry_at(text, border.end(), style)
        if following and mark in ",." and style == "comma":
            following = None
        if following and (headed or mark != "."):
            return min(clause, border.start()), following
        if border.start() >= clause and (on_new_line or style != "cell"):
            break
    return clause, None
