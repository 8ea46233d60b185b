"""What the commands inside a LaTeX sentence show."""

import re
import unicodedata

from acronymist._source_map import SourceRange
from acronymist.readers.building.looks import in_small_capitals
from acronymist.readers.building.prose import SPACE
from acronymist.readers.latex import commands as known
from acronymist.readers.latex.macros import Macros
from acronymist.readers.latex.page import Page
from acronymist.readers.latex.stream import Stream
from acronymist.readers.latex.tokens import Token, spelling
from acronymist.text.shapes import looks_like_acronym

_CITED_IN_A_SENTENCE = re.compile(
    r"(?i:textcites?|cite(?:t|author|alt|title|asnoun|name)|.*fullcite)"
)
_LABEL = re.compile(r"[a-z]+:[\w:.-]+")
_EQUALS = re.compile(r"\+?=")
_TAKES_AN_ARGUMENT = re.compile(r"(?:\\[A-Za-z]+\*?|[}\]])\s*\Z")
_FONTS = frozenset(
    f"\\{name}"
    for name in "rm sf tt bf it sl sc em normalfont rmfamily sffamily ttfamily scshape".split()
)
_ENDS_OF_A_FONT = _FONTS | {"&", "\\\\", "\\item", "\\par"}


class Inline:
    """Prints characters, links, quotations and citations, and drops what is not prose.

    Attributes:
        commands: What to do at each command.
    """

    def __init__(self, page: Page, macros: Macros) -> None:
        self._page = page
        self._macros = macros
        self.commands = {
            **dict.fromkeys(known.CHARACTERS, self._character),
            **dict.fromkeys(known.SPACES, lambda call, stream: page.space(call, stream.peek())),
            **dict.fromkeys(known.ACCENTS, self._accent),
            **dict.fromkeys(known.OMITTED_ARGUMENTS, self._omit),
            **dict.fromkeys(known.QUOTATIONS, self._quotation),
        } | known.handlers(
            {
                "href hyperlink hyperref": self._link,
                "textsc MakeUppercase MakeTextUppercase uppercase": self._capitals,
                "sc scshape": self._small_capitals,
                "tt ttfamily": self._typewriter,
                "texorpdfstring replaced": lambda call, stream: stream.push(stream.arguments(2)[0]),
                "tikz": self._drawing,
                "tikzstyle": self._drawing_style,
                "hspace hskip": self._horizontal_space,
            }
        )

    def other(self, call: Token, stream: Stream) -> None:
        """Read a command that has no entry. The text in its braces stays in the stream."""
        if known.is_citation(call.name):
            self._citation(call, stream)
        elif call.name.isalpha():
            stream.skip_settings()
            if stream.touches("{") and (key := stream.peek(1)) and _LABEL.fullmatch(key.text):
                stream.argument()
                self._page.prose.omit(stream.place_of(call))

    def _drawing(self, call: Token, stream: Stream) -> None:
        stream.options()
        if stream.comes_next("{"):
            stream.argument()
        else:
            stream.delimited([call.generating("text", ";")])

    def _drawing_style(self, call: Token, stream: Stream) -> None:
        stream.argument()
        stream.take_match(_EQUALS)
        stream.options()

    def _character(self, call: Token, stream: Stream) -> None:
        text = known.CHARACTERS[call.name]
        if stream.touches("{") and (closing := stream.peek(1)) and closing.text == "}":
            stream.argument()
        elif call.name.isalpha() and len(call.name) <= 2 and stream.touches(" "):
            stream.last = next(iter(stream))
        self._page.spell(text, call, _with_own_braces(stream.place_of(call)))

    def _accent(self, call: Token, stream: Stream) -> None:
        argument = stream.argument()
        if spelling(argument) in ("\\i", "\\j") and stream.last is argument[0]:
            stream.last = next(iter(stream)) if stream.touches(" ") else stream.last
        letter = self._page.plain(argument)
        if letter:
            text = unicodedata.normalize("NFC", letter[0] + known.ACCENTS[call.name] + letter[1:])
            self._page.spell(text, call, _with_own_braces(stream.place_of(call)))

    def _horizontal_space(self, call: Token, stream: Stream) -> None:
        stream.skip_settings()
        if call.name == "hskip" or not re.match(r"-|0[a-z]", spelling(stream.argument())):
            self._page.prose.gap(SPACE)

    def _omit(self, call: Token, stream: Stream) -> None:
        count = known.OMITTED_ARGUMENTS[call.name]
        stream.options()
        # The physics package has a `\qty` too, whose argument is in any kind of bracket.
        arguments = [stream.arguments(1)[0] for _ in range(count) if stream.comes_next("{", "[")]
        if self._page.is_plain and call.name == "texttt":
            stream.push(next(iter(arguments), []))
        else:
            self._page.prose.omit(stream.place_of(call))

    def _link(self, call: Token, stream: Stream) -> None:
        has_label = bool(stream.options()) and call.name == "hyperref"
        stream.arguments(0 if has_label else 3 if call.name == "hyperref" else 1)
        with self._page.prose.within("link"):
            self._page.read(stream.argument())

    def _quotation(self, call: Token, stream: Stream) -> None:
        quoted = stream.arguments(known.QUOTATIONS[call.name])[-1]
        place = stream.place_of(call)
        with self._page.prose.within("quotation"):
            self._page.prose.add("“", place)
            self._page.read(quoted)
            self._page.prose.add("”", place)

    def _capitals(self, call: Token, stream: Stream) -> None:
        argument = stream.argument()
        self._print_in_capitals(argument, call, stream.place_of(call))

    def _small_capitals(self, call: Token, stream: Stream) -> None:
        stream.skip_spaces()
        tokens = stream.up_to(_ends_a_font)
        place = stream.place_of(call)
        whole = _with_own_braces(place)
        # An edit that left the switch's braces out would change what the switch reaches.
        self._print_in_capitals(tokens, call if whole != place else call.generating("", ""), whole)

    def _print_in_capitals(self, tokens: list[Token], call: Token, place: SourceRange) -> None:
        expanded = [each for each in self._macros.expanded(tokens) if each.text != "\\xspace"]
        if capitals := in_small_capitals(spelling(expanded).strip("{}")):
            is_written = not any(token.expansion for token in expanded)
            self._page.spell(capitals, call if is_written else call.generating("", ""), place)
            if expanded[-1].kind == "space":
                self._page.prose.gap(SPACE)
        else:
            self._page.read(tokens)

    def _typewriter(self, call: Token, stream: Stream) -> None:
        stream.skip_spaces()
        with self._page.prose.within("literal"):
            self._page.read(stream.up_to(_ends_a_font))

    def _citation(self, call: Token, stream: Stream) -> None:
        r"""Keep only a short form among the notes, as in `\citep[LSTM;][]{key}`."""
        notes = stream.options()
        if not stream.comes_next("{"):
            return
        stream.arguments(2 if "volcite" in call.name or call.name == "citefield" else 1)
        while call.name.endswith("cites") and stream.touches("{", "["):
            stream.arguments(1)
        prose, place = self._page.prose, stream.place_of(call)
        prose.note("cited")
        if _CITED_IN_A_SENTENCE.fullmatch(call.name):
            prose.omit(place)
            prose.gap(SPACE if notes else 0)
        written = (spelling(self._macros.expanded(note)) for note in notes)
        shown = (note.replace("\\xspace", "").strip(" ;,:") for note in written)
        if short := next(filter(looks_like_acronym, shown), None):
            prose.add(f"({short})", place)


def _ends_a_font(token: Token) -> bool:
    return token.text in _ENDS_OF_A_FONT or token.kind in ("begin", "end")


def _with_own_braces(place: SourceRange) -> SourceRange:
    r"""Widen a range to braces that hold nothing else, as in `{\"o}`, and are no argument."""
    file, start, end = place
    is_braced = file.text[start - 1 : start] == "{" and file.text[end : end + 1] == "}"
    if is_braced and not _TAKES_AN_ARGUMENT.search(file.text, max(start - 40, 0), start - 1):
        return file.at(start - 1, end + 1)
    return place
