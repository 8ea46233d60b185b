# cython: boundscheck=False, wraparound=False
"""Short forms that a text does not define, known by their shape and by word frequency."""

import re
import threading

from acronymist.identify.core.evidence import DEFINED, Evidence, cased_key, count_of
from acronymist.identify.core.words import Words
from acronymist.identify.mentions.known import case_endings
from acronymist.identify.mentions.shouting import is_foreign_word, is_ordinary
from acronymist.lang.language import ENGLISH, Language
from acronymist.text.folding import singular
from acronymist.text.lexicon import frequency
from acronymist.text.shapes import DOTTED, MAX_LENGTH, ROMAN_NUMERAL, UNIT, count_capitals

Extents = list[tuple[int, int]]

_MAX_REMEMBERED = 1 << 15
_MAX_LETTERS = 10
# So many definitions in the corpus show a form to be an acronym, whatever its shape.
_ATTESTED = 3
_WELL_ATTESTED = 20
_MATHEMATICAL_LETTERS = 0x1D400

_NUMBERED = re.compile(r"(.*?)[-‐‑]?\d*[a-d]?")
_DATE_OR_CODE = re.compile(r"\d{4}|\d[-‐‑.]\d|\A[ACGTU]{8,}\Z|\A0[xX]")
_SERIAL_NUMBER = re.compile(r"\d{4}")
_NUMBERED_BODY = re.compile(r"([A-Z]{2,})\.\d\d?")


class Verdict:
    """What a word's letters say, wherever it stands.

    Attributes:
        acronyms: The start and end of each piece that is one.
        units: Those of each piece, such as `ML`, that is one unless the text measures by it.
        is_in_doubt: Whether the sentence may well show otherwise.
    """

    def __init__(self) -> None:
        self.acronyms: Extents = []
        self.units: Extents = []
        self.is_in_doubt = False


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.words = Words()


class Shapes:
    """Judges one language's words by their capitals, and by how often a corpus defines them."""

    def __init__(self, evidence: Evidence, language: Language = ENGLISH) -> None:
        self.language = language
        self._evidence = evidence
        self._threads = _PerThread()
        self._endings = case_endings(language)
        self._verdicts: dict[str, Verdict] = {}
        # Most verdicts are alike, and one object for all of them stays in the processor's cache.
        self._distinct: dict[object, Verdict] = {}

    def times_defined(self, form: str) -> float:
        """Return about how often the corpus defines a short form."""
        words = self._threads.words
        words.clear()
        if not words.read(form, 0, len(form), False) or not words.count:
            return 0
        return count_of(self._evidence.level(DEFINED, cased_key(words), 0))

    def is_like_a_unit(self, form: str) -> bool:
        """Say whether it is a common acronym that is also written for a unit, as `ML` is."""
        is_alike = len(form) == 2 and form.isupper() and form.isalpha() and UNIT.fullmatch(form)
        return bool(is_alike) and self.times_defined(form) >= _WELL_ATTESTED

    def is_acronym(self, form: str) -> bool:
        """Judge a word as a whole. Stored taggers were trained on the answers for English."""
        stem = singular(form) if form.endswith("s") else form
        letters = 0
        capitals = 0
        for character in stem:
            letters += character.isalpha()
            capitals += character.isupper()
        if not capitals or is_never_acronym(stem, self.language):
            return False
        if (letters < len(stem) or letters >= 8) and _DATE_OR_CODE.search(stem):
            return False
        if "." in stem:
            return bool(DOTTED.fullmatch(stem)) and self.times_defined(stem) >= _WELL_ATTESTED
        if capitals == len(stem) and (is_ordinary(stem) or self._is_foreign_word(stem)):
            # "PET" and "WHO" are defined often; "NOTE" and "IDLE" are not.
            needed = 2 if len(stem) < 4 else _ATTESTED + frequency(stem) ** 0.5 / 8
            return self.times_defined(stem) >= needed
        if capitals >= 2 and 2 * capitals >= letters:
            return letters <= _MAX_LETTERS and not (len(stem) > 6 and _is_shouted_word(stem))
        return self.times_defined(stem) >= _ATTESTED

    def _is_foreign_word(self, word: str) -> bool:
        return self.language is not ENGLISH and is_foreign_word(word, self.language)

    def verdict(self, word: str) -> Verdict:
        """Judge the pieces of a word."""
        verdict = self._verdicts.get(word)
        if verdict is None:
            verdict = Verdict()
            if word.isalnum():
                self._judge(word, 0, len(word), verdict)
            else:
                for start, end in self._pieces(word):
                    self._judge(word, start, end, verdict)
            if len(self._verdicts) >= _MAX_REMEMBERED:
                self._verdicts.clear()
                self._distinct.clear()
            key = (verdict.is_in_doubt, len(verdict.units), *verdict.units, *verdict.acronyms)
            verdict = self._verdicts[word] = self._distinct.setdefault(key, verdict)
        return verdict

    def _judge(self, word: str, start: int, end: int, verdict: Verdict) -> None:
        form = self._without_ending(word[start:end])
        if not _has_marks(form) or ord(form[0]) >= _MATHEMATICAL_LETTERS:
            return
        is_acronym = self.is_acronym(form)
        verdict.is_in_doubt = verdict.is_in_doubt or self._is_in_doubt(form, is_acronym)
        if is_acronym or (start == 0 and self._is_numbered_body(form)):
            verdict.acronyms.append((start, start + len(form)))
        elif self.is_like_a_unit(form):
            verdict.units.append((start, end))
        elif not (form.isalnum() or _SERIAL_NUMBER.search(form)):
            # `CHERIoT-RTOS` and `GPT-4.1` are no acronyms, but they hold some.
            for first, last in _parts(word, start, end, True):
                part = word[first:last]
                if len(part) > 2 and self._is_plainly_acronym(part) and not is_ordinary(part):
                    verdict.acronyms.append((first, last))

    def _without_ending(self, form: str) -> str:
        for ending in self._endings:
            if form.endswith(ending) and form[1 : len(form) - len(ending)].isupper():
                return form.removesuffix(ending)
        return form

    def _pieces(self, word: str) -> Extents:
        """Split `anti-TNF`, `DC-based` and `PET/CT`, but not `IL-6`, `LC-MS` or `I/O`."""
        pieces: Extents = []
        if len(word) > MAX_LENGTH and not word.isupper() and ("/" in word or "." in word):
            return pieces
        for start, end in _without_ordinary_parts(word):
            if "/" not in word:
                pieces.append((start, end))
                continue
            sides = _parts(word, start, end, False)
            is_whole = len(sides) > 1 and self.times_defined(word[start:end]) >= _ATTESTED
            pieces += [(start, end)] if is_whole else sides
        return pieces

    def _is_numbered_body(self, form: str) -> bool:
        """Say whether it is one such as `WP.29`."""
        numbered = _NUMBERED_BODY.fullmatch(form) if "." in form else None
        return bool(numbered and self.is_acronym(numbered[1]) and not is_ordinary(numbered[1]))

    def _is_plainly_acronym(self, part: str) -> bool:
        return _has_marks(part) and self.is_acronym(part)

    def _is_in_doubt(self, form: str, is_acronym: bool) -> bool:
        stem = singular(form) if form.endswith("s") else form
        if stem.isalpha() and stem.isupper():
            # `AIM` and `OR` are acronyms at times, and words far more often.
            if not is_ordinary(stem) or is_never_acronym(stem, self.language):
                return False
            defined = self.times_defined(stem)
            return 1 <= defined < frequency(stem) / (10 if defined < _WELL_ATTESTED else 100)
        if stem.isalnum():
            is_plain = not is_acronym and stem.isalpha() and len(stem) <= _MAX_LETTERS + 2
            return is_plain and count_capitals(stem) > 2
        if not is_acronym or "." in stem:
            return False
        # `U-Net` and `A-C` owe their capitals to their parts, of which none is an acronym.
        for start, end in _parts(stem, 0, len(stem), True):
            if self._is_plainly_acronym(stem[start:end]):
                return False
        return self.times_defined(stem) < _WELL_ATTESTED


def is_never_acronym(form: str, language: Language) -> bool:
    """Say whether a word is a keyword, a unit or a Roman numeral, unless a text defines it."""
    if form in language.vocabulary.shouted_keywords or UNIT.fullmatch(form):
        return True
    if form[0] not in "IVX":
        return False
    numbered = _NUMBERED.fullmatch(form)
    parts = re.split("[-–/]", numbered[1] if numbered else form)
    return all(map(ROMAN_NUMERAL.fullmatch, parts))


def is_unit_in(text: str, form: str) -> bool:
    """Say whether a word is a unit. One all in capitals must somewhere measure something."""
    if not UNIT.fullmatch(form):
        return False
    word = re.escape(form)
    measure = rf"{word}(?:(?<=\d{word})|(?<=\d[\s-]{word})|(?<=/{word})|(?=/[a-z]))\b"
    return not form.isupper() or bool(re.search(measure, text))


def _has_marks(form: str) -> bool:
    """Say whether it has a capital after its start, or a capital and a digit."""
    for index in range(1, len(form)):
        if form[index].isupper() or (form[index].isdigit() and form[0].isupper()):
            return True
    return False


def _is_shouted_word(form: str) -> bool:
    parts = [form[start:end] for start, end in _parts(form, 0, len(form), True)]
    return form.isupper() and all(map(frequency, parts))


def _parts(word: str, start: int, end: int, at_hyphens: bool) -> Extents:
    """Split at slashes, and perhaps at hyphens too."""
    parts = []
    for index in range(start, end + 1):
        if index == end or word[index] == "/" or (at_hyphens and word[index] in "-‐‑"):
            if index > start:
                parts.append((start, index))
            start = index + 1
    return parts


def _without_ordinary_parts(word: str) -> Extents:
    pieces = []
    first = -1
    last = -1
    for start, end in _parts(word, 0, len(word), True):
        is_lower_case = (
            end - start > 2 and word[start].isalpha() and word[start + 1 : end].islower()
        )
        ordinary = is_lower_case and (end - start > 4 or is_ordinary(word[start:end]))
        if first >= 0 and (ordinary or (word[last] == "/" and min(end - start, last - first) > 1)):
            pieces.append((first, last))
            first = -1
        if not ordinary:
            first, last = (start if first < 0 else first), end
    return [*pieces, (first, last)] if first >= 0 else pieces
