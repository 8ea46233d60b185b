"""The tags of HTML and JSX that stand among Markdown, one at a time."""

import re
from collections.abc import Callable

from acronymist._source_map import SourceRange
from acronymist.readers.markdown.lines import Lines
from acronymist.readers.markdown.page import Page
from acronymist.readers.markdown.parsing.jsx import Scanner
from acronymist.readers.markup.html_elements import BLOCKS, END_IS_OPTIONAL, VOID

_NAME = re.compile(r"<(?P<closing>/?)(?P<name>[A-Za-z][\w.:-]*)")
_SPACE_EXPRESSION = re.compile(r"""\{\s*(["'])\s+\1\s*\}""")
_ONLY_TAGS = re.compile(r"(?:\s*<[^<>]*>)*+\s*")


class Tags:
    """Hands tags to the HTML writer, except those that a sentence only speaks of."""

    def __init__(self, page: Page, include: Callable[[str, SourceRange], None]) -> None:
        self._page = page
        self._include = include

    def write_all(self, lines: Lines) -> None:
        """Write lines of MDX that are all tags and expressions."""
        scanner, at = Scanner(lines.text), 0
        while at < len(lines.text):
            end = scanner.end(at)
            if end:
                self.write(lines, at, end, in_sentence=False)
            at = end or at + 1

    def write(self, lines: Lines, start: int, end: int, *, in_sentence: bool = True) -> None:
        """Write one tag, comment or expression."""
        page, place = self._page, lines.at(start, end)
        tag = _NAME.match(lines.text, start, end)
        if tag is None:
            self._other(lines, start, end)
            return
        # In MDX a capital makes a component: <Button> is no <button>.
        name = tag["name"] if page.dialect.mdx else tag["name"].lower()
        if tag["closing"]:
            page.html.close(name, place)
        elif tag["name"] in page.partials:
            self._include(page.partials[tag["name"]], place)
        elif (
            name in VOID
            or name in END_IS_OPTIONAL
            or self._is_element(tag, lines, end, in_sentence)
        ):
            page.html.start(name, lines, start, end)
        elif not page.html.hidden:
            page.prose.omit(place)

    def _is_element(self, tag: re.Match[str], lines: Lines, end: int, in_sentence: bool) -> bool:
        if lines.text.startswith("/>", end - 2) or self._page.html.is_closed(
            tag["name"], lines, end
        ):
            return True
        is_block = tag["name"].lower() in BLOCKS and _ONLY_TAGS.fullmatch(
            lines.text, 0, tag.start()
        )
        if in_sentence and not is_block:
            return tag["name"] == "a" and lines.text[tag.end()] != ">"
        return self._page.html.is_closed(tag["name"], lines.source, lines.at(end - 1).start)

    def _other(self, lines: Lines, start: int, end: int) -> None:
        page, written = self._page, lines.text[start:end]
        if written.startswith("<!--") or written[1:].lstrip().startswith(("/*", "//")):
            page.prose.comment(written, lines.at(start, end))
        elif _SPACE_EXPRESSION.fullmatch(written):
            page.prose.add(" ", lines.at(start, end))
        elif written.startswith("{") and not page.html.hidden:
            page.prose.omit(lines.at(start, end))
