"""What the words around a short or long form say about it."""

import re

from acronymist._results import Definition, Span
from acronymist.identify.mentions.shouting import is_ordinary
from acronymist.lang.language import ENGLISH

_REACH = 60
_SENTENCE_REACH = 200

_AFTER_NAME = re.compile(
    r"""[®™] | ,?\s(?:Inc|Ltd|Corp|Co|GmbH|LLC|et\ al|software|[Vv]ersion|v\d)\b  # a maker
    | \s+(?:[A-Z]+-?\d\d | (?:[A-Z]+\s)?\d{3,}(?![.,]\d|\s?%) | \d+(?:[,.)]\s|\sand\s))  # a model
    | \s[A-Z][a-z]+;?\s[A-Z][a-z]+  # a journal, or a product and its maker
    | (?:(?:/|,?\sand\s|,?\sor\s|,\s)[A-Z]\w+){0,3}
      \s(?:genes?|mutations?|wild-type|mutants?|exon|alleles?|locus|strains?|cell\ lines?)\b
    | -(?:[a-z]{1,2}\b(?<!on)(?<!in)|[A-Z][a-z])  # part of a longer name
    | [\s-](?:segment|interval|wave|angle|motif|domain|formula)s?\b  # named by letters
    | \.[a-z]{2,4}\b | \([a-rt-z]?\)  # a file or a function""",
    re.VERBOSE,
)
_BEFORE_LABEL_OR_UNIT = re.compile(
    r"(?:\b(?:stage|grade|phase|figure|fig\.|table|appendix|annex|strain|group)|\d\.\d+)\s\Z"
    r"|9[059] ?% ?\Z",
    re.IGNORECASE,
)
_INSIDE_NAME = re.compile(
    r"""(?: \w[A-Z\d]\w*- | \b(?!Anti|Non|Pre|Post|Multi|Inter|Intra)[A-Z][a-z]+-
    | [a-z]\ (?:[A-Z][a-z]+\ ){2} | [®™]\ )\Z""",
    re.VERBOSE,
)
_THREE_IN_CAPITALS = re.compile(r"\b[A-Z]{2,}(?: [A-Z]{2,}\b){2,}")
_CAPITALISED_BEFORE = re.compile(r"\b([A-Z][a-z]+) (?:of )?\Z")
_CAPITALISED_AFTER = re.compile(r"\)?(?: |\n +)([A-Z][a-z]+)\b")
_QUOTATION = re.compile(r'“[^“”]{1,200}”|‘[^‘’]{1,200}’|(?<!\w)"(?=\w)[^"]{1,200}"')
_CITATION_KEYS = re.compile(r"\[[A-Z][\w.-]*(?:,\s+[A-Z][\w.-]*)*\]")

_ITEM = r"[A-Z][\w/-]*(?:\s(?:of\s)?[A-Z][\w/-]*){0,3}"
_CAPITALISED_LIST = re.compile(rf"\b{_ITEM}((?:(?:[,;]\s(?:and\s|or\s)?|\sand\s){_ITEM}){{2,}})")
_NAME_AMONG_CAPITALS = re.compile(r"[A-Z](?:[a-z]{3}|\d)")
_ABOUT_GENES = re.compile(
    r"""\b(?:genes?|genotypes?|proteins?|kinases?|enzymes?|transcription|(?:co|over)?expression
    |phosphorylat\w+|signall?ing|tumou?r\ suppressor|oncogen\w+|(?:cyto|chemo)kines?)\b""",
    re.VERBOSE | re.IGNORECASE,
)

_STATES = frozenset(
    """AL AK AZ AR CA CO CT DC DE FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ
    NM NY NC ND OH OK OR PA RI SC SD TN TX UT VT VA WA WV WI WY ON QC NSW""".split()
)
_TOWN_BEFORE = re.compile(r"[A-Z][a-z]+,\s+\Z")
_ADDRESS_GOES_ON = re.compile(r"[,;.)]|\s\d{5}|\s*\Z|\n")

_INITIALS = re.compile(r"\((?:(?:[A-Z][a-z]?[.-]{0,2}){2,4}(?:,?\sand\s|[,;]\s|(?=\))))+\)")
_PEOPLE = re.compile(
    r"""\b(?:authors?|investigators?|re(?:view|search|ad)ers?|raters?|assessors?|observers?|coders?
    |experts?|members?|representatives?|surgeons?|\w+(?:logist|ician)s?|of\ us)\b[^.]*\Z""",
    re.VERBOSE,
)

_BRACKET_BEFORE = re.compile(r"[^\W\d]\d?[\"”’]?\s[(\[][\"“‘]?\Z")
_BRACKET_AFTER = re.compile(r"[\"”’]?(?:[)\]]| ?[/(])")
_GLOSS_AFTER = re.compile(r"\s\((\w)[\w-]+\s[A-Za-z]")
_VALUE_AFTER = re.compile(r"[)\]] ?[,:=] ?[-−]?\d")
_LINE_START = re.compile(r"(?:\A|\n)([ \t]*)(?:[-*•] +|\w{1,2}[.)] +)?\Z")
_INDENTED_NEXT = re.compile(r"\)?:?[ \t]*\n+([ \t]*)")
_CITED = re.compile(
    r"\b(?:See\s+|(?:also|sometimes|often) (?:known as|referred to as|called)\s[^.,]*)\Z",
    re.IGNORECASE,
)


def is_name(text: str, span: Span) -> bool:
    """Say whether the capitals name a maker, a product, a gene, a unit, a person or a work."""
    after_town = span.text in _STATES and _before(_TOWN_BEFORE, text, span)
    initials, listed = _around(_INITIALS, text, span), _around(_CAPITALISED_LIST, text, span)
    return bool(
        _after(_AFTER_NAME, text, span)
        or _before(_BEFORE_LABEL_OR_UNIT, text, span)
        or _before(_INSIDE_NAME, text, span)
        or (after_town and _after(_ADDRESS_GOES_ON, text, span))
        or _around(_CITATION_KEYS, text, span)
        or _around(_THREE_IN_CAPITALS, text, span)
        or (listed and _NAME_AMONG_CAPITALS.search(listed[1]))
        or (
            initials
            and _PEOPLE.search(text, max(0, span.start - _SENTENCE_REACH), initials.start())
        )
        or not all(map(is_ordinary, _capitalised_neighbours(text, span)))
    )


def is_part_of_a_title(text: str, phrase: Span) -> bool:
    """Neither a quotation nor `Heart Rate Variability Task Force` can take the short form."""
    if _around(_QUOTATION, text, phrase):
        return True
    return phrase.text.split()[-1][0].isupper() and bool(_capitalised_neighbours(text, phrase))


def is_among_genes(text: str, span: Span) -> bool:
    """Say whether the text close by speaks of genes or proteins, which go by their symbols."""
    return bool(_ABOUT_GENES.search(text, max(0, span.start - 2 * _REACH), span.end + 2 * _REACH))


def looks_defined(text: str, span: Span) -> bool:
    """Say whether brackets set the short form as in a definition."""
    gloss = _after(_GLOSS_AFTER, text, span)
    if gloss and gloss[1].upper() in span.text:
        return True
    return bool(_after(_BRACKET_AFTER, text, span) and _before(_BRACKET_BEFORE, text, span))


def is_headword(text: str, span: Span) -> bool:
    """Say whether the words have a line to themselves, above an indented explanation."""
    line, following = _before(_LINE_START, text, span), _after(_INDENTED_NEXT, text, span)
    return bool(line and following and len(following[1]) > len(line[1]))


def is_only_cited(text: str, definition: Definition) -> bool:
    """Say whether a definition is a headword, a title or another name, and introduces nothing."""
    start, end = definition.long.start, max(definition.short.end, definition.long.end)
    whole = Span(text[start:end], start, end)
    if is_headword(text, whole) or _CITED.search(text, max(0, start - _SENTENCE_REACH), start):
        return True
    quotation = _around(_QUOTATION, text, whole)
    if quotation and quotation.end() > end:
        return True
    return definition.long.text.istitle() and len(_capitalised_neighbours(text, whole)) > 1


def is_used_where_defined(text: str, definition: Definition) -> bool:
    """`over DNS (Domain Name System)` and `odds ratio [OR], 1.2` use their short forms."""
    short = definition.short
    return short.start < definition.long.start or bool(_after(_VALUE_AFTER, text, short))


def _capitalised_neighbours(text: str, span: Span) -> list[str]:
    before, after = _before(_CAPITALISED_BEFORE, text, span), _after(_CAPITALISED_AFTER, text, span)
    if before and ENGLISH.sentences.starts_at(text, before.start()):
        before = None
    return [neighbour[1] for neighbour in (before, after) if neighbour]


def _before(pattern: re.Pattern[str], text: str, span: Span) -> re.Match[str] | None:
    return pattern.search(text, max(0, span.start - _REACH), span.start)


def _after(pattern: re.Pattern[str], text: str, span: Span) -> re.Match[str] | None:
    return pattern.match(text, span.end, span.end + _REACH)


def _around(pattern: re.Pattern[str], text: str, span: Span) -> re.Match[str] | None:
    matches = pattern.finditer(
        text, max(0, span.start - _SENTENCE_REACH), span.end + _SENTENCE_REACH
    )
    return next((each for each in matches if each.start() <= span.start < each.end()), None)
