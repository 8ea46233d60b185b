r"""TeX maths that is part of a word, as in `CO$_2$`, `TNF-$\alpha$` or `$\mathrm{SNR}$`."""

import re

from acronymist._source_map import SourceRange
from acronymist.readers.building.prose import Prose
from acronymist.text.folding import GREEK_NAMES
from acronymist.text.shapes import count_capitals, looks_like_acronym

GREEK_LETTERS = {name: letter for letter, name in GREEK_NAMES.items()} | {"varepsilon": "ε"}
GREEK_LETTERS |= {name.title(): letter.upper() for letter, name in GREEK_NAMES.items()}

_DELIMITER = re.compile(r"^(?:\$+|\\+[(\[])|(?:\$+|\\+[)\]])$")
_STYLE = re.compile(r"\\(?:math[a-z]{2,3}|text(?:rm|it|bf)?|rm)\b|[_^{}\s]")
# Set as text, capitals are a name; `$AB$` is a product.
_NAME = re.compile(r"\\(?:math(?:rm|it|sf)|text(?:rm|it)?|operatorname)\{(\w{2,12})\}")
_WORD_PART = re.compile(r"[^\W\d]?[\d.]{0,4}(?:[^\WA-Z]{0,3}|[A-Z])[+-]?")


def names_something(letters: str, is_upright: bool) -> bool:
    """Say whether the letters of an equation are a short form. Two slanted ones are a product."""
    return looks_like_acronym(letters) and (is_upright or count_capitals(letters) > 2)


def word_part(maths: str) -> str | None:
    """Return the few plain characters that the maths amounts to, or None if it is a formula."""
    if (name := _NAME.fullmatch(maths.strip())) and looks_like_acronym(name[1]):
        return name[1]
    text = _STYLE.sub("", maths) if len(maths) < 60 else "\\"
    text = re.sub(r"\\([A-Za-z]+)", lambda name: GREEK_LETTERS.get(name[1], name[0]), text)
    is_product = count_capitals(text) > 1
    return text if _WORD_PART.fullmatch(text) and not is_product else None


def tex_of(written: str) -> str:
    """Return maths without its delimiters."""
    return _DELIMITER.sub("", written)


def write_maths(prose: Prose, tex: str, place: SourceRange) -> None:
    """Write TeX, with or without its delimiters, if it is part of a word, or else omit it."""
    text = word_part(tex := tex_of(tex))
    # Bare capitals may be a triangle or a product, but in a bracket of their own they are a name.
    if tex.isalnum() and names_something(tex, is_upright=False) and prose.ending(1) == "(":
        text = tex
    if text:
        prose.add(text, place)
    else:
        prose.omit(place)
