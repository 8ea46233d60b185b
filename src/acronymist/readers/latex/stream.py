"""The tokens that are still to be read, from which commands take their arguments."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, takewhile

from acronymist._source_map import SourceRange
from acronymist.readers.latex.page import Page
from acronymist.readers.latex.tokens import Token, nesting, reach

_LENGTH = r"-?[\d.]+ ?(?:true)?(?:pt|cm|mm|em|ex|bp|pc|sp|mu|fil+)\b|-?[\d.]+in\b"
_SETTING = re.compile(
    rf"(?:= ?|to )?(?:{_LENGTH})(?: (?:plus|minus) ?(?:{_LENGTH}))*|= ?-?[\d.]+|\((?:l|r|lr)\)"
)
_OVERLAY = re.compile(r"<(?:\w+@)?[\d+.(),| -]{1,40}>")
_LONGEST_OPTION = 400


class Stream:
    """The rest of a file or of an argument.

    Attributes:
        last: The token that ended the last argument to be taken.
    """

    def __init__(self, tokens: Iterable[Token], page: Page) -> None:
        self.last: Token | None = None
        self._rest = iter(tokens)
        self._page = page
        self._ahead: list[Token] = []
        # Known after one search to the end, so that no second is needed.
        self._unclosed: set[Token] = set()

    def __iter__(self) -> Iterator[Token]:
        ahead = self._ahead
        while token := ahead.pop() if ahead else next(self._rest, None):
            yield token

    def place_of(self, call: Token) -> SourceRange:
        """Return where a command is written, with the arguments that it has taken."""
        return reach(call, self.last) if self.last else call.place

    def clear(self) -> None:
        """Drop all that is left."""
        self._ahead.clear()
        self._rest = iter(())

    def end_with_line(self, token: Token) -> None:
        """Drop all that comes after a token's line."""
        file, start, _ = token.place
        end = file.text.find("\n", start) % (len(file.text) + 1)
        line = list(takewhile(lambda each: each.place.start <= end, self))
        self.clear()
        self.push(line)

    def push(self, tokens: list[Token]) -> None:
        """Make these the next tokens."""
        self._ahead += reversed(tokens)

    def peek(self, index: int = 0) -> Token | None:
        """Return a token that is to come."""
        while len(self._ahead) <= index:
            if (token := next(self._rest, None)) is None:
                return None
            self._ahead.insert(0, token)
        return self._ahead[-1 - index]

    def touches(self, *texts: str) -> bool:
        """Say whether one of these is the very next token."""
        return (token := self.peek()) is not None and token.text in texts

    def skip_spaces(self) -> None:
        """Drop the spaces that come next."""
        while (token := self.peek()) and token.kind == "space":
            self._ahead.pop()

    def comes_next(self, *texts: str) -> bool:
        """Say whether one of these is the next token, spaces aside."""
        for index in range(4):
            if (token := self.peek(index)) is None or token.kind != "space":
                return token is not None and token.text in texts
        return False

    def take(self, text: str) -> bool:
        """Drop the next token if it is this one."""
        found = self.comes_next(text)
        if found:
            self.skip_spaces()
            self.last = self._ahead.pop()
        return found

    def take_match(self, pattern: re.Pattern[str]) -> str:
        """Take what a pattern matches at the start of the text that comes next."""
        token = self.peek()
        if token and token.kind == "space":
            token = self.peek(1)
        if not (token and token.kind == "text" and (match := pattern.match(token.text))):
            return ""
        self.skip_spaces()
        self._split(self._ahead.pop(), match.end())
        return match[0]

    def argument(self) -> list[Token]:
        """Take a group in braces, or else a single command or character."""
        self.skip_spaces()
        first = self.peek()
        if first is None or first.text == "}" or first.kind in ("paragraph", "begin", "end"):
            return []
        self.last = self._ahead.pop()
        if first.text == "{":
            return self._group(first)
        return [self._split(first, 1) if first.kind == "text" else first]

    def option(self) -> list[Token] | None:
        """Take an argument in square brackets, if one comes next."""
        if not self.comes_next("["):
            return None
        tokens, depth = [], 0
        for token in islice(self, _LONGEST_OPTION):
            tokens.append(token)
            depth += nesting(token)
            if depth < 0 or token.kind == "paragraph":
                break
            if token.text == "]" and not depth:
                self.last = token
                return tokens[[each.text for each in tokens].index("[") + 1 : -1]
        self.push(tokens)
        return None

    def options(self) -> list[list[Token]]:
        """Take a star and any arguments in square brackets."""
        if not self.comes_next("*", "["):
            return []
        self.take("*")
        return list(iter(self.option, None))

    def arguments(self, count: int) -> list[list[Token]]:
        """Take `count` arguments, and drop the options before each."""
        taken = []
        for _ in range(count):
            self.options()
            taken.append(self.argument())
        return taken

    def skip_settings(self) -> None:
        """Drop what may follow an unknown command and is not prose: `[t]`, `=2pt` or `(lr)`."""
        following = self.peek()
        if following is None or following.text == "{":
            return
        self.skip_overlay()
        if self.touches("[", "*"):
            self.options()
        self.take_match(_SETTING)

    def skip_overlay(self) -> None:
        """Drop the `<2->` that tells beamer on which slides something is shown."""
        if (following := self.peek()) and following.text.startswith("<"):
            self.take_match(_OVERLAY)

    def enclosed(
        self, opening: Token, step: Callable[[Token], int | None], also_closes: str = ""
    ) -> list[Token] | None:
        """Take the tokens up to the one that closes `opening`; or nothing, if none does.

        `step` returns how a token changes the depth, or None if it has replaced the token in the
        stream. `also_closes` closes `opening`, but nothing inside.
        """
        if opening in self._unclosed:
            return None
        tokens: list[Token] = []
        openings = [opening]
        for token in self:
            change = step(token)
            if change == 0 and len(openings) == 1 and token.text == also_closes:
                change = -1
            if change == 1:
                openings.append(token)
            elif change == -1:
                openings.pop()
                if not openings:
                    self.last = token
                    return tokens
            if change is not None:
                tokens.append(token)
        self._unclosed.update(openings)
        self.push(tokens)
        return None

    def up_to(self, stops: Callable[[Token], bool]) -> list[Token]:
        """Take the tokens before the group's end, or before one outside braces that `stops`."""
        tokens, depth = [], 0
        for token in self:
            depth += nesting(token)
            if depth < 0 or token.kind == "paragraph" or (not depth and stops(token)):
                self.push([token])
                break
            tokens.append(token)
        self.last = tokens[-1] if tokens else self.last
        return tokens

    def take_text(self, text: str) -> None:
        """Drop as much of this text as comes next."""
        while (
            text and (token := self.peek()) and token.text[: len(text)] == text[: len(token.text)]
        ):
            self._split(self._ahead.pop(), len(text))
            text = text[len(token.text) :]

    def delimited(self, delimiter: list[Token]) -> list[Token]:
        r"""Take an argument of a `\def` that ends at a delimiter, if that comes soon."""
        tokens: list[Token] = []
        depth, first = 0, delimiter[0]
        for token in islice(self, _LONGEST_OPTION):
            at = token.text.find(first.text) if token.kind == "text" == first.kind else -1
            if not depth and (
                at >= 0 or token.text == first.text or token.kind == first.kind == "space"
            ):
                self.push([token.part(max(at, 0))])
                self.take_text("".join(each.text for each in delimiter))
                return tokens + [token.part(0, at)] * (at > 0)
            tokens.append(token)
            if (depth := depth + nesting(token)) < 0:
                break
        self.push(tokens)
        return []

    def _split(self, token: Token, length: int) -> Token:
        self.last = token.part(0, length)
        if rest := token.text[length:]:
            self._ahead.append(token.part(length + rest.startswith(" ")))
        if rest.startswith(" "):
            self._ahead.append(token.part(length, length + 1)._replace(kind="space"))
        return self.last

    def _group(self, opening: Token) -> list[Token]:
        tokens = self.enclosed(opening, nesting)
        if tokens is None:
            self._page.left_open(opening, "it is taken to end with its line")
            tokens = []
            while (token := self.peek()) and "\n" not in token.text and token.text != "{":
                tokens.append(self._ahead.pop())
        return tokens
