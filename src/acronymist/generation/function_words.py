"""Leaving out the function words of other languages. The model has learned those of English."""

import re
from collections.abc import Sequence
from functools import cache

from acronymist.generation.phrase import Phrase
from acronymist.lang.catalogue import codes, language_named
from acronymist.lang.language import ENGLISH, Language
from acronymist.text.lexicon import frequency

# Counts in the lexicon: of any English word, and of one such as "war", "sea" or "men".
_MIN_ENGLISH_COUNT, _COMMON_IN_ENGLISH = 20, 1000
_SHORTEST_CONTENT_WORD = 5
_MIN_WORDS = 2
# An elided word takes its apostrophe along, and any other its space.
_TOKEN = re.compile(r"[^\W\d_]+['’](?=\w)|[^ ]+ ?")


def without_function_words(phrase: Phrase, language: Language | None) -> Phrase:
    """Leave out those of the language; with None, of the one that they point to."""
    language = language or _language_of(phrase.text.split())
    if language is ENGLISH:
        return phrase
    tokens = list(_TOKEN.finditer(phrase.text))
    kept = [token for token in tokens if not _is_skipped(token[0], phrase.text, language)]
    if len(kept) < _MIN_WORDS:
        # The article of "La Poste" is half of the name.
        kept = sorted({tokens[0], *kept}, key=re.Match.start)
    text = "".join(token[0] for token in kept).rstrip()
    sources = [phrase.sources[at] for token in kept for at in range(*token.span())]
    is_spoilt = not any(map(str.isalnum, text)) or not set(kept) - {tokens[0]}
    return phrase if is_spoilt else Phrase(text, sources[: len(text)])


def _is_skipped(token: str, phrase: str, language: Language) -> bool:
    word = token.rstrip().replace("’", "'")
    if word.lower() in language.writing.elisions:
        return True
    # Capitals make a label or an acronym of it: "vitamina E".
    is_label = word.isupper() and (len(word) == 1 or not phrase.isupper())
    return word.lower() in language.vocabulary.function_words and not is_label


def _small_words(language: Language) -> frozenset[str]:
    return language.vocabulary.function_words | language.writing.elisions


def _others() -> list[Language]:
    return [language_named(code) for code in codes() if code != ENGLISH.code]


@cache
def _telling_words() -> frozenset[str]:
    """Return the function words of other languages, but for those that are common in English."""
    words = frozenset().union(*map(_small_words, _others()))
    return frozenset(word for word in words if frequency(word) < _COMMON_IN_ENGLISH)


def _language_of(words: Sequence[str]) -> Language:
    """Tell a phrase's language by its function words, since it is too short for the detector."""
    small = {word[:2] if word[1:2] in ("'", "’") else word for word in words[1:]}
    telling = small & _telling_words()
    if not telling:
        return ENGLISH
    long = [word for word in words if len(word) >= _SHORTEST_CONTENT_WORD and "-" not in word]
    foreign = sum(frequency(word) < _MIN_ENGLISH_COUNT for word in long)
    # English names borrow some: "Cornelia de Lange syndrome".
    needed = len(long) if telling <= ENGLISH.vocabulary.function_words else len(long) / 2
    if len(long) < _MIN_WORDS or foreign < needed:
        return ENGLISH
    return max(_others(), key=lambda language: len(small & _small_words(language)))
