"""Folding and cleaning text for comparison. Nothing here is used to compute an offset."""

import re
import unicodedata
from functools import lru_cache

GREEK_NAMES = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξοπρστυφχψω"
}
LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}

_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\x00-\x08\x0e-\x1b\x7f]")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
# The digit of "K8s" and its kin, "k3s" and "K9s", counts the letters left out before the "s".
_PLURAL_SHORT_FORM = re.compile(r"(?![Kk]\ds\Z)(?:.+[A-Z0-9α-ω]|.+[A-Z][a-z]{1,2})s")


@lru_cache(maxsize=4096)
def fold_character(character: str) -> str:
    """Return a character's plain lower-case letters: `É` is `e`, `ﬁ` is `fi`, `β` is `beta`."""
    parts = unicodedata.normalize("NFKD", character).casefold()
    return "".join(GREEK_NAMES.get(part, part) for part in parts if part.isalnum())


def fold(text: str) -> str:
    """Return only the letters and digits of a text, in plain lower case."""
    if text.isascii():
        return _NOT_ALPHANUMERIC.sub("", text).lower()
    return "".join(map(fold_character, text))


def tidy(text: str) -> str:
    """Return the text on one line, without ligatures or invisible characters."""
    if not (text.isascii() and text.isprintable()):
        text = _INVISIBLE.sub("", text).translate(LIGATURES)
    return " ".join(text.split())


def singular(short_form: str) -> str:
    """Drop the plural ending of `DCs`, `mAbs` or `ASes`, but not the end of `Ras` or `K8s`."""
    plural = _PLURAL_SHORT_FORM.fullmatch(short_form) if short_form.endswith("s") else None
    if plural is None:
        return short_form
    return short_form[:-2] if short_form.endswith(("Ses", "Xes")) else short_form[:-1]
