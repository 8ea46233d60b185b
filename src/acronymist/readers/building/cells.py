"""The cells of a table that an edit could break, because it is drawn or is CSV."""

import re
from collections.abc import Iterable

from acronymist._source_map import SourceText
from acronymist.readers.building.excerpt import Excerpt
from acronymist.readers.building.prose import Prose
from acronymist.readers.building.source_lines import Line

Cell = list[Line]

_WORD = re.compile(r"\w+|\s+|.")


def add_word_by_word(prose: Prose, source: SourceText | Excerpt, start: int, end: int) -> None:
    """Add text that is never edited, so that its locations are exact all the same."""
    for word in _WORD.finditer(source.text, start, end):
        prose.add(word[0], source.at(*word.span()))


def separated_values(lines: Iterable[Line], delimiter: str, quote: str = '"') -> list[list[Cell]]:
    """Return the rows of CSV that stands in a document. `csv` would not say where a cell is."""
    mark, between = re.escape(quote), re.escape(delimiter)
    opening = re.compile(rf" *{mark}")
    quoted = re.compile(rf"((?:[^{mark}]|{mark}{mark})*+)({mark}.*?(?:({between})|$))?")
    bare = re.compile(rf"(.*?)(({between})|$)")
    rows: list[list[Cell]] = []
    is_open = False
    for line in lines:
        if not (is_open or line.text):
            continue
        if not is_open:
            rows.append([])
        at = 0
        while True:
            if not is_open:
                rows[-1].append([])
                if start := opening.match(line.text, at):
                    at, is_open = start.end(), True
            value = (quoted if is_open else bare).match(line.text, at)
            assert value
            # An edit could bring in a delimiter.
            part = Line(value[1], line.source, line.start + at, is_fixed=True).cut(0)
            rows[-1][-1].append(part._replace(indent=0))
            at, is_open = value.end(), value[2] is None
            if not value[3]:
                break
    return rows
