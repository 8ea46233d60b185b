"""What the spellings of one sense share. Changing a rule here changes the inventory's format."""

import re
from functools import lru_cache

from acronymist.text.folding import fold, singular, tidy

_ONE_DASH = str.maketrans("‐‑–", "---")
_POSSESSIVE = re.compile(r"['’]s\b")
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_SINGULAR_ENDINGS = [
    (re.compile(rf"(?:{plural})\Z"), ending)
    for plural, ending in (
        (r"(ss|us|is|series|species|\Abias|\Aatlas|\Alens|\A.{1,2}s)", r"\1"),
        (r"(ly|gno|the|steno|sclero|thrombo|metasta|anastomo)ses", r"\1sis"),
        (r"(matr|append)ices", r"\1ix"),
        (r"(ind|vert|cort)ices", r"\1ex"),
        (r"(cache|niche|headache|movie|calorie|cookie)s", r"\1"),
        (r"(ss|x|ch|sh|virus|status|sinus|fetus|\Abus|bias|\Agas|lens|atlas)es", r"\1"),
        (r"(..)ies", r"\1y"),
        (r"(.)s", r"\1"),
    )
]
_IRREGULAR = dict(
    pair.split(":")
    for pair in """automata:automaton bacteria:bacterium children:child criteria:criterion
    foci:focus loci:locus mice:mouse nebulae:nebula novae:nova nuclei:nucleus
    phenomena:phenomenon spectra:spectrum stimuli:stimulus supernovae:supernova""".split()
)


def short_key(short: str) -> str:
    """Return a short form with its case kept and its plural dropped."""
    return singular(storable(tidy(short)).translate(_ONE_DASH))


def long_key(long: str) -> str:
    """Return a long form folded for case, plural, hyphens and white space."""
    words = _WORD.findall(_POSSESSIVE.sub("", tidy(long).lower()))
    return "".join(map(_word_key, words))


@lru_cache(maxsize=1 << 16)
def _word_key(word: str) -> str:
    return singular_word(fold(word))


def singular_word(word: str) -> str:
    """Return the singular of a word in lower case, by its ending alone."""
    if word.endswith("s"):
        for plural, ending in _SINGULAR_ENDINGS:
            if plural.search(word):
                return plural.sub(ending, word)
    return _IRREGULAR.get(word, word)


def storable(text: str) -> str:
    """Return the text without lone surrogates, which JSON may hold and SQLite may not."""
    return text if text.isascii() else text.encode(errors="replace").decode()
