"""Reading a page, with the definitions that it makes further down or takes from `conf.py`."""

from collections.abc import Iterator
from dataclasses import replace

from acronymist._document import Document
from acronymist._source_map import SourceText
from acronymist.readers.building.prose import Prose
from acronymist.readers.building.source_lines import lines_of
from acronymist.readers.includes import Includes
from acronymist.readers.rst.blocks import Blocks
from acronymist.readers.rst.inline import Definitions
from acronymist.readers.rst.project import Project
from acronymist.readers.source import Source


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document."""
    page = source.source_text()
    definitions = Definitions()
    prose = _read(source, page, definitions)
    # A substitution may be defined after its use, and in a file that is included later.
    if any(map(definitions.text_of, definitions.missed)):
        source.included.clear()
        prose = _read(source, page, replace(definitions, roles={}))
    yield prose.document()


def _read(source: Source, page: SourceText, definitions: Definitions) -> Prose:
    prose = Prose(source, "rst")
    blocks_of(source, Includes(source, prose), page, definitions).write(lines_of(page))
    return prose


def blocks_of(
    source: Source, includes: Includes, page: SourceText, definitions: Definitions
) -> Blocks:
    """Return the writer of a page, or of the reStructuredText in a page of MyST."""
    prose, project = includes.prose, Project(source, includes, page)
    if project.fault:
        prose.unread("conf.py", project.fault, page.at(0))
    prose.project_language = project.settings.get("language", prose.project_language)
    definitions.roles.setdefault("", project.settings.get("default_role", ""))
    for name in ("version", "release"):
        if name in project.settings:
            definitions.substitutions.setdefault(name, project.settings[name])
    # What stands on every page is no page's own prose: only its definitions count.
    for shared in project.prolog_and_epilog():
        Blocks(Prose(source, "rst"), project, definitions).write(lines_of(shared))
    return Blocks(prose, project, definitions)
