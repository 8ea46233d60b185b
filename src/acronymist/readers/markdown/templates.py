"""The tags that a site's generator replaces: shortcodes, Liquid, Jinja and mdBook's helpers."""

import re
from collections.abc import Callable

from acronymist._source_map import SourceRange
from acronymist.readers.markdown.lines import Lines
from acronymist.readers.markdown.page import Page
from acronymist.readers.markdown.references import write_acronym

_TAG = re.compile(
    r"""\{(?P<opening>\{\ ?[<%\#]|%-?|!)\s*(?P<name>(?<=!)|/?[\w./-]+)
    \s*(?:(?:file=)?["']?(?P<argument>(?<=["'])[^"']+|[^\s"'!>%}]+))?""",
    re.VERBOSE,
)
_CAPTION = re.compile(r"""\b(?:caption|title)=(["'])(.*?)\1""", re.DOTALL)
_INCLUDES = frozenset({"", "include", "include_relative", "include-markdown", "readfile"})


def write_template(
    page: Page, lines: Lines, start: int, end: int, include: Callable[[str, SourceRange], None]
) -> None:
    """Write what one tag prints, as far as that can be known without running it."""
    place = lines.at(start, end)
    tag = _TAG.match(lines.text, start, end)
    name, argument = (tag["name"], tag["argument"]) if tag else (None, None)
    if name in ("acr", "acronym", "acrs") and argument:
        plural = name == "acrs" or bool(re.search(r"plural=\W?true", place.text))
        write_acronym(page, argument, place, plural=plural)
    elif name in _INCLUDES and argument:
        include(argument, place)
    elif name == "cite":
        page.prose.note("cited")
    elif name in ("figure", "embed") and (caption := _CAPTION.search(lines.text, start, end)):
        with page.prose.aside("caption"):
            page.prose.copy(lines, *caption.span(2))
    elif not (tag and (tag["opening"].startswith("%") or tag["name"].startswith("/"))):
        # Liquid's statements and closing tags print nothing; any other prints we know not what.
        page.prose.omit(place)
