"""The places in a text where no other words may stand for a short form or a long one."""

import re
from collections.abc import Iterator
from functools import cache

from acronymist._document import Document, markup_of
from acronymist._results import Span
from acronymist.lang.language import Language
from acronymist.lang.phrases import any_of
from acronymist.text.extents import Extents, addresses

FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*[\r\n]+\w[\w-]* ?[:=].*?[\r\n]\1", re.DOTALL)

_REACH = 60
_FENCE = re.compile(r"(?<![^\r\n])[ \t]*(`{3,}(?![^\r\n]*`)|~{3,})")
_CODE_SPAN = re.compile(r"(?<!`)(`{1,3})(?!`)(?:(?!\n\s*\n).){1,1000}?(?<!`)\1(?!`)", re.DOTALL)
_LINK_LABEL = re.compile(r"(?<![^\r\n]) {0,3}\[([^\[\]]{1,200})\]:[ \t]*\S+")
_BRACKETS = re.compile(r"\[([^\[\]]{0,1000})\](\([^()]{0,2000}\)|\[[^\[\]]{0,200}\])?")
# Wiki links, templates, cross-references, maths and imports, where no reader took them out.
_OTHER_MARKUP = re.compile(
    r"""\[\[[^\[\]\n]{1,200}\]\] | \[\^[^\]\s]{1,80}\] | <<[^<>\n]{1,200}>>
    | \{[{%\#][^{}\n]{1,200}\} | \\[a-zA-Z]{1,30}\{[^{}\n]{1,200}\} | \\\(.{1,300}?\\\)
    | \$\$[^$]{1,2000}\$\$ | \$(?=[^\s\d])[^$\n]{1,200}(?<=\S)\$(?!\d)
    | <%.{1,300}?%> | \$\{[^{}\n]{1,200}\} | (?<![\w:]):\w{1,40}:(?!\w) | &\w{1,40};
    | (?<![^\r\n])import\ [^\r\n]{1,300}\ from\ ["'][^\r\n]*""",
    re.VERBOSE,
)
# A file's name, or a path: "HRV.csv", "data/HRV/x", "./HRV" or "C:\HRV", but not "PET/CT/MRI".
_PATH = re.compile(
    r"""(?<![^\s(\[<"'“‘`=])(?:[\w./\\~-]*\w\.[a-z][a-z\d]{0,7}\b(?<!\.[a-z])
    | (?:[.~]{0,2}/|[A-Za-z]:\\)[\w./\\-]+ | (?=[\w.-]*[/\\][\w.-]+[/\\])[a-z][\w./\\-]+
    | [\w.-]+(?:/[\w.-]+)*/(?![\w(\[]) | \w+(?:\\\w+)+ | [@\#][\w:.-]+ | --?[A-Za-z][\w=-]*)""",
    re.VERBOSE,
)
_NAME_BEFORE = re.compile(r"(?:[a-z,]\s+[A-Z][a-z]+-|[A-Z]{2}[-‐‑]|[^\W_]_|\w[.@=]|\w::|[$\\])\Z")
_NAME_AFTER = re.compile(r"[-‐‑.:]\d|_[^\W_]|\.[A-Z]{2}|\.…|:[A-Z:]|\(\)|[-‐‑][A-Z]|[®™+#@=]")
_NAME_AROUND = re.compile(r"(?<=[a-z]-)\w+-[A-Z]")
_QUOTES = frozenset(['""', "''", "“”", "‘’", "«»", "„“", "»«", "「」", "『』"])


def closed_extents(document: Document) -> Extents:
    """Return a document's code, links, paths and addresses, whether or not they are marked."""
    return Extents([*marked_extents(document), *unmarked_extents(document.text)])


def marked_extents(document: Document) -> list[tuple[int, int]]:
    """Return the code and the links. In plain text they are known by Markdown's signs."""
    text, markup = document.text, markup_of(document)
    extents = [(a, b) for kind, a, b in markup.traits if kind in ("link", "literal")]
    return [*extents, *_code(text), *_links(text)] if markup.format == "text" else extents


def unmarked_extents(text: str) -> list[tuple[int, int]]:
    """Return the paths, the addresses, and the markup that no reader took out."""
    found = (*_PATH.finditer(text), *_OTHER_MARKUP.finditer(text))
    return [*(each.span() for each in found), *addresses(text)]


def is_inside_a_name(text: str, span: Span) -> bool:
    """`Loc-RIB`, `Adj-RIB-In` and `WDN-16-2` are names of their own, as `anti-TNF` is not."""
    return bool(
        _NAME_BEFORE.search(text, max(0, span.start - _REACH), span.start)
        or _NAME_AFTER.match(text, span.end)
        or _NAME_AROUND.match(text, span.start)
    )


def is_talked_about(text: str, span: Span, language: Language) -> bool:
    """Say whether the sentence is about these very letters, as in `HRV stands for …`."""
    after = text[span.end : span.end + 3].lstrip(".,\u00a0\u202f ")[:1]
    before = text[max(0, span.start - 2) : span.start]
    # French sets a space inside its quotation marks.
    before = "«" if before.rstrip() == "«" else before[-1:]
    mentioned_before, mentioned_after = _mentioning(language)
    return bool(
        before + after in _QUOTES
        or mentioned_before.search(text, max(0, span.start - _REACH), span.start)
        or mentioned_after.match(text, span.end, span.end + _REACH)
    )


@cache
def _mentioning(language: Language) -> tuple[re.Pattern[str], re.Pattern[str]]:
    words, writing = language.editing, language.writing
    edge, space = (r"\b", r"\s") if writing.has_spaces and not writing.particles else ("", "")
    before = rf"{edge}{any_of(words.before_mentioned)}[,:]?{space}[\s*_\"'“‘]*\Z"
    after = rf"[*_\"'”’]*,?{space}\s*(?:which\s+)?{any_of(words.after_mentioned)}{edge}"
    return re.compile(before, re.IGNORECASE), re.compile(after)


def _code(text: str) -> Iterator[tuple[int, int]]:
    if front_matter := FRONT_MATTER.match(text):
        yield front_matter.span()
    opening = None
    for fence in _FENCE.finditer(text):
        if opening is None:
            opening = fence
        elif fence[1].startswith(opening[1]):
            yield opening.start(), fence.end()
            opening = None
    yield from (span.span() for span in _CODE_SPAN.finditer(text))


def _links(text: str) -> Iterator[tuple[int, int]]:
    labels = set()
    for definition in _LINK_LABEL.finditer(text):
        labels.add(definition[1].casefold())
        yield definition.span()
    for link in _BRACKETS.finditer(text):
        if link[2] or link[1].casefold() in labels:
            yield link.span()
