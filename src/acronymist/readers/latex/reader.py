"""LaTeX, read without running TeX."""

import re
from collections.abc import Iterator
from pathlib import Path

from acronymist._document import Document
from acronymist._source_map import SourceText
from acronymist.readers.building.prose import CELL, SPACE
from acronymist.readers.latex import commands as known
from acronymist.readers.latex.acronyms import Acronyms
from acronymist.readers.latex.conditions import Conditions
from acronymist.readers.latex.definitions import Definitions
from acronymist.readers.latex.entries import Entries, Entry
from acronymist.readers.latex.environments import Environments
from acronymist.readers.latex.files import Files
from acronymist.readers.latex.inline import Inline
from acronymist.readers.latex.lexer import Lexer
from acronymist.readers.latex.macros import Macros
from acronymist.readers.latex.maths import CLOSERS, Maths
from acronymist.readers.latex.page import Page
from acronymist.readers.latex.stream import Stream
from acronymist.readers.latex.tokens import Token, spelling
from acronymist.readers.source import Source

_WORDS_OF_A_SENTENCE = 4
_COMMAND = re.compile(r"\\(?:begin|end)\{[\w*]+\}|\\[A-Za-z@]+")
_STEERING = re.compile(r"document|csname|true$|false$|toggle|bool|newif")


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document, with the files that it includes."""
    root = source.source_text()
    reader = _Latex(source, root, {})
    if not reader.acronyms.used_early.isdisjoint(reader.entries.by_key):
        # As with LaTeX itself, a list of acronyms at the end takes a second run.
        source.included.clear()
        reader = _Latex(source, root, reader.entries.by_key)
    yield reader.page.whole.document()


def included_files(source: Source) -> set[Path]:
    """Return the real paths of the files that a document includes, directly or not."""
    _Latex(source, source.source_text(), {}, is_outline=True)
    return set(map(Path, source.included))


class _Latex:
    """One run over a document. For an outline, it follows the includes and prints nothing."""

    def __init__(
        self, source: Source, root: SourceText, found: dict[str, Entry], is_outline: bool = False
    ) -> None:
        self.page = page = Page(source, lambda tokens: self._read(Stream(tokens, self.page)))
        page.is_outline = is_outline
        self._lexer = Lexer(page)
        self._macros = macros = Macros(page)
        self._conditions = Conditions(page, macros)
        self.entries = Entries(page, found)
        self.acronyms = Acronyms(page, macros, found)
        self._maths = Maths(page, macros, self.acronyms)
        self._inline = Inline(page, macros)
        self._environments = Environments(page, macros, self._conditions, self.acronyms)
        self._environments.hidden.update(self._lexer.environments)
        self._definitions = Definitions(page, self._lexer, macros, self._environments)
        self._files = Files(source, page, macros, self._conditions, self.entries, self._read_file)
        # The author's macros cannot change the first, and the last matter only where printed.
        self._fixed = self._definitions.commands | self._environments.commands | self._own()
        self._anywhere = (
            self._files.commands
            | self._conditions.commands
            | self.entries.commands
            | self.acronyms.commands
        )
        self._printing = self._inline.commands | self._maths.commands
        self._printing |= dict.fromkeys(("epigraph", "dictum"), self._environments.epigraph)
        self._streams: list[Stream] = []
        # The class of the document and of each part of it, and how many files were open at each.
        self._classes: list[tuple[Token, int]] = []
        self._has_hidden_prose = False
        macros.allow(len(root.text))
        self._read_file(root)
        self._finish()

    def _own(self) -> dict[str, known.Handler]:
        return known.handlers(
            {
                "documentclass documentstyle": self._class,
                "begin end": self._computed_environment,
                "csname": self._computed_command,
                "endinput": self._end_input,
            }
        ) | {name: self._files.commands[name] for name in ("input", "include")}

    def _read_file(self, file: SourceText) -> None:
        if self.page.is_outline and not self._bears_on_includes(file):
            return
        self._streams.append(Stream(self._lexer.tokens(file), self.page))
        self._read(self._streams[-1])
        self._streams.pop()

    def _bears_on_includes(self, file: SourceText) -> bool:
        """Say whether a file may include another, or change which are included after it."""
        for written in self._macros.reached_from(_COMMAND.findall(file.text)):
            name = written[1:]
            if name in self._files.commands or name in self._definitions.commands:
                return True
            if _STEERING.search(written):
                return True
        return False

    def _read(self, stream: Stream) -> None:
        page = self.page
        prose = None if page.is_hidden else page.prose
        for token in stream:
            kind = token.kind
            if kind == "space":
                if prose:
                    prose.gap(SPACE)
            elif kind == "command":
                self._command(token, stream)
                prose = None if page.is_hidden else page.prose
            elif token.text == "{":
                page.groups.append(token)
            elif token.text == "}":
                del page.groups[-1:]
            elif kind in ("begin", "end"):
                self._environment(token, stream)
                prose = None if page.is_hidden else page.prose
            elif prose:
                self._print(token, stream)
            elif kind == "text" and page.is_in_own_preamble and not page.groups:
                self._has_hidden_prose |= token.text.count(" ") >= _WORDS_OF_A_SENTENCE - 1

    def _print(self, token: Token, stream: Stream) -> None:
        prose, kind, text = self.page.prose, token.kind, token.text
        if kind == "text" and not token.expansion:
            prose.copy(token.file, token.offset, token.offset + len(text))
        elif kind == "paragraph":
            self._environments.paragraph()
        elif kind == "code":
            prose.omit(token.place)
        elif text in CLOSERS:
            self._maths.read(token, stream)
        elif text == "&":
            prose.gap(CELL)
        elif text == "~":
            self.page.space(token, stream.peek())
        elif text in known.SYMBOLS:
            self.page.spell(known.SYMBOLS[text], token, token.place)
        elif token.expansion and kind != "parameter":
            prose.add(text, token.place)
        elif kind != "parameter":
            prose.copy(token.file, token.offset, token.offset + len(text))

    def _command(self, call: Token, stream: Stream) -> None:
        name, stream.last = call.text[1:], None
        if handler := self._fixed.get(name):
            handler(call, stream)
        elif self._macros.expand(call, stream):
            return
        elif handler := self._anywhere.get(name):
            handler(call, stream)
        elif count := known.SILENT_ARGUMENTS.get(name):
            stream.skip_settings()
            stream.arguments(count)
        elif self._conditions.obey(call, stream) or self.page.is_hidden:
            return
        elif handler := self._printing.get(name):
            handler(call, stream)
        elif not self.acronyms.use(call, stream):
            self._inline.other(call, stream)

    def _environment(self, token: Token, stream: Stream) -> None:
        stream.last = None
        if token.name == "document" and not self.page.in_package:
            (self._begin_document if token.kind == "begin" else self._end_document)(token)
        if self.page.is_hidden:
            return
        (self._environments.begin if token.kind == "begin" else self._environments.end)(
            token, stream
        )

    def _computed_environment(self, call: Token, stream: Stream) -> None:
        if stream.comes_next("{"):
            name = spelling(self._macros.expanded(stream.argument()))
            stream.push([call.generating(call.name, f"{call.text}{{{name}}}")])

    def _computed_command(self, call: Token, stream: Stream) -> None:
        stream.push([call.generating("command", self._definitions.command_named(stream))])

    def _class(self, call: Token, stream: Stream) -> None:
        if not (self.page.in_preamble or self.page.in_package):
            self._classes.append((call, len(self._streams)))
        self.page.in_preamble = True
        self._files.use_class(call, stream)

    def _begin_document(self, token: Token) -> None:
        if self.page.in_preamble:
            # What is open here is a program's doing, and hides nothing.
            self.page.groups.clear()
            self._conditions.open[:] = [each for each in self._conditions.open if each.is_settled]
        self.page.in_preamble = self._has_hidden_prose = False

    def _end_document(self, token: Token) -> None:
        r"""Stop reading the document, or only the part of it that has a class of its own."""
        if self._conditions.in_doubt and len(self._streams) > 1:
            return
        _, depth = self._classes.pop() if self._classes else (token, len(self._streams))
        for stream in self._streams[min(depth, len(self._streams)) - 1 :]:
            stream.clear()
        if not self._conditions.in_doubt:
            self._conditions.end_file(token.place.source)

    def _end_input(self, call: Token, stream: Stream) -> None:
        if not self._conditions.in_doubt:
            self._streams[-1].end_with_line(call)
            self._conditions.end_file(call.place.source)

    def _finish(self) -> None:
        page = self.page
        if page.in_preamble and self._has_hidden_prose and self._classes:
            message = "\\begin{document} is missing, so all that follows is taken for the preamble"
            page.whole.unread("\\begin{document}", message, self._classes[-1][0].place)
        if not page.is_hidden:
            for opening in [*page.groups, *(each.call for each in self._conditions.open)]:
                if not opening.expansion:
                    page.left_open(opening, "what follows is read as a part of it")
        self._environments.finish()
        self.entries.finish()
