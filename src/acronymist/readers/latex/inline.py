"""What the commands inside a LaTeX sentence show."""

import re
import unicodedata

from acronymist.readers.building.looks import in_small_capitals
from acronymist.readers.building.maths import word_part
from acronymist.readers.building.prose import OMITTED
from acronymist.readers.latex import commands as known
from acronymist.readers.latex.acronyms import Acronyms
from acronymist.readers.latex.macros import Macros
from acronymist.readers.latex.tokens import Stream, Token, spelling
from acronymist.text.shapes import looks_like_acronym

_CITATION = re.compile(r"[a-zA-Z]*[cC]ite[a-zA-Z]*")


class Inline:
    """Turns commands, maths and short arguments into text."""

    def __init__(self, macros: Macros, acronyms: Acronyms) -> None:
        self._macros = macros
        self._acronyms = acronyms

    def maths(self, tokens: list[Token]) -> str:
        """Return maths that is a word or part of one, or else the mark of an omission."""
        text = word_part(self._expanded(tokens))
        return OMITTED if text is None else text

    def command(self, name: str, stream: Stream) -> str:
        """Take what is not prose from the stream, and return the text of the command itself."""
        if name in known.CHARACTERS:
            if name.isalpha() and len(name) <= 2:
                stream.skip_spaces()
            return known.CHARACTERS[name]
        if name in known.ACCENTS:
            letter = self.plain(stream.argument())
            return unicodedata.normalize("NFC", letter + known.ACCENTS[name]) if letter else ""
        if name in known.OMITTED_ARGUMENTS:
            stream.arguments(known.OMITTED_ARGUMENTS[name])
            return OMITTED
        if name in known.SILENT_ARGUMENTS:
            stream.skip_settings()
            stream.arguments(known.SILENT_ARGUMENTS[name])
            return ""
        return self._citation(stream) if _CITATION.fullmatch(name) else self._styled(name, stream)

    def plain(self, tokens: list[Token]) -> str:
        """Return the text of a short argument, such as a long form."""
        stream = Stream(tokens)
        pieces = []
        for token in stream:
            if token.text in known.MATHS_CLOSERS:
                maths = spelling(stream.until(known.MATHS_CLOSERS[token.text]))
                pieces.append(word_part(maths) or re.sub(r"\\\w+|[{}_^]", "", maths))
            elif token.kind != "command":
                pieces.append(known.SYMBOLS.get(token.text, token.text))
            elif used := self._acronyms.used(token, stream):
                pieces.append(used.text)
            elif not self._macros.expand(token, stream):
                pieces.append(self.command(token.text[1:], stream))
        return " ".join("".join(pieces).split())

    def _expanded(self, tokens: list[Token]) -> str:
        return spelling(self._macros.expanded(tokens)).replace("\\xspace", "")

    def _citation(self, stream: Stream) -> str:
        r"""Keep only a short form among the notes, as in `\citep[LSTM;][]{key}`."""
        stream.take("*")
        notes = [self._expanded(note).strip(" ;,:") for note in iter(stream.option, None)]
        stream.argument()
        return next((f"({note})" for note in notes if looks_like_acronym(note)), "")

    def _styled(self, name: str, stream: Stream) -> str:
        """Leave the text of a command's argument in the stream, unless the command changes it."""
        if name == "ensuremath":
            return self.maths(stream.argument())
        if name == "textsc":
            argument = stream.argument()
            if capitals := in_small_capitals(spelling(argument)):
                return capitals
            stream.push(argument)
        elif name == "texorpdfstring":
            stream.push(stream.arguments(2)[0])
        elif name == "enquote" and (quoted := stream.arguments(1)[0]):
            stream.push([*quoted, quoted[-1]._replace(kind="symbol", text="''")])
            return "“"
        elif name.isalpha():
            stream.skip_settings()
        return ""
