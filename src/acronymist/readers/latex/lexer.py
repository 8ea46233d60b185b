"""Splitting a file into tokens, as they are asked for: a document may add verbatim forms."""

import re
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import cache

from acronymist._source_map import SourceText
from acronymist.readers.latex.page import Page
from acronymist.readers.latex.tokens import Token, make_token

_VERBATIM_ENVIRONMENTS = """verbatim Verbatim BVerbatim LVerbatim SaveVerbatim VerbatimOut
    verbatimtab boxedverbatim spverbatim semiverbatim verbatimwrite verbbox alltt
    lstlisting minted tcblisting pyglist luacode pycode pyblock pyconsole pyverbatim sageblock
    sagesilent sageverbatim sagecommandline Sinput Soutput Scode Highlighting asy gnuplot"""
_UNPRINTED_ENVIRONMENTS = "comment filecontents CCSXML"
_VERBATIM_COMMANDS = "verb Verb spverb lstinline mintinline mint url nolinkurl path href"
_WITH_A_LANGUAGE = ("\\mintinline", "\\mint")

_OPTIONS = re.compile(r"\*?(?:\[(?:[^\]{\n]|\{[^}\n]{0,200}\}){0,200}+\])?")
_BRACED = re.compile(r"\{(?:[^{}\n]|\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,200}+\}){0,2000}+\}")
_MARK = re.compile(r"[^\sA-Za-z{}\\\[\](%]")
_BEING_DEFINED = re.compile(r"\\(?:[gex]?def|let|[A-Za-z]+[cC]ommand\*?)\s*$")
# Most of a thesis's tokens lie in equations, which need none if they hold nothing to be read.
_PLAIN_FORMULA = re.compile(
    r"""\\begin(\{(?:equation|align|gather|multline|eqnarray)\*?\})
    (?:[^\\%\n]++|%.*+|\n(?![ \t]*\n)
        |\\(?!(?:begin|end)\1|(?i:i?ac[slfpr]*\b|acr|[cp]?gls|(?:short)?intertext))(?s:.)){0,1000}+
    \\end\1""",
    re.VERBOSE,
)
_BLANK_LINE = re.compile(r"\n[ \t]*\n|\Z")


@cache
def _token_pattern(marks: str) -> re.Pattern[str]:
    marks = re.escape(marks)
    return re.compile(
        (f"(?P<mark>[{marks}])|" if marks else "")
        + rf"""(?P<text>(?![ ])(?:[^\s%\\\#$\-`'{{}}\[\]&~*{marks}]+|-(?!-)|'(?!')|[ ](?=[\w(]))++)
        | (?P<begin>\\begin[ ]*\{{[\w*@:-]+\}})
        | (?P<end>\\end[ ]*\{{[\w*@:-]+\}})
        | (?P<command>\\(?:[A-Za-z@]+|(?s:.))?)
        | (?P<symbol>\$\$?|---?|``|''|[{{}}\[\]&~*`])
        | (?P<paragraph>[ \t]*\n[ \t]*\n\s*)
        | (?P<space>\s+)
        | (?P<comment>%.*(?:\n[ \t]*(?!\s))?)
        | (?P<parameter>\#+\d?)""",
        re.VERBOSE,
    )


class Lexer:
    """Makes tokens of files. Verbatim text is one token, of the kind "code".

    Attributes:
        environments: The verbatim environments, and whether each is printed.
        commands: The commands whose argument is verbatim.
    """

    def __init__(self, page: Page) -> None:
        self.environments = dict.fromkeys(_VERBATIM_ENVIRONMENTS.split(), True)
        self.environments |= dict.fromkeys(_UNPRINTED_ENVIRONMENTS.split(), False)
        self.commands = {f"\\{name}" for name in _VERBATIM_COMMANDS.split()}
        self._page = page
        self._marks = ""
        self._pattern = _token_pattern("")
        self._in_definition = False

    def set_mark(self, mark: str, *, is_verbatim: bool) -> None:
        """Make a character, such as `|`, enclose verbatim text, or stop it from doing so."""
        if len(mark) == 1 and _MARK.match(mark):
            self._marks = "".join(sorted({*self._marks} - {mark} | {mark * is_verbatim}))
            self._pattern = _token_pattern(self._marks)

    @contextmanager
    def defining(self) -> Iterator[None]:
        """Read a definition, in which a verbatim environment is only named."""
        self._in_definition = True
        yield
        self._in_definition = False

    def tokens(self, file: SourceText) -> Iterator[Token]:
        """Yield the tokens of a file, without its comments."""
        text, position = file.text, 0
        endless: set[str] = set()
        while match := self._pattern.match(text, position):
            kind, written = match.lastgroup, match[0]
            token = make_token((kind, written, file, position, None))
            position = match.end()
            if kind == "comment":
                self._page.comment(token)
            elif kind == "begin":
                position = yield from self._environment(token, endless)
            elif (written in self.commands or kind == "mark") and (end := self._end(token)):
                start = position if written == "\\href" else token.offset
                yield from [token] * (start == position)
                yield Token("code", text[start:end], file, start)
                position = end
            else:
                yield token

    def _environment(self, begin: Token, endless: set[str]) -> Generator[Token, None, int]:
        """Yield the start of an environment, or all of it, and return where that ends."""
        file, end = begin.file, begin.offset + len(begin.text)
        if self._is_verbatim(begin.name):
            end = self._end_of_environment(begin, endless)
            if self.environments[begin.name.rstrip("*")]:
                yield Token("code", file.text[begin.offset : end], file, begin.offset)
        elif not self._in_definition and (formula := _PLAIN_FORMULA.match(file.text, begin.offset)):
            end = formula.end()
            yield Token("code", formula[0], file, begin.offset)
        else:
            yield begin
        return end

    def _is_verbatim(self, name: str) -> bool:
        return name.rstrip("*") in self.environments and not self._in_definition

    def _end_of_environment(self, begin: Token, endless: set[str]) -> int:
        text, closer = begin.file.text, f"\\end{{{begin.name}}}"
        if closer not in endless and (found := text.find(closer, begin.offset)) >= 0:
            return found + len(closer)
        endless.add(closer)
        self._page.left_open(begin, "the rest of its paragraph is left out")
        return next(_BLANK_LINE.finditer(text, begin.offset)).start()

    def _end(self, call: Token) -> int | None:
        """Return where the verbatim argument of a command ends, if it has one."""
        text, at = call.file.text, call.offset
        if call.kind == "mark":
            return None if self._in_definition else self._end_of_marked(call, at)
        if _BEING_DEFINED.search(text, max(at - 30, 0), at):
            return None
        at = next(_OPTIONS.finditer(text, at + len(call.text))).end()
        if call.text in _WITH_A_LANGUAGE and (language := _BRACED.match(text, at)):
            at = language.end()
        if braced := _BRACED.match(text, at):
            return braced.end()
        is_marked = _MARK.match(text, at) and call.text != "\\href"
        return self._end_of_marked(call, at) if is_marked else None

    def _end_of_marked(self, call: Token, at: int) -> int | None:
        text = call.file.text
        end = next(re.compile(rf"{re.escape(text[at])}|\n|\Z").finditer(text, at + 1))
        if end[0] == text[at]:
            return end.end()
        if self._in_definition or self._page.is_hidden:
            return None
        self._page.left_open(call, "the rest of its line is left out")
        return end.start()
