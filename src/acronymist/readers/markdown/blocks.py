"""Writing the blocks of a page, and of what it includes."""

import re

from markdown_it.token import Token

from acronymist._document import BlockKind
from acronymist._source_map import SourceRange
from acronymist.lang.catalogue import every_heading
from acronymist.lang.phrases import any_of
from acronymist.readers.building.looks import CAPTION
from acronymist.readers.building.prose import CELL
from acronymist.readers.markdown.directives import write_fence
from acronymist.readers.markdown.inclusion import included
from acronymist.readers.markdown.inlines import Inlines
from acronymist.readers.markdown.lines import Lines
from acronymist.readers.markdown.page import Page
from acronymist.readers.markdown.parsing.parser import block_tokens
from acronymist.readers.markdown.tables import write_barred_row, write_ruled_table
from acronymist.readers.markdown.templates import write_template

_DEEPEST_DIRECTIVE = 30
_CONTENTS_ENTRY = re.compile(r"[\d. ]*\[[^\]]*\]\(#[^)]*\)")
_TABLE_CAPTION = re.compile(r"(?:Table)?: +")
_ALERT = re.compile(rf"\[!\w+\]|\W{{0,6}}{any_of(every_heading().alerts)}[*_]*(?::|\*\*)", re.I)
_TITLE = re.compile(
    r"""(?:!!!|\?\?\?)[^"]*"(?P<quoted>.*)"[^"]* | (?:!!!|\?\?\?\+?)\ *[\w-]+\ +(?!inline\b)(.*)
    | :::+\ *[\w-]+(?:\[(?P<bracketed>.*)\].* | \ +(?P<bare>[^{].*)) | ///+[^|]*\|(?P<piped>.*)
    | :::.*\b(?:title|fig-cap|tbl-cap)="(?P<attribute>[^"]*)".*""",
    re.VERBOSE,
)
_TEMPLATE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{!.*!\}")
_SNIPPET_NAME = re.compile(r"""^[ \t]*(?:-+8<-+[ \t]+["'](.+)["']|([^\s;-].*?))[ \t]*$""", re.M)
_PARTIAL = re.compile(r"""^import\s+(\w+)[^'"\n]*\bfrom\s+['"]([^'"]+\.mdx?)['"]""", re.MULTILINE)


class Blocks:
    """Writes Markdown into a page's prose."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.inlines = Inlines(page, self.include)
        self._prose = page.prose
        # What the paragraphs are, by the blocks that are open around them.
        self._kinds: list[BlockKind] = []
        self._quoted: list[bool] = []
        self._goes_on = False
        self._depth = 0

    def write(self, lines: Lines, kind: BlockKind | None = None, *, goes_on: bool = False) -> None:
        """Write lines whose paragraphs are of a `kind`. The first `goes_on` in the open block."""
        if self._depth >= _DEEPEST_DIRECTIVE:
            self._too_deep(lines.at(0))
            return
        self._depth += 1
        self._kinds += [kind] if kind else []
        self._goes_on = goes_on
        tokens = block_tokens(lines.text, self.page.dialect, self.page.env)
        for index, token in enumerate(tokens):
            if token.nesting:
                self._container(token, tokens[index + 1 : index + 3], lines)
            elif token.type != "inline":
                self._goes_on = False
                self._leaf(token, lines)
            elif tokens[index - 1].tag not in ("td", "th"):
                self._text(tokens[index - 1], _content(token, lines))
        self._goes_on = False
        del self._kinds[len(self._kinds) - bool(kind) :]
        self._depth -= 1

    def include(self, name: str, at: SourceRange) -> None:
        """Write the file that is named at a place, if it is prose."""
        if lines := included(self.page, name, at):
            self.write(lines)

    def _container(self, token: Token, following: list[Token], lines: Lines) -> None:
        match token.type:
            case "table_open":
                self._prose.begin("table")
            case "tr_open" if token.map:
                text, offset = lines.rows[token.map[0]]
                start = max(text.find(following[1].content.partition("|")[0]), 0)
                margin = len(text) - len(text.lstrip("> \t"))
                row = Lines(lines.source, [(text, offset)])
                write_barred_row(self._prose, self.inlines, row, max(start, margin))
            case "blockquote_open":
                self._quoted.append(not _ALERT.match(following[-1].content))
                if self._quoted[-1]:
                    self._prose.open("quotation")
            case "blockquote_close" if self._quoted.pop():
                self._prose.close("quotation")
            case "footnote_reference_open":
                self._kinds.append("footnote")
            case "footnote_reference_close":
                self._kinds.pop()
            case "dd_open":
                self._prose.gap(CELL)

    def _text(self, opening: Token, lines: Lines) -> None:
        goes_on, self._goes_on = self._goes_on, opening.type == "dt_open"
        start = 0
        if opening.type == "heading_open":
            self._prose.begin("heading", int(opening.tag[1]))
        elif opening.type == "dt_open":
            self._prose.begin("table")
        elif _CONTENTS_ENTRY.fullmatch(lines.text):
            return
        elif goes_on:
            pass
        elif caption := _TABLE_CAPTION.match(lines.text):
            self._prose.begin("caption")
            start = caption.end()
        elif self._kinds:
            self._prose.begin(self._kinds[-1])
        elif CAPTION.match(lines.text[:60].replace("*", "")):
            self._prose.begin("caption")
        else:
            self.page.html.begin_paragraph()
        self.inlines.write(lines, start)

    def _leaf(self, token: Token, outer: Lines) -> None:  # noqa: C901
        if token.type in ("fence", "colon_fence"):
            self._fence(token, outer)
            return
        if token.type in ("code_block", "hr"):
            return
        lines = _content(token, outer)
        match token.type:
            case "html_block":
                self.page.html.begin_paragraph()
                self.page.html.feed(lines, self.inlines.write)
            case "jsx_lines":
                self.page.html.begin_paragraph()
                self.inlines.tags.write_all(lines)
            case "module_code":
                self.page.partials.update(_PARTIAL.findall(lines.text))
            case "admonition" | "division":
                self._title(lines)
            case "comment":
                self._prose.comment(lines.text, lines.at(0))
            case "myst_line_comment":
                for number, (text, _) in enumerate(lines.rows):
                    self._prose.comment(text, lines.place(number))
            case "template":
                self._templates(lines)
            case "snippet" if not lines.text.lstrip().startswith(";"):
                for name in _SNIPPET_NAME.finditer(lines.text):
                    self.include(name[1] or name[2], lines.at(0, len(lines.text)))
            case "grid":
                self._prose.begin("table")
                for row in lines.rows:
                    if row[0].lstrip().startswith("|"):
                        fixed = Lines(lines.source, [row], is_fixed=True)
                        write_barred_row(self._prose, self.inlines, fixed)
            case "ruled_table":
                write_ruled_table(self._prose, self.inlines, lines)
            case "too_deep" if token.map:
                self._too_deep(outer.place(token.map[0]))

    def _fence(self, token: Token, outer: Lines) -> None:
        first = token.map[0] if token.map else 0
        if token.info.lstrip().startswith("{"):
            content = outer.holding(token.content, first + 1)
            write_fence(self, token.markup, outer.holding(token.info, first), content)
        elif token.info.strip() == "mdx-code-block":
            self.write(outer.holding(token.content, first + 1))
        elif "\n\n" in token.content.strip() and _is_left_open(token, outer):
            message = "the rest is left out: this code block is never closed"
            self._prose.unread(token.markup, message, outer.place(first))

    def _title(self, lines: Lines) -> None:
        title = _TITLE.fullmatch(lines.text, len(lines.text) - len(lines.text.lstrip()))
        if title and title.lastindex:
            self._prose.begin("heading")
            self.inlines.write(lines, *title.span(title.lastindex))

    def _templates(self, lines: Lines) -> None:
        self.page.html.begin_paragraph()
        if "comment" in lines.rows[0][0]:
            self._prose.comment(lines.text, lines.at(0))
        elif len(lines.rows) == 1:
            for tag in _TEMPLATE.finditer(lines.text):
                write_template(self.page, lines, *tag.span(), self.include)

    def _too_deep(self, place: SourceRange) -> None:
        self._prose.unread("nested text", "text is left out: it is nested too deeply", place)


def _is_left_open(fence: Token, lines: Lines) -> bool:
    stop = fence.map[1] if fence.map else 0
    is_last = stop >= len(lines.rows) - 1 and not fence.level
    return is_last and not lines.rows[stop - 1][0].lstrip().startswith(fence.markup)


def _content(token: Token, lines: Lines) -> Lines:
    return lines.holding(token.content, token.map[0] if token.map else 0)
