"""The blocks that no plugin parses, or none as leniently as the dialects' own tools do."""

import re
from bisect import bisect_left

from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.token import Token

from acronymist.readers.markdown.parsing.jsx import scanner_of

DEEPEST = 100
"""How many blocks may lie one within another. A list and its item are two."""

RULE = re.compile(r" *-{2}[- ]*")
COLUMN_RULE = re.compile(r" *-{2,}+(?: +-{2,}+)+ *")

# Each group names the token that the line becomes.
_LINE = re.compile(
    r"""(?P<comment>\[(?://|comment|_?)\]:.*)
    | (?P<snippet>;?-+8<-+(?:[ \t]+["'].*)?)
    | (?P<division>:::++(?![ \t]*\{[A-Za-z][\w:-]*\}).* | ///+(?:\ [\w-]+(?:\ *\|.*)?)?\ *)
    | (?P<admonition>(?:!!!|\?\?\?\+?)\ *[\w"].*)
    | (?P<tab>===[!+]{0,2}\ +".*)
    | (?P<template>(?:\{\{[<%\#](?:(?!\}\}).)*+\}\}[ \t]*|\{%(?:(?!%\}).)*+%\}[ \t]*|\{!.+!\})++)
    | (?P<grid>\+[-=:]{3}[-=:+]*\+\ *)
    | (?P<display>\$\$\ *)""",
    re.VERBOSE,
)
_LINE_STARTS = frozenset("[;-:/!?={+$")
_CODE_TEMPLATE = re.compile(
    r"\{(?:\{[<%]|%-?)\s*(highlight|mermaid|katex|math|code|codeblock|comment|plantuml)\b"
)
_DISPLAY_END = re.compile(r"\$\$ *(?:\{[^{}]*\}|\([^()]*\))? *$")
_LONGEST_DISPLAY = 100
_LONGEST_HEADER, _LONGEST_RULED_TABLE = 6, 1000
_MODULE_CODE = re.compile(
    r"""import\s+(?:[{*"']|(?:type\s+)?(?:\{|[\w$]+\s*(?:,\s*[{*]|from\s*["'])))
    | export\s+(?:[{*]|(?:async|class|const|default|function|interface|let|type|var)\b)""",
    re.VERBOSE,
)
_MARKDOWN_INSIDE = re.compile(r"<\w+ [^<>\n]*\bmarkdown\b[^<>\n]*>")
_SPACES = re.compile(r"[ \t]*")


def too_deep(state: StateBlock, line: int, stop: int, silent: bool) -> bool:
    """Take what is nested too deeply, where markdown-it would drop the rest of the file."""
    if state.level < DEEPEST:
        return False
    end = line + 1
    while end < stop and (state.isEmpty(end) or state.sCount[end] >= state.blkIndent):
        end += 1
    _push(state, "too_deep", line, end)
    return True


def marked_line(state: StateBlock, line: int, stop: int, silent: bool) -> bool:
    """Take a line that is all markup, and the lines that belong to it."""
    start = state.bMarks[line] + state.tShift[line]
    if state.src[start : start + 1] not in _LINE_STARTS or state.is_code_block(line):
        return False
    match = _LINE.fullmatch(state.src, start, state.eMarks[line])
    # `$$` after a line of text may as well close a formula.
    if match is None or silent:
        return match is not None and not match["display"]
    kind = str(match.lastgroup)
    end = _END_OF[kind](state, line, stop) if kind in _END_OF else line + 1
    if end is None:
        return False
    _push(state, kind, line, end).content = state.getLines(line, end, state.blkIndent, False)
    opens_text = kind == "template" and end == line + 1 < stop and not state.isEmpty(end)
    if kind in ("admonition", "tab") or (opens_text and "raw" not in match[0]):
        _indented_body(state, line, stop)
    return True


def _indented_body(state: StateBlock, line: int, stop: int) -> None:
    first = state.skipEmptyLines(line + 1)
    if first < stop and state.sCount[first] > state.sCount[line]:
        _nested(state, first, stop, min(state.sCount[first], state.sCount[line] + 4))


def _nested(state: StateBlock, line: int, stop: int, indent: int) -> None:
    outer, state.blkIndent = state.blkIndent, indent
    state.level += 1
    state.md.block.tokenize(state, line, stop)
    state.level -= 1
    state.blkIndent = outer


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _display_end(state: StateBlock, line: int, stop: int) -> int | None:
    below = range(line + 1, min(stop, line + _LONGEST_DISPLAY))
    last = next((each for each in below if "$$" in _text(state, each)), None)
    return last + 1 if last and _DISPLAY_END.search(_text(state, last)) else None


def _grid_end(state: StateBlock, line: int, stop: int) -> int:
    return next((n for n in range(line, stop) if _text(state, n)[:1] not in ("+", "|")), stop)


def _snippet_end(state: StateBlock, line: int, stop: int) -> int:
    """A marker without a name opens a list of names, which another closes."""
    if _text(state, line).endswith("-"):
        return next((n + 1 for n in range(line + 1, stop) if "-8<-" in _text(state, n)), line + 1)
    return line + 1


def _template_end(state: StateBlock, line: int, stop: int) -> int:
    """A pair of tags around code or a comment takes all that is between."""
    if opening := _CODE_TEMPLATE.match(_text(state, line)):
        tag = re.compile(rf"\{{(?:\{{[<%]|%-?)\s*(/\s*|end)?{opening[1]}\b")
        following = tag.search(state.src, state.bMarks[line] + state.tShift[line] + 1)
        # GitBook's `code` only adorns a fence, which may as well be taken with it.
        if following and following[1] and following.end() <= state.eMarks[stop - 1]:
            return _line_of(state, following.end()) + 1
    return line + 1


_END_OF = {
    "display": _display_end,
    "grid": _grid_end,
    "snippet": _snippet_end,
    "template": _template_end,
}


def ruled_table(state: StateBlock, line: int, stop: int, silent: bool) -> bool:
    """Take one of Pandoc's tables, which has a run of dashes under each column's header."""
    has_top = bool(RULE.fullmatch(_text(state, line)))
    header = range(line, min(line + (_LONGEST_HEADER if has_top else 2), stop - 1))
    rule = next((n for n in header if COLUMN_RULE.fullmatch(_text(state, n))), None)
    if rule is None or any(map(state.isEmpty, range(line, rule + 2))) or state.is_code_block(rule):
        return False
    if has_top:
        below = range(rule + 2, min(stop, rule + _LONGEST_RULED_TABLE))
        bottom = next((n for n in below if RULE.fullmatch(_text(state, n))), None)
        # Without a bottom as wide as its top, this is a thematic break.
        if bottom is None or len(_text(state, bottom).strip()) != len(_text(state, line).strip()):
            return False
        end = bottom + 1
    else:
        end = next((n for n in range(rule, stop) if state.isEmpty(n)), stop)
    token = _push(state, "ruled_table", line, end)
    token.content = state.getLines(line, end, state.blkIndent, False)
    return True


def indented_text(state: StateBlock, line: int, stop: int, silent: bool) -> bool:
    """Take for text what is code only by CommonMark's count, in a list indented by fours."""
    if state.listIndent < 0 or not state.is_code_block(line):
        return False
    above = next((n for n in range(line - 1, -1, -1) if not state.isEmpty(n)), line)
    margin = state.sCount[above]
    if not state.blkIndent < margin < state.sCount[line] < min(margin, state.blkIndent + 4) + 4:
        return False
    _nested(state, line, stop, state.sCount[line])
    return True


def markdown_inside(state: StateBlock, line: int, stop: int, silent: bool) -> bool:
    """Take a tag whose `markdown` attribute says that the lines after it are no HTML block."""
    text = _text(state, line).rstrip()
    if state.is_code_block(line) or not _MARKDOWN_INSIDE.fullmatch(text):
        return False
    if not silent:
        _push(state, "html_block", line, line + 1).content = text
        _indented_body(state, line, stop)
    return True


def module_code(state: StateBlock, line: int, stop: int, silent: bool) -> bool:
    """Take MDX's imports and exports, up to a blank line that is outside all braces."""
    at = state.bMarks[line]
    if state.level or not _MODULE_CODE.match(state.src, at):
        return False
    end = line
    while end < stop and not state.isEmpty(end):
        brace = state.src.find("{", at, state.eMarks[end])
        if brace < 0:
            end += 1
            at = state.bMarks[end]
        else:
            at = scanner_of(state.src, state.env).end(brace) or brace + 1
            end = _line_of(state, at)
    _push(state, "module_code", line, end).content = state.getLines(line, end, 0, False)
    return True


def jsx_lines(state: StateBlock, line: int, stop: int, silent: bool) -> bool:
    """Take lines that hold nothing but tags, expressions and comments."""
    at = state.bMarks[line] + state.tShift[line]
    if not state.src.startswith(("<", "{"), at):
        return False
    scanner = scanner_of(state.src, state.env)
    while at < len(state.src) and state.src[at] != "\n":
        after = scanner.end(at)
        spaces = after and _SPACES.match(state.src, after)
        if not spaces:
            return False
        at = spaces.end()
    end = _line_of(state, at) + 1
    if end <= stop and not silent:
        _push(state, "jsx_lines", line, end).content = state.getLines(line, end, 0, False)
    return end <= stop


def indented_paragraph(state: StateBlock, line: int, stop: int, silent: bool) -> bool:
    """Let a fence or a list end a paragraph of MDX, however far both are indented."""
    outer, state.blkIndent = state.blkIndent, state.sCount[line]
    paragraph(state, line, stop, silent)
    state.blkIndent = outer
    return True


def _line_of(state: StateBlock, offset: int) -> int:
    return bisect_left(state.eMarks, offset)


def _push(state: StateBlock, kind: str, line: int, end: int) -> Token:
    token = state.push(kind, "", 0)
    token.map = [line, end]
    state.line = end
    return token
