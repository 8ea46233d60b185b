"""Formulas and raised text in HTML and Markdown: part of a word, a note's mark, or neither."""

import re
from html import unescape

from acronymist._source_map import SourceRange
from acronymist.readers.building.maths import names_something, word_part
from acronymist.readers.building.prose import Prose
from acronymist.readers.building.raised import NEIGHBOURHOOD, drop_mark, is_mark

_DELIMITER = re.compile(r"^(?:\$+|\\+[(\[])|(?:\$+|\\+[)\]])$")
_ANNOTATION = re.compile(r"<(?:\w+:)?annotation\b.*|</(?:\w+:)?math>.*", re.DOTALL)
_STRUCTURE = re.compile(r"<(?:\w+:)?m(?:frac|sqrt|root|table|over|under)")
_TAG = re.compile(r"<[^<>]*>")


def write_maths(prose: Prose, tex: str, place: SourceRange) -> None:
    """Write TeX, with or without its delimiters, if it is part of a word, or else omit it."""
    if text := word_part(_DELIMITER.sub("", tex)):
        prose.add(text, place)
    else:
        prose.omit(place)


def write_mathml(prose: Prose, element: SourceRange) -> None:
    """Like `write_maths`, for an element that holds MathML or TeX."""
    written = _ANNOTATION.sub("", element.text)
    tokens = [text for piece in _TAG.split(written) if (text := unescape(piece).strip())]
    letters = "".join(tokens)
    if _STRUCTURE.search(written):
        prose.omit(element)
    elif letters.isalnum() and names_something(letters, is_upright=len(tokens) == 1):
        prose.add(letters, element)
    else:
        write_maths(prose, letters, element)


def drops_mark(prose: Prose, raised: str, text: str, start: int, end: int) -> bool:
    """Leave out raised text if it is a note's mark. It is written from `start` to `end`."""
    before = prose.added_since(max(prose.position - NEIGHBOURHOOD, 0))
    before += " " * text[start - 1 : start].isspace()
    after = text[end : end + NEIGHBOURHOOD]
    if is_dropped := is_mark(before, raised, after):
        drop_mark(prose, before, raised, after)
    return is_dropped
