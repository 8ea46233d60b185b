"""What a line's first characters say that it is."""

import re

from acronymist.readers.building.source_lines import Line

ENTRY = re.compile(r":(!?\w[^:]*):(?:\s+(.*))?")
BLOCK_ATTRIBUTES = re.compile(r"""\[(?:|[\w.#%{,"'].*|\[.*\])\]""")
BLOCK_TITLE = re.compile(r"\.\.?[^\s.].*")
BLOCK_MACRO = re.compile(r"(\w[\w-]*+)::(?!\s)[^\[]*+\[(.*)\]")
BREAK = re.compile(r"'{3,}|<{3,}|([-*_])( *)\1\2\1|\+")
FENCE = re.compile(r"--|([-.=*_+/])\1{3,}|[|,:!]={3,}|```(?!`).*")
HEADING = re.compile(r"(={1,6}|#{1,6})\s+(?=\S)")
ITEM = re.compile(
    r"(?:-|\*{1,5}|\.{1,5}|•|\d+\.|[a-zA-Z]\.|[IVXivx]+\)|<(?:\d+|\.)>)\s+(?:\[[ x*]\] )?"
)
TERM_END = re.compile(r"(?<=[^:])(?::{2,4}|;;)(?:\s+|$)")

_UNDERLINES = "=-~^+"


def is_comment(line: Line) -> bool:
    """Say whether a line is a comment by itself."""
    return not line.indent and line.text.startswith("//") and not line.text.startswith("///")


def is_fence(line: Line) -> bool:
    """Say whether a line opens or closes a delimited block."""
    return not line.indent and bool(FENCE.fullmatch(line.text))


def starts_item(line: Line) -> bool:
    """Say whether a line starts an item of a list, or has a term of a description list."""
    if not line.indent and any(sign.match(line.text) for sign in (HEADING, BLOCK_TITLE, ENTRY)):
        return False
    return bool(ITEM.match(line.text) or TERM_END.search(line.text)) and not BREAK.fullmatch(
        line.text
    )


def interrupts(line: Line) -> bool:
    """Say whether a line starts something other than a paragraph."""
    signs = BLOCK_ATTRIBUTES, BLOCK_MACRO, BLOCK_TITLE, BREAK, ENTRY, FENCE
    return bool(HEADING.match(line.text)) or any(sign.fullmatch(line.text) for sign in signs)


def is_plain(line: Line | None) -> bool:
    """Say whether a line starts an ordinary paragraph."""
    if line is None or line.indent or not line.text:
        return False
    return not (is_comment(line) or starts_item(line) or interrupts(line))


def ends_paragraph(line: Line, *, in_list: bool) -> bool:
    """Say whether a line cannot go on with the paragraph above it."""
    if line.text in ("", "+") or is_fence(line) or BLOCK_ATTRIBUTES.fullmatch(line.text):
        return True
    return starts_item(line) if in_list else line.text.startswith("* ")


def underlined_level(title: Line, below: Line | None) -> int | None:
    """Return the level of a title in the old style, whose underline is as long as it is."""
    if below is None or below.indent or abs(len(title.text) - len(below.text)) > 1:
        return None
    is_title = len(set(below.text)) == 1 < len(below.text) and any(map(str.isalnum, title.text))
    return _UNDERLINES.find(below.text[0]) + 1 or None if is_title else None
