"""Fenced blocks that are not just code: MyST's directives, and the chunks of Quarto and knitr."""

import re
from typing import TYPE_CHECKING, NamedTuple

from acronymist._document import BlockKind
from acronymist._source_map import SourceRange
from acronymist.readers.building.cells import separated_values
from acronymist.readers.building.prose import CELL, ROW, SPACE
from acronymist.readers.markdown.inclusion import included
from acronymist.readers.markdown.lines import Lines
from acronymist.readers.rst import directive_names as known
from acronymist.readers.rst import project as sphinx
from acronymist.readers.rst.inclusion import OptionError, part_of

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
_SENTENCE = re.compile(r"(?:\S \S+\.|\w[!?。])[\"'”’)*_]*$|(?: [a-z]{2,}){5}")

# Their argument is a title.
_TITLED = (known.ADMONITIONS | known.TITLED) - {"group-tab", "tab", "tab-item"} | frozenset(
    "aside exercise exercise-start margin proof rubric toggle".split()
)
_QUOTATIONS = known.QUOTATIONS | {"blockquote"}
_FIGURES = frozenset({"figure", "figure-md", "glue:figure", "iframe", "subfigure"})
_TABLES = frozenset({"csv-table", "list-table", "table"})
_PROSE = (
    _TITLED
    | known.TITLED
    | known.VERSIONED
    | frozenset("card-carousel container div grid grid-item only solution tab-set tabbed".split())
)
# These look like directives, but are the chunks of Quarto and knitr, or MyST's own code.
_CODE = frozenset("bash dot embed js julia ojs python r sh sql stan".split())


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
    elif name in _PROSE or name.startswith("prf:") or _holds_prose(blocks, marker, directive):
        blocks.write(body)


def _holds_prose(blocks: "Blocks", marker: str, directive: _Directive) -> bool:
    """Judge a directive that is not known. Colons are for Markdown, but backticks for anything."""
    if directive.name.lower() in _CODE or known.NOT_PROSE.fullmatch(directive.name):
        return False
    if ":" in marker:
        return True
    lines = directive.body.indented()
    has_sentence = any(_SENTENCE.search(line.text[-80:]) for line in lines)
    return has_sentence and not (blocks.page.dialect.pandoc or known.looks_like_code(lines))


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
    for row in separated_values(body.indented(), ","):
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
    try:
        part = part_of(
            lines.source, lambda name: options[name].text.strip("\"'") if name in options else ""
        )
    except OptionError as cause:
        blocks.page.prose.unread(argument.text, f"{argument.text} is left out: {cause}", argument)
        return
    after_front_matter = max(part.start, lines.at(0).start)
    blocks.write(Lines.of(lines.source.at(after_front_matter, max(after_front_matter, part.end))))


def _toctree(blocks: "Blocks", directive: _Directive) -> None:
    page, body = blocks.page, directive.body
    project = sphinx.Project(page.source, page.includes, body.source)
    page.prose.contents += project.contents(body.text.split("\n"), directive.options)


def _restructured_text(blocks: "Blocks", directive: _Directive) -> None:
    # Few pages need that reader, and it includes Markdown in its turn.
    from acronymist.readers.rst.inline import Definitions
    from acronymist.readers.rst.reader import blocks_of

    page, body = blocks.page, directive.body
    page.rst_definitions = page.rst_definitions or Definitions()
    blocks_of(page.source, page.includes, body.source, page.rst_definitions).write(body.indented())


_OWN_WRITERS = {
    "csv-table": _csv_table,
    "eval-rst": _restructured_text,
    "glossary": _glossary,
    "include": _include,
    "list-table": _list_table,
    "toctree": _toctree,
}
