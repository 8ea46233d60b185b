"""The commands that define macros, environments and verbatim forms."""

import re

from acronymist.readers.latex import commands as known
from acronymist.readers.latex.acronym_commands import is_of_acronyms
from acronymist.readers.latex.environments import Environments
from acronymist.readers.latex.lexer import Lexer
from acronymist.readers.latex.macros import Macro, Macros, Parameter
from acronymist.readers.latex.page import Page
from acronymist.readers.latex.stream import Stream
from acronymist.readers.latex.tokens import Token, names, spelling

_EQUALS = re.compile("=")
_INTERNAL = re.compile(r"@.|.@")
_PROGRAMMING = re.compile(
    r"\\(?:(?:@t?for|ifcase|loop|foreach|futurelet|catcode)(?![A-Za-z])|[a-z]+_\w+:[NnTFcVox])"
)
_VERBATIM_OPENERS = ("\\VerbatimEnvironment", "\\verbatim", "\\comment", "\\Verbatim", "\\alltt")
_MINTED_SUFFIXES = {"newminted": "code", "newmintinline": "inline", "newmint": ""}


class Definitions:
    """Learns what a document or one of its own packages defines.

    Attributes:
        commands: What to do at each defining command.
    """

    def __init__(
        self, page: Page, lexer: Lexer, macros: Macros, environments: Environments
    ) -> None:
        self._page = page
        self._lexer = lexer
        self._macros = macros
        self._environments = environments
        self.commands = known.handlers(
            {
                """newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd
                renewrobustcmd providerobustcmd NewDocumentCommand RenewDocumentCommand
                ProvideDocumentCommand DeclareDocumentCommand NewExpandableDocumentCommand""": (
                    self._command
                ),
                "def gdef edef xdef csdef csgdef csedef csxdef": self._def,
                "let LetLtxMacro NewCommandCopy": self._let,
                """newenvironment renewenvironment NewDocumentEnvironment RenewDocumentEnvironment
                DeclareDocumentEnvironment""": self._environment,
                "newtheorem spnewtheorem declaretheorem newmdtheoremenv": self._theorem,
                """lstnewenvironment DefineVerbatimEnvironment CustomVerbatimEnvironment
                newtcblisting NewTCBListing DeclareTCBListing excludecomment includecomment
                excludeversion""": self._verbatim_environment,
                "CustomVerbatimCommand DeclareUrlCommand": self._verbatim_command,
                " ".join(_MINTED_SUFFIXES): self._minted,
                """MakeShortVerb DefineShortVerb lstMakeShortInline DeleteShortVerb
                UndefineShortVerb lstDeleteShortInline""": self._short_verbatim,
            }
        )

    def _command(self, call: Token, stream: Stream) -> None:
        stream.take("*")
        with self._lexer.defining():
            name = self._name(stream)
            parameters, body = self._parameters(call, stream), stream.argument()
        is_provided = call.name.lower().startswith("provide")
        if parameters is None:
            self._macros.define(name, None)
        elif not (is_provided and (self._macros.get(name) or _is_known(name))):
            self._define(name, Macro(body, parameters), is_new=call.name.lower().startswith("new"))

    def _def(self, call: Token, stream: Stream) -> None:
        # What comes before the first parameter, and after each.
        delimiters: list[list[Token]] = [[]]
        with self._lexer.defining():
            name = self._name(stream, is_spelt="cs" in call.name)
            stream.skip_spaces()
            while (token := stream.peek()) and token.text not in "{}" and token.kind != "paragraph":
                next(iter(stream))
                if token.kind == "parameter":
                    delimiters.append([])
                else:
                    delimiters[-1].append(token)
            body = stream.argument()
        parameters = tuple(Parameter("u" if each else "m", each) for each in delimiters[1:])
        self._define(name, Macro(body, parameters, spelling(delimiters[0])))

    def _let(self, call: Token, stream: Stream) -> None:
        with self._lexer.defining():
            name = self._name(stream)
            stream.take_match(_EQUALS)
            stream.skip_spaces()
            meaning = [next(iter(stream))] if stream.touches("}") else stream.argument()
        macro = self._macros.get(spelling(meaning)) or Macro(meaning)
        # It is set to nothing in order to be defined anew.
        if not (_is_known(name) and spelling(meaning) in ("\\relax", "\\undefined")):
            self._define(name, macro)

    def _name(self, stream: Stream, *, is_spelt: bool = False) -> str:
        if is_spelt:
            return "\\" + spelling(self._macros.expanded(stream.argument()))
        name = spelling(stream.argument())
        return self.command_named(stream) if name == "\\csname" else name

    def command_named(self, stream: Stream) -> str:
        r"""Take what follows `\csname`, and return the command that it spells."""
        tokens = stream.up_to(lambda token: token.text == "\\endcsname")
        stream.take("\\endcsname")
        return "\\" + spelling(self._macros.expanded(tokens))

    def _parameters(self, call: Token, stream: Stream) -> tuple[Parameter, ...] | None:
        """Take the parameters of a definition. None means that they are not understood."""
        if "Document" not in call.name:
            count, default = spelling(stream.option() or ()), stream.option()
            first = (Parameter("o", default),) * (default is not None)
            required = int(count) - len(first) if count in tuple("123456789") else 0
            return first + (Parameter(),) * required
        kinds, parameters = Stream(stream.argument(), self._page), []
        while kind := spelling(kinds.argument()):
            if kind not in ("m", "o", "O", "s", "+", "!"):
                return None
            if kind.isalpha():
                parameters.append(
                    Parameter(kind.lower(), kinds.argument() if kind == "O" else None)
                )
        return tuple(parameters)

    def _define(self, name: str, macro: Macro, *, is_new: bool = False) -> None:
        if not name.startswith("\\") or self._only_restyles(name, macro, is_new):
            return
        if name == "\\path" or len(macro.parameters) > 1:
            self._lexer.commands -= {name} - {"\\href"}
        if spelling(macro.body[:1]) in self._lexer.commands - {"\\href"} and not macro.parameters:
            self._lexer.commands.add(name)
        is_understood = not _PROGRAMMING.search(spelling(macro.body)) and not (
            self._page.in_package and self._has_internals(macro.body)
        )
        self._macros.define(name, macro if is_understood else None)

    def _only_restyles(self, name: str, macro: Macro, is_new: bool) -> bool:
        """Say whether a command that is defined anew is best taken to mean what it did."""
        if macro.parameters and not is_new and (is_of_acronyms(name[1:]) or "cite" in name):
            return True
        return _is_known(name) and (
            self._page.in_package or not name[1:].isalpha() or self._has_internals(macro.body)
        )

    def _has_internals(self, body: list[Token]) -> bool:
        """Say whether a body relies on parts of LaTeX, or of a package, that were not read."""
        return any(
            token.kind == "command"
            and _INTERNAL.search(token.name)
            and not self._macros.get(token.text)
            for token in body
        )

    def _environment(self, call: Token, stream: Stream) -> None:
        stream.take("*")
        with self._lexer.defining():
            name = spelling(stream.argument())
            parameters = self._parameters(call, stream)
            opening, closing = stream.argument(), stream.argument()
        left_open = {each.name.rstrip("*") for each in opening if each.kind in ("begin", "command")}
        left_open -= {each.name.rstrip("*") for each in opening if each.kind == "end"}
        if any(token.text in _VERBATIM_OPENERS for token in opening):
            self._lexer.environments[name.rstrip("*")] = "comment" not in left_open
        elif left_open & {"[", *self._environments.hidden} and "\\]" not in spelling(opening):
            self._environments.hidden.add(name.rstrip("*"))
        elif parameters is not None and not known.is_environment(name.rstrip("*")):
            if self._has_internals(opening + closing):
                opening = closing = []
            self._macros.define(f"\\begin{{{name}}}", Macro(opening, parameters))
            self._macros.define(f"\\end{{{name}}}", Macro(closing))

    def _theorem(self, call: Token, stream: Stream) -> None:
        self._environments.theorems.update(names(stream.arguments(1)[0]))
        stream.arguments({"declaretheorem": 0, "spnewtheorem": 3}.get(call.name, 1))
        stream.options()

    def _verbatim_environment(self, call: Token, stream: Stream) -> None:
        with self._lexer.defining():
            name = spelling(stream.arguments(1)[0]).rstrip("*")
            is_comment = call.name.startswith(("exclude", "include"))
            stream.arguments(0 if is_comment else 1 if call.name == "newtcblisting" else 2)
        if call.name == "includecomment":
            self._lexer.environments.pop(name, None)
        else:
            self._lexer.environments[name] = not is_comment

    def _verbatim_command(self, call: Token, stream: Stream) -> None:
        arguments = stream.arguments(2 if call.name == "DeclareUrlCommand" else 3)
        self._lexer.commands.add(spelling(arguments[0]))

    def _minted(self, call: Token, stream: Stream) -> None:
        chosen = spelling(stream.option() or ()).lstrip("\\")
        name = spelling(stream.arguments(2)[0]) + _MINTED_SUFFIXES[call.name]
        if call.name == "newminted":
            self._lexer.environments[chosen or name] = True
        else:
            self._lexer.commands.add(f"\\{chosen or name}")

    def _short_verbatim(self, call: Token, stream: Stream) -> None:
        with self._lexer.defining():
            mark = spelling(stream.arguments(1)[0]).lstrip("\\")
        self._lexer.set_mark(mark, is_verbatim="Make" in call.name or "Define" in call.name)


def _is_known(name: str) -> bool:
    return known.is_command(name[1:]) or is_of_acronyms(name[1:])
