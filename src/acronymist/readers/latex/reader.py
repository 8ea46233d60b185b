"""LaTeX, read without running TeX."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from acronymist._document import BlockKind, Document
from acronymist._source_map import SourceText
from acronymist.readers.building.prose import CELL, LINE, OMITTED, ROW, SPACE, Prose
from acronymist.readers.latex import commands as known
from acronymist.readers.latex.acronyms import Acronyms, Entry
from acronymist.readers.latex.files import INCLUDING, Files
from acronymist.readers.latex.inline import Inline
from acronymist.readers.latex.macros import Macros
from acronymist.readers.latex.tokens import Stream, Token, spelling, tokenize
from acronymist.readers.source import Source


class _Environment(NamedTuple):
    name: str
    kind: BlockKind = "body"
    hidden: bool = False


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document, with the files that it includes."""
    root = source.source_text()
    reader = _Latex(source, root, {})
    if not reader.acronyms.used_early.isdisjoint(reader.acronyms.shown):
        # As with LaTeX itself, a list of acronyms at the end takes a second run.
        reader = _Latex(source, root, reader.acronyms.shown)
    yield reader.prose.document()


def included_files(source: Source) -> set[Path]:
    """Return the real paths of the files that a document includes, directly or not."""
    _Latex(source, source.source_text(), {})
    return set(map(Path, source.included))


class _Latex:
    """One run over a document."""

    def __init__(self, source: Source, root: SourceText, shown: dict[str, Entry]) -> None:
        self.prose = Prose(source, "latex")
        self._macros = Macros()
        self.acronyms = Acronyms(self.prose, lambda tokens: self._inline.plain(tokens), shown)
        self._inline: Inline = Inline(self._macros, self.acronyms)
        self._macros.allow(len(root.text))
        self.files = Files(source, self._macros, self.prose)
        self._open = [_Environment("")]
        self._in_preamble = False
        self._root = root
        self._run(self._without_comments(list(tokenize(root))))

    @property
    def _hidden(self) -> bool:
        return self._in_preamble or self._open[-1].hidden

    def _without_comments(self, tokens: list[Token]) -> list[Token]:
        for token in tokens:
            if token.kind == "comment":
                self.prose.comment(token.text.rstrip(), token.place)
        return [token for token in tokens if token.kind != "comment"]

    def _run(self, tokens: list[Token]) -> None:
        stream = Stream(tokens)
        for token in stream:
            if token.text in known.MATHS_CLOSERS:
                if not self._hidden:
                    maths = stream.until(known.MATHS_CLOSERS[token.text])
                    self._add(self._inline.maths(maths), token)
            elif token.kind == "command":
                self._command(token, stream)
            elif not self._hidden:
                self._write(token)

    def _write(self, token: Token) -> None:
        if token.kind == "text" and not token.macros:
            self.prose.copy(token.file, token.offset, token.offset + len(token.text))
        elif token.kind == "space":
            self.prose.gap(SPACE)
        elif token.kind == "paragraph":
            self._paragraph()
        elif token.kind == "code":
            self.prose.omit(token.place)
        elif token.text == "&":
            self.prose.gap(CELL)
        elif token.kind not in ("link", "parameter"):
            self.prose.add(known.SYMBOLS.get(token.text, token.text), token.place)

    def _paragraph(self) -> None:
        if self._open[-1].kind == "table":
            self.prose.gap(SPACE)
        else:
            self.prose.begin(self._open[-1].kind)

    def _add(self, text: str, token: Token) -> None:
        if self._hidden:
            return
        if text == OMITTED:
            self.prose.omit(token.place)
        else:
            self.prose.add(text, token.place)

    def _command(self, token: Token, stream: Stream) -> None:
        name = token.text[1:]
        # A class or an author may restyle the structure, but it stays the structure.
        if not (
            self._structure(name, token, stream)
            or self._macros.learn(name, stream)
            or self.acronyms.declare(name, stream)
            or self._acronym(token, stream)
            or self._macros.expand(token, stream)
        ):
            self._add(self._inline.command(name, stream), token)

    def _acronym(self, token: Token, stream: Stream) -> bool:
        used = self.acronyms.used(token, stream)
        if used and not self._hidden:
            start = self.prose.position
            self.prose.add(used.text, token.place)
            if used.is_short_form:
                self.prose.mark(start)
        return used is not None

    def _structure(self, name: str, token: Token, stream: Stream) -> bool:
        if name in INCLUDING:
            tokens = self.files.include(token, stream)
            self._macros.insert(self._without_comments(tokens), token, stream)
        elif name == "begin":
            self._begin(spelling(stream.argument()), token, stream)
        elif name == "end":
            self._end(spelling(stream.argument()), token, stream)
        elif name in ("documentclass", "documentstyle"):
            stream.arguments(1)
            self._in_preamble = "\\begin{document}" in token.file.text or token.file is self._root
        elif name == "iffalse":
            _skip_conditional(stream)
        elif self._open[-1].hidden:
            return False
        else:
            return self._block(name, stream)
        return True

    def _block(self, name: str, stream: Stream) -> bool:
        if name in known.HEADING_LEVELS:
            self.prose.begin("heading", known.HEADING_LEVELS[name])
            self._run_as("heading", stream.arguments(1)[0])
            self.prose.begin(self._open[-1].kind)
        elif name in known.ASIDES and (stream.comes_next("{") or name != "abstract"):
            with self.prose.aside(known.ASIDES[name]):
                self._run_as(known.ASIDES[name], stream.arguments(1)[0])
        elif name in ("\\", "newline", "tabularnewline"):
            stream.skip_options()
            is_row = self._open[-1].kind == "table" and name != "newline"
            self.prose.gap(ROW if is_row else LINE)
        elif name in ("par", "item", "bibitem"):
            self._paragraph()
            if name == "bibitem":
                stream.arguments(1)
            elif name == "item" and (label := stream.option()):
                self._run(label)
                self.prose.gap(CELL)
        else:
            return False
        return True

    def _run_as(self, kind: BlockKind, tokens: list[Token]) -> None:
        """Run an argument that is prose, even in the preamble."""
        saved = self._open, self._in_preamble
        self._open, self._in_preamble = [_Environment("", kind)], False
        self._run(tokens)
        self._open, self._in_preamble = saved

    def _begin(self, name: str, token: Token, stream: Stream) -> None:
        base, outer = name.rstrip("*"), self._open[-1]
        stream.arguments(
            known.ENVIRONMENT_ARGUMENTS.get(name, known.ENVIRONMENT_ARGUMENTS.get(base, 0))
        )
        stream.skip_options()
        self._in_preamble &= name != "document"
        if base in known.HIDDEN_ENVIRONMENTS:
            self._add(OMITTED, token)
        hidden = outer.hidden or base in known.HIDDEN_ENVIRONMENTS
        self._open.append(_Environment(name, known.ENVIRONMENT_KINDS.get(base, outer.kind), hidden))
        self._cross(outer, self._open[-1])

    def _end(self, name: str, token: Token, stream: Stream) -> None:
        # An end may be missing, since conditions are not evaluated; a search is kept short.
        names = [each.name for each in self._open[:-20:-1] if each.name]
        if name in names:
            inner = self._open[-1]
            del self._open[-1 - names.index(name) :]
            self._cross(inner, self._open[-1])
        if name == "document" and token.file is self._root:
            stream.clear()

    def _cross(self, left: _Environment, entered: _Environment) -> None:
        if not (left.hidden or entered.hidden or left.kind == entered.kind == "table"):
            self.prose.begin(entered.kind)


def _skip_conditional(stream: Stream) -> None:
    depth = 1
    for token in stream:
        depth += token.text.startswith("\\if") and token.text not in ("\\iff", "\\ifthenelse")
        depth -= token.text == "\\fi" or (token.text == "\\else" and depth == 1)
        if not depth:
            return
