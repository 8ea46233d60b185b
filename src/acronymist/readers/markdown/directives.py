"""Fenced blocks that are not just code: MyST's directives, and the chunks of Quarto and knitr."""

import re
from typing import TYPE_CHECKING, NamedTuple

from acronymist._document import BlockKind
from acronymist._source_map import SourceRange
from acronymist.readers.building.layout import separated_values
from acronymist.readers.building.passages import Line
from acronymist.readers.building.prose import CELL, ROW, SPACE
from acronymist.readers.markdown.inclusion import included
from acronymist.readers.markdown.lines import Lines
from acronymist.readers.rst import project as sphinx

if TYPE_CHECKING:
    from acronymist.readers.markdown.blocks import Blocks

_DIRECTIVE = re.compile(r"\s*\{([A-Za-z][\w:-]*)\}\s*((?:.*\S)?)")
_OPTION = re.compile(r"\s*:?([\w-]+):\s*(.*\S)?")
_CHUNK_OPTION = re.compile(
    r"""(?:^(?:\#|//|%%)\|\ *|[,\ ])(?P<name>(?:fig|tbl)[.-]cap|child)\ *[:=]\ *
    (?:"(?P<double>[^"\n]*)"|'(?P<single>[^'\n]*)'|(?P<bare>(?<=:\ )[^\s|>!\[].*))""",
    re.VERBOSE | re.MULTILINE,
)
_LIST_ITEM = re.compile(r"(?P<row>[*-] +)?(?P<cell>[*-](?: +|$))?")
_TERM_LINE = re.compile(r"[^\s:%]")
_TARGET = re.compile(r"(?:.*<)?([^<>]+)>?")

# Their argument is a title.
_TITLED = frozenset(
    """admonition aside attention card caution danger dropdown error exercise exercise-start
    grid-item-card hint important margin note proof rubric seealso sidebar tip todo toggle topic
    warning""".split()
)
_QUOTATIONS = frozenset({"blockquote", "epigraph", "pull-quote"})
_FIGURES = frozenset({"figure", "figure-md", "glue:figure", "iframe", "subfigure"})
_TABLES = frozenset({"csv-table", "list-table", "table"})
_PROSE = _TITLED | frozenset(
    """card-carousel container deprecated div grid grid-item highlights hlist only solution
    tab-item tab-set tabbed versionadded versionchanged""".split()
)
_CODE = frozenset(
    """bibliography code code-block code-cell embed eval-rst image literalinclude math mermaid
    raw""".split()
)


class _Directive(NamedTuple):
    name: str
    argument: SourceRange
    options: dict[str, SourceRange]
    body: Lines


def write_fence(blocks: "Blocks", marker: str, info: Lines, content: Lines) -> None:
    """Write the prose that a fenced block has, if any. `info` is what follows its marker."""
    named = _DIRECTIVE.match(info.text)
    if info.text.lstrip().startswith("{") and not blocks.page.dialect.myst:
        _chunk_options(blocks, info)
        _chunk_options(blocks, content)
    if named:
        _directive(blocks, marker, _Directive(named[1], info.at(*named.span(2)), *_split(content)))


def _chunk_options(blocks: "Blocks", lines: Lines) -> None:
    for option in _CHUNK_OPTION.finditer(lines.text):
        value = lines.at(*option.span(str(option.lastgroup)))
        if option["name"] == "child":
            blocks.include(value.text, value)
        else:
            blocks.page.prose.begin("caption")
            blocks.inlines.write(Lines.of(value, is_fixed=True))


def _split(content: Lines) -> tuple[dict[str, SourceRange], Lines]:
    """Part the options, which follow colons or lie between dashes, from the body."""
    texts = [text.strip() for text, _ in content.rows]
    if texts[0] == "---" and "---" in texts[1:]:
        count = texts.index("---", 1) + 1
    else:
        is_option = (text.startswith(":") and _OPTION.match(text) for text in [*texts, ""])
        count = next(number for number, option in enumerate(is_option) if not option)
    options = {}
    for text, offset in content.rows[:count]:
        if option := _OPTION.match(text):
            start, end = option.span(2) if option[2] else (0, 0)
            options[option[1]] = content.source.at(offset + start, offset + end)
    return options, content.part(count)


def _directive(blocks: "Blocks", marker: str, directive: _Directive) -> None:
    name, argument, options, body = directive
    if name in _TABLES:
        _line(blocks, "caption", argument)
    elif name in _TITLED or name.startswith("prf:"):
        # Where there is no title, the text may start on the first line.
        is_title = body.text.strip() and not argument.text.endswith((".", ","))
        _line(blocks, "heading" if is_title else "body", argument)
    if "caption" in options:
        _line(blocks, "heading" if name == "toctree" else "caption", options["caption"])
    if name in _OWN_WRITERS:
        _OWN_WRITERS[name](blocks, directive)
    elif name in _FIGURES or name == "abstract":
        blocks.write(body, "abstract" if name == "abstract" else "caption")
    elif name in _QUOTATIONS:
        with blocks.page.prose.within("quotation"):
            blocks.write(body)
    elif (
        name in _PROSE | _TABLES or name.startswith("prf:") or (":" in marker and name not in _CODE)
    ):
        blocks.write(body)


def _line(blocks: "Blocks", kind: BlockKind, written: SourceRange) -> None:
    blocks.page.prose.begin(kind)
    blocks.inlines.write(Lines.of(written))


def _glossary(blocks: "Blocks", directive: _Directive) -> None:
    """A term is on a line of its own, and its definition is indented or follows a colon."""
    body, prose = directive.body, blocks.page.prose
    terms = [number for number, (text, _) in enumerate(body.rows) if _TERM_LINE.match(text)]
    for term, stop in zip(terms, [*terms[1:], None], strict=False):
        prose.begin("glossary")
        blocks.inlines.write(body.part(term, term + 1))
        prose.gap(CELL)
        rows = [(re.sub("^:", " ", text), offset) for text, offset in body.rows[term + 1 : stop]]
        blocks.write(Lines(body.source, rows).part(0), goes_on=True)


def _list_table(blocks: "Blocks", directive: _Directive) -> None:
    prose, body = blocks.page.prose, directive.body
    prose.begin("table")
    for text, offset in body.rows:
        margin = len(text) - len(text.lstrip())
        item = _LIST_ITEM.match(text, margin)
        assert item is not None
        prose.gap(ROW if item[0] and not margin else CELL if item[0] else SPACE)
        blocks.inlines.write(Lines(body.source, [(text[item.end() :], offset + item.end())]))


def _csv_table(blocks: "Blocks", directive: _Directive) -> None:
    prose, body = blocks.page.prose, directive.body
    prose.begin("table")
    for row in separated_values((Line(text, body.source, at) for text, at in body.rows), ","):
        prose.gap(ROW)
        for cell in row:
            prose.gap(CELL)
            rows = [(line.text, line.start) for line in cell]
            blocks.inlines.write(Lines(body.source, rows, is_fixed=True))


def _include(blocks: "Blocks", directive: _Directive) -> None:
    _, argument, options, _ = directive
    is_code = not {"literal", "code", "lang", "language"}.isdisjoint(options)
    lines = None if is_code else included(blocks.page, argument.text, argument)
    if lines is None:
        return
    text = lines.source.text
    value = {name: place.text.strip("\"'") for name, place in options.items()}
    start, end = lines.at(0).start, len(text)
    starts = [*lines.source.line_starts, end]
    if value.get("start-line", "").isdecimal():
        start = starts[min(int(value["start-line"]), len(starts) - 1)]
    if value.get("end-line", "").isdecimal():
        end = starts[min(int(value["end-line"]), len(starts) - 1)]
    if (after := value.get("start-after")) and after in text[start:end]:
        start = text.index(after, start) + len(after)
    if (before := value.get("end-before")) and before in text[start:end]:
        end = text.index(before, start)
    blocks.write(Lines.of(lines.source.at(start, max(start, end))))


def _toctree(blocks: "Blocks", directive: _Directive) -> None:
    page, options = blocks.page, directive.options
    project = sphinx.Project(page.source, page.includes, directive.body.source)
    pages: dict[str, None] = {}
    for text, _ in directive.body.rows:
        if entry := _TARGET.fullmatch(text.strip()):
            is_pattern = "glob" in options and not set("*?[").isdisjoint(entry[1])
            pages |= dict.fromkeys(project.pages(entry[1], is_pattern=is_pattern))
    page.prose.contents += reversed(pages) if "reversed" in options else pages


_OWN_WRITERS = {
    "csv-table": _csv_table,
    "glossary": _glossary,
    "include": _include,
    "list-table": _list_table,
    "toctree": _toctree,
}
