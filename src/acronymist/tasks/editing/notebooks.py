"""Where the characters of a notebook's cells stand in its JSON."""

import json
import re
from collections.abc import Iterator

_TOKEN = re.compile(r'"((?:[^"\\]++|\\.)*+)"(\s*:)?|[{}\[\]]', re.DOTALL)
_CHARACTER = re.compile(
    r"\\r\\n|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.|[^\\]", re.DOTALL
)
# A list's items have no key.
_WAYS_TO_A_CELL = (["cells", ""], ["worksheets", "", "cells", ""])


class Cells:
    """The `source` strings of each cell of a notebook, which count from 1."""

    def __init__(self, written: str) -> None:
        self._written = written
        self._strings: dict[int, list[tuple[int, int]]] = {}
        keys: list[str] = []
        cell = 0
        for token in _TOKEN.finditer(written):
            if token[0] in ("{", "["):
                cell += keys in _WAYS_TO_A_CELL
                keys.append("")
            elif token[0] in ("}", "]"):
                del keys[-1:]
            elif token[2]:
                keys[-1:] = [token[1]]
            elif keys and _is_source(keys if keys[-1] else keys[:-1]):
                self._strings.setdefault(cell, []).append(token.span(1))

    def characters(self, cell: int) -> tuple[str, list[tuple[int, int]]]:
        """Return a cell's text as its reader has it, and the extent of each character."""
        found = list(self._characters(cell))
        return "".join(each for each, _ in found), [extent for _, extent in found]

    def _characters(self, cell: int) -> Iterator[tuple[str, tuple[int, int]]]:
        for start, end in self._strings.get(cell, ()):
            for each in _CHARACTER.finditer(self._written, start, end):
                read = json.loads(f'"{each[0]}"') if each[0][0] == "\\" else each[0]
                yield "\n" if read[0] == "\r" else read, each.span()


def _is_source(keys: list[str]) -> bool:
    return keys[-1:] == ["source"] and keys[:-1] in _WAYS_TO_A_CELL
