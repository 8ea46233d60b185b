"""Conditionals. One whose outcome the source settles is obeyed; of any other, all is read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from acronymist._source_map import SourceText
from acronymist.readers.latex import commands as known
from acronymist.readers.latex.macros import NO_VALUE, STARRED, Macros
from acronymist.readers.latex.page import Page
from acronymist.readers.latex.stream import Stream
from acronymist.readers.latex.tokens import Token, spelling

# How many tokens each of TeX's own conditionals compares.
_OPERANDS = {"if": 2, "ifx": 2, "ifcat": 2, "ifdefined": 1}
_OF_NUMBERS = ("ifnum", "ifdim", "ifodd", "ifcase")
_COMPARISON = re.compile(r"(?:[-\d.]*(?:pt|cm|mm|em|in)? ?[<=>] ?)?(?:[-\d.]+(?:pt|cm|mm|em|in)?)?")
# How many arguments come before the two branches of a conditional that has no `\fi`.
_TESTS = known.counts(
    """iftoggle nottoggle ifbool notbool ifthenelse ifboolexpr ifdef ifundef ifcsdef ifcsundef
    ifdefempty ifdefvoid ifstrempty ifblank notblank iflanguage ifglsused ifglsentryexists
    @ifundefined @ifpackageloaded @ifclassloaded @ifnextchar IfPackageLoadedTF""",
    "ifstrequal ifdefstring ifdefequal ifnumequal ifnumgreater ifnumless IfSubStr IfStrEq IfEq",
    "ifnumcomp ifdimcomp",
)
_OF_ARGUMENTS = [f"If{a}{b}" for a in ("Boolean", "Value", "NoValue") for b in ("T", "F", "TF")]
_BOOLEAN = re.compile(r"\\boolean\{(\w+)\}")
_EQUAL = re.compile(r"\\equal\{([^\\{}]*)\}\{([^\\{}]*)\}|\\isempty\{([^\\{}]*)\}")


class _Open(NamedTuple):
    call: Token
    is_settled: bool


class Conditions:
    """Keeps the document's switches, and skips the branches that are not printed.

    Attributes:
        open: The conditionals that are being read.
        commands: What to do at each command that is not the document's own.
    """

    def __init__(self, page: Page, macros: Macros) -> None:
        self.open: list[_Open] = []
        self._page = page
        self._macros = macros
        self._switches: dict[str, bool | None] = {"true": True, "false": False, "mmode": False}
        self.commands = known.handlers(
            {
                "else or": self._else,
                "fi": self._fi,
                "unless": self._unless,
                "newif newtoggle providetoggle newbool providebool newboolean": self._new,
                "toggletrue togglefalse booltrue boolfalse settoggle setbool setboolean": self._set,
                " ".join(_TESTS): self._choose,
                " ".join(_OF_ARGUMENTS): self._choose_by_argument,
            }
        )

    @property
    def in_doubt(self) -> bool:
        """Whether what is being read may lie in a branch that TeX skips."""
        return bool(self._page.groups) or not all(each.is_settled for each in self.open[-20:])

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Read a package, whose conditionals are no concern of the document."""
        saved, self.open = self.open, []
        yield
        self.open = saved

    def end_file(self, file: SourceText) -> None:
        """Close the conditionals of a file that ends early, inside them."""
        while self.open and self.open[-1].call.place.source is file:
            self.open.pop()

    def obey(self, call: Token, stream: Stream) -> bool:
        r"""If `call` opens a conditional that `\fi` closes, or sets its switch, act on it."""
        name = call.name
        if self._opens(call, stream):
            self._branch(call, self._outcome(name, stream), stream)
            return True
        switch = name.removesuffix("true") if name.endswith("true") else name.removesuffix("false")
        if switch == name or switch not in self._switches:
            return False
        self._switch(switch, name.endswith("true"))
        return True

    def _opens(self, token: Token, stream: Stream) -> bool:
        if not token.text.startswith("\\if"):
            return False
        name = token.name
        if name[2:] in self._switches or name in _OPERANDS or name in _OF_NUMBERS:
            return True
        if macro := self._macros.get(token.text):
            return spelling(macro.body) in ("\\iftrue", "\\iffalse")
        return name != "iff" and name not in _TESTS and not stream.comes_next("{")

    def _outcome(self, name: str, stream: Stream) -> bool | None:
        if name in _OF_NUMBERS:
            return _compared(stream)
        if name == "ifcsname":
            stream.up_to(lambda token: token.text == "\\endcsname")
        if name not in _OPERANDS:
            return self._switches.get(name[2:])
        operands = [
            spelling(stream.argument())
            for _ in range(_OPERANDS[name])
            if not stream.comes_next("\\else", "\\fi", "\\csname")
        ]
        if name == "ifdefined":
            return True if self._macros.get("".join(operands)) and not self.in_doubt else None
        # `\if0` is a common way to comment text out.
        return operands[1:] == ["0"] if name == "if" and operands[:1] == ["0"] else None

    def _branch(self, call: Token, outcome: bool | None, stream: Stream) -> None:
        if outcome is not False:
            self.open.append(_Open(call, outcome is True))
        elif self._skip(call, stream, "\\else") == "\\else":
            self.open.append(_Open(call, True))

    def _skip(self, call: Token, stream: Stream, also_ends: str = "") -> str | None:
        """Drop a branch, and return the command that ends it."""

        def step(token: Token) -> int:
            return -1 if token.text == "\\fi" else self._opens(token, stream)

        if stream.enclosed(call, step, also_ends) is None:
            self._page.left_open(call, "what follows is read as if it were printed")
            return None
        return stream.last and stream.last.text

    def _unless(self, call: Token, stream: Stream) -> None:
        for test in stream.argument()[:1]:
            outcome = self._outcome(test.name, stream)
            self._branch(test, None if outcome is None else not outcome, stream)

    def _else(self, call: Token, stream: Stream) -> None:
        if self.open and self.open[-1].is_settled:
            self._skip(self.open.pop().call, stream)
        else:
            stream.push([call.generating("space", " ")])

    def _fi(self, call: Token, stream: Stream) -> None:
        del self.open[-1:]

    def _new(self, call: Token, stream: Stream) -> None:
        name = spelling(stream.argument()).removeprefix("\\if")
        if not (call.name.startswith("provide") and name in self._switches):
            self._switch(name, False)

    def _set(self, call: Token, stream: Stream) -> None:
        name = spelling(stream.argument())
        value = spelling(stream.argument()) if call.name.startswith("set") else call.name
        self._switch(name, value.endswith("true") if value.endswith(("true", "false")) else None)

    def _switch(self, name: str, value: bool | None) -> None:
        # A package's options, which are not followed, may set its switches.
        self._switches[name] = None if self.in_doubt or self._page.in_package else value

    def _choose(self, call: Token, stream: Stream) -> None:
        *tests, yes, no = (stream.argument() for _ in range(_TESTS[call.name] + 2))
        outcome = self._tested(call.name, [spelling(test) for test in tests])
        if outcome is None:
            opening, closing = call.generating("symbol", "{"), call.generating("symbol", "}")
            stream.push([opening, *yes, call.generating("space", " "), *no, closing])
        else:
            stream.push(yes if outcome != call.name.startswith("not") else no)

    def _tested(self, name: str, tests: list[str]) -> bool | None:
        if name.endswith(("toggle", "bool")):
            return self._switches.get(tests[0])
        if name.endswith(("blank", "strempty")):
            return not tests[0]
        if name == "ifstrequal":
            return tests[0] == tests[1]
        if boolean := _BOOLEAN.fullmatch(tests[0]):
            return self._switches.get(boolean[1])
        equal = _EQUAL.fullmatch(tests[0])
        return equal and (equal[1] == equal[2] and not equal[3])

    def _choose_by_argument(self, call: Token, stream: Stream) -> None:
        value, test = spelling(stream.argument()), call.name.rstrip("TF")
        branches = {letter: stream.argument() for letter in call.name[len(test) :]}
        outcomes = {"IfBoolean": value == STARRED, "IfValue": value != NO_VALUE}
        stream.push(branches.get("T" if outcomes.get(test, value == NO_VALUE) else "F", []))


def _compared(stream: Stream) -> bool | None:
    """Take a test of numbers, and return its outcome if it is as plain as `0=1`."""
    stream.skip_spaces()
    if is_variable := (first := stream.peek()) is not None and first.kind == "command":
        stream.argument()
        if stream.touches("{"):
            stream.argument()
    left, _, right = stream.take_match(_COMPARISON).replace(" ", "").partition("=")
    return left == right if not is_variable and left.isdecimal() and right.isdecimal() else None
