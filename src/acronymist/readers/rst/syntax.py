"""The markers that start a block, where it ends, and the parts of a directive."""

import re
from typing import NamedTuple

from acronymist.readers.building.source_lines import Line

BULLET = re.compile(r"[-*+•‣⁃](?:\s+|$)")

ENUMERATOR = re.compile(r"\(?(?:\d+|#|[A-Za-z]|[ivxlcdm]+|[IVXLCDM]+)[.)](?:\s+|$)")
_OPTION = r"(?:--?|[+/])\w[\w-]*+(?:[ =]?(?:[A-Za-z][\w-]*+|<[^<>]+>))?"
OPTIONS = re.compile(rf"{_OPTION}(?:, {_OPTION})*+(?:  +|$)")
ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1*+")
EXPLICIT = re.compile(
    r"""\.\.(?:\s+|$)(?:
      \[(?:(?P<footnote>\d+|\*|\#[\w.:+-]*)|(?P<citation>[\w.:+-]+))\](?:\s+|$)
    | (?:\|(?P<substitution>[^|]+)\|\s+)?(?P<directive>\w[\w.:+-]*?)\ ?::(?:\s+|$)
    )? | __(?:\s+|$)""",
    re.VERBOSE,
)
SHORTEST_RULE = 4
FIELD = re.compile(r":(?![: ])((?:[^:\\]|\\.|:(?![ `]|$))*+)(?<! ):(?:\s+|$)")


def margin_of(lines: list[Line]) -> int:
    """Return the least indentation."""
    return min((line.indent for line in lines if line.text), default=0)


def end_of_indented(lines: list[Line], start: int, margin: int) -> int:
    """Return the index of the first line from `start` that is not indented beyond the margin."""
    while start < len(lines) and (lines[start].indent > margin or not lines[start].text):
        start += 1
    return start


def end_of_paragraph(lines: list[Line], start: int) -> int:
    """Return the index of the first line after `start` that is blank or indented otherwise."""
    end = start + 1
    while end < len(lines) and lines[end].text and lines[end].indent == lines[start].indent:
        end += 1
    return end


def hanging(first: Line, rest: list[Line]) -> list[Line]:
    """Return a body whose first line follows a marker, and so says nothing of the indentation."""
    return [first._replace(indent=margin_of(rest)), *rest]


def enumerator(lines: list[Line], start: int) -> re.Match[str] | None:
    """Match the number of an item, unless the next line shows it to be a sentence's start."""
    below = text_at(lines, start + 1)
    is_item = not below or lines[start + 1].indent > lines[start].indent or ENUMERATOR.match(below)
    return ENUMERATOR.match(lines[start].text) if is_item else None


def is_underlined(lines: list[Line], start: int) -> bool:
    """Say whether a line is a title."""
    below = text_at(lines, start + 1)
    if not ADORNMENT.fullmatch(below) or lines[start + 1].indent != lines[start].indent:
        return False
    return len(below) >= min(len(lines[start].text), SHORTEST_RULE)


def end_of_literal(lines: list[Line], start: int, margin: int) -> int:
    """Return the index after a literal block, which is indented, or has a sign on every line."""
    end = end_of_indented(lines, start, margin)
    sign = text_at(lines, end)[:1]
    if any(line.text for line in lines[start:end]) or not ADORNMENT.fullmatch(sign):
        return end
    if EXPLICIT.match(lines[end].text):
        return end
    while text_at(lines, end).startswith(sign):
        end += 1
    return end


def next_blank(lines: list[Line], start: int) -> int:
    """Return the index of the first blank line from `start`."""
    while text_at(lines, start):
        start += 1
    return start


def text_at(lines: list[Line], index: int) -> str:
    """Return a line's text, which past the end is empty."""
    return lines[index].text if index < len(lines) else ""


def item(first: Line, rest: list[Line]) -> list[Line]:
    """Return the body of a list's item, forgiving lines that are indented too little."""
    is_aligned = first.text and first.indent <= margin_of(rest)
    return [first, *rest] if is_aligned else hanging(first, rest)


class Directive(NamedTuple):
    """`.. name:: argument`, with the lines of each option and of the content."""

    name: str
    line: Line
    argument: list[Line]
    options: dict[str, list[Line]]
    content: list[Line]

    @classmethod
    def of(cls, name: str, line: Line, body: list[Line]) -> "Directive":
        """Split the body, which starts with the rest of the directive's own line."""
        argument: list[Line] = []
        options: dict[str, list[Line]] = {}
        current, end = argument, next_blank(body, 1)
        for each in body[:end]:
            if each.indent == body[0].indent and (option := FIELD.match(each.text)):
                current = options[option[1].lower()] = [each.cut(option.end())]
            elif each.text:
                current.append(each)
        return cls(name.lower(), line, argument, options, body[end:])

    def option(self, name: str) -> str:
        """Return an option's value; an empty one if it is not given."""
        return joined(self.options.get(name, []))


def joined(lines: list[Line]) -> str:
    """Return the text of some lines as one."""
    return " ".join(line.text for line in lines if line.text)
