"""The lines of a document, with its includes brought in and its conditions obeyed."""

import operator
import re
from collections.abc import Iterator
from pathlib import Path

from acronymist.readers.asciidoc.attributes import Attributes, attribute_list, texts_of
from acronymist.readers.building.inline_text import InlineText, Piece
from acronymist.readers.building.layout import DEEPEST
from acronymist.readers.building.prose import Prose
from acronymist.readers.building.source_lines import Line, lines_of
from acronymist.readers.includes import Includes

_DIRECTIVE = re.compile(r"(include|ifdef|ifndef|ifeval|endif)::([^\[]*)\[(.*)\]")
_COMPARISON = re.compile(r"(.+?)([=!<>]=|[<>])(.+)")
_OPERATORS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_TAG = re.compile(r"\b(tag|end)::([^\s\[:]+)\[\](?!\S)")
_RANGE = re.compile(r"(\d{1,9})(\.\.(\d{1,9})?)?")
# Antora's name for a file: module:family$path.
_RESOURCE = re.compile(r"(?:([\w.-]+):)?(page|partial|example)\$(.+)")


class Lines:
    """Lines that are taken one by one.

    Attributes:
        in_code: Includes are not opened, since their text would not be read.
        in_comment: No directive is obeyed.
    """

    def __init__(self, lines: Iterator[Line]) -> None:
        self.in_code = self.in_comment = False
        self._lines = lines
        self._ahead: list[Line] = []

    def __iter__(self) -> Iterator[Line]:
        return self

    def __next__(self) -> Line:
        return self._ahead.pop() if self._ahead else next(self._lines)

    def put_back(self, line: Line) -> None:
        """Make a line the next."""
        self._ahead.append(line)

    def peek(self) -> Line | None:
        """Return the next line without taking it."""
        if line := next(self, None):
            self.put_back(line)
        return line


class Preprocessor(Lines):
    """Obeys each directive only when its line is asked for, as it may need the attributes above."""

    def __init__(
        self, lines: list[Line], attributes: Attributes, includes: Includes, prose: Prose
    ) -> None:
        super().__init__(self._document(lines))
        self._attributes = attributes
        self._includes = includes
        self._prose = prose
        self._folder = Path(lines[0].source.path).parent
        # Each open condition, and whether the lines under it are kept.
        self._conditions: list[tuple[Line, bool]] = []

    def _document(self, lines: list[Line]) -> Iterator[Line]:
        yield from self._file(lines, 0)
        for line, is_kept in self._conditions:
            loss = "" if is_kept else ", so all that follows is left out"
            self._prose.unread(line.text, f"{line.text} has no endif{loss}", line.place)

    def _file(self, lines: list[Line], depth: int) -> Iterator[Line]:
        for line in lines:
            is_kept = not self._conditions or self._conditions[-1][1]
            found = None if line.indent or self.in_comment else _DIRECTIVE.fullmatch(line.text)
            if found is None:
                if is_kept:
                    yield line
            elif depth > DEEPEST:
                self._prose.unread(found[1], "the markup is nested too deeply", line.place)
            elif found[1] == "endif":
                del self._conditions[-1:]
            elif found[1] == "include":
                if is_kept and not self.in_code:
                    yield from self._include(line, found[2], found[3], depth)
            elif found[1] == "ifeval" or not found[3]:
                self._conditions.append((line, is_kept and self._holds(found, line)))
            elif is_kept and self._holds(found, line):
                yield from self._file([line.cut(*found.span(3))._replace(indent=0)], depth + 1)

    def _holds(self, condition: re.Match[str], line: Line) -> bool:
        kind, names, expression = condition.groups()
        if kind != "ifeval":
            are_set = [name in self._attributes.values for name in re.split("[,+]", names.lower())]
            return (all(are_set) if "+" in names else any(are_set)) == (kind == "ifdef")
        comparison = _COMPARISON.fullmatch(expression)
        if comparison is None:
            return True
        left, right = (_value(self._attributes.filled(comparison[n], line.place)) for n in (1, 3))
        if type(left) is not type(right):
            return comparison[2] == "!="
        return bool(_OPERATORS[comparison[2]](left, right))

    def _include(self, line: Line, target: str, listed: str, depth: int) -> Iterator[Line]:
        attributes = self._attributes
        name = attributes.filled(target, line.place)
        options = texts_of(
            attribute_list(attributes.substituted(InlineText([Piece(listed, line.place)])))
        )
        is_optional = "optional" in options.get("opts", options.get("options", ""))
        candidates = self._candidates(name, target, Path(line.source.path).parent)
        file = self._includes.open(name, candidates, line.place, optional=is_optional)
        if file is None:
            return
        lines = lines_of(file, 0, len(file.text.removesuffix("\n")))
        if options.get("lines"):
            # With no quotes, commas split the ranges into items of their own.
            ranges = [value for key, value in options.items() if key == "lines" or key.isdigit()]
            lines = _numbered(lines, ",".join(ranges))
        elif tags := options.get("tag") or options.get("tags"):
            lines, missing = _tagged(lines, re.split("[;,]", tags))
            for tag in missing:
                self._prose.unread(name, f"{name} is left out: it has no tag {tag}", line.place)
        offset = attributes.level_offset
        attributes.shift_levels(options.get("leveloffset", ""))
        yield from self._file(lines, depth + 1)
        if "leveloffset" in options:
            attributes.values["leveloffset"] = str(offset)
            yield line._replace(text="")

    def _candidates(self, name: str, target: str, folder: Path) -> list[Path]:
        if resource := _RESOURCE.fullmatch(name):
            module, family, path = resource.groups()
            above = (each for each in folder.absolute().parents if each.parent.name == "modules")
            return [each.parent / (module or each.name) / f"{family}s" / path for each in above]
        # An attribute that is made of {docdir} stands for a path from the root document.
        is_rooted = name != target and name.startswith("./")
        return [self._folder / name, folder / name] if is_rooted else [folder / name]


def _value(text: str) -> str | float:
    text = re.sub(r"\{[\w-]+\}", "", text).strip()
    return float(text) if re.fullmatch(r"-?\d+(?:\.\d+)?", text) else text.strip("\"'")


def _numbered(lines: list[Line], ranges: str) -> list[Line]:
    """Return the lines in ranges such as `1..5;9;12..-1`."""
    chosen, done = [], 0
    for first, last in sorted(
        (int(first), int(last or (len(lines) if dots else first)))
        for first, dots, last in _RANGE.findall(ranges.replace("..-1", ".."))
    ):
        chosen += lines[max(first - 1, done) : last]
        done = max(done, last)
    return chosen


def _tagged(lines: list[Line], tags: list[str]) -> tuple[list[Line], list[str]]:
    """Return the lines that tags such as `a`, `!b`, `*` and `**` choose, and those not found."""
    wanted = {tag.strip().lstrip("!"): not tag.strip().startswith("!") for tag in tags if tag}
    others = wanted.pop("*", None)
    outside = wanted.pop("**", others is not True and not any(wanted.values()))
    missing = {tag: None for tag, is_wanted in wanted.items() if is_wanted}
    chosen, regions = [], [("", outside)]
    for line in lines:
        mark = _TAG.search(line.text)
        name, is_chosen = regions[-1]
        if mark is None:
            chosen += [line] * is_chosen
        elif mark[1] == "tag":
            missing.pop(mark[2], None)
            unnamed = is_chosen if others is None else others and (is_chosen or not name)
            regions.append((mark[2], wanted.get(mark[2], unnamed)))
        elif mark[2] == name:
            regions.pop()
    return chosen, list(missing)
