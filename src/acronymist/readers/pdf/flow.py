"""The flow of a PDF's text: what stands outside it, and where a broken sentence goes on."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from acronymist.readers.building.sections import section_kind
from acronymist.readers.pdf.lines import Line
from acronymist.readers.pdf.paragraphs import NOTICE, Paragraph, same_size
from acronymist.text.sentences import ends_sentence

_RUNNING = ("body", "abstract", "references")
_WIDEST_MARGIN = 0.62  # of the main column's width
_LINES_OF_A_COLUMN = 3
_PAGES_WITH_NOTICES = 2
_MOST_PAGES_OF_FLOATS = 4


def set_aside(paragraphs: list[Paragraph]) -> None:
    """Mark the boxes in the margin, the publisher's notices, and what is printed sideways."""
    for number, group in groupby(paragraphs, attrgetter("page")):
        page = list(group)
        for margin in _margins([each for each in page if not each.lines[0].is_turned]):
            has_notices = any(NOTICE.match(each.lines[0].text) for each in margin)
            for each in margin:
                # Reports put their headings in the margin.
                each.is_aside = has_notices or each.kind != "heading"
        for each in page:
            is_notice = NOTICE.match(each.lines[0].text) and each.kind != "heading"
            if is_notice and (number <= _PAGES_WITH_NOTICES or each.text.startswith("©")):
                each.is_aside = True
            each.is_aside |= each.lines[0].is_turned and each.kind != "table"
    label = None
    for each in paragraphs:
        notice = NOTICE.match(each.lines[0].text) or label
        label = notice if each.is_aside and notice and notice[0] == each.text else None
        if each.is_aside and each.kind != "caption" and not section_kind(each.text):
            each.kind = "references" if notice and notice["citation"] else "footnote"


def _margins(page: list[Paragraph]) -> list[list[Paragraph]]:
    """Return the paragraphs on each side of the main column, if they are a narrow strip."""
    running = [p for p in page if len(p.lines) >= _LINES_OF_A_COLUMN and p.kind == "body"]
    if not running:
        return []
    main = max(running, key=lambda each: _width(each.lines))
    left, right = _edges(main.lines)
    sides = [
        [each for each in page if _edges(each.lines)[1] < left],
        [each for each in page if _edges(each.lines)[0] > right],
    ]
    return [side for side in sides if side and _is_margin(side, main)]


def _is_margin(side: list[Paragraph], main: Paragraph) -> bool:
    if _width([line for each in side for line in each.lines]) > _WIDEST_MARGIN * _width(main.lines):
        return False
    longest = max(side, key=lambda each: len(each.text))
    is_set_apart = len(longest.lines) > 1 and longest.size < 0.94 * main.size
    return is_set_apart or any(NOTICE.match(each.lines[0].text) for each in side)


def _edges(lines: list[Line]) -> tuple[float, float]:
    return min(line.left for line in lines), max(line.right for line in lines)


def _width(lines: list[Line]) -> float:
    left, right = _edges(lines)
    return right - left


def rejoined(paragraphs: Iterable[Paragraph], body_size: float) -> list[Paragraph]:
    """Join a sentence that goes on in the next column, past any notes, boxes and figures."""
    joined: list[Paragraph] = []
    text = _Flow(body_size)
    last_box: dict[int, Paragraph] = {}  # for each size of type
    for paragraph in paragraphs:
        if paragraph.is_aside:
            box = last_box.get(round(paragraph.size))
            if box and _goes_on_in_margin(box, paragraph):
                box.lines += paragraph.lines
            else:
                last_box[round(paragraph.size)] = paragraph
                joined.append(paragraph)
        elif joined and joined[-1].kind == paragraph.kind == "table":
            joined[-1].lines += paragraph.lines
        elif not text.continues_with(paragraph):
            joined.append(paragraph)
    return joined


def _goes_on_in_margin(box: Paragraph, paragraph: Paragraph) -> bool:
    last, first = box.lines[-1], paragraph.lines[0]
    if first.page != last.page + 1 or not same_size(last, first) or NOTICE.match(first.text):
        return False
    return not ends_sentence(last.text) and (first.text[0].islower() or len(last.text) > 20)


class _Flow:
    """Remembers the paragraph that stopped in the middle of a sentence."""

    def __init__(self, body_size: float) -> None:
        self._body_size = body_size
        self._unfinished: Paragraph | None = None
        # What looked like a heading since then may have been the label of a figure.
        self._heading: Paragraph | None = None

    def continues_with(self, paragraph: Paragraph) -> bool:
        """Take the next paragraph, and say whether it was joined to an earlier one."""
        unfinished = self._unfinished
        if paragraph.kind not in _RUNNING and paragraph.kind != "heading":
            return False
        if unfinished and _is_float(paragraph, unfinished, self._body_size):
            return False
        if paragraph.kind == "heading":
            self._heading = paragraph
            return False
        is_joined = False
        if unfinished and self._continues(unfinished, paragraph):
            unfinished.lines += paragraph.lines
            paragraph, is_joined = unfinished, True
        last = paragraph.lines[-1].text
        self._unfinished = None if ends_sentence(last) or section_kind(last) else paragraph
        self._heading = None
        return is_joined

    def _continues(self, unfinished: Paragraph, paragraph: Paragraph) -> bool:
        last, first = unfinished.lines[-1], paragraph.lines[0]
        if paragraph.kind != unfinished.kind and not first.text[0].islower():
            return False
        if not same_size(last, first) or section_kind(first.text) or NOTICE.match(first.text):
            return False
        if first.page > last.page + _MOST_PAGES_OF_FLOATS:
            return False
        elsewhere = first.page != last.page or first.baseline > last.baseline
        if self._heading:
            above = self._heading.lines[-1]
            is_under = (
                above.page == first.page and 0 < above.baseline - first.baseline < 3 * first.size
            )
            return elsewhere and not is_under and first.text.partition(" ")[0].islower()
        return first.text[0].islower() or (elsewhere and len(last.text) > 20)


def _is_float(paragraph: Paragraph, unfinished: Paragraph, body_size: float) -> bool:
    """Say whether this is smaller print, or a label in a font that the text does not use."""
    last = unfinished.lines[-1]
    if paragraph.lines[-1].size < 0.94 * min(last.size, body_size):
        return True
    fonts = {line.font for line in unfinished.lines[-_LINES_OF_A_COLUMN:]}
    is_label = (
        paragraph.kind == "body" and len(paragraph.lines) == 1 and paragraph.lines[0].emphatic
    )
    return is_label and len(unfinished.lines) > 1 and paragraph.lines[0].font not in fonts
