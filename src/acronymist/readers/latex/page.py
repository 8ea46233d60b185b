"""Where the text of a LaTeX document goes, if it is printed at all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from acronymist._source_map import SourceRange
from acronymist.readers.building.prose import SPACE, Prose
from acronymist.readers.latex.tokens import Token, spelling
from acronymist.readers.source import Source


class Page:
    """The prose, and the state that says whether text reaches it.

    Attributes:
        whole: The document's prose.
        prose: Where text goes now, which is elsewhere while `plain` is at work.
        groups: The braces that are open.
        read: Reads tokens onto the page.
        is_outline: Nothing is printed, since only the includes are wanted.
    """

    def __init__(self, source: Source, read: Callable[[list[Token]], None]) -> None:
        self.whole = self.prose = Prose(source, "latex")
        self.read = read
        self.groups: list[Token] = []
        self.in_preamble = False
        self.in_package = False
        self.is_outline = False
        self._source = source

    @property
    def is_hidden(self) -> bool:
        """Whether text is not printed here."""
        return self.in_preamble or self.in_package or self.is_outline

    @property
    def is_in_own_preamble(self) -> bool:
        """Whether this is the preamble that the author wrote, where a title may be given."""
        return self.in_preamble and not (self.in_package or self.is_outline)

    @property
    def is_plain(self) -> bool:
        """Whether only the text of a short argument is wanted."""
        return self.prose is not self.whole

    @contextmanager
    def showing(self) -> Iterator[None]:
        """Print text that is given in the preamble, as a title may be."""
        saved = self.in_preamble, self.in_package
        self.in_preamble = self.in_package = False
        yield
        self.in_preamble, self.in_package = saved

    @contextmanager
    def hiding(self) -> Iterator[None]:
        """Read a package or a drawing, for what it defines and includes alone."""
        saved = self.in_package, self.groups
        self.in_package, self.groups = True, []
        yield
        self.in_package, self.groups = saved

    def plain(self, tokens: list[Token]) -> str:
        """Return the text of a short argument, such as a long form, and print nothing."""
        if self.is_outline or all(
            token.kind in ("text", "space") or token.text in "{}" for token in tokens
        ):
            return " ".join(spelling(each for each in tokens if each.kind != "symbol").split())
        saved, self.prose = self.prose, Prose(self._source, "latex")
        with self.showing():
            self.read(tokens)
        text, self.prose = self.prose.document().text, saved
        return " ".join(text.split())

    def spell(self, text: str, call: Token, place: SourceRange) -> None:
        """Print what the source at `place` is another spelling of, unless a macro made it."""
        (self.prose.add if call.expansion else self.prose.escape)(text, place)

    def space(self, call: Token, following: Token | None) -> None:
        """Print a space such as `~`. Between two words, an edit may replace it with them."""
        if following and following.kind == "text" and not call.expansion:
            self.prose.escape_space(call.place)
        else:
            self.prose.gap(SPACE)

    def comment(self, token: Token) -> None:
        """Take note of a comment."""
        self.whole.comment(token.text.rstrip(), token.place)

    def left_open(self, opening: Token, outcome: str = "is the file cut short?") -> None:
        """Report a brace, an environment, a conditional or maths that has no end."""
        if not self.in_package:
            name = "this brace" if opening.text == "{" else opening.text
            self.whole.unread(opening.text, f"{name} is never closed; {outcome}", opening.place)
