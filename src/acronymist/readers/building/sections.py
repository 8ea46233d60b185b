"""What a heading says about the blocks under it, for every format alike."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from acronymist._document import BlockKind
from acronymist.lang.catalogue import every_heading
from acronymist.lang.phrases import any_of, expanded
from acronymist.readers.building.looks import capitalised_share
from acronymist.text.lazy_pattern import lazy_pattern
from acronymist.text.sentences import ends_sentence
from acronymist.text.shapes import has_inner_capital

GUESSED = 0
"""The level of a heading that is known only by its looks."""

LONGEST_ABSTRACT = 5_000
"""How many characters an abstract may have, where the markup does not say where it ends."""

_TITLES = every_heading()
_NUMBER = rf"""(?:{any_of(_TITLES.divisions + _TITLES.captions)}\b\W*\w{{0,4}}\b[\d.]*
    |[a-z]?[\d.]+|[ivx]+\b|[a-z][.)\s])"""
# Chinese and Japanese words follow one another with no gap.
_WORD_END = r"(?![a-zß-џ\d_])"
_TITLE = lazy_pattern(
    rf"""\W*(?:{_NUMBER}\W*)?(?:
      (?P<abstract>{any_of(_TITLES.abstract)}) | (?P<opening>{any_of(_TITLES.opening_abstract)})
    | (?P<references>{any_of(_TITLES.references)})
    | (?>(?:(?P<glossary>{any_of(_TITLES.abbreviations + _TITLES.glossary)})
        | {any_of(_TITLES.fillers)}){_WORD_END}\W*)+(?(glossary)|(?!))
    )\W*""",
    re.VERBOSE,
)
# Few titles hold one of these, so many a page is read without compiling that pattern.
_KEY_WORDS = {
    max(words, key=len).casefold()
    for kind in ("abstract", "opening_abstract", "references", "abbreviations", "glossary")
    for words in expanded(getattr(_TITLES, kind))
}
_RUN_IN_TITLE = re.compile(r"((?:[^\W\d_]| ){2,40}?) ?[:.—–：]")
_AFTER_ABSTRACT = lazy_pattern(
    rf"[\W\d]*{any_of(_TITLES.after_abstract + _TITLES.keywords)}\b", re.IGNORECASE
)
_CITATION = re.compile(r"^\W*\[|\b(?:1[89]|20)\d\d[a-z]?\b|https?://|\bdoi\b|\bet al\b")
_BRACKETED = re.compile(r".*\(\S+\)$")
_TERM = re.compile(r"[^.\n]{1,60}?(?:[:=\t\n]| [-–—] )")
_LEAD_IN = re.compile(r"(?:[A-Z][a-z]*,?|An?) (?:[a-z]\S* ){2}[^\t;]*[.:]$")

_LONGEST_TITLE = 80
_LONGEST_BYLINE = 400
_LONGEST_FRONT_MATTER = 20_000
_LONGEST_BARE_ITEM = 200


class Part(NamedTuple):
    """A block as its own markup or looks describe it. `level` is a heading's."""

    kind: BlockKind
    level: int
    text: str


def section_kind(title: str, *, is_opening: bool = False) -> BlockKind | None:
    """Return the kind of block that this title announces, if it announces one.

    "Zusammenfassung" is an abstract if it `is_opening` the document, and else a summary.
    """
    if len(title) > _LONGEST_TITLE or not any(map(title.casefold().__contains__, _KEY_WORDS)):
        return None
    match = _TITLE.fullmatch(title.lower())
    if match is None:
        return None
    if match["opening"]:
        return "abstract" if is_opening else None
    return "abstract" if match["abstract"] else "glossary" if match["glossary"] else "references"


def kinds_in_context(parts: Iterable[Part]) -> Iterator[BlockKind]:
    """Yield each part's kind, given the headings above it."""
    section: BlockKind | None = None
    section_level = size = 0
    has_entries = False
    parts = list(parts)
    opening = _opening(parts)
    for index, (kind, level, text) in enumerate(parts):
        may_announce = kind in ("heading", "body", "caption")
        announced = section_kind(text, is_opening=index < opening) if may_announce else None
        if announced:
            section, section_level, size = announced, level, 0
            has_entries = False
            yield "caption" if kind == "caption" else "heading"
        elif kind == "heading" and not (level == GUESSED and _is_item(section, text)):
            if not _is_subheading(section, section_level, level, text):
                section = None
            yield kind
        elif kind == "footnote" and section == "references" and has_entries and _is_remark(text):
            # A document's notes come last, whatever its last heading is.
            yield kind
        else:
            has_entries |= kind != "footnote"
            if section == "abstract" and (size > LONGEST_ABSTRACT or _AFTER_ABSTRACT.match(text)):
                section = None
            size += len(text)
            if section and _belongs(section, kind, text):
                yield section
            else:
                yield _own_kind(kind, text, index < opening)


def _opening(parts: list[Part]) -> int:
    """Return how many parts come before the introduction, or else before there is much text."""
    size = brief = 0
    for index, (kind, _, text) in enumerate(parts):
        if kind == "heading" and _AFTER_ABSTRACT.fullmatch(text):
            return index
        if size > _LONGEST_FRONT_MATTER:
            break
        brief += size < _LONGEST_BYLINE
        size += len(text) * (kind == "body")
    return brief


def _is_item(section: BlockKind | None, text: str) -> bool:
    """Tell an entry of a list from the heading that it looks like."""
    if section == "references":
        return bool(_CITATION.search(text))
    is_entry = (_opens_with_acronym(text) and len(text.split()) > 1) or _BRACKETED.match(text)
    return section == "glossary" and not text.isupper() and bool(is_entry)


def _is_remark(text: str) -> bool:
    """Tell a note from an entry of a reference list that is set, or laid out, as one."""
    is_sentence = text[:1].isalpha() and len(text.split()) > 3 and ends_sentence(text.rstrip(":"))
    return is_sentence and not _CITATION.search(text) and capitalised_share(text) < 0.5


def _opens_with_acronym(text: str) -> bool:
    return any(map(has_inner_capital, text.split(maxsplit=1)[:1]))


def _is_subheading(section: BlockKind | None, section_level: int, level: int, text: str) -> bool:
    if section == "glossary":
        return len(text) == 1
    return level > section_level > GUESSED and not _AFTER_ABSTRACT.match(text)


def _belongs(section: BlockKind, kind: BlockKind, text: str) -> bool:
    # A heading that went unnoticed must not turn the rest of a document into references.
    if section == "references":
        return len(text) <= _LONGEST_BARE_ITEM or bool(_CITATION.search(text))
    if section == "glossary":
        is_prose = _LEAD_IN.match(text) or (
            len(text) > _LONGEST_BARE_ITEM and not (_TERM.match(text) or _opens_with_acronym(text))
        )
        return kind in ("table", "heading") or (kind == "body" and not is_prose)
    return kind == "body"


def _own_kind(kind: BlockKind, text: str, is_opening: bool) -> BlockKind:
    if kind == "table":
        corner = text[:_LONGEST_TITLE].partition("\t")[0]
        return "glossary" if section_kind(corner) == "glossary" else kind
    title = _RUN_IN_TITLE.match(text) if kind in ("body", "footnote") else None
    announced = section_kind(title[1], is_opening=is_opening) if title else None
    return announced if announced and announced != "references" else kind
