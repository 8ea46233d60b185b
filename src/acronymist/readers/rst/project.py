"""The files around a page: Sphinx's `conf.py`, which is never run, includes, and other pages."""

import ast
import glob
import os
import re
import warnings
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from acronymist._source_map import SourceRange, SourceText
from acronymist.errors import ReadError
from acronymist.readers.includes import Includes
from acronymist.readers.projects import project_file, shared_text
from acronymist.readers.source import Source

_PAGE_SUFFIXES = (".rst", ".rest", ".md", ".ipynb", ".txt")
_TITLED_ENTRY = re.compile(r"<([^<>]*)>\Z")
# Stands for the part of a string that only running the file would give.
_UNKNOWN = "``?``"


class Project:
    """Finds what a page names.

    Attributes:
        settings: The strings that `conf.py` assigns.
        fault: Why the text that `conf.py` has for the pages could not be read.
    """

    def __init__(self, source: Source, includes: Includes, page: SourceText) -> None:
        self.source = source
        self.includes = includes
        self._page = page
        self._folder = Path(source.name).parent
        found = source.path and project_file(source.path, ("conf.py",), source.options.root)
        self._top = found.parent if found else self._folder
        self._has_configuration = bool(found)
        self.settings: dict[str, str] = {}
        self.fault: str | None = None
        if found and includes.reaches(found, self._top):
            self._configure(found)

    def _configure(self, path: Path) -> None:
        # It is no include: none of its text is a page's own.
        try:
            code = shared_text(path).text
        except ReadError as error:
            self.fault = f"the project's settings are left out: {error}"
            return
        try:
            self.settings = _settings(code)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if re.search("rst_(?:pro|epi)log", code):
                self.fault = f"the substitutions of {path} are left out: {error}"

    def prolog_and_epilog(self) -> Iterator[SourceText]:
        """Yield what Sphinx puts before and after every page."""
        for name in filter(self.settings.get, ("rst_prolog", "rst_epilog")):
            yield SourceText(self._page.start, self.settings[name])

    def open(self, name: str, at: SourceRange) -> SourceText | None:
        """Open a file. Sphinx looks beside the page, docutils beside the including file."""
        folders = [self._folder, Path(at.source.path).parent]
        if name.startswith("/"):
            # Without a conf.py, the top may be any folder above.
            above = [] if self._has_configuration else self._folder.absolute().parents
            folders = [self._top, *above]
        elif not self._has_configuration:
            folders.reverse()
        return self.includes.open(name, [folder / name.lstrip("/") for folder in folders], at)

    def contents(self, entries: Iterable[str], options: Container[str]) -> list[str]:
        """Return the real paths of the pages that the lines of a `toctree` name."""
        pages: dict[str, None] = {}
        for entry in filter(None, map(str.strip, entries)):
            name = titled[1].strip() if (titled := _TITLED_ENTRY.search(entry)) else entry
            is_pattern = "glob" in options and not set("*?[").isdisjoint(name)
            pages |= dict.fromkeys(self._pages(name, is_pattern=is_pattern))
        return list(reversed(pages) if "reversed" in options else pages)

    def _pages(self, entry: str, *, is_pattern: bool) -> list[str]:
        folder = self._top if entry.startswith("/") else self._folder
        name = entry.lstrip("/")
        if not self.includes.reaches(folder / name):
            return []
        if is_pattern:
            # Sphinx's ** may be part of a name, and its patterns leave the suffix out.
            pattern = name.replace("**/", "*/\0/").replace("**", "\0/*").replace("\0", "**")
            names = glob.glob(f"{pattern}.*", root_dir=folder, recursive=True)  # noqa: PTH207
            found = [folder / each for each in sorted(set(names), key=os.path.splitext)]
        else:
            page = self.includes.find(folder / f"{name}{end}" for end in (*_PAGE_SUFFIXES, ""))
            found = [page] if page else []
        pages = (each for each in found if each.suffix in _PAGE_SUFFIXES)
        own = os.path.realpath(self._page.path)
        return [
            real
            for real in map(os.path.realpath, filter(self.includes.reaches, pages))
            if real != own
        ]


@lru_cache(maxsize=4)
def _settings(code: str) -> dict[str, str]:
    with warnings.catch_warnings(action="ignore"):
        statements = ast.parse(code, "conf.py").body
    settings: dict[str, str] = {}
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name(name), *_], value) | ast.AnnAssign(ast.Name(name), _, value):
                settings[name] = _string(value, settings)
            case ast.AugAssign(ast.Name(name), ast.Add(), value):
                settings[name] = settings.get(name, "") + _string(value, settings)
            case _:
                continue
        # A few lines that each double a string would fill the memory.
        if len(settings[name]) > len(code):
            del settings[name]
    return {name: value for name, value in settings.items() if value != _UNKNOWN}


def _string(node: ast.expr | None, settings: dict[str, str]) -> str:
    """Return as much of a string as its literals give."""
    match node:
        case ast.Constant(str(value)):
            return value
        case ast.Name(name):
            return settings.get(name, _UNKNOWN)
        case ast.FormattedValue(part) | ast.BinOp(part, ast.Mod()):
            return _string(part, settings)
        case ast.Call(ast.Attribute(part, "format" | "strip")):
            return _string(part, settings)
        case ast.BinOp(left, ast.Add(), right):
            return _string(left, settings) + _string(right, settings)
        case ast.JoinedStr(parts):
            return "".join(_string(part, settings) for part in parts)
    return _UNKNOWN
