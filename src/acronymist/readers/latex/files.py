r"""The files that `\input` and its kin bring into a LaTeX document."""

import os
import re
from pathlib import Path

from acronymist.readers.building.lines import Lines
from acronymist.readers.building.prose import Prose
from acronymist.readers.latex.macros import Macros
from acronymist.readers.latex.tokens import Stream, Token, spelling, tokenize
from acronymist.readers.source import Options, Source
from acronymist.system.files import note_input, reading

_IMPORTS = frozenset("import subimport inputfrom subinputfrom includefrom subincludefrom".split())
INCLUDING = _IMPORTS | {"input", "include", "subfile", "loadglsentries"}
# TeX finds these in its own distribution. They hold macros, and no prose.
_OF_THE_DISTRIBUTION = re.compile(
    r"""(?:glyphtounicode[\w-]*|epsf|psfig|xy|xypic|insbox|pdfcolor|binhex|random|ushyphex|miniltx
    |amssym|cyracc|supp-pdf|[\w-]+\.code)(?:\.tex)?|[\w-]+\.(?:sty|cls|clo|def|cfg|fd|ldf|dfu|mkii)""",
    re.VERBOSE,
)


class Files:
    """Opens the files that a document names, inside its own folder tree and never in a cycle.

    Attributes:
        opened: The real paths of all the files that were read.
    """

    def __init__(
        self, root: Lines, path: Path | None, options: Options, macros: Macros, prose: Prose
    ) -> None:
        self.opened: set[str] = set()
        self._prose = prose
        self._path = path
        self._options = options
        self._macros = macros
        # Each file that is open, with those that it was reached through.
        self._chains: dict[Lines, tuple[str, ...]] = {root: (os.path.realpath(path or ""),)}

    def include(self, call: Token, stream: Stream) -> list[Token]:
        """Take a command's arguments from the stream, and return the tokens of the file named."""
        name = self._name(call.text[1:], stream)
        root = self._path and self._path.parent
        path = root and _first_file(name, root, Path(call.file.path).parent, call.text)
        real = os.path.realpath(path or "")
        note_input(real)
        if root is None or path is None:
            if _OF_THE_DISTRIBUTION.fullmatch(name):
                return []
            cause = "there is no such file" if root else "only this one file was given"
        elif not Path(real).is_relative_to(root.resolve()):
            cause = "it is outside the document's folder"
        elif real in self._chains[call.file]:
            cause = "it includes itself"
        else:
            return self._tokens(path, real, call.file)
        self._prose.unread(name, f"{name} is left out: {cause}", call.place)
        return []

    def _name(self, command: str, stream: Stream) -> str:
        stream.skip_options()
        if command in _IMPORTS:
            folder, file = (spelling(self._macros.expanded(each)) for each in stream.arguments(2))
            return f"{folder.rstrip('/') or '.'}/{file}"
        if stream.comes_next("{"):
            return spelling(self._macros.expanded(stream.argument())).strip('"')
        return stream.word()

    def _tokens(self, path: Path, real: str, parent: Lines) -> list[Token]:
        name = os.path.normpath(path)
        with reading(path) as stream:
            file = Lines(name, Source(stream, name, self._options).whole_text())
        if real not in self.opened:
            self.opened.add(real)
            self._macros.allow(len(file.text))
        self._chains[file] = (*self._chains[parent], real)
        return list(tokenize(file))


def _first_file(name: str, root: Path, here: Path, command: str) -> Path | None:
    folders = (here, root) if command.startswith("\\sub") else (root, here)
    candidates = (folder / f"{name}{suffix}" for folder in folders for suffix in (".tex", ""))
    # Unlike Path.is_file, this answers False for a name that is too long.
    return next((path for path in candidates if os.path.isfile(path)), None)  # noqa: PTH113
