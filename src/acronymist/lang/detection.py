"""Which language a text is in. It is English until enough of its words say otherwise.

The detector takes half a second to load and longer to run than the search for definitions, so it
is asked only about a text that is not plainly English and is mostly of words that English lacks.
"""

import re
from functools import cache, lru_cache
from typing import Any

from acronymist.lang.language import ENGLISH
from acronymist.text.lexicon import frequency

_TELLTALES = tuple(f" {word} " for word in ENGLISH.vocabulary.telltales)
# English has one in 60 characters. The English names in a foreign text bring far fewer.
_CHARACTERS_PER_TELLTALE = 200
_ABSTRACT_LENGTH = 2_000

_WINDOWS, _WINDOW_LENGTH = 12, 250
# Where no spaces part the words, two characters count as one. Paths and identifiers are no words.
_WORD = re.compile(
    r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{1,2}|[\uac00-\ud7af]+"
    r"|(?<![\w./\\@$-])[^\W\d_]{2,}+(?![\w/\\=(]|\.\w)"
)
_MIN_FOREIGN_WORDS = 3
_MIN_FOREIGN_SHARE = 0.5
# English text has "de" and "und" too, but seldom.
_MIN_ENGLISH_COUNT = 20
# Short Danish may pass for Norwegian, and Spanish for Galician. The one with a folder is likelier.
_FAVOUR = 5.0
_MIN_PROBABILITY = 0.6


def is_plainly_english(text: str) -> bool:
    """Say whether the commonest English words settle it, which takes a microsecond."""
    if len(text) >= _ABSTRACT_LENGTH:
        text = _sample(text)
    elif text.isascii() and _TELLTALES[0] in text:
        return True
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
    if not _is_foreign(sample):
        return ENGLISH.code
    odds = {
        code: probability * (_FAVOUR if code in favoured else 1.0)
        for code, probability in _identifier().rank(sample)
    }
    best = max(odds, key=odds.__getitem__)
    if odds[best] >= _MIN_PROBABILITY * sum(odds.values()):
        return str(best)
    return ENGLISH.code if sample.isascii() else ""


def _is_foreign(sample: str) -> bool:
    # Names and acronyms are the same in every language.
    words = [word for word in _WORD.findall(sample) if word == word.lower()]
    foreign = sum(frequency(word) < _MIN_ENGLISH_COUNT for word in words)
    return foreign >= max(_MIN_FOREIGN_WORDS, _MIN_FOREIGN_SHARE * len(words))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
