"""What a site or a book settles for all its pages, in files that are read and never executed."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from acronymist._source_map import SourceRange, SourceText
from acronymist.errors import ReadError
from acronymist.readers.includes import Includes
from acronymist.readers.markdown.parsing.dialect import Dialect
from acronymist.readers.markdown.parsing.inline_rules import ABBREVIATION
from acronymist.readers.projects import project_file
from acronymist.readers.source import Source
from acronymist.readers.yaml_files import (
    Data,
    acronyms_in,
    items_of,
    load_yaml,
    lookup,
    parse_yaml,
    scalars_of,
    text_at,
)

_DIALECT_OF_FILE = {
    **dict.fromkeys(("mkdocs.yml", "mkdocs.yaml"), Dialect()),
    **dict.fromkeys(("myst.yml", "_toc.yml"), Dialect(myst=True)),
    **dict.fromkeys(("_quarto.yml", "_quarto.yaml"), Dialect(pandoc=True)),
    **dict.fromkeys(("docusaurus.config.js", "docusaurus.config.ts"), Dialect(mdx=True)),
}


@dataclass
class Project:
    """The project of one page.

    Attributes:
        folder: Where its file lies, if it has one.
        snippet_folders: Where MkDocs looks for snippets.
        acronyms: The short form that each key stands for.
    """

    folder: Path | None = None
    dialect: Dialect = field(default_factory=Dialect)
    snippet_folders: list[Path] = field(default_factory=list)
    acronyms: dict[str, str] = field(default_factory=dict)


def project_of(source: Source, includes: Includes) -> Project:
    """Find a page's project, and offer the page what the project declares."""
    prose = includes.prose
    file = source.path and project_file(source.path, tuple(_DIALECT_OF_FILE), source.options.root)
    if file is None:
        return Project()
    project = Project(file.parent, _DIALECT_OF_FILE[file.name])
    if project.dialect.mdx or file.name == "_toc.yml":
        return project
    try:
        settings = load_yaml(file)
    except ReadError as error:
        message = f"what the project declares is left out: {error}"
        prose.unread(file.name, message, SourceText.of_file(source.name, "").at(0))
        return project
    prose.project_language = text_at(settings, "lang") or text_at(settings, "theme", "language")
    share_acronyms(settings, None, project, includes)
    snippets = _snippet_settings(settings)
    bases: list[str] = [*scalars_of(lookup(snippets, "base_path"))] or ["."]
    # `!relative $config_dir` and its like name folders of the project.
    folders = {"$config_dir": ".", "$docs_dir": str(lookup(settings, "docs_dir") or "docs")}
    for base in bases:
        first, _, rest = base.partition("/")
        project.snippet_folders.append(
            file.parent / (f"{folders[first]}/{rest}" if first in folders else base)
        )
    for name in scalars_of(lookup(snippets, "auto_append")):
        paths = [folder / name for folder in project.snippet_folders]
        if appended := includes.open(name, paths, name.place, optional=True, project=file.parent):
            for short, long in _abbreviations(appended.path, appended.text):
                prose.declare_if_used(short.text, long.text, short, long)
    return project


def share_acronyms(settings: Data, page: Path | None, project: Project, includes: Includes) -> None:
    """Offer a page the acronyms in some settings, and in the files that `fromfile` names.

    The settings are the front matter of `page`, or else the project's.
    """
    prose, lists = includes.prose, [settings]
    for name in scalars_of(lookup(settings, "acronyms", "fromfile")):
        paths = [folder / name for folder in (page and page.parent, project.folder) if folder]
        if text := includes.open(name, paths, name.place, project=None if page else project.folder):
            try:
                lists.append(_parsed(text.path, text.text))
            except ReadError as error:
                prose.unread(name, f"{name} is left out: {error}", name.place)
    for short, long, key in (acronym for data in lists for acronym in acronyms_in(data)):
        project.acronyms[key] = short
        prose.declare_if_used(str(short), str(long), short.place, long.place)


def _snippet_settings(settings: Data) -> Data:
    extensions = items_of(lookup(settings, "markdown_extensions"))
    return next(filter(None, (lookup(each, "pymdownx.snippets") for each in extensions)), None)


@lru_cache(maxsize=16)
def _parsed(path: str, text: str) -> Data:
    return parse_yaml(SourceText.of_file(path, text).at(0, len(text)))


@lru_cache(maxsize=16)
def _abbreviations(path: str, text: str) -> list[tuple[SourceRange, SourceRange]]:
    file = SourceText.of_file(path, text)
    return [(file.at(*m.span(1)), file.at(*m.span(2))) for m in ABBREVIATION.finditer(text)]
