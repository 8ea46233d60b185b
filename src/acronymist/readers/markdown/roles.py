"""MyST's roles, such as {term}`API`."""

import re

from acronymist.readers.building.maths import write_maths
from acronymist.readers.building.prose import Prose
from acronymist.readers.building.raised import drops_mark
from acronymist.readers.markdown.lines import Lines

_WORDS = frozenset(
    """dfn del delete emphasis strike strong sub subscript sc smallcaps u underline
    title-reference""".split()
)
_LINKS = frozenset("any doc download numref ref term".split())
_CONTENT = re.compile(r"[^`]*(`+)(?P<content>.*)\1", re.DOTALL)
_EXPLAINED = re.compile(r"(?P<short>[^()]*[^()\s])\s*\((?P<long>.*)\)", re.DOTALL)
_TITLED = re.compile(r"([^<]*[^<\s])\s*<[^<>]*>")


def write_role(prose: Prose, name: str, lines: Lines, start: int, end: int) -> None:
    """Write what a role prints. One that is unknown is taken for code."""
    place = lines.at(start, end)
    role = _CONTENT.fullmatch(lines.text, start, end)
    first, last = role.span("content") if role else (start, start)
    if name in _WORDS:
        prose.copy(lines, first, last)
    elif name in ("sup", "superscript"):
        if not drops_mark(prose, lines.text[first:last], lines.text, end):
            prose.copy(lines, first, last)
    elif name == "math":
        write_maths(prose, lines.text[first:last], place)
    elif name == "abbr":
        _abbreviation(prose, lines, first, last)
    elif name.startswith(("cite", "footcite")):
        prose.note("cited")
        if name.endswith((":t", ":ts")):
            prose.omit(place)
    elif name in _LINKS and (titled := _TITLED.fullmatch(lines.text, first, last)):
        with prose.within("link"):
            prose.copy(lines, *titled.span(1))
    elif name == "term":
        # The text is the target too, which an edit would break.
        with prose.within("link"):
            prose.add(lines.text[first:last], lines.at(first, last))
    else:
        prose.omit(place)


def _abbreviation(prose: Prose, lines: Lines, start: int, end: int) -> None:
    position = prose.position
    explained = _EXPLAINED.fullmatch(lines.text, start, end)
    prose.copy(lines, start, explained.end("short") if explained else end)
    prose.mark(position)
    if explained:
        places = lines.at(*explained.span("short")), lines.at(*explained.span("long"))
        prose.declare(explained["short"], explained["long"], *places)
