"""A document's text as HTML, with its short forms, long forms and faults marked."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from acronymist._document import Block, Document
from acronymist._results import Analysis, Definition, Mention, Span
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.output.summary import sense_of

# The line end of a wrapped paragraph, unlike the one before an item of a list.
_SOFT_WRAP = re.compile(r"\n(?<=[^\n]{55}\n)(?![ ]*(?:\n|[-*•]|\d+[.)]|[^\n]{0,20}\t))")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f\ud800-\udfff]")
_NOTES = {"work": "from another page", "glossary": "from your glossary", "guess": "a guess"}
_LONGEST_HEADING = 300


class _Mark(NamedTuple):
    start: int
    end: int
    tag: str
    attributes: str


def escape(text: str) -> str:
    """Return text that stays text, in an element or an attribute."""
    return html.escape(_UNPRINTABLE.sub("\ufffd", text))


def sense_key(short: Span, definition: Definition | None) -> str:
    """Return what a sense's mentions, its long form and its row in the glossary have in common."""
    form, long = sense_of(short, definition)
    return escape(f"{form} {long}" if definition else form)


class MarkedText:
    """The text of one document. The ids of its marks start with `prefix`."""

    def __init__(
        self, document: Document, analysis: Analysis, findings: Sequence[Finding], prefix: str
    ) -> None:
        self._document = document
        self._prefix = prefix
        self._unwrapped = _SOFT_WRAP.sub(" ", document.text)
        faulty = {finding.span.start for finding in findings}
        marks = [_short_mark(each, each.span.start in faulty) for each in analysis.mentions]
        marks = _underlay(marks, [_long_mark(each) for each in analysis.definitions])
        faults = [_Mark(f.span.start, f.span.end, "span", 'class="fault"') for f in findings]
        self._marks = _underlay(marks, faults)
        self._ends = [mark.end for mark in self._marks]

    def link(self, span: Span) -> str:
        """Return the address of the mark at a span."""
        index = min(bisect_right(self._ends, span.start), len(self._marks) - 1)
        return f"#{self._prefix}-{self._marks[index].start}" if self._marks else "#"

    def html(self) -> str:
        """Return an element for each block."""
        whole = [Block("body", 0, len(self._document.text))]
        return "\n".join(map(self._block, self._document.blocks or whole))

    def _block(self, block: Block) -> str:
        text = self._document.text
        is_tabular = block.kind in ("table", "glossary")
        if is_tabular and "\t" in text[block.start : block.end]:
            rows = (
                "".join(f"<td>{self._stretch(text, *at)}</td>" for at in _split(text, "\t", *row))
                for row in _split(text, "\n", block.start, block.end)
            )
            table = "".join(f"<tr>{row}</tr>" for row in rows)
            return f'<div class="{block.kind}"><table>{table}</table></div>'
        if block.kind == "table" or (
            block.kind == "heading" and block.end - block.start > _LONGEST_HEADING
        ):
            return f"<pre>{self._stretch(text, block.start, block.end)}</pre>"
        tag = "h3" if block.kind == "heading" else "p"
        content = self._stretch(self._unwrapped, block.start, block.end)
        return f'<{tag} class="{block.kind}">{content}</{tag}>'

    def _stretch(self, text: str, start: int, end: int) -> str:
        pieces = []
        for index in range(bisect_right(self._ends, start), len(self._marks)):
            mark = self._marks[index]
            if mark.start >= end:
                break
            left, right = max(mark.start, start), min(mark.end, end)
            opening = f'<{mark.tag} id="{self._prefix}-{left}" {mark.attributes}>'
            pieces += [
                escape(text[start:left]),
                opening,
                escape(text[left:right]),
                f"</{mark.tag}>",
            ]
            start = right
        return "".join(pieces) + escape(text[start:end])


def _split(text: str, separator: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for piece in text[start:end].split(separator):
        yield start, start + len(piece)
        start += len(piece) + 1


def _short_mark(mention: Mention, is_faulty: bool) -> _Mark:
    span, definition, meaning = mention.span, mention.definition, mention.meaning
    classes = [
        "short",
        "known" if meaning and meaning.origin != "guess" else "unknown",
        *["defining"] * bool(definition and definition.short == span),
        *["fault"] * is_faulty,
    ]
    title = meaning.long_form if meaning else "Not defined in this document"
    if meaning and meaning.origin in _NOTES:
        title += f" ({_NOTES[meaning.origin]})"
    attributes = (
        f'class="{" ".join(classes)}" tabindex="0" title="{escape(title)}" '
        f'data-sense="{sense_key(span, definition)}"'
    )
    return _Mark(span.start, span.end, "abbr", attributes)


def _long_mark(definition: Definition) -> _Mark:
    attributes = f'class="long" data-sense="{sense_key(definition.short, definition)}"'
    return _Mark(definition.long.start, definition.long.end, "mark", attributes)


def _underlay(upper: list[_Mark], lower: list[_Mark]) -> list[_Mark]:
    """Add what shows of the lower marks between the upper ones, which do not overlap."""
    ends = [mark.end for mark in upper]
    shown = []
    done = 0
    for mark in sorted(lower):
        start, done = max(mark.start, done), max(mark.end, done)
        index = bisect_right(ends, start)
        while index < len(upper) and upper[index].start < mark.end:
            shown.append(mark._replace(start=start, end=upper[index].start))
            start = upper[index].end
            index += 1
        shown.append(mark._replace(start=start, end=mark.end))
    return sorted([*upper, *(mark for mark in shown if mark.start < mark.end)])
