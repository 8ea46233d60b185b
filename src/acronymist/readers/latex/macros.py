"""The author's own macros, expanded as far as plain substitution goes."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

from acronymist.errors import ReadError
from acronymist.readers.latex.tokens import Stream, Token, spelling

_NEW_COMMAND = frozenset("newcommand renewcommand providecommand DeclareRobustCommand".split())
_DOCUMENT_COMMAND = frozenset(f"{verb}DocumentCommand" for verb in ("New", "Renew", "Declare"))
_PLAIN_PARAMETERS = re.compile(r"(?P<option>o|O\{[^{}]*\})?(?P<required>m*)")
_DEF = frozenset("def gdef edef xdef".split())

# A few nested macros, or files, can stand for billions of characters.
_FREE_GROWTH = 1_000_000
_GROWTH_PER_CHARACTER = 20


class _Macro(NamedTuple):
    body: list[Token]
    parameters: int = 0
    default: list[Token] | None = None


class Macros:
    """Learns definitions, and puts a macro's body in place of its call."""

    def __init__(self) -> None:
        self._macros: dict[str, _Macro] = {}
        self._allowance = _FREE_GROWTH

    def allow(self, characters: int) -> None:
        """Let the text grow in proportion to a file that is read for the first time."""
        self._allowance += _GROWTH_PER_CHARACTER * characters

    def insert(self, tokens: list[Token], call: Token, stream: Stream) -> None:
        """Put tokens in place of `call`, unless the text has grown out of all proportion."""
        self._allowance -= sum(len(token.text) + 1 for token in tokens)
        if self._allowance < 0:
            raise ReadError(f"{call.place}: {call.text} expands without end")
        stream.push(tokens)

    def learn(self, name: str, stream: Stream) -> bool:
        """If the command `name` defines a macro, take the definition from the stream."""
        if name in _NEW_COMMAND:
            stream.take("*")
            defined = spelling(stream.argument())
            count, default = spelling(stream.option() or ()), stream.option()
            macro = _Macro(
                stream.argument(), int(count) if count in tuple("123456789") else 0, default
            )
            if name != "providecommand" or defined not in self._macros:
                self._macros[defined] = macro
        elif name in _DOCUMENT_COMMAND:
            self._document_command(*stream.arguments(3))
        elif name in _DEF:
            self._def(stream)
        elif name == "let":
            defined, meaning = spelling(stream.argument()), stream.argument()
            meaning = stream.argument() if spelling(meaning) == "=" else meaning
            self._macros[defined] = self._macros.get(spelling(meaning), _Macro(meaning))
        else:
            return False
        return True

    def expand(self, call: Token, stream: Stream) -> bool:
        """If `call` is a macro, replace it and its arguments in the stream."""
        macro = self._macros.get(call.text)
        # Conditions are not evaluated, so a macro that calls itself would never stop.
        if macro is None or call.text in call.macros:
            return False
        arguments = []
        if macro.default is not None:
            arguments.append(stream.option() or macro.default)
        arguments += [stream.argument() for _ in range(macro.parameters - len(arguments))]
        self.insert(list(_substituted(macro.body, arguments, call)), call, stream)
        return True

    def expanded(self, tokens: list[Token]) -> list[Token]:
        """Return the tokens with every macro among them expanded."""
        stream = Stream(tokens)
        return [token for token in stream if not self.expand(token, stream)]

    def _document_command(self, name: list[Token], kinds: list[Token], body: list[Token]) -> None:
        plain = _PLAIN_PARAMETERS.fullmatch(re.sub(r"[\s+]", "", spelling(kinds)))
        # A body that asks which arguments were given would show both of its branches.
        if plain and "\\If" not in spelling(body):
            count, default = len(plain["required"]), None
            if plain["option"]:
                group = dropwhile(lambda token: token.text != "{", kinds)
                count, default = count + 1, Stream(group).argument()
            self._macros[spelling(name)] = _Macro(body, count, default)

    def _def(self, stream: Stream) -> None:
        defined = spelling(stream.argument())
        pattern = []
        for token in stream:
            if token.text == "{" or token.kind == "paragraph":
                stream.push([token])
                break
            if token.kind != "space":
                pattern.append(token)
        body = stream.argument()
        if all(token.kind == "parameter" for token in pattern):
            self._macros[defined] = _Macro(body, len(pattern))


def _substituted(body: list[Token], arguments: list[list[Token]], call: Token) -> Iterator[Token]:
    within = call.macros | {call.text}
    by_name = {f"#{number}": argument for number, argument in enumerate(arguments, 1)}
    for token in body:
        if token.text in by_name:
            yield from by_name[token.text]
        else:
            text = token.text[1:] if token.text.startswith("##") else token.text
            yield Token(token.kind, text, call.file, call.offset, within)
