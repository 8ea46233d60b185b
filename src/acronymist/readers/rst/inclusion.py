"""The `include` directive: which part of a file it takes, and in what markup that is."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from acronymist._source_map import SourceRange, SourceText
from acronymist.readers.building.source_lines import lines_of
from acronymist.readers.rst.project import Project
from acronymist.readers.rst.syntax import Directive

if TYPE_CHECKING:
    from acronymist.readers.rst.blocks import Blocks

_RST_PARSER = re.compile(r"|rst|rest.*|.*\.rst")
_MARKDOWN_PARSER = re.compile(r"myst|markdown|commonmark")


class OptionError(Exception):
    """Why an option cannot be obeyed."""


def include(name: str, directive: Directive, blocks: "Blocks", project: Project) -> None:
    """Write the file, or report why it is left out."""
    file = project.open(name, directive.line.place)
    if file is None:
        return
    parser = "markdown" if directive.name == "mdinclude" else directive.option("parser").lower()
    try:
        part = part_of(file, directive.option)
        if _RST_PARSER.fullmatch(parser):
            blocks.write(lines_of(*part))
        elif _MARKDOWN_PARSER.search(parser):
            _write_markdown(part, project)
        else:
            raise OptionError(f"its parser, {parser}, is not known")
    except OptionError as cause:
        blocks.unread(name, f"{name} is left out: {cause}", directive.line)


def part_of(file: SourceText, option: Callable[[str], str]) -> SourceRange:
    """Return what the options of an `include` select, or raise `OptionError`."""
    numbers = option("start-line"), option("end-line")
    if not all(re.fullmatch(r"(?:-?\d{1,9})?", number) for number in numbers):
        raise OptionError("its start-line or end-line is not a number")
    starts = file.line_starts[: -1 if file.text.endswith("\n") else None]
    first, last, _ = slice(*(int(n) if n else None for n in numbers)).indices(len(starts))
    start, end = ([*starts, len(file.text)][index] for index in (first, max(first, last)))
    for name in filter(option, ("start-after", "end-before")):
        text = option(name)
        if (at := file.text.find(text, start, end)) < 0:
            raise OptionError(f'"{text}", its {name}, is not in it')
        start, end = (at + len(text), end) if name == "start-after" else (start, at)
    return file.at(start, end)


def _write_markdown(part: SourceRange, project: Project) -> None:
    # Few sites need the Markdown parser, which is slow to load.
    from acronymist.readers.markdown.blocks import Blocks
    from acronymist.readers.markdown.lines import Lines
    from acronymist.readers.markdown.page import Page

    page = Page(project.source, "rst", part.text, project.includes)
    Blocks(page).write(Lines.of(part))
    page.html.close_all()
