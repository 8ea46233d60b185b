"""Where the JavaScript of MDX ends: its tags, and its expressions in braces."""

import re
from collections.abc import MutableMapping
from typing import Any

_TAG_START = re.compile(r"</?(?:[A-Za-z][\w.:-]*+(?=[\s/>])|(?=>))")
_ATTRIBUTES = re.compile(r"""(?:[\s\w:.=/-]++|"[^"]*+"|'[^']*+')*+""")
# A quote after a letter is an apostrophe in the text of an element, and `://` is an address.
_BRACE = re.compile(
    r"""[{}] | /\*.*?(?:\*/|\Z) | (?<!:)//[^\n]* | `(?:[^`\\]|\\.)*+`
    | "(?:[^"\\\n]|\\.)*+" | (?<!\w)'(?:[^'\\\n]|\\.)*+'""",
    re.VERBOSE | re.DOTALL,
)


class Scanner:
    """Finds ends in one text. It remembers the braces that it has passed, to stay linear."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._ends: dict[int, int | None] = {}

    def end(self, start: int) -> int | None:
        """Return the end of the tag or expression at `start`, or None if there is none."""
        if self._text.startswith("{", start):
            return self._expression_end(start)
        name = _TAG_START.match(self._text, start)
        at = name.end() if name else None
        while at is not None and (attributes := _ATTRIBUTES.match(self._text, at)):
            at = attributes.end()
            if not self._text.startswith("{", at):
                return at + 1 if self._text.startswith(">", at) else None
            at = self._expression_end(at)
        return None

    def _expression_end(self, start: int) -> int | None:
        if start in self._ends:
            return self._ends[start]
        opened = []
        for match in _BRACE.finditer(self._text, start):
            if match[0] == "{":
                opened.append(match.start())
                self._ends[match.start()] = None
            elif match[0] == "}":
                self._ends[opened.pop()] = match.end()
                if not opened:
                    break
        return self._ends[start]


def scanner_of(text: str, env: MutableMapping[str, Any]) -> Scanner:
    """Return the scanner that the parser's environment keeps for a text."""
    scanners: dict[str, Scanner] = env.setdefault("scanners", {})
    return scanners.get(text) or scanners.setdefault(text, Scanner(text))
