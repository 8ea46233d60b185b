"""The document's attributes, and the lists of attributes that blocks and macros have."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from acronymist._source_map import SourceRange
from acronymist.errors import ReadError
from acronymist.readers.building.inline_text import InlineText, Piece

CHARACTERS = {
    **dict.fromkeys(("blank", "empty", "zwsp", "wj"), ""),
    **dict.fromkeys(("sp", "nbsp"), " "),
    **dict(
        pair.split("=")
        for pair in """amp=& apos=' asterisk=* backslash=\\ backtick=` brvbar=¦ caret=^ cpp=C++
        cxx=C++ deg=° endsb=] gt=> ldquo=“ lsquo=‘ lt=< plus=+ pp=++ quot=" rdquo=” rsquo=’
        startsb=[ tilde=~ two-colons=:: two-semicolons=;; vbar=|""".split()
    ),
}
"""The built-in attributes for characters. What they give is never markup."""

_REFERENCE = re.compile(r"(?<!\\)(?<!\W\+)(?<!^\+)\{(\w[\w-]*+)\}")
_PASSED = re.compile(r"pass:[a-z,]*\[(.*)\]", re.DOTALL)
_ITEM = re.compile(
    r"""\s*+(?:(?P<name>\w[\w-]*+)\s*+=\s*+)?
    (?:"(?P<double>(?:[^"\\]|\\.)*+)"\s*+|'(?P<single>[^']*+)'\s*+|(?P<bare>[^,]*+))(?:,|\Z)""",
    re.VERBOSE,
)
# A few attributes that repeat each other can stand for billions of characters.
_MOST_SUBSTITUTED = 10_000_000


class Attributes:
    """The values that are set at this point of the document."""

    def __init__(self, path: str) -> None:
        file = PurePath(path)
        self.values = {
            **dict.fromkeys(("asciidoctor", "backend-html5", "basebackend-html"), ""),
            "backend": "html5",
            "docdir": ".",
            "docname": file.stem,
            "docfilesuffix": file.suffix,
        }
        self._substituted = 0

    def set(self, name: str, value: str, at: SourceRange) -> None:
        """Obey an entry, which unsets the attribute if its name has a `!`."""
        name = name.lower()
        if "!" in name:
            self.values.pop(name.strip("!"), None)
        elif name == "leveloffset":
            self.shift_levels(value)
        else:
            passed = _PASSED.fullmatch(value)
            self.values[name] = self.filled(passed[1] if passed else value, at)

    @property
    def level_offset(self) -> int:
        """What is added to the level of a heading."""
        return int(self.values.get("leveloffset", 0))

    def shift_levels(self, offset: str) -> None:
        """Set the level offset; with a sign, relative to what it is."""
        if re.fullmatch(r"[+-]?\d{1,3}", offset):
            self.values["leveloffset"] = str(int(offset) + self.level_offset * (offset[0] in "+-"))

    def filled(self, text: str, at: SourceRange) -> str:
        """Return a text with the values of the attributes that it refers to."""
        return self.substituted(InlineText([Piece(text, at)])).text

    def substituted(self, content: InlineText) -> InlineText:
        """Put in the values, which may hold markup. A reference to nothing stays."""
        return InlineText(self._pieces(content)) if "{" in content.text else content

    def _pieces(self, content: InlineText) -> Iterator[Piece]:
        done = 0
        for reference in _REFERENCE.finditer(content.text):
            if (value := self.values.get(reference[1].lower())) is None:
                continue
            place = content.at(*reference.span())
            self._substituted += len(value)
            if self._substituted > _MOST_SUBSTITUTED:
                raise ReadError(f"{place}: the attributes repeat without end")
            yield from content.between(done, reference.start())
            yield Piece(value, place)
            done = reference.end()
        yield from content.between(done)


def attribute_list(content: InlineText) -> dict[str, InlineText]:
    """Return the values in `style, name="value"`. Unnamed ones are under "1", "2" and so on."""
    values, at, position = {}, 0, 0
    while at < len(content.text) and (item := _ITEM.match(content.text, at)):
        at, position = item.end(), position + 1
        values[item["name"] or str(position)] = content.cut(*item.span(item.lastgroup or 0))
    return values


def texts_of(values: dict[str, InlineText]) -> dict[str, str]:
    """Return the values of a list as plain strings."""
    return {name: value.text.strip() for name, value in values.items()}
