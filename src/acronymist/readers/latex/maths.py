"""Maths and raised text: a part of a word, the mark of a note, or a formula that is left out."""

import re

from acronymist._source_map import SourceRange
from acronymist.readers.building.maths import GREEK_LETTERS, word_part
from acronymist.readers.building.prose import SPACE
from acronymist.readers.building.raised import NEIGHBOURHOOD, drop_mark, is_mark
from acronymist.readers.latex import commands as known
from acronymist.readers.latex.acronyms import Acronyms
from acronymist.readers.latex.macros import Macros
from acronymist.readers.latex.page import Page
from acronymist.readers.latex.stream import Stream
from acronymist.readers.latex.tokens import Token, nesting, spelling
from acronymist.text.shapes import count_capitals

CLOSERS = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}

_RAISED = re.compile(r"(?:\{\})?\s*\^\s*(?:\{([^^_]{1,40})\}|(\w|\*|\\[a-z]+))")
_SIGNS = {"\\dagger": "†", "\\dag": "†", "\\ddagger": "‡", "\\ast": "*", "\\star": "*"}
_STYLE = re.compile(r"\\(?:math[a-z]{2}|text[a-z]{0,2}|rm)\b|[{}]")
_CHARGE = re.compile(r"\d?[-+−–]|\W+")


class Maths:
    """Reads what stands between dollars, and superscripts.

    Attributes:
        commands: What to do at each command.
    """

    def __init__(self, page: Page, macros: Macros, acronyms: Acronyms) -> None:
        self._page = page
        self._macros = macros
        self._acronyms = acronyms
        self.commands = known.handlers(
            {
                "( [": self.read,
                "ensuremath": lambda call, stream: self._print(stream.argument(), call, stream),
                "textsuperscript up fup": self._superscript,
            }
        )

    def read(self, opening: Token, stream: Stream) -> None:
        """Read the maths that a token opens, which ends with its paragraph at the latest."""
        closer, depth = CLOSERS[opening.text], 0
        tokens: list[Token] = []
        for token in stream:
            if token.kind in ("text", "space"):
                tokens.append(token)
                continue
            depth += nesting(token)
            if token.kind == "paragraph" or depth < 0 or token.text == "\\end{document}":
                stream.push([token])
                break
            if not depth and token.text.startswith(closer):
                stream.last = token.part(0, len(closer))
                stream.push([token.part(1)] * (token.text != closer))
                self._print(tokens, opening, stream)
                return
            if token.kind != "command" or not self._macros.expand_delimiter(token, stream):
                tokens.append(token)
        self._page.prose.omit(opening.place)
        self._page.left_open(opening, "the rest of its paragraph is left out")

    def _print(self, tokens: list[Token], call: Token, stream: Stream) -> None:
        place, expanded = stream.place_of(call), self._macros.expanded(tokens)
        maths = spelling(expanded).replace("\\xspace", "")
        if raised := _RAISED.fullmatch(maths):
            signs = _STYLE.sub("", raised[1] or raised[2]).strip()
            if "\\" not in (text := _SIGNS.get(signs, signs)):
                self._raise(text, call, place, stream)
                return
        if (part := word_part(maths)) is not None:
            self._page.spell(part, call if expanded is tokens else call.generating("", ""), place)
        elif self._page.is_plain:
            letters = re.sub(r"\\([A-Za-z]+)", lambda name: GREEK_LETTERS.get(name[1], ""), maths)
            self._page.prose.add(re.sub("[{}_^]", "", letters), place)
        else:
            self._page.prose.omit(place)
            self._acronyms.mention_uses(expanded)

    def _superscript(self, call: Token, stream: Stream) -> None:
        text = self._page.plain(stream.argument())
        self._raise("™" if text == "TM" else text, call, stream.place_of(call), stream)

    def _raise(self, text: str, call: Token, place: SourceRange, stream: Stream) -> None:
        prose, following = self._page.prose, stream.peek()
        before = prose.ending(NEIGHBOURHOOD)
        after = following.text if following and following.kind == "text" else ""
        if not self._page.is_plain:
            if is_mark(before, text, after):
                drop_mark(prose, before, text, after)
                return
            word = before.rpartition(" ")[2]
            if count_capitals(word) > 1 and not _CHARGE.fullmatch(text) and not text.islower():
                prose.gap(SPACE)
        self._page.spell(text, call, place)
