"""How words are written in each format that can be edited, so that they are read as they are."""

import html
import re
import unicodedata
from collections.abc import Callable
from functools import partial

from acronymist.text.folding import GREEK_NAMES

_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>|]|&(?=#?\w+;)")
_DIALECT_SIGN = re.compile(r"[${}~^@]")
_RST_SIGN = re.compile(r"[\\`*|]|_(?![^\W_])")
_ASCIIDOC_SIGNS = re.compile(r"[*_`#^~+{\[\]|]+|<<|::|&(?=#?\w+;)|\((?:C|R|TM)\)")

# pdfLaTeX reads accented Latin letters, dashes and quotes from UTF-8, but not these.
_MATHS = {
    **{letter: rf"\{name}" for letter, name in GREEK_NAMES.items()},
    **{letter: rf"\{GREEK_NAMES[letter.lower()].title()}" for letter in "ΓΔΘΛΞΠΣΥΦΨΩ"},
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)),
    **{"ς": r"\varsigma", "ϵ": r"\epsilon", "ϕ": r"\phi", "∆": r"\Delta", "∞": r"\infty"},
    **{"≤": r"\leq", "≥": r"\geq", "≈": r"\approx", "∼": r"\sim", "→": r"\rightarrow"},
    **{"−": "-", "′": "'", "″": "''", "<": "<", ">": ">", "|": "|"},
}
LATEX_SPELLINGS = {
    **{character: rf"\ensuremath{{{command}}}" for character, command in _MATHS.items()},
    **{character: "\\" + character for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"[": "{[}", "]": "{]}", "‐": "-", "‑": "-"},
}
_RAISED_OR_LOWERED = {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}


def in_latex(text: str) -> str:
    """Return text as pdfLaTeX prints it."""
    return "".join(map(_latex_character, unicodedata.normalize("NFC", text)))


def _latex_character(character: str) -> str:
    if character in LATEX_SPELLINGS:
        return LATEX_SPELLINGS[character]
    plain = unicodedata.normalize("NFKC", character)
    if plain == character:
        return character
    command = _RAISED_OR_LOWERED.get(unicodedata.decomposition(character).partition(" ")[0])
    return f"{command}{{{in_latex(plain)}}}" if command else in_latex(plain.replace("⁄", "/"))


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
    "latex": in_latex,
    "rst": partial(_RST_SIGN.sub, r"\\\g<0>"),
    "asciidoc": _in_asciidoc,
    "html": partial(html.escape, quote=False),
}
"""The formats whose files can be edited."""
