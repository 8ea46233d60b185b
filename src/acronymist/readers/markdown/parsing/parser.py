"""markdown-it with the plugins and rules that a text has a use for."""

import re
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

from acronymist.readers.markdown.parsing import block_rules, inline_rules
from acronymist.readers.markdown.parsing.dialect import Dialect

# Every rule is tried on every block, so a plugin is used only on a text that has its sign.
_SIGNS = ("\\begin{", ":::", "$$", "[^", "markdown", "|")
_LINE_SIGNS = re.compile(
    r"\n[ \t>]*+(?:(?P<definition>[:~][ \t])|(?P<underline>(?:=+|-+)[ \t]*$)"
    r"|(?P<columns>--++ +--))",
    re.M,
)
_INTERRUPTS: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}
# Brackets that lie deeper are read as text.
_DEEPEST_BRACKETS = 20
_RAW_STARTS = ("<!--", "<script", "<style", "<pre")


def block_tokens(text: str, dialect: Dialect, env: dict[str, Any]) -> list[Token]:
    """Parse blocks, and leave their content as it is."""
    signs = {sign for sign in _SIGNS if sign in text}
    signs |= {str(match.lastgroup) for match in _LINE_SIGNS.finditer(f"\n{text}")}
    return _block_parser(dialect.mdx, dialect.myst, frozenset(signs)).parse(text, env)


def inline_tokens(text: str, dialect: Dialect, env: dict[str, Any]) -> list[Token]:
    """Parse a block's content. A token with no `map` starts where the last `position` says."""
    parser = _inline_parser(dialect.mdx)
    return parser.inline.parse(text, parser, env, [])


class _Parser(MarkdownIt):
    """No link is followed or rendered, so any will do as it is."""

    def __init__(self, deepest: int) -> None:
        super().__init__("commonmark", {"maxNesting": deepest})

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url


@cache
def _block_parser(mdx: bool, myst: bool, signs: frozenset[str]) -> MarkdownIt:
    parser = _Parser(block_rules.DEEPEST + 5).enable("table")
    parser.core.ruler.enableOnly("block")
    rules = parser.block.ruler
    rules.before("table", "too_deep", block_rules.too_deep)
    rules.before("table", "marked_line", block_rules.marked_line, _INTERRUPTS)
    rules.before("code", "indented_text", block_rules.indented_text)
    if "columns" in signs:
        rules.before("code", "ruled_table", block_rules.ruled_table)
    if "|" not in signs:
        parser.disable("table")
    if "underline" not in signs:
        parser.disable("lheading")
    if "\\begin{" in signs:
        parser.use(amsmath_plugin)
    if ":::" in signs:
        parser.use(colon_fence_plugin)
    if "$$" in signs:
        parser.use(dollarmath_plugin, allow_blank_lines=False)
    if "[^" in signs:
        parser.use(footnote_plugin, inline=False, move_to_end=False)
    if "definition" in signs:
        parser.use(deflist_plugin)
    if myst:
        parser.use(myst_block_plugin)
    if mdx:
        parser.disable("code")
        rules.before("table", "module_code", block_rules.module_code)
        rules.at("html_block", _raw_html, _INTERRUPTS)
        rules.after("html_block", "jsx_lines", block_rules.jsx_lines, _INTERRUPTS)
        rules.at("paragraph", block_rules.indented_paragraph)
    elif "markdown" in signs:
        rules.before("html_block", "markdown_inside", block_rules.markdown_inside, _INTERRUPTS)
    return parser


def _raw_html(state: StateBlock, line: int, stop: int, silent: bool) -> bool:
    """In MDX the content of a tag is Markdown, unless it is a comment or code."""
    is_raw = state.src.startswith(_RAW_STARTS, state.bMarks[line] + state.tShift[line])
    return is_raw and html_block(state, line, stop, silent)


@cache
def _inline_parser(mdx: bool) -> MarkdownIt:
    parser = _Parser(_DEEPEST_BRACKETS).enable("strikethrough")
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    rules = parser.inline.ruler
    rules.at("text", inline_rules.step)
    rules.after("footnote_ref", "bracketed", inline_rules.bracketed)
    if mdx:
        rules.after("autolink", "jsx", inline_rules.jsx)
    # The pieces of text must stay apart, each with its place.
    parser.inline.ruler2.disable("fragments_join")
    return parser
