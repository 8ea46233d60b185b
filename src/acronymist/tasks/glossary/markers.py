"""The two comments between which a file keeps its list of abbreviations."""

import json
import re
from typing import NamedTuple

from acronymist._document import markup_of
from acronymist.errors import InputError
from acronymist.readers.read import read_with
from acronymist.readers.source import Options, suffix_of
from acronymist.tasks.editing.notebooks import Cells
from acronymist.tasks.editing.placing import Rewrite
from acronymist.tasks.editing.written import WrittenFile, comparable

_COMMENTS = {
    "markdown": "<!-- % -->",
    "notebook": "<!-- % -->",
    "html": "<!-- % -->",
    "latex": "% %",
    "rst": ".. %",
    "asciidoc": "// %",
    "text": "[%]",
}
_MARKER = re.compile(
    r"""(?<![^\r\n])(?P<indent>[ \t]*+)(?:<!--|%+|\.\.|//|\[|\{/\*)[ \t]*
    (?P<words>acronymist:[ ]?(?P<end>end[ ])?glossary)(?P<prints>(?:[ ]\d+)*+)
    [ \t]*(?:-->|\]|\*/\})?[ \t]*(?P<newline>\r\n?|\n|\Z)""",
    re.VERBOSE,
)
_LINE_END = re.compile(r"\r\n?")


class Region(NamedTuple):
    """What the markers enclose, and the fingerprints of the entries that were written there."""

    text: str
    fingerprints: frozenset[str]


class Markers:
    """The markers of a file, or of the notebook's cell that has them.

    Attributes:
        before: The text up to the list.
        after: The text after the second marker.
        indent: That of the first marker.
    """

    def __init__(self, file: WrittenFile, format: str) -> None:
        self._file = file
        cell, self._opening, self._closing = _only_pair(file, format)
        self._extents = Cells(file.text).characters(cell)[1] if cell else None
        text = self._opening.string
        self.before, self.after = text[: self._opening.end()], text[self._closing.end() :]
        self.indent = self._opening["indent"]
        enclosed = text[self._opening.end() : self._closing.start()]
        self.region = Region(
            _LINE_END.sub("\n", enclosed), frozenset(self._closing["prints"].split())
        )

    def around(self, region: Region) -> WrittenFile:
        """Return the file with another region between its markers."""
        closing = self._closing
        text = region.text + closing.string[closing.start() : closing.start("prints")]
        text += "".join(f" {each}" for each in sorted(region.fingerprints))
        for line in text.split("\n"):
            self._file.check_fit(line)
        start, end = self._opening.end(), closing.end("prints")
        if self._extents is None:
            text = text.replace("\n", self._opening["newline"])
            return self._file.edited([Rewrite(start, end, text)])
        # Between two lines of a cell, one string of the JSON usually ends and the next begins.
        between = self._file.text[self._extents[start - 1][1] : self._extents[start][0]]
        is_ascii = self._file.text.isascii()
        lines = (json.dumps(line, ensure_ascii=is_ascii)[1:-1] for line in text.split("\n"))
        text = (r"\n" + between).join(lines)
        return self._file.edited(
            [Rewrite(self._extents[start][0], self._extents[end - 1][1], text)]
        )


def _only_pair(file: WrittenFile, format: str) -> tuple[int | None, re.Match[str], re.Match[str]]:
    found = _real_markers(file, format)
    if not found:
        comment = "{/* % */}" if suffix_of(file.name) == ".mdx" else _COMMENTS[format]
        opening, _, closing = comment.rpartition("%")
        raise InputError(
            f"{file.name} has no markers; where the list goes, put the line "
            f'"{opening}acronymist: glossary{closing}" and then the line '
            f'"{opening}acronymist: end glossary{closing}"'
        )
    cells, markers = zip(*found, strict=True)
    if [bool(each["end"]) for each in markers] != [False, True] or cells[0] != cells[1]:
        raise InputError(
            f'{file.name} must have one "acronymist: glossary" marker, and after it one '
            f'"acronymist: end glossary"{" in the same cell" * (format == "notebook")}'
        )
    return cells[0], markers[0], markers[1]


def _real_markers(file: WrittenFile, format: str) -> list[tuple[int | None, re.Match[str]]]:
    """Return each marker with its cell, but for those that are only shown, as in code."""
    if format == "text":
        return [(None, each) for each in _MARKER.finditer(file.text)]
    # Every reader knows its comments, and reports those that silence a rule.
    probe = re.sub(r"acronymist: ?(?:end )?glossary", "acronymist: ignore[marker]", file.text)
    data = comparable(probe).encode()
    documents = read_with(Options(encoding="utf-8"), data, file.name, None, warns=False)
    silences = (each for document in documents for each in markup_of(document).silences)
    comments = {(each.cell, each.line) for each in silences if "marker" in each.rules}
    found = []
    for cell in {cell for cell, _ in comments}:
        text = Cells(file.text).characters(cell)[0] if cell else file.text
        line, counted = 1, 0
        for marker in _MARKER.finditer(text):
            line += _LINE_END.sub("\n", text[counted : marker.start()]).count("\n")
            counted = marker.start()
            found += [(cell, marker)] * ((cell, line) in comments)
    return found
