"""The author's own macros and environments, expanded as far as plain substitution goes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from acronymist.errors import ReadError
from acronymist.readers.latex.page import Page
from acronymist.readers.latex.stream import Stream
from acronymist.readers.latex.tokens import Expansion, Token, make_token

# What xparse gives a macro for a star, for the lack of one, and for the lack of an option.
STARRED, UNSTARRED, NO_VALUE = "\\BooleanTrue", "\\BooleanFalse", "\\NoValue"

# A few nested macros, or files, can stand for billions of characters.
_FREE_GROWTH = 1_000_000
_GROWTH_PER_CHARACTER = 20
_DEPTHS = {"begin": 1, "end": -1, "\\[": 1, "\\]": -1, "\\(": 1, "\\)": -1}


class Parameter(NamedTuple):
    """A parameter, whose `kind` is as in xparse.

    It is "m" if required, "o" for an option, "s" for a star, and "u" for all until a delimiter.
    The `tokens` are an option's default, or the delimiter.
    """

    kind: str = "m"
    tokens: list[Token] | None = None


class Macro(NamedTuple):
    r"""What a command, or one end of an environment, stands for. `\def\x/` has the prefix "/"."""

    body: list[Token]
    parameters: tuple[Parameter, ...] = ()
    prefix: str = ""


class Macros:
    r"""Puts a macro's body in place of its call. Names are as written: `\x`, `\begin{x}`."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._macros: dict[str, Macro] = {}
        self._delimiters: set[str] = set()
        self._allowance = _FREE_GROWTH

    def get(self, name: str) -> Macro | None:
        """Return the macro of a name, if there is one."""
        return self._macros.get(name)

    def define(self, name: str, macro: Macro | None) -> None:
        """Give a name a meaning, or one that is not known."""
        self._macros.pop(name, None)
        self._delimiters.discard(name)
        if macro:
            self._macros[name] = macro
            if sum(_DEPTHS.get(each.kind) or _DEPTHS.get(each.text, 0) for each in macro.body):
                self._delimiters.add(name)

    def reached_from(self, names: Iterable[str]) -> set[str]:
        """Return the names, and those that their macros hold at any depth."""
        reached = set(names)
        waiting = list(reached)
        while waiting:
            if macro := self._macros.get(waiting.pop()):
                new = {token.text for token in macro.body} - reached
                reached |= new
                waiting += new
        return reached

    def allow(self, characters: int) -> None:
        """Let the text grow in proportion to a file that is read for the first time."""
        self._allowance += _GROWTH_PER_CHARACTER * characters

    def expand(self, call: Token, stream: Stream) -> bool:
        """If `call` is a macro, replace it and its arguments in the stream."""
        macro = self._macros.get(call.text)
        if macro is None:
            return False
        within = call.expansion.macros if call.expansion else frozenset()
        # Most conditions are not evaluated, so a macro that calls itself would never stop.
        if call.text in within:
            return False
        stream.last = None
        stream.take_text(macro.prefix)
        arguments = [_argument(parameter, call, stream) for parameter in macro.parameters]
        expansion = Expansion(stream.place_of(call), within | {call.text})
        tokens = list(_substituted(macro, arguments, expansion))
        self._allowance -= sum([len(token.text) + 1 for token in tokens])
        if self._allowance < 0:
            raise ReadError(f"{call.place}: {call.text} expands without end")
        stream.push(tokens)
        return True

    def expand_delimiter(self, call: Token, stream: Stream) -> bool:
        """Like `expand`, but only for a macro that opens or closes an environment or maths."""
        return call.text in self._delimiters and self.expand(call, stream)

    def expanded(self, tokens: list[Token]) -> list[Token]:
        """Return the tokens with every macro among them expanded."""
        if self._macros.keys().isdisjoint([token.text for token in tokens]):
            return tokens
        stream = Stream(tokens, self._page)
        return [each for each in stream if each.kind != "command" or not self.expand(each, stream)]


def _argument(parameter: Parameter, call: Token, stream: Stream) -> list[Token] | None:
    """Take an argument. None stands for the parameter's default."""
    if parameter.kind == "m":
        return stream.argument()
    if parameter.kind == "u" and parameter.tokens:
        return stream.delimited(parameter.tokens)
    if parameter.kind == "s":
        return [call.generating("command", STARRED if stream.take("*") else UNSTARRED)]
    option = stream.option()
    if option is None and parameter.tokens is None:
        return [call.generating("command", NO_VALUE)]
    return option


def _substituted(
    macro: Macro, arguments: list[list[Token] | None], expansion: Expansion
) -> Iterator[Token]:
    for kind, text, file, offset, _ in macro.body:
        if kind != "parameter":
            yield make_token((kind, text, file, offset, expansion))
        elif not text[1:].isdecimal() or not 0 < int(text[1:]) <= len(arguments):
            yield Token(kind, text.replace("##", "#"), file, offset, expansion)
        elif (argument := arguments[int(text[1:]) - 1]) is not None:
            yield from argument
        else:
            default = macro.parameters[int(text[1:]) - 1].tokens or []
            yield from (token._replace(expansion=expansion) for token in default)
