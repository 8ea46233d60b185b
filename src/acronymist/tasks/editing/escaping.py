"""How words are written in each format that can be edited, so that they are read as they are."""

import html
import re
from collections.abc import Callable
from functools import partial

_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>|]|&(?=#?\w+;)")
_DIALECT_SIGN = re.compile(r"[${}~^@]")
_RST_SIGN = re.compile(r"[\\`*|]|_(?![^\W_])")
_ASCIIDOC_SIGNS = re.compile(r"[*_`#^~+{\[\]|]+|<<|::|&(?=#?\w+;)|\((?:C|R|TM)\)")
_IN_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def escape_markdown(text: str) -> str:
    """Return text in which Markdown finds no markup."""
    return _MARKDOWN_SIGN.sub(r"\\\g<0>", text)


def _in_any_markdown(text: str) -> str:
    return _DIALECT_SIGN.sub(r"\\\g<0>", escape_markdown(text))


def _in_asciidoc(text: str) -> str:
    # A backslash stays in the output unless markup does follow it; a character reference never.
    return _ASCIIDOC_SIGNS.sub(lambda signs: "".join(f"&#{ord(c)};" for c in signs[0]), text)


ESCAPES: dict[str, Callable[[str], str]] = {
    "text": str,
    "markdown": _in_any_markdown,
    "notebook": _in_any_markdown,
    "latex": lambda text: text.translate(_IN_LATEX),
    "rst": partial(_RST_SIGN.sub, r"\\\g<0>"),
    "asciidoc": _in_asciidoc,
    "html": partial(html.escape, quote=False),
}
"""The formats whose files can be edited."""
