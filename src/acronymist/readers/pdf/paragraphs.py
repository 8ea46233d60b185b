"""From a PDF's lines to paragraphs, each with the kind that its own looks suggest."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from acronymist._document import BlockKind
from acronymist.lang.catalogue import every_heading
from acronymist.lang.phrases import any_of
from acronymist.readers.building.looks import CAPTION, CONTENTS_LINE, looks_like_heading
from acronymist.readers.building.sections import section_kind
from acronymist.readers.pdf.lines import Line
from acronymist.text.sentences import ends_sentence

_TITLES = every_heading()
NOTICE = re.compile(
    rf"\W{{0,2}}(?:©|(?i:{any_of(_TITLES.copyright)})\W+(?:©|\(c\)|\d{{4}})|(?=[A-ZА-Я])"
    rf"(?i:(?P<citation>{any_of(_TITLES.citation_notices)})|{any_of(_TITLES.notices)})"
    # A label has a colon, stands alone, is in capitals, or comes before a date.
    r"(?::|$|(?<=[A-Z])\b| \d\d? [A-Z]))"
)
"""How a publisher's notice opens."""

_ITEM = re.compile(r"(?:[•▪◦‣]|\[\d{1,3}\]|\d{1,3}[.)])\s")
_LABEL = re.compile(r"^([\W\d]+|\(?[a-z][.)]|[A-Z][\d.]*)\t")
_FOOTNOTE = re.compile(r"[\d*∗†‡§¶©]")
_NOTE_NUMBER = re.compile(r"^(\d{1,3})(?=[A-Z]\w)")


@dataclass(slots=True)
class Paragraph:
    """Lines that belong together. One that `is_aside` stands outside the flow of the text."""

    lines: list[Line]
    kind: BlockKind = "body"
    is_aside: bool = False

    @property
    def text(self) -> str:
        """The lines, joined by spaces."""
        return " ".join(line.text for line in self.lines)

    @property
    def page(self) -> int:
        """The page on which it starts."""
        return self.lines[0].page

    @property
    def size(self) -> float:
        """The size of its type."""
        return self.lines[0].size


def usual_size(lines: Iterable[Line]) -> float:
    """Return the size of type that most of the text has."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def paragraphs_of(lines: list[Line], body_size: float) -> list[Paragraph]:
    """Return the paragraphs. One that goes on in another column is still two."""
    paragraphs = list(_paragraphs(lines))
    for paragraph in paragraphs:
        paragraph.kind = _kind(paragraph, body_size)
        if paragraph.kind == "footnote":
            paragraph.lines = [
                line._replace(text=_NOTE_NUMBER.sub(r"\1 ", line.text)) for line in paragraph.lines
            ]
    return paragraphs


def _paragraphs(lines: list[Line]) -> Iterator[Paragraph]:
    steps = [(a.baseline - b.baseline) / b.size for a, b in pairwise(lines)]
    leading = median_low([step for step in steps if 0.8 < step < 3] or [1.2])
    current: list[Line] = []
    for line in lines:
        if current and _starts_paragraph(current[-1], line, leading):
            yield Paragraph(current)
            current = []
        current.append(line)
    if current:
        yield Paragraph(current)


def _starts_paragraph(above: Line, line: Line, leading: float) -> bool:
    step = (above.baseline - line.baseline) / line.size
    if line.page != above.page or not -0.5 < step < 1.25 * leading + 0.1:
        return True
    is_beside = line.right < above.left or line.left > above.right
    if line.is_turned != above.is_turned or (is_beside and not same_size(above, line)):
        return True
    if NOTICE.match(line.text) and (ends_sentence(above.text) or line.font != above.font):
        return True
    if "\t" in above.text and "\t" in line.text and not _ITEM.match(line.text):
        return False
    if not same_size(above, line):
        return not line.text[0].islower()
    if above.emphatic != line.emphatic and not line.text[0].islower():
        return ends_sentence(above.text) or (above.emphatic and above.right < line.right)
    if section_kind(above.text) or (line.text[0].isupper() and section_kind(line.text)):
        return above.text[0].isupper() or ends_sentence(above.text)
    is_set_in = line.left > above.left + 0.6 * line.size
    return ends_sentence(above.text) and bool(
        is_set_in
        or _ITEM.match(line.text)
        or CAPTION.match(line.text)
        or above.right < line.right - 3 * line.size
    )


def same_size(one: Line, other: Line) -> bool:
    """Say whether two lines are set in type of one size."""
    return abs(one.size - other.size) < 0.06 * one.size


def _kind(paragraph: Paragraph, body_size: float) -> BlockKind:
    lines, text = paragraph.lines, paragraph.text
    first = lines[0]
    if sum(bool(CONTENTS_LINE.search(line.text)) for line in lines) * 2 >= len(lines):
        return "heading"
    if CAPTION.match(text):
        return "caption"
    if _is_heading(paragraph, body_size):
        return "heading"
    if "\t" in first.text and not _LABEL.match(first.text):
        return "table"
    if first.size < 0.92 * body_size and _FOOTNOTE.match(text):
        return "footnote"
    return "body"


def _is_heading(paragraph: Paragraph, body_size: float) -> bool:
    lines, text = paragraph.lines, paragraph.text
    has_cells = "\t" in _LABEL.sub("", text)
    if len(lines) > 4 or len(text) > 250 or has_cells or text.endswith((".", ",")):
        return False
    if lines[0].size > 1.12 * body_size:
        return True
    if all(line.emphatic for line in lines):
        return text[0].isupper() or text[0].isdigit()
    is_marked = len(lines) == 1 and (text[0].isdigit() or text.isupper())
    is_small = lines[0].size < 0.92 * body_size
    return is_marked and not is_small and looks_like_heading(_LABEL.sub(r"\1 ", text))
