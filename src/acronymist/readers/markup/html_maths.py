"""An element of HTML that holds a formula, in MathML or TeX."""

import re
from html import unescape

from acronymist._source_map import SourceRange
from acronymist.readers.building.maths import names_something, write_maths
from acronymist.readers.building.prose import Prose

_ANNOTATION = re.compile(r"<(?:\w+:)?annotation\b.*|</(?:\w+:)?math>.*", re.DOTALL)
_STRUCTURE = re.compile(r"<(?:\w+:)?m(?:frac|sqrt|root|table|over|under)")
_TAG = re.compile(r"<[^<>]*>")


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
