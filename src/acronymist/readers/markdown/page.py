"""What the parts of the reader share while they write one document."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from acronymist._source_map import SourceRange
from acronymist.readers.building.prose import Prose
from acronymist.readers.includes import Includes
from acronymist.readers.markdown.parsing.dialect import dialect_of
from acronymist.readers.markdown.project import project_of
from acronymist.readers.markup.html import Html
from acronymist.readers.source import Source

if TYPE_CHECKING:
    from acronymist.readers.rst.inline import Definitions


class Page:
    """A Markdown file or a notebook, whose Markdown is `text`.

    Markdown that another format includes shares that document's `includes`, and its prose.

    Attributes:
        env: What markdown-it keeps between calls, such as the targets of links.
        partials: The Markdown files that MDX has imported, by the name of their component.
        rst_definitions: What the page's blocks of reStructuredText have defined, if it has any.
    """

    def __init__(
        self, source: Source, form: str, text: str, includes: Includes | None = None
    ) -> None:
        self.source = source
        self.includes = includes or Includes(source, Prose(source, form))
        self.prose = self.includes.prose
        self.html = Html(self.prose)
        self.project = project_of(source, self.includes)
        self.dialect = dialect_of(source.name, text, self.project.dialect)
        self.env: dict[str, Any] = {}
        self.partials: dict[str, str] = {}
        self.rst_definitions: Definitions | None = None

    def paths_to(self, name: str, at: SourceRange) -> list[Path]:
        """Return where a file that is named at a place may lie."""
        beside = Path(at.source.path).parent
        if name.startswith(("/", "@site/")):
            # The top of the site is unknown without a project file, but it is above the page.
            tops = [self.project.folder] if self.project.folder else []
            tops += [beside, *beside.resolve().parents]
            return [top / name.partition("/")[2] for top in tops]
        return [beside / name, Path(self.source.name).parent / name]
