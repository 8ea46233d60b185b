"""The blocks of a LaTeX document: environments, headings, notes, captions and items."""

from typing import NamedTuple

from acronymist._document import BlockKind
from acronymist.readers.building.prose import CELL, LINE, ROW, SPACE
from acronymist.readers.latex import commands as known
from acronymist.readers.latex.acronyms import Acronyms
from acronymist.readers.latex.conditions import Conditions
from acronymist.readers.latex.macros import Macros
from acronymist.readers.latex.page import Page
from acronymist.readers.latex.stream import Stream
from acronymist.readers.latex.tokens import Token, keys_and_values, spelling

# An end may be missing, since not all conditions are evaluated; a search for it is kept short.
_DEEPEST_SEARCH = 20


class _Environment(NamedTuple):
    name: str
    kind: BlockKind = "body"
    # Where it begins, if it surely does and so must end.
    begin: Token | None = None


class Environments:
    """Begins and ends the blocks of the prose.

    Attributes:
        hidden: The environments that hold no prose.
        theorems: The environments whose option is a title.
        commands: What to do at each command. A class may restyle these, but not change them.
    """

    def __init__(
        self, page: Page, macros: Macros, conditions: Conditions, acronyms: Acronyms
    ) -> None:
        self.hidden = set(known.HIDDEN_ENVIRONMENTS)
        self.theorems = set(known.THEOREMS)
        self._page = page
        self._macros = macros
        self._conditions = conditions
        self._acronyms = acronyms
        self._open = [_Environment("")]
        self.commands = {
            **dict.fromkeys(known.HEADING_LEVELS, self._heading),
            **dict.fromkeys(known.ASIDES, self._aside),
        } | known.handlers(
            {
                "\\ newline tabularnewline": self._line_break,
                "par item bibitem": self._item,
                "appendix": self._appendix,
            }
        )

    def paragraph(self) -> None:
        """End a paragraph."""
        if self._open[-1].kind == "table":
            self._page.prose.gap(SPACE)
        else:
            self._page.prose.begin(self._open[-1].kind)

    def begin(self, token: Token, stream: Stream) -> None:
        r"""Read a `\begin{name}` and its arguments, or a whole environment that holds no prose."""
        name, outer = token.name, self._open[-1]
        base = name.rstrip("*")
        if base in self.hidden:
            self._skip(token, stream)
            return
        is_sure = not (token.expansion or self._conditions.in_doubt)
        kind = known.ENVIRONMENT_KINDS.get(base, outer.kind)
        self._open.append(_Environment(name, kind, token if is_sure else None))
        self._cross(outer)
        if base in known.QUOTING_ENVIRONMENTS:
            self._page.prose.open("quotation")
        elif base in ("appendices", "appendix"):
            self._page.prose.note("restart")
        macro = self._macros.get(token.text)
        if not (self._macros.expand(token, stream) and macro and (macro.body or macro.parameters)):
            self._arguments(name, stream)

    def end(self, token: Token, stream: Stream) -> None:
        r"""Read an `\end{name}`, which also ends the environments that are open inside."""
        if (macro := self._macros.get(token.text)) and macro.body:
            closing = Stream((), self._page)
            self._macros.expand(token, closing)
            self._page.read(list(closing))
        names = [each.name for each in self._open[: -_DEEPEST_SEARCH - 1 : -1]]
        if token.name in names:
            inner = self._open[-1]
            self._close(len(self._open) - names.index(token.name))
            self._pop()
            self._cross(inner)

    def finish(self) -> None:
        """Report the environments that are still open."""
        self._close(1)

    def _close(self, depth: int) -> None:
        while len(self._open) > depth:
            if begin := self._pop().begin:
                self._page.left_open(begin, "what follows is read as a part of it")

    def _pop(self) -> _Environment:
        if self._open[-1].name.rstrip("*") in known.QUOTING_ENVIRONMENTS:
            self._page.prose.close("quotation")
        return self._open.pop()

    def _cross(self, left: _Environment) -> None:
        if not left.kind == self._open[-1].kind == "table":
            self._page.prose.begin(self._open[-1].kind)

    def _arguments(self, name: str, stream: Stream) -> None:
        base, counts = name.rstrip("*"), known.ENVIRONMENT_ARGUMENTS
        if base in ("tabu", "longtabu"):
            while (token := stream.peek()) and token.text != "{" and token.kind != "paragraph":
                next(iter(stream))
        options = stream.options()
        stream.arguments(counts.get(name, counts.get(base, 0)))
        if base in ("sidecaption", "sidecontcaption"):
            self._read_aside("caption", stream.argument())
        elif base == "frame" and stream.comes_next("{"):
            self._read_heading(known.HEADING_LEVELS["frametitle"], stream.argument())
        stream.options()
        for option in options[:1]:
            fields = keys_and_values(option)
            if title := fields.get("title") or fields.get("name") or self._title(base, option):
                self._page.read(title)
                self._page.prose.gap(LINE)

    def _title(self, name: str, option: list[Token]) -> list[Token] | None:
        """Return an option that is a theorem's title, or that reads like one."""
        if name in known.ENVIRONMENT_ARGUMENTS and name not in self.theorems:
            return None
        if any("=" in token.text for token in option[:1]):
            return None
        words = spelling(option).split()
        is_phrase = len(words) > 1 and words[0].isalpha() and words[0].istitle()
        return option if name in self.theorems or is_phrase else None

    def _skip(self, begin: Token, stream: Stream) -> None:
        name = begin.name

        def step(token: Token) -> int | None:
            if token.kind in ("begin", "end") and token.name == name:
                return 1 if token.kind == "begin" else -1
            return None if self._macros.expand_delimiter(token, stream) else 0

        tokens = stream.enclosed(begin, step)
        if tokens is None:
            self._page.left_open(begin, "the rest of its paragraph is left out")
            tokens = stream.up_to(lambda token: token.text == "\\end{document}")
        self._page.prose.omit(stream.place_of(begin))
        self._acronyms.mention_uses(tokens)
        inside = Stream(tokens, self._page)
        for token in inside:
            if token.text in ("\\intertext", "\\shortintertext"):
                self._page.prose.gap(SPACE)
                self._page.read([*inside.argument(), token.generating("space", " ")])
                self._page.prose.omit(stream.place_of(begin))
            elif token.text == "\\input":
                with self._page.hiding():
                    self._page.read([token, *inside.up_to(lambda each: each.kind == "space")])

    def _heading(self, call: Token, stream: Stream) -> None:
        page = self._page
        if not page.is_hidden:
            self._read_heading(known.HEADING_LEVELS[call.name], stream.arguments(1)[0])
        elif call.name.endswith("title") and page.is_in_own_preamble:
            with page.showing():
                self._read_heading(known.HEADING_LEVELS[call.name], stream.arguments(1)[0])

    def _read_heading(self, level: int, tokens: list[Token]) -> None:
        self._page.prose.begin("heading", level)
        self._read_as("heading", tokens)
        self._page.prose.begin(self._open[-1].kind)

    def _aside(self, call: Token, stream: Stream) -> None:
        page, name = self._page, call.name
        is_abstract = name == "abstract"
        if is_abstract and not (
            stream.comes_next("{") and (page.is_in_own_preamble or not page.is_hidden)
        ):
            return
        if page.is_hidden and not is_abstract:
            return
        if name in ("subfloat", "subfigure", "subtable"):
            tokens = next(reversed(stream.options()), [])
        else:
            tokens = stream.arguments(2 if name == "captionof" else 1)[-1]
        with page.showing():
            self._read_aside(known.ASIDES[name], tokens)

    def _read_aside(self, kind: BlockKind, tokens: list[Token]) -> None:
        if not self._page.is_plain:
            with self._page.prose.aside(kind):
                self._read_as(kind, tokens)

    def _read_as(self, kind: BlockKind, tokens: list[Token]) -> None:
        saved, self._open = self._open, [_Environment("", kind)]
        self._page.read(tokens)
        self.finish()
        self._open = saved

    def epigraph(self, call: Token, stream: Stream) -> None:
        """Read a quotation and its source as paragraphs."""
        is_source_first = call.name == "dictum"
        source = stream.option() if is_source_first else None
        self.paragraph()
        with self._page.prose.within("quotation"):
            self._page.read(stream.argument())
            self._page.prose.gap(LINE)
            self._page.read(source or [] if is_source_first else stream.argument())
        self.paragraph()

    def _line_break(self, call: Token, stream: Stream) -> None:
        stream.take("*")
        option = stream.option()
        if option and any(each.kind == "text" and each.text[0].isalpha() for each in option[:1]):
            stream.push([call.generating("symbol", "["), *option, call.generating("symbol", "]")])
        is_row = self._open[-1].kind == "table" and call.name != "newline"
        self._page.prose.gap(ROW if is_row else LINE)

    def _item(self, call: Token, stream: Stream) -> None:
        if self._page.is_hidden:
            return
        self.paragraph()
        stream.skip_overlay()
        if call.name == "bibitem":
            stream.arguments(1)
        elif call.name == "item" and (label := stream.option()):
            self._page.read(label)
            self._page.prose.gap(CELL)

    def _appendix(self, call: Token, stream: Stream) -> None:
        if not self._page.is_hidden:
            self.paragraph()
            self._page.prose.note("restart")
