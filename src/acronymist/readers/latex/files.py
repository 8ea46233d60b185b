r"""The files that `\input`, `\usepackage` and their kin bring into a LaTeX document."""

import re
from collections.abc import Callable
from pathlib import Path

from acronymist._source_map import SourceText
from acronymist.readers.includes import Includes
from acronymist.readers.latex import commands as known
from acronymist.readers.latex.conditions import Conditions
from acronymist.readers.latex.entries import Entries
from acronymist.readers.latex.languages import language_among
from acronymist.readers.latex.macros import Macros
from acronymist.readers.latex.page import Page
from acronymist.readers.latex.stream import Stream
from acronymist.readers.latex.tokens import Token, names, spelling
from acronymist.readers.source import Source

_IMPORTS = "import subimport inputfrom subinputfrom includefrom subincludefrom".split()
_PACKAGE = re.compile(r".*\.(?:sty|cls|clo|def|cfg|fd|ldf|dfu|mkii)")
# TeX finds these in its own distribution. They hold macros, and no prose.
_OF_THE_DISTRIBUTION = re.compile(
    r"""(?:glyphtounicode[\w-]*|epsf|psfig|xy|xypic|insbox|pdfcolor|binhex|random|ushyphex|miniltx
    |amssym|cyracc|supp-pdf|[\w-]+\.code)(?:\.tex)?""",
    re.VERBOSE,
)
_UP_TO_A_SPACE = re.compile(r"\S+")


class Files:
    """Finds the files that a document names, as TeX would, and has them read.

    Attributes:
        commands: What to do at each command.
    """

    def __init__(
        self,
        source: Source,
        page: Page,
        macros: Macros,
        conditions: Conditions,
        entries: Entries,
        read: Callable[[SourceText], None],
    ) -> None:
        self._includes = Includes(source, page.whole)
        self._page = page
        self._macros = macros
        self._conditions = conditions
        self._entries = entries
        self._read = read
        # The root file's folder, and those of the imports that are being read.
        self._folders = [Path(source.name).parent]
        self._opened: set[str] = set()
        self._packages: set[str] = set()
        self.commands = known.handlers(
            {
                "input include loadglsentries @input @@input includestandalone": self._input,
                " ".join([*_IMPORTS, "subfile", "subfileinclude"]): self._import,
                "IfFileExists InputIfFileExists": self._if_exists,
                "usepackage RequirePackage RequirePackageWithOptions": self._use_packages,
                "LoadClass LoadClassWithOptions": self.use_class,
                "PassOptionsToPackage": self._pass_options,
                "setmainlanguage setdefaultlanguage": self._set_language,
            }
        )

    def use_class(self, call: Token, stream: Stream) -> None:
        """Read a class for its definitions, if it is the document's own."""
        options = stream.option() or []
        self._entries.load("", options)
        self._declare_language(names(options))
        self._load(f"{self._name(stream)}.cls", call)

    def _use_packages(self, call: Token, stream: Stream) -> None:
        options = stream.option() or []
        for name in names(self._macros.expanded(stream.argument())):
            self._entries.load(name, options)
            if name == "babel":
                self._declare_language(names(self._macros.expanded(options)))
            self._load(f"{name}.sty", call)
        stream.options()

    def _set_language(self, call: Token, stream: Stream) -> None:
        stream.options()
        self._declare_language(names(stream.argument()))

    def _declare_language(self, options: list[str]) -> None:
        prose = self._page.whole
        prose.language = language_among(options) or prose.language

    def _pass_options(self, call: Token, stream: Stream) -> None:
        options, packages = stream.arguments(2)
        for name in names(packages):
            self._entries.load(name, options)

    def _load(self, name: str, call: Token) -> None:
        if name not in self._packages:
            self._packages.add(name)
            self._open(name, [folder / name for folder in self._search_path(call)], call)

    def _input(self, call: Token, stream: Stream) -> None:
        stream.options()
        if name := self._name(stream):
            self._open(name, _with_suffixes(name, self._search_path(call)), call)

    def _import(self, call: Token, stream: Stream) -> None:
        stream.options()
        name = file = self._name(stream)
        folder = str(Path(name).parent)
        if call.name in _IMPORTS:
            folder, file = name.rstrip("/") or ".", self._name(stream)
            name = f"{folder}/{file}"
        else:
            file = Path(name).name
        bases = self._search_path(call)
        if not call.name.startswith("sub"):
            bases.insert(0, self._folders[0])
        folders = [base / folder for base in bases]
        found = (each for each in folders if self._includes.find(_with_suffixes(file, [each])))
        self._folders.append(next(found, folders[0]))
        if file:
            self._open(name, _with_suffixes(file, self._folders[-1:]), call)
        self._folders.pop()

    def _if_exists(self, call: Token, stream: Stream) -> None:
        name, if_so, if_not = self._name(stream), stream.argument(), stream.argument()
        paths = _with_suffixes(name, self._search_path(call))
        # Where no file may be opened, one that may hold prose is still reported.
        if self._includes.find(paths) or (self._includes.root is None and not self._page.is_hidden):
            self._page.read(if_so)
            if call.name == "InputIfFileExists":
                self._open(name, paths, call)
        else:
            stream.push(if_not)

    def _open(self, name: str, paths: list[Path], call: Token) -> None:
        page, is_package = self._page, bool(_PACKAGE.fullmatch(name))
        is_optional = is_package or bool(_OF_THE_DISTRIBUTION.fullmatch(name))
        is_optional |= page.in_package or (page.in_preamble and self._conditions.in_doubt)
        file = self._includes.open(name, paths, call.place, optional=is_optional)
        if file is None:
            return
        if file.path not in self._opened:
            self._opened.add(file.path)
            self._macros.allow(len(file.text))
        if is_package:
            with page.hiding(), self._conditions.apart():
                self._read(file)
        else:
            self._read(file)

    def _search_path(self, call: Token) -> list[Path]:
        # TeX does not look beside the file that asks, but a chapter may be built by itself.
        folders = [*reversed(self._folders), Path(call.place.source.path).parent]
        return list(dict.fromkeys(folders))

    def _name(self, stream: Stream) -> str:
        if stream.comes_next("{"):
            return spelling(self._macros.expanded(stream.argument())).replace('"', "")
        name = ""
        stream.skip_spaces()
        while (token := stream.peek()) and (token.kind == "text" or self._macros.get(token.text)):
            if token.kind == "text":
                name += stream.take_match(_UP_TO_A_SPACE)
            elif not self._macros.expand(next(iter(stream)), stream):
                break
        return name.replace('"', "")


def _with_suffixes(name: str, folders: list[Path]) -> list[Path]:
    return [folder / f"{name}{suffix}" for folder in folders for suffix in (".tex", "")]
