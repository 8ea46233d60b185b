"""Showing a finding and its fix among the words around them."""

import re
from collections.abc import Iterable, Iterator

from acronymist.tasks.check.findings import Finding
from acronymist.tasks.editing.fixes import SourceEdit
from acronymist.tasks.editing.placing import Rewrite
from acronymist.tasks.review.shapes import Change

_REACH = 40
_BLOCK_EDGE = re.compile(r"\n\n|\t")
_SPACE = re.compile(r"\s+")


def excerpt_of(finding: Finding) -> tuple[str, str, str]:
    """Part a finding's excerpt around its own words, which stand nearest its middle."""
    excerpt, words = finding.excerpt, " ".join(finding.span.text.split())
    starts = [each.start() for each in re.finditer(re.escape(words), excerpt)] if words else []
    if not starts:
        return excerpt, "", ""
    start = min(starts, key=lambda each: abs(2 * each + len(words) - len(excerpt)))
    return excerpt[:start], words, excerpt[start + len(words) :]


def as_shown(edit: SourceEdit) -> Rewrite:
    """Return an edit of the text. One that writes a macro would else seem to change nothing."""
    return Rewrite(edit.span.start, edit.span.end, edit.new if "\\" in edit.new else edit.text)


def changes_in(text: str, rewrites: Iterable[Rewrite], document: int) -> Iterator[Change]:
    """Yield rewrites, which are in order, with those that only a space parts as one."""
    joined: list[Rewrite] = []
    for each in rewrites:
        if joined and text[joined[-1].end : each.start] in ("", " "):
            last = joined.pop()
            each = Rewrite(
                last.start, each.end, last.text + text[last.end : each.start] + each.text
            )
        joined.append(each)
    for start, end, new, _ in joined:
        # The view finds a place by its text, so an insertion takes in the character before it.
        if start == end:
            start, new = start - 1, text[start - 1] + new
        before, after = _before(text, start), _after(text, end)
        yield Change(document, start, end, before, text[start:end], new, after)


def _before(text: str, end: int) -> str:
    *earlier, words = _BLOCK_EDGE.split(text[max(0, end - _REACH) : end])
    words = _SPACE.sub(" ", words)
    return words if earlier or end <= _REACH else "…" + words.split(" ", 1)[-1]


def _after(text: str, start: int) -> str:
    words, *later = _BLOCK_EDGE.split(text[start : start + _REACH])
    words = _SPACE.sub(" ", words)
    return words if later or start + _REACH >= len(text) else words.rsplit(" ", 1)[0] + "…"
