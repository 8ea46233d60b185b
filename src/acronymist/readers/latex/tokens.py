"""The tokens of TeX source, and where each is written."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from acronymist._source_map import SourceRange, SourceText


class Expansion(NamedTuple):
    """The call, with its arguments, that a token came of, and the macros on the way."""

    place: SourceRange
    macros: frozenset[str] = frozenset()


class Token(NamedTuple):
    r"""A command, a symbol, a run of text, or a whole `\begin{name}` or `\end{name}`."""

    kind: str
    text: str
    file: SourceText
    offset: int
    expansion: Expansion | None = None

    @property
    def place(self) -> SourceRange:
        """Where it is written, or where the macro that holds it is called."""
        if self.expansion:
            return self.expansion.place
        return SourceRange(self.file, self.offset, self.offset + len(self.text))

    @property
    def name(self) -> str:
        """The name of the command or of the environment."""
        return self.text[1:] if self.kind == "command" else self.text.partition("{")[2][:-1]

    def part(self, start: int, end: int | None = None) -> "Token":
        """Return a slice of the token."""
        return Token(
            self.kind, self.text[start:end], self.file, self.offset + start, self.expansion
        )

    def generating(self, kind: str, text: str) -> "Token":
        """Return a token that this one stands for."""
        return Token(kind, text, self.file, self.offset, self.expansion or Expansion(self.place))


make_token: Callable[[tuple[object, ...]], Token] = partial(tuple.__new__, Token)
"""Makes a token of all its fields, in half the time that its class takes."""


def spelling(tokens: Iterable[Token]) -> str:
    """Return tokens as they are written, for use as a name."""
    return "".join([token.text for token in tokens]).strip()


def names(tokens: Iterable[Token]) -> list[str]:
    """Return the items of a list with commas."""
    return [name for each in spelling(tokens).split(",") if (name := each.strip())]


def reach(first: Token, last: Token) -> SourceRange:
    """Return the source from one token to another."""
    start, end = first.place, last.place
    if start.source is not end.source:
        return start
    return SourceRange(start.source, min(start.start, end.start), max(start.end, end.end))


def nesting(token: Token) -> int:
    """Return how a token changes the depth of braces."""
    return (token.text == "{") - (token.text == "}")


def keys_and_values(tokens: list[Token]) -> dict[str, list[Token]]:
    """Split `short = GPU, long = {graphics processing unit}`."""
    items: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += nesting(token)
        if depth or token.kind != "text":
            items[-1].append(token)
            continue
        for piece in re.finditer(r"[,=]|[^,=]+", token.text):
            if piece[0] == ",":
                items.append([])
            else:
                items[-1].append(token.part(*piece.span()))
    values = {}
    for item in items:
        equals = next((index for index, token in enumerate(item) if token.text == "="), len(item))
        values[spelling(item[:equals])] = item[equals + 1 :]
    return values
