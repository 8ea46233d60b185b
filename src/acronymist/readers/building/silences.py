"""The comments that switch `check` off, for a line or for a region."""

import re
import sys
from collections.abc import Iterable, Iterator

from acronymist._document import Silence
from acronymist._source_map import Place, location_of

_SWITCH = re.compile(
    r"acronymist:\s*(ignore-next-line|ignore|off|on)(?![\w-])(?:\[([^\]]{0,500})\])?"
)


def silences_of(comments: Iterable[tuple[str, Place]]) -> Iterator[Silence]:
    """Yield what the comments silence. A region that is left open ends with its file or cell."""
    regions: list[Silence] = []
    for text, place in comments:
        switch, at = _SWITCH.search(text), location_of(place)
        if switch is None or at.line is None:
            continue
        rules = frozenset((switch[2] or "").replace(",", " ").split())
        if switch[1] == "off":
            regions.append(Silence(at.path, at.line, rules, sys.maxsize, at.cell))
        elif switch[1] == "on":
            ended = [each for each in regions if (each.path, each.cell) == (at.path, at.cell)]
            regions = [each for each in regions if each not in ended]
            yield from (each._replace(lines=at.line - each.line + 1) for each in ended)
        else:
            below = text.count("\n") + 1 if switch[1] == "ignore-next-line" else 0
            yield Silence(at.path, at.line + below, rules, 1, at.cell)
    yield from regions
