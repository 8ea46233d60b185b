r"""The files that `\input` and its kin bring into a LaTeX document."""

import re
from pathlib import Path

from acronymist.readers.building.prose import Prose
from acronymist.readers.includes import Includes
from acronymist.readers.latex.macros import Macros
from acronymist.readers.latex.tokens import Stream, Token, spelling, tokenize
from acronymist.readers.source import Source

_IMPORTS = frozenset("import subimport inputfrom subinputfrom includefrom subincludefrom".split())
INCLUDING = _IMPORTS | {"input", "include", "subfile", "loadglsentries"}
# TeX finds these in its own distribution. They hold macros, and no prose.
_OF_THE_DISTRIBUTION = re.compile(
    r"""(?:glyphtounicode[\w-]*|epsf|psfig|xy|xypic|insbox|pdfcolor|binhex|random|ushyphex|miniltx
    |amssym|cyracc|supp-pdf|[\w-]+\.code)(?:\.tex)?|[\w-]+\.(?:sty|cls|clo|def|cfg|fd|ldf|dfu|mkii)""",
    re.VERBOSE,
)


class Files:
    """Finds the files that a document names, as TeX would."""

    def __init__(self, source: Source, macros: Macros, prose: Prose) -> None:
        self._folder = Path(source.name).parent
        self._includes = Includes(source, prose)
        self._macros = macros
        self._opened: set[str] = set()

    def include(self, call: Token, stream: Stream) -> list[Token]:
        """Take a command's arguments from the stream, and return the tokens of the file named."""
        name = self._name(call.text[1:], stream)
        folders = [self._folder, Path(call.file.path).parent]
        if call.text.startswith("\\sub"):
            folders.reverse()
        paths = (folder / f"{name}{suffix}" for folder in folders for suffix in (".tex", ""))
        is_optional = bool(_OF_THE_DISTRIBUTION.fullmatch(name))
        file = self._includes.open(name, paths, call.place, optional=is_optional)
        if file is None:
            return []
        if file.path not in self._opened:
            self._opened.add(file.path)
            self._macros.allow(len(file.text))
        return list(tokenize(file))

    def _name(self, command: str, stream: Stream) -> str:
        stream.skip_options()
        if command in _IMPORTS:
            folder, file = (spelling(self._macros.expanded(each)) for each in stream.arguments(2))
            return f"{folder.rstrip('/') or '.'}/{file}"
        if stream.comes_next("{"):
            return spelling(self._macros.expanded(stream.argument())).strip('"')
        return stream.word()
