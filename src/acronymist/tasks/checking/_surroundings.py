"""What the words around a short or long form say about it."""

import re

from acronymist._results import Definition, Span
from acronymist.identify._shouting import is_ordinary
from acronymist.tasks._grammar import starts_sentence

_REACH = 60
_STATES = frozenset(
    """AL AK AZ AR CA CO CT DC DE FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ
    NM NY NC ND OH OK OR PA RI SC SD TN TX UT VT VA WA WV WI WY ON QC NSW""".split()
)
_AFTER_NAME = re.compile(
    r"""[®™] | ,?\s(?:Inc|Ltd|Corp|Co|GmbH|LLC|et\ al|software|[Vv]ersion|v\d|cell\ lines?)\b
    | \s+(?:\d{3,}(?![.,]\d|\s?%)|\d+(?:[,.)]\s|\sand\s))  # a standard's number
    | \.[a-z]{2,4}\b | \([a-rt-z]?\)  # a file or a function""",
    re.VERBOSE,
)
_INTERVAL_BEFORE = re.compile(r"9[059] ?% \Z")
_TOWN_BEFORE = re.compile(r"[A-Z][a-z]+,\s+\Z")
_ADDRESS_GOES_ON = re.compile(r"[,;.)]|\s\d{5}|\s*\Z|\n")
_CITATION_BEFORE = re.compile(r"\[(?:[A-Z][\w.-]*,\s+)*\Z")
_CITATION_AFTER = re.compile(r"(?:,\s+[A-Z][\w.-]*)*\]")
_CAPITALISED_BEFORE = re.compile(r"\b([A-Z][a-z]+) \Z")
_CAPITALISED_AFTER = re.compile(r"\)? ([A-Z][a-z]+)\b")
_LINE_START = re.compile(r"(?:\A|\n)([ \t]*)(?:[-*•] +|\w{1,2}[.)] +)?\Z")
_INDENTED_NEXT = re.compile(r"\)?:?[ \t]*\n+([ \t]*)")
_CITED = re.compile(
    r"\b(?:[Ss]ee(?: also)?|(?:known|referred to) as|also called)\s+(?:the |an? )?\Z"
)


def is_name(text: str, span: Span) -> bool:
    """Say whether the capitals name a maker, a product, a standard, a state or a cited work."""
    if _after(_AFTER_NAME, text, span) or _before(_INTERVAL_BEFORE, text, span):
        return True
    if span.text in _STATES and _before(_TOWN_BEFORE, text, span):
        return bool(_after(_ADDRESS_GOES_ON, text, span))
    if _after(_CITATION_AFTER, text, span) and _before(_CITATION_BEFORE, text, span):
        return True
    return any(not is_ordinary(word) for word in _capitalised_neighbours(text, span))


def is_part_of_a_title(text: str, phrase: Span) -> bool:
    """`Heart Rate Variability Task Force` cannot take the short form."""
    return phrase.text.split()[-1][0].isupper() and bool(_capitalised_neighbours(text, phrase))


def is_headword(text: str, span: Span) -> bool:
    """Say whether the words have a line to themselves, above an indented explanation."""
    line, following = _before(_LINE_START, text, span), _after(_INDENTED_NEXT, text, span)
    return bool(line and following and len(following[1]) > len(line[1]))


def is_only_cited(text: str, definition: Definition) -> bool:
    """Say whether a definition is a headword, a title or another name, and introduces nothing."""
    start, end = definition.long.start, max(definition.short.end, definition.long.end)
    whole = Span(text[start:end], start, end)
    if is_headword(text, whole) or _before(_CITED, text, whole):
        return True
    return definition.long.text.istitle() and len(_capitalised_neighbours(text, whole)) > 1


def _capitalised_neighbours(text: str, span: Span) -> list[str]:
    before, after = _before(_CAPITALISED_BEFORE, text, span), _after(_CAPITALISED_AFTER, text, span)
    if before and starts_sentence(text, before.start()):
        before = None
    return [neighbour[1] for neighbour in (before, after) if neighbour]


def _before(pattern: re.Pattern[str], text: str, span: Span) -> re.Match[str] | None:
    return pattern.search(text, max(0, span.start - _REACH), span.start)


def _after(pattern: re.Pattern[str], text: str, span: Span) -> re.Match[str] | None:
    return pattern.match(text, span.end, span.end + _REACH)
