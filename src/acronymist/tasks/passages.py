"""Each block's part in a work: whose words it holds, and where a reader starts anew."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from pathlib import PurePath

from acronymist._document import Block, Document, markup_of
from acronymist.lang.catalogue import language_of
from acronymist.lang.language import Language
from acronymist.lang.phrases import any_of
from acronymist.readers.building.sections import section_kind
from acronymist.text.extents import Extents


class Role(Enum):
    """How the rules treat a block."""

    RUNNING = auto()  # read in order
    ASIDE = auto()  # a table, a caption or a footnote
    LIST = auto()  # a list of abbreviations, or a glossary
    HEADING = auto()
    FOREIGN = auto()  # not the author's prose: references, notices, changelogs, navigation


class Section(Enum):
    """What a heading makes of all that stands under it."""

    ABSTRACT = auto()
    SUMMARY = auto()
    GLOSSARY = auto()
    FOREIGN = auto()


@dataclass(frozen=True, slots=True)
class Passage:
    """A block of the manuscript. The numbers rise through the work, and tell its divisions apart.

    Attributes:
        part: A new part may define a short form again.
        heading: The text of the heading above, and `heading_start` its offset.
    """

    start: int = 0
    end: int = 0
    kind: str = "body"
    role: Role = Role.RUNNING
    page: int = 0
    chapter: int = 0
    part: int = 0
    is_abstract: bool = False
    heading: str = ""
    heading_start: int = 0


_NUMBER = r"[\W\d]*(?:[A-Z]\b[\W\d]+)?"


def _title(*phrases: str, rest: str = r"\W*") -> re.Pattern[str]:
    return re.compile(rf"{_NUMBER}{any_of(phrases, r'[ _-]*')}\b{rest}", re.IGNORECASE | re.DOTALL)


class _Wording:
    """The patterns that hold a language's words."""

    def __init__(self, language: Language) -> None:
        words, titles = language.passages, language.headings
        self.abstract_part = _title(*words.abstract_parts)
        self.summary = _title(*words.summaries, *titles.opening_abstract)
        self.fresh_start = _title(*words.fresh_starts, rest=".*")
        self.foreign = _title(*words.notices, *words.changelogs, *words.reading_lists)
        self.run_in = _title(*words.notices, *titles.keywords, rest=r" ?[.:：—–-].*")
        self.statement = re.compile(rf"\b{any_of(words.statements)}|©", re.IGNORECASE)
        self.citing = re.compile(
            rf"(?<!\w){any_of(words.in_citations)}|\(\d{{4}}\)\.|\d[:(]\d", re.IGNORECASE
        )

    def section_of(self, title: str) -> Section | None:
        if len(title) > _LONGEST_TITLE:
            return None
        kind = section_kind(title.replace("_", " "))
        if kind in ("abstract", "glossary"):
            return Section.ABSTRACT if kind == "abstract" else Section.GLOSSARY
        if self.summary.fullmatch(title):
            return Section.SUMMARY
        return Section.FOREIGN if self.foreign.fullmatch(title) else None


_wording_of = cache(_Wording)

_AUTHORS = re.compile(
    r"""\W*(?:\d+\W+)?(?:\w[\w'’-]+(?:\ [\w'’-]+)?,?\ (?:[A-Z]\.[\ -]?|[A-Z]{1,3}[,.]\ ){1,3}
    | (?:[A-Z]\.[\ -]?){1,3}[A-Z][\w'’-]+[,.\ ] | [A-Z][\w'’-]+,\ [A-Z]\w+(?:\ [A-Z]\.)?[,.]\ )""",
    re.VERBOSE,
)
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?[).,;:]")

_OPENING = 200
_LONGEST_TITLE = 80
_LONGEST_ABSTRACT = 5_000
_LONGEST_CITATION = 700
_LONGEST_LINK_LINE = 200
_DEEPEST = 99


def passages_of(pages: Sequence[Document], starts: Sequence[int]) -> list[Passage]:
    """Return the passages of a work whose pages begin at these offsets."""
    passages: list[Passage] = []
    last = Passage()
    for number, (page, start) in enumerate(zip(pages, starts, strict=True)):
        opening = Passage(
            page=number, chapter=last.chapter + 1, part=last.part + 1, heading_start=start
        )
        passages += _Page(page, start, opening).passages()
        last = passages[-1]
    return passages


class _Page:
    """Walks a page's blocks, keeping track of the sections that are open."""

    def __init__(self, page: Document, shift: int, opening: Passage) -> None:
        self._wording = _wording_of(language_of(page))
        markup = markup_of(page)
        self._page, self._shift, self._now = page, shift, opening
        self._levels = markup.levels
        repeated = (level for level, count in Counter(markup.levels.values()).items() if count > 1)
        self._chapter_level = min(repeated, default=0)
        self._restarts = [each.start for each in reversed(markup.traits) if each.kind == "restart"]
        self._links = Extents(each[1:] for each in markup.traits if each.kind == "link")
        self._whole = (
            self._wording.section_of(PurePath(page.id).stem) if markup.format != "latex" else None
        )
        self._section: Section | None = None
        self._section_level = self._section_start = 0
        self._abstract_headings: set[str] = set()

    def passages(self) -> Iterator[Passage]:
        for block in self._page.blocks or [Block("body", 0, len(self._page.text))]:
            text = self._page.text[block.start : block.end]
            while self._restarts and self._restarts[-1] <= block.start:
                self._restarts.pop()
                self._start_afresh()
            if block.kind == "heading":
                self._enter(block, text)
            is_short = block.start - self._section_start < _LONGEST_ABSTRACT
            yield replace(
                self._now,
                start=self._shift + block.start,
                end=self._shift + block.end,
                kind=block.kind,
                role=self._role(block, text),
                is_abstract=block.kind == "abstract"
                or (
                    self._section is Section.ABSTRACT and is_short and bool(self._abstract_headings)
                ),
            )

    def _start_afresh(self) -> None:
        self._now = replace(self._now, part=self._now.part + 1)

    def _enter(self, block: Block, title: str) -> None:
        level = self._levels.get(block.start, _DEEPEST)
        self._now = replace(self._now, heading=title, heading_start=self._shift + block.start)
        if self._goes_on_with_abstract(block, title):
            self._abstract_headings.add(title.lower())
            return
        section = self._wording.section_of(title)
        is_inside = (
            self._section not in (None, Section.ABSTRACT) and self._section_level < level < _DEEPEST
        )
        if is_inside and section is None:
            return
        if {section, self._section} & {
            Section.SUMMARY,
            Section.ABSTRACT,
        } or self._wording.fresh_start.fullmatch(title):
            self._start_afresh()
        if level <= self._chapter_level:
            self._now = replace(self._now, chapter=self._now.chapter + 1)
        self._section, self._section_level, self._section_start = section, level, block.end
        self._abstract_headings.clear()

    def _goes_on_with_abstract(self, block: Block, title: str) -> bool:
        """A structured abstract has a heading straight after its own, and none of them twice."""
        is_structured = self._abstract_headings or block.start - self._section_start <= 2
        return bool(
            self._section is Section.ABSTRACT
            and is_structured
            and self._wording.abstract_part.fullmatch(title)
            and title.lower() not in self._abstract_headings
        )

    def _role(self, block: Block, text: str) -> Role:
        sections = (self._section, self._whole)
        if block.kind == "glossary":
            return Role.LIST
        if (
            block.kind == "references"
            or Section.FOREIGN in sections
            or self._is_foreign(block, text)
        ):
            return Role.FOREIGN
        # A glossary's heading that is known only by its looks says too little of where it ends.
        if self._whole is Section.GLOSSARY or (
            self._section is Section.GLOSSARY and self._section_level < _DEEPEST
        ):
            return Role.LIST
        if block.kind == "heading":
            return Role.HEADING
        return Role.RUNNING if block.kind in ("body", "abstract") else Role.ASIDE

    def _is_foreign(self, block: Block, text: str) -> bool:
        if block.kind in ("heading", "table"):
            return False
        if self._wording.run_in.fullmatch(text[:_OPENING]) or self._wording.statement.search(
            text, 0, _OPENING
        ):
            return True
        if len(text) < _LONGEST_CITATION and _AUTHORS.match(text) and _YEAR.search(text):
            return bool(self._wording.citing.search(text))
        # A line that is a link from end to end is navigation, or the title of another's page.
        points = (block.start + 1, (block.start + block.end) // 2, block.end - 2)
        return len(text) < _LONGEST_LINK_LINE and all(
            self._links.touch(at, at + 1) for at in points
        )
