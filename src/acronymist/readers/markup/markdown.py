"""Markdown: CommonMark with tables, and the footnotes, maths and front matter of its dialects."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from acronymist._document import BlockKind, Document
from acronymist._source_map import SourceText
from acronymist.readers.building.excerpt import Excerpt
from acronymist.readers.building.looks import CAPTION
from acronymist.readers.building.maths import word_part
from acronymist.readers.building.prose import CELL, LINE, ROW, Prose
from acronymist.readers.markup.html import Html
from acronymist.readers.source import Source

_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?=[\w-]+ *[:=]|#).*?\n(?:\1|\.\.\.) *$", re.S | re.M)
_TITLE = re.compile(r"""^title *[:=] *["']?(\w[^\n]*?)["']?$""", re.MULTILINE)
_ADMONITION = re.compile(r"^(?:!!!|\?\?\?\+?) .*\n(?:(?: {4}.*)?\n)*", re.MULTILINE)
_FOOTNOTE = re.compile(r"\[\^[^\]\s]{1,50}\]:")
_ABBREVIATION = re.compile(r"^\*\[([^\]\n]{1,60})\]: *(.*)$", re.MULTILINE)
_CONTENTS_ENTRY = re.compile(r"[\d. ]*\[[^\]]*\]\(#[^)]*\)")
_COMMENT_AS_LINK = re.compile(r"\[(?://|comment)\]:")
_INLINE_MARKUP = re.compile(r"[\\`*_\[<&~${]")
_EXTENSION = re.compile(
    r"""\$\$[^$]{1,5000}\$\$ | \$(?P<maths>[^\s$](?:[^$\n]{0,300}[^\s$\\])?)\$(?!\d)
    | \[\^[^\]\s]{1,50}\]:? | \[![A-Z]+\] | \[-?@[^\]]{1,200}\] | \[(?:TOC|\[_TOC_\])\]
    | \{\{[^}]{0,300}\}\} | \{%[^}]{0,300}%\} | \{[:\#.][^}\n]{0,200}\}""",
    re.VERBOSE,
)


def documents(source: Source) -> Iterator[Document]:
    """Yield the one document."""
    prose = Prose(source, "markdown")
    _Markdown(
        prose, SourceText.of_file(source.name, source.whole_text().replace("\0", "\ufffd"))
    ).write()
    yield prose.document()


def _note_position(state: StateInline, silent: bool) -> bool:
    """Precede the tokens of each step with their offset, which markdown-it does not keep."""
    if not silent:
        state.push("position", "", 0).meta["offset"] = state.pos
    return False


def _extension(state: StateInline, silent: bool) -> bool:
    ahead = state.src, state.pos, state.posMax
    match = _EXTENSION.match(*ahead) or _ABBREVIATION.match(*ahead)
    if match is None:
        return False
    if not silent and match[0].startswith("$"):
        state.push("maths", "", 0).content = word_part(match["maths"] or "\\") or ""
    state.pos = match.end()
    return True


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("text", "position", _note_position)
    parser.inline.ruler.before("text", "extension", _extension)
    # Inline content is parsed block by block, and its pieces must stay apart.
    parser.core.ruler.disable(["inline", "text_join"])
    parser.inline.ruler2.disable("fragments_join")
    return parser


class _Markdown:
    def __init__(self, prose: Prose, file: SourceText) -> None:
        self._prose = prose
        self._file = file
        self._rows = file.text.split("\n")
        self._html = Html(prose)
        self._links: dict[str, Any] = {}
        self._cell_end: int | None = None

    def write(self) -> None:
        # What markdown-it is given keeps the file's line numbers.
        text = _ADMONITION.sub(_as_paragraphs, self._without_front_matter())
        for number, row in enumerate(self._rows, 1):
            if _COMMENT_AS_LINK.match(row):
                self._prose.comment(row, self._file.at(self._file.line_starts[number - 1]))
        tokens = _parser().parse(text, self._links)
        for index, token in enumerate(tokens):
            if token.type == "inline":
                self._block(tokens[index - 1], token)
            elif token.type == "html_block":
                self._prose.begin(self._html.kind)
                self._html.feed(self._excerpt(token))
            elif token.type == "table_open":
                self._prose.begin("table")
            elif token.type == "tr_open":
                self._prose.gap(ROW)
                self._cell_end = 0
            elif token.type == "table_close":
                self._cell_end = None

    def _without_front_matter(self) -> str:
        text = self._file.text
        matter = _FRONT_MATTER.match(text)
        if matter is None:
            return text
        if title := _TITLE.search(matter[0]):
            self._prose.begin("heading")
            self._prose.copy(self._file, *title.span(1))
        return "\n" * matter[0].count("\n") + text[matter.end() :]

    def _block(self, opening: Token, token: Token) -> None:
        lines = self._excerpt(token)
        if opening.type == "heading_open":
            self._prose.begin("heading", int(opening.tag[1]))
        elif self._cell_end is not None:
            self._prose.gap(CELL)
        elif _CONTENTS_ENTRY.fullmatch(lines.text):
            return
        else:
            self._prose.begin(self._paragraph_kind(lines.text))
            for each in _ABBREVIATION.finditer(lines.text):
                places = lines.at(each.start(1)), lines.at(each.start(2))
                self._prose.declare(each[1], each[2], *places)
        self._inline(lines)
        self._html.end_paragraph()

    def _paragraph_kind(self, text: str) -> BlockKind:
        if _FOOTNOTE.match(text):
            return "footnote"
        return "caption" if CAPTION.match(text[:60].replace("*", "")) else self._html.kind

    def _excerpt(self, token: Token) -> Excerpt:
        """Find a block's content, which has lost its indentation and markers, in the file."""
        first = token.map[0] if token.map else 0
        if self._cell_end is not None:
            content = token.content.replace("|", "\\|")
            start = max(self._rows[first].find(content, self._cell_end), self._cell_end)
            self._cell_end = start + len(content)
            return Excerpt(self._file, [(content, self._file.line_starts[first] + start)])
        rows = token.content.rstrip("\n").split("\n")
        margins = [
            written.rfind(row.strip()) - (len(row) - len(row.lstrip()))
            for row, written in zip(rows, self._rows[first : first + len(rows)], strict=True)
        ]
        starts = self._file.line_starts[first : first + len(rows)]
        return Excerpt(
            self._file, zip(rows, map(sum, zip(starts, margins, strict=True)), strict=True)
        )

    def _inline(self, lines: Excerpt) -> None:
        if "\n" not in lines.text and not _INLINE_MARKUP.search(lines.text):
            if not self._html.hidden:
                self._prose.copy(lines, 0, len(lines.text))
            return
        offset = 0
        in_address = False
        for token in _parser().inline.parse(lines.text, _parser(), self._links, []):
            if token.type == "position":
                offset = token.meta["offset"]
            elif token.type == "html_inline":
                self._html.feed(lines, offset, offset + len(token.content))
            elif token.markup == "autolink":
                in_address = token.type == "link_open"
                self._prose.omit(lines.at(offset))
            elif not (in_address or self._html.hidden):
                offset = self._piece(token, lines, offset)

    def _piece(self, token: Token, lines: Excerpt, offset: int) -> int:
        """Write one inline token that starts at `offset` or just after, and return its end."""
        if token.type == "text":
            start = max(lines.text.find(token.content, offset), offset)
            offset = start + len(token.content)
            self._prose.copy(lines, start, offset)
        elif token.type in ("text_special", "maths") and token.content:
            self._prose.add(token.content, lines.at(offset))
        elif token.type in ("code_inline", "maths"):
            self._prose.omit(lines.at(offset))
        elif token.type in ("softbreak", "hardbreak"):
            self._prose.gap(LINE)
        return offset


def _as_paragraphs(admonition: re.Match[str]) -> str:
    """Unindent the text of an MkDocs admonition, which CommonMark takes for code."""
    return "\n" + re.sub(r"(?m)^ {4}", "", admonition[0].partition("\n")[2])
