"""TeX source as a stream of tokens, from which commands take their arguments."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from acronymist._source_map import SourceRange, SourceText
from acronymist.errors import ReadError

_TOKEN = re.compile(
    r"""(?P<comment>%.*(?:\n[ \t]*(?!\s))?)
    | (?P<code>\\begin\{(?P<name>[Vv]erbatim\*?|lstlisting|minted|comment|alltt|filecontents\*?)\}
            (?s:.*?)(?:\\end\{(?P=name)\}|\Z)
        | \\(?:verb\*?|lstinline(?:\[[^\]\n]{0,200}\])?)(?P<mark>[^\w\s{]).{0,2000}?(?P=mark)
        | \\(?:url|path|lstinline)\{[^{}\n]{0,2000}\}(?!\{))
    | (?P<link>\\href\{[^{}\n]{0,2000}\})
    | (?P<command>\\(?:[A-Za-z@]+|(?s:.))?)
    | (?P<paragraph>[ \t]*\n[ \t]*\n\s*)
    | (?P<space>\s+)
    | (?P<parameter>\#+\d?)
    | (?P<symbol>\$\$?|---?|``|''|[{}\[\]&~*`])
    | (?P<text>(?:[^\s%\\\#$\-`'{}\[\]&~*]+|-(?!-)|'(?!')|[ ](?=\w))++)""",
    re.VERBOSE,
)
_SETTING = re.compile(r"=? ?-?[\d.]+(?:pt|cm|mm|em|ex|in)\b|\((?:l|r|lr)\)")
_LONGEST_OPTION = 400


class Token(NamedTuple):
    """A command, a symbol or a run of text. A macro's body has the `offset` of its call."""

    kind: str
    text: str
    file: SourceText
    offset: int
    macros: frozenset[str] = frozenset()

    @property
    def place(self) -> SourceRange:
        """Where it is written."""
        return self.file.at(self.offset, self.offset + (0 if self.macros else len(self.text)))


def tokenize(file: SourceText) -> Iterator[Token]:
    """Yield the tokens of a file."""
    for match in _TOKEN.finditer(file.text):
        yield Token(match.lastgroup or "", match[0], file, match.start())


def spelling(tokens: Iterable[Token]) -> str:
    """Return tokens as they are written, for use as a name."""
    return "".join(token.text for token in tokens).strip()


class Stream:
    """The tokens that are still to be read."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._reversed = list(tokens)[::-1]

    def __iter__(self) -> Iterator[Token]:
        while self._reversed:
            yield self._reversed.pop()

    def clear(self) -> None:
        """Drop all that is left."""
        self._reversed.clear()

    def push(self, tokens: list[Token]) -> None:
        """Make these the next tokens."""
        self._reversed += reversed(tokens)

    def skip_spaces(self) -> None:
        """Drop the spaces that come next."""
        while self._reversed and self._reversed[-1].kind == "space":
            self._reversed.pop()

    def comes_next(self, text: str) -> bool:
        """Say whether this is the next token, spaces aside."""
        following = [token for token in self._reversed[:-4:-1] if token.kind != "space"]
        return bool(following) and following[0].text == text

    def take(self, text: str) -> bool:
        """Drop the next token if it is this one."""
        found = self.comes_next(text)
        if found:
            self.skip_spaces()
            self._reversed.pop()
        return found

    def argument(self) -> list[Token]:
        """Take a group in braces, or else a single command or character."""
        self.skip_spaces()
        if not self._reversed or self._reversed[-1].text == "}":
            return []
        first = self._reversed.pop()
        if first.text == "{":
            return self._group(first)
        if first.kind == "text" and len(first.text) > 1:
            self.push([first._replace(text=first.text[1:], offset=first.offset + 1)])
            return [first._replace(text=first.text[0])]
        return [first]

    def option(self) -> list[Token] | None:
        """Take an argument in square brackets, if one comes next."""
        if not self.comes_next("["):
            return None
        self.skip_spaces()
        depth = 0
        for count in range(2, min(len(self._reversed), _LONGEST_OPTION) + 1):
            token = self._reversed[-count]
            depth += (token.text == "{") - (token.text == "}")
            if depth < 0 or token.kind == "paragraph":
                break
            if token.text == "]" and not depth:
                return [self._reversed.pop() for _ in range(count)][1:-1]
        return None

    def skip_options(self) -> None:
        """Drop a star and any arguments in square brackets."""
        self.take("*")
        while self.option() is not None:
            pass

    def skip_settings(self) -> None:
        r"""Drop what may follow an unknown command and is not prose: `[t]`, `=2pt` or `(lr)`."""
        if self._reversed and self._reversed[-1].text in ("[", "*"):
            self.skip_options()
        ahead = self._reversed[:-3:-1]
        spaces = int(bool(ahead) and ahead[0].kind == "space")
        if setting := _SETTING.match(spelling(ahead[spaces : spaces + 1])):
            self.skip_spaces()
            token = self._reversed.pop()
            rest = token.text[setting.end() :]
            self.push([token._replace(text=rest, offset=token.offset + setting.end())] * bool(rest))

    def word(self) -> str:
        """Take the text up to the next space."""
        self.skip_spaces()
        if not self._reversed:
            return ""
        token = self._reversed.pop()
        word, space, rest = token.text.partition(" ")
        self.push([token._replace(text=space + rest, offset=token.offset + len(word))] * bool(rest))
        return word

    def arguments(self, count: int) -> list[list[Token]]:
        """Take `count` arguments, and drop the options before each."""
        taken = []
        for _ in range(count):
            self.skip_options()
            taken.append(self.argument())
        return taken

    def until(self, closer: str) -> list[Token]:
        """Take the tokens up to `closer`, which is dropped, or to the paragraph's end."""
        tokens = []
        for token in self:
            if token.kind == "paragraph":
                self.push([token])
            if token.kind == "paragraph" or token.text == closer:
                break
            tokens.append(token)
        return tokens

    def _group(self, opening: Token) -> list[Token]:
        tokens: list[Token] = []
        depth = 1
        for token in self:
            depth += (token.text == "{") - (token.text == "}")
            if not depth:
                return tokens
            tokens.append(token)
        raise ReadError(f"{opening.place}: this brace is never closed; is the file truncated?")


def keys_and_values(tokens: list[Token]) -> dict[str, list[Token]]:
    """Split `short = GPU, long = {graphics processing unit}`."""
    items: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.text == "{") - (token.text == "}")
        if depth or token.kind != "text":
            items[-1].append(token)
            continue
        for piece in re.finditer(r"[,=]|[^,=]+", token.text):
            if piece[0] == ",":
                items.append([])
            else:
                items[-1].append(token._replace(text=piece[0], offset=token.offset + piece.start()))
    values = {}
    for item in items:
        equals = next((index for index, token in enumerate(item) if token.text == "="), len(item))
        values[spelling(item[:equals])] = item[equals + 1 :]
    return values
