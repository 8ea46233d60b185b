"""The parts of a paper that no heading need announce: its byline, abstract and references."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from acronymist.lang.catalogue import every_heading
from acronymist.lang.phrases import any_of
from acronymist.readers.building.looks import capitalised_share
from acronymist.readers.building.sections import LONGEST_ABSTRACT, section_kind
from acronymist.readers.pdf.paragraphs import Paragraph

_TITLES = every_heading()
_AFFILIATIONS = re.compile(any_of(_TITLES.affiliations), re.IGNORECASE)
_INSTITUTION = re.compile(rf"{any_of(_TITLES.institutions)}|\w@\w")
_ORCID = re.compile(r"\b(?:\d{4}-){3}\d{3}[\dX]\b")
_ABSTRACT = re.compile(any_of(_TITLES.abstract + _TITLES.opening_abstract), re.IGNORECASE)
_PART_OF_ABSTRACT = re.compile(
    rf"({any_of(_TITLES.abstract_parts + _TITLES.last_abstract_parts)})[\w /&]{{0,25}}(?::|$)", re.I
)
_AFTER_ABSTRACT = re.compile(
    rf"[\W\dI]*{any_of(_TITLES.after_abstract + _TITLES.keywords)}\b", re.IGNORECASE
)
_SURNAME = r"(?:[a-z]{2,3}\ ){0,2}[A-Z][^\W\d]+(?:[-’' ][^\W\d]+){0,2}"
_AUTHORS = re.compile(
    rf"""(?:\[\w{{1,8}}\]\s*|\d{{1,3}}\.?\s+)?
    (?:{_SURNAME}(?:,\ [A-Z]\.|\ [A-Z]{{1,3}}(?:,\ [A-Z]\w+\ [A-Z]|,\ et\ al|\.\ |\ \(\d{{4}}))
    | (?:[A-Z]\.[ -]?){{1,3}}\ {_SURNAME}(?:,|\ and\ [A-Z]\.|\ et\ al))""",
    re.VERBOSE,
)
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_SHORTEST_ABSTRACT = 300
_PAGES_WITH_ABSTRACT = 2
_FEWEST_REFERENCES = 3
_MOST_LINES_OF_A_REFERENCE = 7


def mark_abstract(paragraphs: list[Paragraph]) -> None:
    """Give the kind to an abstract that has headings inside it, or none above it."""
    front = takewhile(lambda each: each.page <= _PAGES_WITH_ABSTRACT, paragraphs)
    flow = [each for each in front if not each.is_aside and each.kind in ("body", "heading")]
    title = next((i for i, p in enumerate(flow) if _ABSTRACT.match(p.text)), None)
    found = _untitled(flow) if title is None else list(_structured(flow[title], flow[title + 1 :]))
    if sum(len(each.text) for each in found) <= LONGEST_ABSTRACT:
        for each in found:
            each.kind = "abstract"


def _structured(title: Paragraph, following: list[Paragraph]) -> Iterator[Paragraph]:
    """Yield the paragraphs under the small headings "Background", "Methods" and so on."""
    seen: set[str] = set()
    for each in following if section_kind(title.text, is_opening=True) else []:
        part = _PART_OF_ABSTRACT.match(each.text)
        if each.kind == "heading":
            is_smaller = each.size < 0.97 * title.size or each.text.endswith(":")
            if not (part and is_smaller) or seen & {part[1].lower(), *_TITLES.last_abstract_parts}:
                return
            if not seen and each is not following[0]:
                return
        elif not seen or _AFTER_ABSTRACT.match(each.text):
            return
        else:
            yield each
        seen.update([part[1].lower()] if part else [])


def _untitled(flow: list[Paragraph]) -> list[Paragraph]:
    """Return the running text between the title and the keywords or the introduction."""
    end = next((i for i, each in enumerate(flow) if _AFTER_ABSTRACT.match(each.text)), 0)
    long = [
        index
        for index, each in enumerate(flow[:end])
        if len(each.text) >= _SHORTEST_ABSTRACT and capitalised_share(each.text) < 0.5
    ]
    found = flow[long[0] : end] if long else []
    is_one_passage = all(each.kind == "body" for each in found)
    return found if found and is_one_passage and found[0].page == 1 else []


def mark_references(paragraphs: list[Paragraph]) -> None:
    """Give the kind to each run of paragraphs that open with authors and have years."""
    flow = [each for each in paragraphs if not each.is_aside]
    entries = [_entries(each) for each in flow]
    # An entry may be broken in two, or be by an organisation.
    listed = [
        bool(
            count
            or (any(entries[max(i - 2, 0) : i]) and any(entries[i + 1 : i + 3]) and _is_brief(each))
        )
        for i, (each, count) in enumerate(zip(flow, entries, strict=True))
    ]
    for is_listed, group in groupby(range(len(flow)), listed.__getitem__):
        run = list(group)
        if is_listed and sum(entries[index] for index in run) >= _FEWEST_REFERENCES:
            for index in run:
                flow[index].kind = "references"


def _entries(paragraph: Paragraph) -> int:
    """Count the references that a paragraph is made of."""
    if paragraph.kind in ("abstract", "caption"):
        return 0
    opening = sum(bool(_AUTHORS.match(line.text)) for line in paragraph.lines)
    count = min(opening, len(_YEAR.findall(paragraph.text))) if opening else 0
    is_dense = count * _MOST_LINES_OF_A_REFERENCE >= len(paragraph.lines)
    opens_so = count >= _FEWEST_REFERENCES or _AUTHORS.match(paragraph.text)
    return count if is_dense and opens_so else 0


def _is_brief(paragraph: Paragraph) -> bool:
    return len(paragraph.lines) <= _MOST_LINES_OF_A_REFERENCE and not section_kind(paragraph.text)


def without_affiliations(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """Drop the authors and their addresses, on the first page or under a heading of their own."""
    front = list(takewhile(lambda each: each.page == 1, paragraphs))
    title = max(front, key=lambda each: (len(each.text) > 20, each.size), default=None)
    opening = (i for i, p in enumerate(front) if p.kind == "abstract" or _ABSTRACT.match(p.text))
    abstract = next(opening, 0)
    under_heading = False
    for index, paragraph in enumerate(paragraphs):
        text = paragraph.text
        if _AFFILIATIONS.fullmatch(text):
            under_heading = True
            continue
        under_heading &= paragraph.kind != "heading"
        may_go = index and (under_heading or paragraph.page == 1)
        if paragraph.kind == "references" or (paragraph is title and paragraph.kind == "heading"):
            may_go = False
        if may_go and capitalised_share(text) > 0.6:
            is_address = _INSTITUTION.search(text) and ("@" in text or text.count(",") > 1)
            is_byline = index < abstract and ("," in text or _INSTITUTION.search(text))
            if is_byline and not paragraph.is_aside:
                continue
            if paragraph.kind != "table" and (under_heading or is_address or _ORCID.search(text)):
                continue
        yield paragraph
