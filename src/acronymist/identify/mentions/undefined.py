"""Short forms that a text does not define, known by their shape and by word frequency."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial

from acronymist.identify.core.evidence import DEFINED, Evidence, cased_key, count_of
from acronymist.identify.core.scan import anchors_of
from acronymist.identify.core.words import Words
from acronymist.identify.mentions.shouting import is_ordinary, is_shouted
from acronymist.identify.patterns.short_forms import with_final_stop
from acronymist.lang.language import ENGLISH
from acronymist.text.folding import singular
from acronymist.text.lexicon import frequency
from acronymist.text.shapes import DOTTED, ROMAN_NUMERAL, UNIT, count_capitals

_MAX_LETTERS = 10
_PART = re.compile(r"[^-‐‑/]+")
_NUMBERED = re.compile(r"(.*?)[-‐‑]?\d*[a-d]?")
_DATE_OR_CODE = re.compile(r"\d{4}|\d[-‐‑.]\d|\A[ACGTU]{8,}\Z|\A0[xX]")


class Shapes:
    """Judges words by their capitals, and by how often a corpus defines them."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self.is_acronym = lru_cache(maxsize=1 << 14)(self._is_acronym)

    def times_defined(self, form: str) -> float:
        """Return about how often the corpus defines a short form."""
        words = Words()
        if not words.read(form, 0, len(form), False) or not words.count:
            return 0
        return count_of(self._evidence.level(DEFINED, cased_key(words), 0))

    def short_forms(self, text: str) -> Iterator[tuple[int, int]]:
        """Yield the extent of each word that reads as an acronym where it stands."""
        looks_like_a_unit = cache(partial(self.only_looks_like_a_unit, text))
        for anchor in anchors_of(text):
            for start, end in _without_ordinary_parts(text, *anchor):
                end = with_final_stop(text, start, end)
                form = text[start:end]
                is_acronym = self.is_acronym(form) or looks_like_a_unit(form)
                if is_acronym and not is_other_use(text, start, end):
                    yield start, end

    def only_looks_like_a_unit(self, text: str, form: str) -> bool:
        """Say whether it is one such as `ML` or `TB`, which measures nothing in this text."""
        is_alike = (
            len(form) == 2
            and form.isalpha()
            and UNIT.fullmatch(form)
            and not is_unit_in(text, form)
        )
        return bool(is_alike) and self.times_defined(form) >= 20

    def _is_acronym(self, form: str) -> bool:
        stem = singular(form)
        letters = sum(map(str.isalpha, stem))
        capitals = count_capitals(stem)
        if not capitals or is_never_acronym(stem) or _DATE_OR_CODE.search(stem):
            return False
        if "." in stem:
            return bool(DOTTED.fullmatch(stem)) and self.times_defined(stem) >= 20
        if stem.isupper() and stem.isalpha() and is_ordinary(stem):
            # "PET" and "WHO" are defined often; "NOTE" and "IDLE" are not.
            needed = 2 if len(stem) < 4 else 3 + frequency(stem) ** 0.5 / 8
            return self.times_defined(stem) >= needed
        if capitals >= 2 and 2 * capitals >= letters:
            return letters <= _MAX_LETTERS and not (len(stem) > 6 and _is_shouted_word(stem))
        return self.times_defined(stem) >= 3


def is_never_acronym(form: str) -> bool:
    """Say whether a word is a keyword, a unit or a Roman numeral, unless a text defines it."""
    if form in ENGLISH.vocabulary.shouted_keywords or UNIT.fullmatch(form):
        return True
    numbered = _NUMBERED.fullmatch(form)
    parts = re.split("[-–/]", numbered[1] if numbered else form)
    return form[0].isupper() and all(ROMAN_NUMERAL.fullmatch(part) for part in parts)


def is_unit_in(text: str, form: str) -> bool:
    """Say whether a word is a unit. One all in capitals must somewhere measure something."""
    if not UNIT.fullmatch(form):
        return False
    word = re.escape(form)
    measure = rf"{word}(?:(?<=\d{word})|(?<=\d[\s-]{word})|(?<=/{word})|(?=/[a-z]))\b"
    return not form.isupper() or bool(re.search(measure, text))


def is_other_use(text: str, start: int, end: int) -> bool:
    """Say whether capitals are shouted here, or are part of an identifier such as `AS_PATH`."""
    if text[end : end + 1] == "_" and text[end + 1 : end + 2].isalnum():
        return True
    if start > 1 and text[start - 1] == "_" and text[start - 2].isalnum():
        return True
    return is_shouted(text, start, end)


def _is_shouted_word(form: str) -> bool:
    return form.isupper() and all(frequency(part) for part in _PART.findall(form))


def _without_ordinary_parts(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Split `anti-TNF`, `DC-based` and `PET/CT`, but not `IL-6`, `LC-MS` or `I/O`."""
    if text[start:end].isalnum():
        yield start, end
        return
    first = last = -1
    for part in _PART.finditer(text, start, end):
        word = part[0]
        ordinary = len(word) > 2 and word[1:].islower() and (len(word) > 4 or is_ordinary(word))
        apart = ordinary or (first >= 0 and text[last] == "/" and min(len(word), last - first) > 1)
        if apart and first >= 0:
            yield first, last
            first = -1
        if not ordinary:
            first, last = (part.start() if first < 0 else first), part.end()
    if first >= 0:
        yield first, last
