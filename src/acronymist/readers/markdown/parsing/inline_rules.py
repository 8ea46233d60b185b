"""The inline syntax that no plugin parses, and the offsets that markdown-it does not keep."""

import re

from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.myst_role.index import myst_role

from acronymist.readers.markdown.parsing.jsx import scanner_of

ABBREVIATION = re.compile(r"^[ \t]*\*\[([^\]\n]{1,60})\] ?: *(.*)$", re.MULTILINE)

_WORDS = re.compile(
    r"""(?:[^!$&*+:<=@\[\\\]^_`{~h%]++ | h(?!ttps?://) | !(?!\[) | \+(?![\w+*.^]) | =(?!=) | %(?!%)
    | :(?![a-z]) | (?<=\w)[:@] | (?<=[^\W_])_(?=[^\W_]) | &(?![\#\w]+;))++""",
    re.VERBOSE,
)
_ATTRIBUTE = r"""(?:[.\#][\w:.-]++|[\w-]++=(?:"[^"\n]*+"|'[^'\n]*+'|[^\s{}]++)|-)"""
_ATTRIBUTES = rf"\{{(?::[^{{}}\n]*+|(?:[ \n,]*+{_ATTRIBUTE})++\ *|=\w+)\}}"
_KEY = r"@\w(?:[\w:./-]*\w)?"
# Each group names the token that the match becomes.
_EXTENSION = re.compile(
    rf"""(?P<address>https?://[^\s<>\[\]`{{|]*[^\s<>\[\]`{{|.,;:!?)*_'"])
    | (?P<abbreviation>(?<![^\n\ ])\*\[[^\]\n]{{1,60}}\]\ ?:[^\n]*)
    | (?P<formula>\$(?!\$)(?=[^$`]{{0,300}}?(?:\\[A-Za-z]|[_^][{{\d]))
            (?:[^\s\d$][^$`]{{0,500}}(?<![\s\\])\$ | \s[^$`]{{1,500}}\$(?!\w))
        | \\\\[(\[].{{1,1000}}?\\\\[)\]]
        | \\[(\[](?=\ ?[a-z]\ ?\\\)|(?:(?!\\[)\]]).){{0,300}}?(?:\\[A-Za-z]|\^|(?<!\\)_[{{\d]))
            .{{1,1000}}?\\[)\]]
        | \\begin\{{(?P<environment>(?:equation|align|gather|eqnarray|multline|\w?matrix)\*?)\}}
            .{{0,5000}}?\\end\{{(?P=environment)\}})
    | (?P<comment>\{{\#\s.{{0,2000}}?\#\}} | \{{\{{-?\ ?/\*.{{0,2000}}?\*/\ ?-?\}}\}}
        | %%[^%]{{1,2000}}%% | \{{%-?\ *comment\ *-?%\}}.{{0,2000}}?endcomment\ *-?%\}})
    | (?P<template>\{{\{{(?:(?!\{{\{{).){{0,2000}}?\}}\}}+ | \{{%(?:(?!\{{%).){{0,2000}}?%\}})
    | (?P<acronym>\\acrs?(?:\[[^\]\n]{{0,200}}\])?\{{[^{{}}\n]{{1,60}}\}}
        | \[\+[*.^]{{0,3}}\w[\w-]{{0,60}}\](?![(\[])(?:{_ATTRIBUTES})?
        | (?<![\w+])\+[*.^]{{0,3}}[^\W\d][\w-]*)
    | (?P<citation>\[(?:[^\[\]@]{{0,200}}[\s;])?-?{_KEY}[^\[\]]{{0,1000}}\](?![(\[])
        | \\(?:[a-z]*cite[a-z]*)\*?(?:\[[^\]\n]{{0,200}}\]){{0,2}}\{{[^{{}}]{{1,500}}\}})
    | (?P<reference>(?<![\w/]){_KEY} | \\@ref\([\w:.-]+\)
        | \\(?:eq|auto|page|[cC])?ref\{{[^{{}}\n]{{1,200}}\}})
    | (?P<unseen>{_ATTRIBUTES} | \\\{{\#[\w-]+\\?\}}\Z
        | \[(?:TOC|\[_?(?:TOC|toc)_?\])\](?!\() | \[![A-Za-z]+\][+-]?(?![(\[])
        | \A\[[\ xX]\](?=\ ) | (?<![\w:]):[a-z][a-z\d_+-]{{1,60}}:(?![\w:])
        | (?<![\w=])==(?=\w) | (?<=[^\s=])==(?![\w=]) | \^\^
        | \\(?:newpage|clearpage|pagebreak|noindent|printacronyms|tableofcontents)\b
        | \\(?:label|index|[hv]space\*?)\{{[^{{}}\n]{{0,200}}\}})
    | (?P<wiki_link>!?\[\[[^\[\]\n]{{1,300}}\]\](?![(\[]))
    | (?P<keys>(?<![\w+])\+\+[\w"][\w+"-]{{0,60}}\+\+)
    | (?P<subscript>(?<!~)~[^\s~\[\]()]{{1,12}}~(?!~))
    | (?P<superscript>\^[^\s^\[\]]{{1,20}}\^)""",
    re.VERBOSE | re.DOTALL,
)
# Most links and code are this simple, and markdown-it walks through them character by character.
_PLAIN_CODE = re.compile(r"`[^`]++`(?!`)")
_PLAIN_LINK = re.compile(r"\[(?!\d+\])[^\W_](?:[^\W_]|[ ,./'-])*+\]\([^\s()<>\\]*+\)")
_ROLE = re.compile(r"\{[A-Za-z][\w:+-]*\}`")
# What makes a link of brackets that CommonMark leaves alone: a template or a space in the target,
# or a label that another page defines.
_TARGET = re.compile(
    r"\((?=[^()\n]*[{/.#])(?:[^()\n]|\([^()\n]*\)){1,500}\)|\[(?!\d+\]|\^)[^\[\]\n]{0,200}\]"
)
_SPAN = re.compile(_ATTRIBUTES, re.VERBOSE)


def step(state: StateInline, silent: bool) -> bool:
    """Take plain words or an extension. Before any other rule's tokens, put their offset."""
    start = state.pos
    if match := _WORDS.match(state.src, start, state.posMax):
        return _take(state, "words", match.end(), silent)
    if not silent and (link := _PLAIN_LINK.match(state.src, start, state.posMax)):
        return _take(state, "plain_link", link.end(), silent)
    if code := _PLAIN_CODE.match(state.src, start, state.posMax):
        return _take(state, "code_inline", code.end(), silent)
    is_common = state.src[start] in "`]_<" or state.src.startswith("**", start)
    match = None if is_common else _EXTENSION.match(state.src, start, state.posMax)
    # While a link's label is measured, a rule that takes a bracket counts as a link within it.
    if match and not (silent and match[0].startswith("[")):
        return _take(state, str(match.lastgroup), match.end(), silent)
    if not silent:
        state.push("position", "", 0).map = [start, start]
    return bool(_ROLE.match(state.src, start)) and myst_role(state, silent)


def jsx(state: StateInline, silent: bool) -> bool:
    """Take a tag or an expression of MDX."""
    if state.src[state.pos] not in "<{":
        return False
    end = scanner_of(state.src, state.env).end(state.pos)
    return end is not None and end <= state.posMax and _take(state, "jsx", end, silent)


def bracketed(state: StateInline, silent: bool) -> bool:
    """Take an inline footnote, a span with attributes, or a link that only its site resolves."""
    start, stop = state.pos, state.posMax
    opening = start + state.src.startswith(("^[", "!["), start)
    if silent or state.src[opening] != "[" or (closing := parseLinkLabel(state, opening)) < 0:
        return False
    kind, end = "aside", closing + 1
    if state.src[start] != "^":
        span = _SPAN.match(state.src, end, stop)
        tail = span or _TARGET.match(state.src, end, stop)
        if tail is None or state.src[start - 1 : start].isalnum():
            return False
        kind, end = "span" if span else "link", tail.end()
    if state.src[start] != "!":
        state.pos, state.posMax = opening + 1, closing
        state.push(f"{kind}_open", "", 1)
        state.md.inline.tokenize(state)
        state.push(f"{kind}_close", "", -1)
    state.pos, state.posMax = end, stop
    return True


def _take(state: StateInline, kind: str, end: int, silent: bool) -> bool:
    if not silent:
        state.push(kind, "", 0).map = [state.pos, end]
    state.pos = end
    return True
