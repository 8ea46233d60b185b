"""Patterns in running prose: `heart rate, or HR for short` and `HR stands for heart rate`."""

import re

from acronymist.identify.core.scan import (
    Extents,
    is_closing,
    is_opening,
    is_padding,
    is_wrapping,
    trim_end,
    trim_start,
)
from acronymist.identify.core.site import (
    ABBREVIATING_CUE,
    APPOSITION,
    COMMA_CUE,
    CUE_AFTER_SHORT,
    CUE_BEFORE_SHORT,
    MARK_CUE,
    NAMING_CUE,
    Site,
)
from acronymist.identify.patterns.short_forms import (
    ONE_WORD,
    is_short_form,
    site_after,
    site_before,
    with_final_stop,
)

_QUOTES = "[\"'*_`“”‘’]{0,3}"
_ADVERBS = """also often commonly usually generally better widely more now simply just sometimes
    frequently typically otherwise hereafter hereinafter henceforth here herein
    collectively""".split()
_ADVERB = f"(?:{'|'.join(_ADVERBS)})"
# The groups are named after the strength of their cue.
_BEFORE_SHORT = re.compile(
    rf"""(?:\s*[,—–]|\s+--?)?\s*(?<![\w])
    (?:(?:which|that|and|or|is|are|was|were|will|shall|be|we|{_ADVERB}),?\s+){{0,5}}
    (?:(?P<abbreviating>(?:abbreviated?|shorten(?:ed)?)(?:\s+{_ADVERB})?(?:\s+(?:as|to|by))?|abbr(?:ev)?\.
        |(?:in|for)\s+short,?|(?:known\s+by|with|under)\s+(?:the|its)\s+(?:acronym|abbreviation|initials))
      |(?P<naming>here(?:in)?after|henceforth|a\.?k\.?a\.?|(?:known|refer(?:red)?\s+to)(?:\s+{_ADVERB})?\s+as
        |denoted?(?:\s+(?:as|by))?)
      |(?P<mark>call(?:ed)?|term(?:ed)?|named?|dub(?:bed)?|designated?(?:\s+as)?|coined|i\.e\.,?|namely,?)
      |(?P<comma>or(?:\s+simply|\s+just)?))
    (?:\s+(?:the|an?))?\s+{_QUOTES}\Z""",
    re.VERBOSE,
)
_AFTER_SHORT = re.compile(
    rf"""{_QUOTES}(?:,?\s+|\s*[—–]\s*)(?:(?:which|that|{_ADVERB}|is|are|was|shall|will|being)\s+){{0,3}}
    (?:(?P<abbreviating>(?:stands?|stood|standing|short(?:hand)?)\s+for|abbreviates|expands\s+to
        |(?:an?|the)\s+(?:acronym|abbreviation|initialism|short(?:ened)?\s+form)\s+(?:for|of))
      |(?P<mark>mean(?:s|ing)?|denot(?:es?|ing)|refers?\s+to|represents|indicates|i\.e\.,?|to\s+(?:mean|denote)
        |(?:known|defined)\s+as)
      |(?P<comma>or))[:,]?\s""",
    re.VERBOSE,
)
# Here the verb stands before the first form: "we refer to L as S", "we write S for L".
_VERB_BEFORE_LONG = re.compile(
    r"\b(?:refers?\s+to|abbreviates?|denotes?|shortens?)\s+(?!as\b|by\b)"
    r"(\w[^.;]{2,99}?)\s+(?:as|by|to)\Z"
)
_FOR_LONG = re.compile(rf"{_QUOTES}\s+for\s")
_FOR_SHORT = re.compile(rf"{_QUOTES},?\s+(?:for|in)\s+short\b")
_STRENGTHS = {
    "abbreviating": ABBREVIATING_CUE,
    "naming": NAMING_CUE,
    "mark": MARK_CUE,
    "comma": COMMA_CUE,
}

# Checking these first spares most short forms the slow search backwards.
_LAST_WORDS_OF_CUES = frozenset(
    """as to by or simply just abbreviated abbreviate shortened abbr. abbrev. short short, acronym
    abbreviation initials hereafter hereinafter henceforth aka a.k.a. a.k.a denoted denote call
    called term termed name named dub dubbed designate designated coined i.e. i.e., namely namely,
    here herein""".split()
)
_PARTICLES = frozenset({"as", "by", "to"})
_FILLERS = frozenset("a an the to is are was that which will shall being".split())
_FIRST_WORDS_OF_CUES = frozenset(
    """stand stands stood standing short shorthand shortened abbreviates expands acronym
    abbreviation initialism mean means meaning denote denotes denoting refer refers represents
    indicates i known defined or""".split()
    + _ADVERBS
)
_VERBS_BEFORE_PARTICLES = frozenset(
    """known to referred refer denoted denote abbreviated abbreviate shortened designated designate
    here herein hereafter hereinafter henceforth simply commonly collectively""".split()
)

# After a cue this plain, a short form need not have two capitals.
_BESIDE_PLAIN_CUE = re.compile(
    rf"""(?<![\w.-])({ONE_WORD}){_QUOTES},?\s+(?:(?:which\s+)?(?:is\s+)?(?:stands|short|an\s+abbreviation)\s+for|for\s+short)\b
    |\b(?:abbreviated|shortened)\s+(?:(?:as|to)\s+)?{_QUOTES}({ONE_WORD})""",
    re.VERBOSE,
)
_PLAIN_CUE = re.compile(r"(?<=for\s)short\b|short\s+for|stands\s+for|abbreviat|shortened\s+to")


def propose_cues(text: str, anchors: Extents, keywords: list[int], sites: list[Site]) -> None:
    """Add the sites that words or punctuation announce around each anchor."""
    for start, end in anchors + _short_forms_beside_plain_cues(text, anchors, keywords):
        end = with_final_stop(text, start, end)
        _propose_long_before(text, start, end, sites)
        _propose_after_verb(text, start, end, sites)
        cue = _AFTER_SHORT.match(text, end) if _may_start_cue(text, end) else None
        if cue:
            site = site_after(text, CUE_AFTER_SHORT, start, end, cue.end())
            site.cue = _STRENGTHS[cue.lastgroup or ""]
            sites.append(site)


def _short_forms_beside_plain_cues(text: str, anchors: Extents, keywords: list[int]) -> Extents:
    extents = set()
    for index in keywords:
        if _PLAIN_CUE.match(text, index):
            for match in _BESIDE_PLAIN_CUE.finditer(text, max(0, index - 40), index + 50):
                extents.add(match.span(match.lastindex or 0))
    if not extents:
        return []
    return [
        extent
        for extent in sorted(extents.difference(anchors))
        if is_short_form(text, extent[0], extent[1])
    ]


def _propose_long_before(text: str, start: int, end: int, sites: list[Site]) -> None:
    before = trim_end(text, max(0, start - 40), start)
    if before == 0 or before == start or is_opening(text[before - 1]):
        return
    cue = None
    if _may_end_cue(text, before):
        reach = 6 if text[before - 3 : before] == " or" else 70
        cue = _BEFORE_SHORT.search(text, max(0, before - reach), start)
    if cue:
        site = site_before(text, CUE_BEFORE_SHORT, start, end, cue.start())
        site.cue = _STRENGTHS[cue.lastgroup or ""]
    else:
        mark = _mark_before(text, before, start)
        if mark < 0 or not _stands_alone(text, end):
            return
        site = site_before(text, APPOSITION, start, end, mark)
        site.cue = COMMA_CUE if text[mark] == "," else MARK_CUE
    if _FOR_SHORT.match(text, end):
        site.cue = ABBREVIATING_CUE
    # A short form that closes a bracket or a line is less likely to be one item of a series.
    following = trim_start(text, end, min(len(text), end + 3))
    site.place = (
        0 if following == len(text) or is_closing(text[following]) or text[end] in "\r\n" else 1
    )
    sites.append(site)


def _propose_after_verb(text: str, start: int, end: int, sites: list[Site]) -> None:
    before = trim_end(text, max(0, start - 6), start)
    # Only "write" and words of two letters are worth a closer look.
    if before < 5 or not (text[before - 3].isspace() or text[before - 5] == "w"):
        return
    word = text[_token_start(text, before) : before]
    if word == "write" and (joint := _FOR_LONG.match(text, end)):
        site = site_after(text, CUE_AFTER_SHORT, start, end, joint.end())
    elif word in _PARTICLES and (verb := _verb_before(text, before)):
        site = site_before(text, CUE_BEFORE_SHORT, start, end, verb.end(1))
        site.start = max(site.start, verb.start(1))
    else:
        return
    site.cue = NAMING_CUE
    sites.append(site)


def _verb_before(text: str, end: int) -> re.Match[str] | None:
    start = max(0, end - 120)
    # A plain search for the stems is several times as quick as the pattern.
    for stem in ("refer", "abbreviate", "denote", "shorten"):
        if text.find(stem, start, end) >= 0:
            return _VERB_BEFORE_LONG.search(text, start, end)
    return None


def _may_end_cue(text: str, end: int) -> bool:
    start = _token_start(text, end)
    word = text[start:end]
    if word == "the" or word == "a" or word == "an":
        end = trim_end(text, max(0, start - 20), start)
        start = _token_start(text, end)
        word = text[start:end]
    if word in _PARTICLES:
        end = trim_end(text, max(0, start - 20), start)
        return text[_token_start(text, end) : end] in _VERBS_BEFORE_PARTICLES
    return word in _LAST_WORDS_OF_CUES


def _may_start_cue(text: str, index: int) -> bool:
    """Say whether the next word, or the one after a word of little meaning, could be a cue's."""
    for _ in range(2):
        limit = min(len(text), index + 24)
        while index < limit and (text[index] in ",—–" or is_padding(text[index])):
            index += 1
        start = index
        while index < limit and "a" <= text[index] <= "z":
            index += 1
        word = text[start:index]
        if word not in _FILLERS:
            return word in _FIRST_WORDS_OF_CUES
    return True


def _token_start(text: str, end: int) -> int:
    start = end
    while (
        start > 0
        and end - start < 14
        and not (text[start - 1].isspace() or text[start - 1] in "(—")
    ):
        start -= 1
    return start


def _mark_before(text: str, before: int, start: int) -> int:
    """Return the index of the comma, colon, dash or cell border before a short form, or -1."""
    last = text[before - 1]
    if last in ",;:—–=|":
        return before - 1
    if last == "-":
        return before - 2 if before > 1 and text[before - 2] in "- " else -1
    gap = text[before:start]
    return before if (len(gap) > 1 and "\n" not in gap and "  " in gap) or gap == "\t" else -1


def _stands_alone(text: str, end: int) -> bool:
    """Say whether punctuation or the end of the line follows, and not more of a phrase."""
    limit = min(len(text), end + 4)
    while end < limit and (text[end] == " " or is_wrapping(text[end])):
        end += 1
    return (
        end == len(text)
        or text[end] in ",.;:—–-|\t\r\n"
        or is_closing(text[end])
        or _FOR_SHORT.match(text, end - 1) is not None
    )
