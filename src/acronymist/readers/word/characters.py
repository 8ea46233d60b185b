"""Characters that are not stored as they are seen: those of symbol fonts and of equations."""

import re
import unicodedata

from acronymist.readers.building.maths import names_something, word_part
from acronymist.readers.markup.xml import Element, name_of

# Word stores the character at a code of a symbol font as that code, or as that code plus this.
_PRIVATE_USE = 0xF000
_CODES = [*range(0x20, 0x7F), *range(0xA0, 0x100)]
# Adobe's Symbol encoding. The pieces of large brackets are spaces here.
_SYMBOLS = (
    " !∀#∃%&∋()∗+,-./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…  ↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"
    "◊⟨®©™∑           ⟩∫"
)
_SYMBOL_FONT = dict(zip(_CODES, _SYMBOLS.ljust(len(_CODES)), strict=True))
_PRIVATE_SYMBOLS = {_PRIVATE_USE + code: symbol for code, symbol in _SYMBOL_FONT.items()}
_SYMBOL_FONT |= _PRIVATE_SYMBOLS
_PRIVATE = re.compile("[\uf020-\uf0ff]")
_PICTURE_FONTS = ("Wingdings", "Webdings")
_PARTS_OF_A_WORD = frozenset("r sSub sSup sPre e sub sup ins".split())
_NOT_SEEN = ("Pr", "del", "Start", "End", "proofErr")


def as_seen(text: str, font: str) -> str:
    """Return the characters that a font shows for a text."""
    if font == "Symbol":
        return text.translate(_SYMBOL_FONT)
    if font.startswith(_PICTURE_FONTS):
        return " "
    return text.translate(_PRIVATE_SYMBOLS) if _PRIVATE.search(text) else text


def symbol_as_seen(code: str, font: str) -> str:
    """Return the character of a `w:sym`, whose code is hexadecimal."""
    if not re.fullmatch("[0-9A-Fa-f]{2,4}", code):
        return " "
    character = chr(int(code, 16))
    if font != "Symbol" and not character.isprintable():
        return " "
    return as_seen(character, font)


def equation_as_word(equation: Element) -> str | None:
    """Return the few characters that an equation amounts to, or None if it is a formula."""
    text = _flattened(equation)
    if text is None:
        return None
    spaced = unicodedata.normalize("NFKC", text)
    text = spaced.strip()
    is_upright = equation.find(".//{*}nor") is not None or any(
        "p" in style.values() for style in equation.iter("{*}sty")
    )
    # Letters with an index are a variable.
    if names_something(text, is_upright) and equation.find(".//{*}e") is None:
        return spaced
    part = word_part(text)
    return part and spaced.replace(text, part)


def _flattened(element: Element) -> str | None:
    pieces = []
    for child in element:
        name = name_of(child)
        if name == "t":
            pieces.append(child.text or "")
        elif not name.endswith(_NOT_SEEN):
            if name not in _PARTS_OF_A_WORD or (inner := _flattened(child)) is None:
                return None
            pieces.append(inner)
    return "".join(pieces)
