"""Writing the content of a paragraph, a heading or a cell."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack

from markdown_it.token import Token

from acronymist._source_map import SourceRange
from acronymist.readers.building.cells import add_word_by_word
from acronymist.readers.building.maths import write_maths
from acronymist.readers.building.raised import drops_mark
from acronymist.readers.markdown import references
from acronymist.readers.markdown.lines import Lines
from acronymist.readers.markdown.page import Page
from acronymist.readers.markdown.parsing.inline_rules import ABBREVIATION
from acronymist.readers.markdown.parsing.parser import inline_tokens
from acronymist.readers.markdown.roles import write_role
from acronymist.readers.markdown.tags import Tags
from acronymist.readers.markdown.templates import write_template

_MARKUP = re.compile(r"[\\`*_\[<&~${^@]|://|\+[\w+*.^]|==|%%|:[a-z]")
_NUMBERED_LINK = re.compile(r"\[(?:\\?\[[\d, –-]{1,20}\\?\]|\d{1,3})\](?:\(#|\[)|\[\[\d{1,3}\]\]")
_MARKS = frozenset({"citation", "footnote_ref", "aside_open"})


class Inlines:
    """Writes inline Markdown. `include` is called for a file that a tag or a template names."""

    def __init__(self, page: Page, include: Callable[[str, SourceRange], None]) -> None:
        self._page = page
        self._prose = page.prose
        self._include = include
        self.tags = Tags(page, include)

    def write(self, lines: Lines, start: int = 0, end: int | None = None) -> None:
        """Write a stretch of the lines, or all, and close the inline tags that it leaves open."""
        end = len(lines.text) if end is None else end
        html = self._page.html
        if not _MARKUP.search(lines.text, start, end):
            if not html.hidden:
                self._copy(lines, start, end)
            return
        tokens = inline_tokens(lines.text[start:end], self._page.dialect, self._page.env)
        placed = list(_placed(tokens, lines.text, start, end))
        depth = html.depth
        # What each link, span or footnote that is open has to undo.
        opened: list[ExitStack] = []
        skipping = 0
        for index, (token, first, last) in enumerate(placed):
            if skipping:
                skipping += token.nesting * token.type.startswith("link")
            elif token.type in ("html_inline", "jsx"):
                self.tags.write(lines, first, last)
            elif token.type in ("link_close", "span_close", "aside_close"):
                opened.pop().close()
            elif token.type == "link_open" and self._is_textless(token, lines, first):
                skipping = 1
            elif token.type in ("link_open", "span_open", "aside_open"):
                opened.append(self._opening(token.type))
            elif token.type == "comment":
                self._prose.comment(lines.text[first:last], lines.at(first, last))
            elif not html.hidden:
                if token.type == "words" and index + 1 < len(placed):
                    last = _before_mark(lines.text, first, last, placed[index + 1])
                self._piece(token, lines, first, last)
        html.close_inline(depth)

    def _copy(self, lines: Lines, start: int, end: int) -> None:
        while (line_end := lines.text.find("\n", start, end)) >= 0:
            self._copy(lines, start, line_end)
            self._page.html.break_line()
            start = line_end + 1
        if lines.is_fixed:
            add_word_by_word(self._prose, lines, start, end)
        else:
            self._prose.copy(lines, start, end)

    def _is_textless(self, link: Token, lines: Lines, start: int) -> bool:
        """Write what stands for a link that has no words of its own, if this is one."""
        if _NUMBERED_LINK.match(lines.text, start):
            self._prose.note("cited")
        elif link.markup == "autolink" or lines.text.startswith("[]", start):
            if not self._page.html.hidden:
                closing = lines.text.find(">" if link.markup else ")", start)
                self._prose.omit(lines.at(start, closing + 1))
        else:
            return False
        return True

    def _opening(self, kind: str) -> ExitStack:
        stack = ExitStack()
        if kind == "link_open":
            stack.enter_context(self._prose.within("link"))
        elif kind == "aside_open":
            self._prose.note("cited")
            stack.enter_context(self._prose.aside("footnote"))
        return stack

    def _piece(self, token: Token, lines: Lines, start: int, end: int) -> None:  # noqa: C901
        prose = self._prose
        match token.type:
            case "words" | "text":
                self._copy(lines, start, end)
            case "softbreak" | "hardbreak":
                self._page.html.break_line()
            case "plain_link":
                with prose.within("link"):
                    self._copy(lines, start + 1, lines.text.index("]", start))
            case "text_special" if token.content == lines.text[start:end]:
                prose.copy(lines, start, end)
            case "text_special":
                prose.escape(token.content.replace("\u00ad", ""), lines.at(start, end))
            case "code_inline" | "keys" | "math_inline_double":
                prose.omit(lines.at(start, end))
            case "math_inline" | "formula":
                write_maths(prose, lines.text[start:end], lines.at(start, end))
            case "address":
                with prose.within("literal"):
                    prose.copy(lines, start, end)
            case "subscript":
                prose.copy(lines, start + 1, end - 1)
            case "superscript":
                if not drops_mark(prose, lines.text[start + 1 : end - 1], lines.text, end):
                    prose.copy(lines, start + 1, end - 1)
            case "footnote_ref":
                prose.note("cited")
            case "abbreviation":
                self._abbreviation(lines, start, end)
            case "myst_role":
                write_role(prose, token.meta["name"], lines, start, end)
            case "template":
                write_template(self._page, lines, start, end, self._include)
            case "image" if start == 0 and self._page.dialect.pandoc:
                with prose.aside("caption"):
                    self.write(lines, 2, 2 + len(token.content))
            case kind if kind in references.WRITERS:
                references.WRITERS[kind](self._page, lines, start, end)

    def _abbreviation(self, lines: Lines, start: int, end: int) -> None:
        if entry := ABBREVIATION.match(lines.text[start:end].rstrip()):
            places = [lines.at(start + entry.start(n), start + entry.end(n)) for n in (1, 2)]
            # A file of abbreviations is included by every page, whichever of them it uses.
            is_own = lines.source.path == self._page.source.name
            declare = self._prose.declare if is_own else self._prose.declare_if_used
            declare(entry[1], entry[2], *places)


def _placed(
    tokens: list[Token], text: str, shift: int, stop: int
) -> Iterator[tuple[Token, int, int]]:
    """Yield each token with its range: from its step of the parser to the next step."""
    ends = []
    for token in reversed(tokens):
        ends.append(stop)
        if token.map:
            stop = shift + token.map[0]
    start = shift
    for token, end in zip(tokens, reversed(ends), strict=True):
        if token.map:
            start = shift + token.map[0]
            if token.type != "position":
                yield token, start, shift + token.map[1]
        elif token.type == "text":
            first = max(text.find(token.content, start, end), start)
            start = first + len(token.content)
            yield token, first, start
        else:
            yield token, start, _own_end(token, text, start, end)


def _own_end(token: Token, text: str, start: int, end: int) -> int:
    """The last token of a link's text is followed by the link's target, and only then by a step."""
    match token.type:
        case "text_special":
            return start + len(token.markup)
        case "html_inline":
            return start + len(token.content)
        case "code_inline" | "math_inline" | "math_inline_double":
            inside = start + len(token.markup) + len(token.content)
            return max(text.find(token.markup, inside, end), start) + len(token.markup)
        case "myst_role":
            opening = re.compile("`+").search(text, start)
            assert opening is not None
            return opening.end() + len(token.content) + len(opening[0])
    return end


def _before_mark(text: str, start: int, end: int, following: tuple[Token, int, int]) -> int:
    """Leave out the space before a citation, since the citation is left out too."""
    token, _, after = following
    is_mark = token.type in _MARKS or (
        token.type == "myst_role" and token.meta["name"] in ("cite", "cite:p", "footcite")
    )
    is_spaced = text[after : after + 1].isalnum() and token.type != "aside_open"
    return start + len(text[start:end].rstrip()) if is_mark and not is_spaced else end
