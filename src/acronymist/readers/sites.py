"""The pages of a site or a book, and their order, as its project file gives them."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from glob import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from acronymist.errors import ReadError
from acronymist.readers.paths import is_page, pages_under
from acronymist.readers.projects import Root, folders_above
from acronymist.system.encoding import read_text
from acronymist.system.progress import warn

_LINK = re.compile(r"\]\(\s*(?:<([^>\n]+)>|([^)\s]+))")
_PAGE_SUFFIXES = ("", ".md", ".qmd", ".rst", ".ipynb", ".Rmd", ".mdx")
_SPHINX_INDEXES = ("index.rst", "contents.rst", "index.md")
_OPENING_PAGES = ("index", "_index", "readme", "intro", "introduction", "overview")


@dataclass(frozen=True)
class Site:
    """A project whose pages lie under `folder`.

    Attributes:
        listed: The pages that its project file names, in order.
        is_closed: Whether the pages that it does not name are left out when it is built.
    """

    folder: Path
    listed: tuple[Path, ...]
    is_closed: bool = False

    @cached_property
    def pages(self) -> dict[str, Path]:
        """Its pages by their real paths, those that are listed first."""
        others = () if self.is_closed else sorted(pages_under(self.folder), key=name_order)
        return {os.path.realpath(page): page for page in (*self.listed, *others)}


def name_order(path: Path) -> list[tuple[bool, list[Any]]]:
    """Sort pages that nothing else orders: a folder's opening page first, and 2 before 10."""
    return [
        (
            part.lower().rpartition(".")[0] not in _OPENING_PAGES,
            [
                int(each) if odd % 2 else each
                for odd, each in enumerate(re.split(r"([0-9]{1,18})", part.lower()))
            ],
        )
        for part in path.parts
    ]


class Sites:
    """Finds the site around a file or a folder. Each project file is read once."""

    def __init__(self, root: Root) -> None:
        self._root = root
        self._found: dict[Path, tuple[Site | None, Site | None]] = {}

    def around(self, path: Path) -> Site | None:
        """Return the site whose project file lies beside or above the path."""
        sphinx = None
        for folder in folders_above(path, self._root):
            if folder not in self._found:
                self._found[folder] = self._within_root(_described(folder)), _sphinx(folder)
            described, indexed = self._found[folder]
            # Each part of a Sphinx project has an index, and the whole has the topmost.
            sphinx = indexed or sphinx
            if described or (sphinx and (folder / "conf.py").exists()):
                return described or sphinx
        return sphinx

    def _within_root(self, site: Site | None) -> Site | None:
        """A project file may name any folder for its pages."""
        if site is None or not self._root:
            return site
        is_inside = Path(os.path.realpath(site.folder)).is_relative_to(os.path.realpath(self._root))
        return site if is_inside else None


def _described(folder: Path) -> Site | None:
    names = (name for name in _DESCRIBERS if os.path.isfile(folder / name))  # noqa: PTH113
    return next(filter(None, (_site(folder / name, _DESCRIBERS[name]) for name in names)), None)


def _site(file: Path, describe: Callable[[Path, Any], Site | None]) -> Site | None:
    try:
        return describe(file.parent, read_text(file) if file.suffix == ".md" else _settings(file))
    except ReadError as error:
        warn(f"{error}; its pages are taken in the order of their names")
        return Site(file.parent, ())


def _settings(file: Path) -> dict[str, Any]:
    from acronymist.readers.yaml_files import load_yaml

    settings = load_yaml(file)
    return settings if isinstance(settings, dict) else {"chapters": settings}


def _mkdocs(folder: Path, settings: dict[str, Any]) -> Site:
    folder /= str(settings.get("docs_dir") or "docs").replace("\0", "")
    return Site(folder, _existing(folder, _strings(settings.get("nav"))))


def _summary(folder: Path, text: str) -> Site | None:
    links = (unquote("".join(link)).partition("#")[0] for link in _LINK.findall(text))
    # A file of this name that links to no page is just a summary.
    listed = _existing(folder, links)
    return Site(folder, listed, is_closed=True) if listed else None


def _book(folder: Path, settings: dict[str, Any]) -> Site:
    """Quarto, bookdown, Jupyter Book and MyST name their pages under these keys, at any depth."""
    keys = {"chapters", "appendices", "part", "rmd_files", "root", "file", "glob", "pattern"}
    sidebar = {"contents", "render"} if "website" in settings else set()
    listed = _existing(folder, _strings(settings, keys | sidebar))
    return Site(folder, listed, is_closed=bool(listed) and not sidebar)


def _sphinx(folder: Path) -> Site | None:
    for index in filter(os.path.isfile, (folder / name for name in _SPHINX_INDEXES)):
        if os.access(index, os.R_OK) and re.search(rb"toctree(?:::|\})", index.read_bytes()):
            return Site(folder, (index,))
    return None


def _strings(value: Any, keys: set[str] | None = None) -> Iterator[str]:
    """Yield the strings in nested values; with `keys`, only those under one of them."""
    waiting, seen = [(value, keys is None)], set()
    while waiting:
        value, is_wanted = waiting.pop()
        if isinstance(value, str):
            yield from [value] * is_wanted
        # Aliases let a small file stand for a vast tree, so each branch is walked once.
        elif isinstance(value, list | dict) and id(value) not in seen:
            seen.add(id(value))
            pairs = value.items() if isinstance(value, dict) else (("", each) for each in value)
            inner = [(each, is_wanted or key in (keys or ())) for key, each in pairs]
            waiting += reversed(inner)


def _existing(folder: Path, names: Iterator[str]) -> tuple[Path, ...]:
    pages = []
    for name in names:
        if Path(name).is_absolute() or ".." in Path(name).parts or not name.strip("./"):
            continue
        if "*" in name:
            pattern = "*".join(map(escape, re.split(r"\*+", name)))
            pages += sorted(filter(is_page, folder.glob(pattern)), key=name_order)
        else:
            files = (folder / f"{name}{suffix}" for suffix in _PAGE_SUFFIXES)
            pages += [file for file in files if is_page(file) and os.path.isfile(file)][:1]  # noqa: PTH113
    return tuple(dict.fromkeys(pages))


_DESCRIBERS: dict[str, Callable[[Path, Any], Site | None]] = {
    **dict.fromkeys(("mkdocs.yml", "mkdocs.yaml"), _mkdocs),
    **dict.fromkeys(
        ("_quarto.yml", "_quarto.yaml", "_bookdown.yml", "_toc.yml", "myst.yml"), _book
    ),
    "SUMMARY.md": _summary,
}
