"""Which language a text is in. It is English until enough of its words say otherwise.

The detector takes half a second to load and longer to run than the search for definitions, so it
is asked only about a text that is not plainly English and is mostly of words that English lacks.
"""

from functools import cache, lru_cache
from typing import Any

from acronymist.lang.language import ENGLISH
from acronymist.text.lazy_pattern import lazy_pattern
from acronymist.text.lexicon import frequency

_TELLTALES = tuple(f" {word} " for word in ENGLISH.vocabulary.telltales)
# English has one in 60 characters. The English names in a foreign text bring far fewer.
_CHARACTERS_PER_TELLTALE = 200
_COMMONEST = _TELLTALES[0]
_ABSTRACT_LENGTH, _PAGE_LENGTH = 2_000, 5_000

_WINDOWS, _WINDOW_LENGTH = 12, 250
# Where no spaces part the words, two characters count as one. Paths and identifiers are no words.
_SPACED_WORD = r"(?<![\w./\\@$-])[^\W\d_]{2,}+(?![\w/\\=(]|\.\w)"
_WORD = lazy_pattern(
    r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{1,2}|[\uac00-\ud7af]+|" + _SPACED_WORD
)
# The same for ASCII, without the scripts that take long to compile.
_ASCII_WORD = lazy_pattern(_SPACED_WORD)
_MIN_FOREIGN_WORDS = 3
_MIN_FOREIGN_SHARE = 0.5
_MOST_ACRONYMS_IN_A_ROW = 4
_FOREIGN_WORDS_PER_ENGLISH = 4
# English text quotes "de" and "und" so often that a short word must be far commoner.
_MIN_ENGLISH_COUNT, _MIN_COUNT_IF_SHORT = 50, 5_000
_NOT_LATIN = lazy_pattern(r"[\u0400-\u1dff\u3040-\ud7af]{2}")
# Short Danish may pass for Norwegian, and Spanish for Galician. The one with a folder is likelier.
_FAVOUR = 10.0
# What the detector calls anatomy and species, and code.
_NO_PROSE = "la", "zxx"
_MIN_PROBABILITY = 0.6


def is_plainly_english(text: str) -> bool:
    """Say whether the commonest English words settle it, which takes a microsecond."""
    length = len(text)
    if length < _ABSTRACT_LENGTH and text.isascii() and _COMMONEST in text:
        return True
    if length < _PAGE_LENGTH and text.count(_COMMONEST, length // 3, length // 3 + 500) > 1:
        return True
    text = _sample(text)
    missing = (1 if text.isascii() else 2) + len(text) // _CHARACTERS_PER_TELLTALE
    for word in _TELLTALES:
        missing -= text.count(word)
        if missing <= 0:
            return True
    return False


def detect(text: str, favoured: tuple[str, ...]) -> str:
    """Return the code of a text's language; an empty one if it is only known not to be English."""
    return _detect_in_sample(_sample(text), favoured)


def belies(text: str, code: str) -> bool:
    """Say whether a long text shows its declared language to be the leftover of a template."""
    if len(text) < _ABSTRACT_LENGTH:
        return False
    if code.lower().startswith(ENGLISH.code):
        return not is_plainly_english(text) and _is_foreign(_sample(text))
    return sum(map(text.count, _TELLTALES)) > 2 * len(text) / _CHARACTERS_PER_TELLTALE


def is_english_phrase(phrase: str) -> bool:
    """Say whether English has all of a phrase's words, as it has those of many a long form."""
    words = _WORD.findall(phrase.replace("-", " "))
    return phrase.isascii() and all(frequency(word) >= _MIN_ENGLISH_COUNT for word in words)


def _sample(text: str) -> str:
    if len(text) <= _WINDOWS * _WINDOW_LENGTH:
        return text
    starts = range(0, len(text) - _WINDOW_LENGTH, len(text) // _WINDOWS)
    return "\n".join(text[start : start + _WINDOW_LENGTH] for start in starts)


# The reader, the finder and a task each ask about the same text.
@lru_cache(maxsize=256)
def _detect_in_sample(sample: str, favoured: tuple[str, ...]) -> str:
    if sample.isupper() and len(sample.split()) > _MOST_ACRONYMS_IN_A_ROW:
        sample = sample.lower()
    if not _is_foreign(sample):
        return ENGLISH.code
    odds = {
        code: probability * (_FAVOUR if code in favoured else 1.0)
        for code, probability in _identifier().rank(sample)
    }
    best = max(odds, key=odds.__getitem__)
    if odds[best] >= _MIN_PROBABILITY * sum(odds.values()) and best not in _NO_PROSE:
        return str(best)
    return ENGLISH.code if sample.isascii() else ""


def _is_foreign(sample: str) -> bool:
    words = (_ASCII_WORD if sample.isascii() else _WORD).findall(sample)
    is_latin = sample.isascii() or not _NOT_LATIN.search(sample)
    # However short, another script with nothing Latin in it but acronyms is not English.
    if not is_latin and not any("a" <= letter <= "z" for letter in sample):
        return True
    plain = [word for word in words if word == word.lower()]
    foreign = sum(map(_is_foreign_word, plain))
    if not foreign or foreign < _MIN_FOREIGN_SHARE * len(plain):
        return False
    # An English sentence may hold a foreign name: "We thank the Zentrum für Luft- und Raumfahrt".
    english = ENGLISH.vocabulary.telltales if is_latin else ENGLISH.vocabulary.clause_words
    if foreign < _FOREIGN_WORDS_PER_ENGLISH * sum(word.lower() in english for word in words):
        return False
    # Names are the same in every language, so all words with a capital count as one.
    has_titled = any(word.istitle() and _is_foreign_word(word) for word in words)
    return foreign + has_titled + (not is_latin) >= _MIN_FOREIGN_WORDS


def _is_foreign_word(word: str) -> bool:
    least = _MIN_COUNT_IF_SHORT if len(word) < 4 else _MIN_ENGLISH_COUNT
    return not word.isascii() or frequency(word) < least


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
