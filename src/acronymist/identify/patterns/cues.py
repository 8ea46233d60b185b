"""Patterns in running prose: `heart rate, or HR for short` and `HR stands for heart rate`."""

import re

from acronymist.identify.core.scan import (
    Extents,
    cue_word_end,
    cue_word_start,
    is_closing,
    is_opening,
    is_wrapping,
    trim_end,
    trim_start,
)
from acronymist.identify.core.site import (
    ABBREVIATING_CUE,
    APPOSITION,
    AT_PHRASE,
    COMMA_CUE,
    CUE_AFTER_SHORT,
    CUE_BEFORE_SHORT,
    MARK_CUE,
    NAMING_CUE,
    Site,
)
from acronymist.identify.patterns.cue_table import CueTable
from acronymist.identify.patterns.short_forms import (
    is_short_form,
    last_capital,
    past_article,
    shares_initial,
    site_after,
    site_before,
    with_final_stop,
)
from acronymist.identify.patterns.wording import CueWording

# No cue is longer, with its leading words and adverbs.
_REACH = 100


def propose_cues(
    text: str, anchors: Extents, keywords: list[int], wording: CueWording, sites: list[Site]
) -> None:
    """Add the sites that words or punctuation announce around each anchor."""
    last_words, first_words = wording.before_short.last_words, wording.after_short.first_words
    verb_cue_ends, copulas = wording.verb_cue_ends, wording.copulas
    if keywords:
        anchors = anchors + _short_forms_beside_plain_cues(text, anchors, keywords, wording)
    for start, end in anchors:
        end = with_final_stop(text, start, end)
        before = trim_end(text, max(0, start - 40), start)
        if (
            before > 0
            and not is_opening(text[before - 1])
            and (before < start or _is_dash(text, start))
        ):
            word_end = before - 1 if text[before - 1] == "," else before
            word = cue_word_start(text, word_end)
            may_be_cue = last_words.has(text, word, word_end)
            _propose_long_before(text, before, start, end, may_be_cue, wording, sites)
            if verb_cue_ends.has(text, word, before):
                _propose_after_verb(text, before, start, end, wording, sites)
        after = _gap_end(text, end)
        word_end = cue_word_end(text, after) if after > end else after
        if first_words.has(text, after, word_end):
            _propose_long_after(text, start, end, after, wording.after_short, sites)
        if after == end + 1 and copulas.has(text, after, word_end):
            _propose_after_copula(text, start, end, word_end + 1, wording, sites)


def _is_dash(text: str, end: int) -> bool:
    return text[end - 1] == "—" or (end > 1 and text[end - 1] == "-" and text[end - 2] == "-")


def _propose_after_copula(
    text: str, start: int, end: int, first: int, wording: CueWording, sites: list[Site]
) -> None:
    """Add a site for "An FRC is a fixed rate contract"."""
    first = past_article(text, first, wording.articles)
    if shares_initial(text, start, first):
        site = site_after(text, CUE_AFTER_SHORT, start, end, first)
        site.ending = AT_PHRASE
        sites.append(site)


def _short_forms_beside_plain_cues(
    text: str, anchors: Extents, keywords: list[int], wording: CueWording
) -> Extents:
    extents = set()
    for index in keywords:
        if wording.plain_cue.search(text, max(0, index - 8), index + 24):
            for match in wording.beside_plain_cue.finditer(text, max(0, index - 40), index + 50):
                extents.add(match.span(match.lastindex or 0))
    if not extents:
        return []
    return [
        extent
        for extent in sorted(extents.difference(anchors))
        if is_short_form(text, extent[0], extent[1])
    ]


def _propose_long_before(
    text: str,
    before: int,
    start: int,
    end: int,
    may_be_cue: bool,
    wording: CueWording,
    sites: list[Site],
) -> None:
    strength = length = 0
    run = _run_before(text, before, wording.before_short) if may_be_cue else before
    if run < before:
        strength, length = wording.before_short.at_end(text[run:before])
    if strength:
        long_end = _aside_start(text, _gap_start(text, before - length))
        site = site_before(text, CUE_BEFORE_SHORT, start, end, long_end)
        site.cue = strength
    else:
        mark = _mark_before(text, before, start)
        if mark < 0 and _ends_name(text, before, start, end):
            site = site_before(text, APPOSITION, start, end, before)
        elif mark >= 0 and (
            _stands_alone(text, end, wording)
            or _ends_name(text, trim_end(text, max(0, mark - 4), mark), start, end)
        ):
            site = site_before(text, APPOSITION, start, end, mark)
            site.cue = COMMA_CUE if text[mark] == "," else MARK_CUE
        else:
            return
    if _is_for_short(text, end, wording):
        site.cue = ABBREVIATING_CUE
    site.is_announced = site.cue >= NAMING_CUE
    # A short form that closes a bracket or a line is less likely to be one item of a series.
    following = trim_start(text, end, min(len(text), end + 3))
    closes = following == len(text) or is_closing(text[following]) or text[end] in "\r\n"
    site.items_before = 0 if closes else 1
    sites.append(site)


def _ends_name(text: str, end: int, short_start: int, short_end: int) -> bool:
    """Say whether a name may stop at `end`, as in "Christian Historical Union CHU"."""
    if short_end - short_start < 3 or end == 0 or not text[end - 1].islower():
        return False
    return text[cue_word_start(text, end)] == text[last_capital(text, short_start, short_end)]


def _propose_long_after(
    text: str, start: int, end: int, first: int, table: CueTable, sites: list[Site]
) -> None:
    run = _run_after(text, first, table)
    if run == first:
        return
    strength, length = table.at_start(text[first:run])
    if strength and text[first + length : first + length + 1].isspace():
        site = site_after(text, CUE_AFTER_SHORT, start, end, first + length)
        site.cue = strength
        site.is_announced = strength >= NAMING_CUE
        site.is_given = strength == ABBREVIATING_CUE
        sites.append(site)


def _propose_after_verb(
    text: str, before: int, start: int, end: int, wording: CueWording, sites: list[Site]
) -> None:
    """Here a verb stands before the first form: "we refer to L as S", "we write S for L"."""
    word = text[cue_word_start(text, before) : before]
    if word in wording.verbs_before_short and (joint := wording.then_before_long.match(text, end)):
        site = site_after(text, CUE_AFTER_SHORT, start, end, joint.end())
    elif word in wording.then_before_short and (verb := _verb_before(text, before, wording)):
        site = site_before(text, CUE_BEFORE_SHORT, start, end, verb.end(1))
        site.start = max(site.start, verb.start(1))
    else:
        return
    site.cue = NAMING_CUE
    site.is_announced = True
    sites.append(site)


def _verb_before(text: str, end: int, wording: CueWording) -> re.Match[str] | None:
    start = max(0, end - 120)
    # A plain search for the stems is several times as quick as the pattern.
    for stem in wording.verb_stems:
        if text.find(stem, start, end) >= 0:
            return wording.verb_before_long.search(text, start, end)
    return None


def _run_before(text: str, end: int, table: CueTable) -> int:
    """Return where the table's words that run up to `end` start; `end` if none is a key word."""
    known = table.words
    has_key = False
    run = index = end
    while end - index < _REACH:
        if index > 0 and text[index - 1] == ",":
            index -= 1
        start = cue_word_start(text, index)
        word = text[start:index]
        is_key = known.get(word)
        if is_key is None and (run == end or not word.endswith(table.adverb_endings)):
            break
        has_key = has_key or is_key is True
        run = index = start
        while index > 0 and end - index < _REACH and text[index - 1].isspace():
            index -= 1
        if index == run:
            break
    return run if has_key else end


def _run_after(text: str, start: int, table: CueTable) -> int:
    """Return where the table's words that run from `start` end; `start` if none is a key word."""
    known = table.words
    has_key = False
    limit = min(len(text), start + _REACH)
    run = index = start
    while index < limit:
        first, index = index, cue_word_end(text, index)
        word = text[first:index]
        is_key = known.get(word)
        if is_key is None and (run == start or not word.endswith(table.adverb_endings)):
            break
        has_key = has_key or is_key is True
        if index < limit and text[index] in ",:":
            index += 1
        run = index
        while index < limit and text[index].isspace():
            index += 1
    return run if has_key else start


def _gap_start(text: str, end: int) -> int:
    """Move `end` back over the space, and the comma or dash, that part a cue from its long form."""
    limit = max(0, end - _REACH)
    while end > limit and text[end - 1].isspace():
        end -= 1
    if end > 0 and text[end - 1] in ",—–":
        return end - 1
    return text.rfind(" ", 0, end) if text.endswith((" -", " --"), 0, end) else end


def _aside_start(text: str, end: int) -> int:
    """Move `end` back over an aside: "cystic fibrosis (SIS-tik fi-BRO-sis), or CF"."""
    if end == 0 or text[end - 1] != ")":
        return end
    opening = text.rfind("(", max(0, end - _REACH), end)
    return opening - 1 if opening > 0 and text[opening - 1] == " " else end


def _gap_end(text: str, start: int) -> int:
    """Move `start` past the quotes, space, and comma or dash that part a short form from a cue."""
    limit = min(len(text), start + 24)
    while start < limit and is_wrapping(text[start]):
        start += 1
    while start < limit and (text[start].isspace() or text[start] in ",—–"):
        start += 1
    return start


def _mark_before(text: str, before: int, start: int) -> int:
    """Return the index of the comma, colon, dash or cell border before a short form, or -1."""
    last = text[before - 1]
    if last in ",;:—–=|":
        return before - 1
    if last == "-":
        return before - 2 if before > 1 and text[before - 2] in "- " else -1
    if start == before + 1:
        return before if text[before] == "\t" else -1
    gap = text[before:start]
    return before if "\n" not in gap and "  " in gap else -1


def _stands_alone(text: str, end: int, wording: CueWording) -> bool:
    """Say whether punctuation or the end of the line follows, and not more of a phrase."""
    limit = min(len(text), end + 4)
    while end < limit and (text[end] == " " or is_wrapping(text[end])):
        end += 1
    return (
        end == len(text)
        or text[end] in ",.;:—–-|\t\r\n"
        or is_closing(text[end])
        or _is_for_short(text, end - 1, wording)
    )


def _is_for_short(text: str, end: int, wording: CueWording) -> bool:
    first_words, first = wording.for_short_starts, _gap_end(text, end)
    if not first_words.has(text, first, cue_word_end(text, first)):
        return False
    return wording.for_short.match(text, end) is not None
