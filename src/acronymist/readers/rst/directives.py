"""Directives: which parts of each are prose, and those that bring in other files."""

import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from acronymist.readers.building.cells import separated_values
from acronymist.readers.building.sections import section_kind
from acronymist.readers.building.source_lines import Line, lines_of
from acronymist.readers.rst import directive_names as known
from acronymist.readers.rst.inclusion import include
from acronymist.readers.rst.inline import Definitions
from acronymist.readers.rst.project import Project
from acronymist.readers.rst.syntax import (
    BULLET,
    Directive,
    end_of_indented,
    end_of_paragraph,
    item,
    joined,
    margin_of,
)

if TYPE_CHECKING:
    from acronymist.readers.rst.blocks import Blocks

_SENTENCE = re.compile(r"(?:[^\W\d_]+[,.:]? ){3}")
_CHARACTER_CODE = re.compile(r"(?:0x|x|\\x|U\+?|\\u|&#x)([0-9a-f]{1,6});?|(\d{1,7})", re.IGNORECASE)
_DELIMITERS = {"tab": "\t", "space": " ", "": ","}


class Directives:
    """Writes the prose of directives."""

    def __init__(self, blocks: "Blocks", project: Project, definitions: Definitions) -> None:
        self._blocks = blocks
        self._project = project
        self._definitions = definitions
        self._special: dict[str, Callable[[Directive], None]] = {
            "csv-table": self._csv_table,
            "default-role": self._role,
            "figure": self._figure,
            "flat-table": self._list_table,
            "glossary": self._glossary,
            "include": self._include,
            "list-table": self._list_table,
            "mdinclude": self._include,
            "role": self._role,
            "rubric": lambda rubric: blocks.paragraph(rubric.argument, "heading"),
            "toctree": self._toctree,
        }

    def write(self, directive: Directive) -> None:
        """Write a directive, whether or not it is known."""
        blocks, (name, _, argument, options, content) = self._blocks, directive
        if name in self._special:
            self._special[name](directive)
        elif name in known.ADMONITIONS:
            blocks.write([*argument, *content])
        elif name in known.QUOTATIONS:
            blocks.quotation([*argument, *content])
        elif name in known.VERSIONED and argument:
            version, *rest = argument
            blocks.paragraph([version.cut(len(version.text.split()[0])), *rest])
            blocks.write(content)
        elif name == "topic" and (kind := section_kind(joined(argument))):
            with blocks.layout.of_kind(kind):
                blocks.write(content)
        elif name in known.TITLED:
            blocks.paragraph(argument, "caption")
            blocks.write(content)
        else:
            blocks.paragraph(options.get("caption", []), "caption")
            if not known.NOT_PROSE.fullmatch(name):
                self._unknown(directive)

    def define(self, name: str, directive: Directive) -> None:
        """Take note of a substitution. One that gives no text, such as an image, is a space."""
        text = joined([*directive.argument, *directive.content])
        if directive.name == "unicode":
            text = "".join(map(_character, text.partition(" .. ")[0].split()))
        elif directive.name != "replace":
            text = " "
        name = " ".join(name.split())
        self._definitions.substitutions[name] = text
        self._definitions.substitutions.setdefault(name.lower(), text)

    def _unknown(self, directive: Directive) -> None:
        name, line, argument, _, content = directive
        # What stands under the name with no blank line may be the content.
        starts_below = bool(argument) and argument[0].start > line.place.end
        is_prose = ":" not in name and name not in ("only", "ifconfig", "class", "container")
        if starts_below or (is_prose and _SENTENCE.match(joined(argument))):
            content = [*argument, *content]
        if not known.looks_like_code(content):
            self._blocks.write(content)

    def _role(self, directive: Directive) -> None:
        text = joined(directive.argument).lower()
        name, _, base = text.removesuffix(")").partition("(")
        roles = self._definitions.roles
        if directive.name == "default-role":
            name, base = "", text
        elif not base:
            base = "emphasis"
        roles[name.strip()] = roles.get(base, base) if base else ""

    def _figure(self, directive: Directive) -> None:
        with self._blocks.layout.of_kind("caption"):
            self._blocks.write(directive.content)

    def _glossary(self, directive: Directive) -> None:
        lines = [*directive.argument, *directive.content]
        margin, index = margin_of(lines), 0
        with self._blocks.layout.of_kind("glossary"):
            while index < len(lines):
                if not lines[index].text:
                    index += 1
                    continue
                stop = end_of_paragraph(lines, index)
                end = end_of_indented(lines, stop, margin)
                if lines[index].text.startswith(".. "):
                    self._blocks.write(lines[index:end])
                else:
                    terms = [t.cut(0, len(t.text.partition(" : ")[0])) for t in lines[index:stop]]
                    self._blocks.entry(terms, lines[stop:end])
                index = end

    def _list_table(self, directive: Directive) -> None:
        self._blocks.paragraph(directive.argument, "caption")
        self._blocks.table([_items(row) for row in _items(directive.content)])

    def _csv_table(self, directive: Directive) -> None:
        self._blocks.paragraph(directive.argument, "caption")
        lines = directive.content
        if name := directive.option("file") or directive.option("url"):
            file = self._project.open(name, directive.line.place)
            lines = lines_of(file) if file else []
        delimiter = directive.option("delim")
        delimiter = _DELIMITERS.get(delimiter) or _character(delimiter)[0]
        quote = directive.option("quote")[:1] or '"'
        header = separated_values(directive.options.get("header", []), ",", quote)
        self._blocks.table(header + separated_values(lines, delimiter, quote))

    def _toctree(self, directive: Directive) -> None:
        entries = (line.text for line in [*directive.argument, *directive.content])
        self._blocks.prose.contents += self._project.contents(entries, directive.options)

    def _include(self, directive: Directive) -> None:
        name = joined(directive.argument)
        if name.startswith("<") and name.endswith(">"):
            self._definitions.has_entities = True
        elif directive.options.keys().isdisjoint({"literal", "code"}):
            include(name, directive, self._blocks, self._project)


def _items(lines: list[Line]) -> list[list[Line]]:
    """Return the body of each item of a list. Whatever else is there counts as an item too."""
    items, index, margin = [], 0, margin_of(lines)
    while index < len(lines):
        end = end_of_indented(lines, index + 1, margin)
        bullet = BULLET.match(lines[index].text)
        items.append(item(lines[index].cut(bullet.end() if bullet else 0), lines[index + 1 : end]))
        index = end
    return items


def _character(word: str) -> str:
    code = _CHARACTER_CODE.fullmatch(word)
    if code is None:
        return word
    number = int(code[1], 16) if code[1] else int(code[2])
    return chr(number) if number <= sys.maxunicode and not 0xD800 <= number < 0xE000 else "\ufffd"
