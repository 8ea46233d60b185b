"""Reading a stretch of text in any script as words."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from acronymist.identify.core.codes import ARTICLE, CLAUSE, CONJUNCTION, CONTENT, LINK, NUMBER
from acronymist.identify.core.scan import is_wrapping
from acronymist.identify.translated.dictionary import (
    DIGITS,
    HAN,
    HANGUL,
    RUN,
    Dictionary,
    Entry,
    key_of,
    script_of,
)
from acronymist.lang.language import ENGLISH, Language
from acronymist.text.folding import fold
from acronymist.text.lexicon import frequency

# What stands between a word and the one before it.
NOTHING, JOINER, SPACE, QUOTE, STOP, COMMA, EDGE = range(7)
CASELESS, LOWER, TITLE, MIXED, UPPER = range(5)

_COMMAS = re.compile(r"[,，、;；:：—–―]|\s-|-\s")
_BROKEN_LINE = re.compile(r"[-‐]\r?\n\s*")
_WORDS_KEPT = 20_000


class Term(NamedTuple):
    """What a word is, wherever it stands.

    Attributes:
        plain: Its letters and digits, folded.
        capitals: Those of them that a short form would take: the first, and the capitals.
        initials: The letters with which its translations start, and how surely, in percent.
        halves: How many half words of meaning it has. A Chinese character has one.
        english: How many binary digits its count in English text has.
        particle: The length of the particle that seems to be glued to its end.
    """

    written: str
    script: int
    role: int
    case: int
    plain: str
    capitals: str
    initials: Mapping[str, int]
    halves: int
    english: int
    particle: int
    entry: Entry


class Word(NamedTuple):
    """A word in its place."""

    start: int
    end: int
    gap: int
    term: Term


class Reader:
    """Cuts text into words, and looks them up."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._term = lru_cache(_WORDS_KEPT)(self._look_up)

    def words(self, text: str, start: int, end: int, language: Language) -> list[Word]:
        """Return the words from `start` to `end`."""
        words: list[Word] = []
        for run in RUN.finditer(text, start, end):
            script, place = script_of(run), run.start()
            gap = gap_of(text[words[-1].end : place]) if words else EDGE
            for piece in self._dictionary.han_words(run[0]) if script == HAN else [run[0]]:
                words.append(
                    Word(place, place + len(piece), gap, self._term(piece, script, language))
                )
                place, gap = place + len(piece), NOTHING
        return words

    def _look_up(self, word: str, script: int, language: Language) -> Term:
        case = _case(word)
        role = NUMBER if script == DIGITS else _roles(language).get(key_of(word), CONTENT)
        if case == UPPER and len(word) > 2:
            role = CONTENT
        inner = "".join(each for each in word[1:] if each.isupper() or each.isdigit())
        entry = self._dictionary.entry(word, script)
        particles = language.writing.particles if script == HANGUL else ()
        initials: dict[str, int] = {}
        for stem, strength in entry.meanings.items():
            initials[stem[0]] = max(strength, initials.get(stem[0], 0))
        return Term(
            word,
            script,
            role,
            case,
            fold(word),
            fold(word if script == HAN else word[0] + inner),
            initials,
            0 if role >= ARTICLE else len(word) if script == HAN else 2,
            frequency(word).bit_length(),
            max((len(each) for each in particles if word[1:].endswith(each)), default=0),
            entry,
        )


@cache
def _roles(language: Language) -> dict[str, int]:
    """English names stand in every language, so English function words count too."""
    roles: dict[str, int] = {}
    for words in (ENGLISH.vocabulary, language.vocabulary):
        roles |= dict.fromkeys(words.conjunctions, CONJUNCTION)
        roles |= dict.fromkeys(words.linking_words, LINK) | dict.fromkeys(words.articles, ARTICLE)
    # An elided word has the role of the shortest word that it could be: `l'` that of `la`.
    whole = sorted(language.vocabulary.function_words & roles.keys(), key=lambda w: (len(w), w))
    for stem in (each[:-1] for each in language.writing.elisions):
        roles[stem] = next((roles[word] for word in whole if word.startswith(stem)), LINK)
    return dict.fromkeys(language.vocabulary.clause_words, CLAUSE) | roles


def _case(word: str) -> int:
    if word.islower():
        return LOWER
    if word == word.lower():
        return CASELESS
    if word[1:] == word[1:].lower():
        return TITLE
    return UPPER if word.isupper() else MIXED


def gap_of(between: str) -> int:
    """Say what kind of gap parts two words."""
    if between == " ":
        return SPACE
    if not between:
        return NOTHING
    if _BROKEN_LINE.fullmatch(between):
        return JOINER
    if _COMMAS.search(between):
        return COMMA
    if len(between) == 1 and between in "-‐‑/'’.・_":
        return JOINER
    if any(is_wrapping(each) or each in "<>《》" for each in between):
        return QUOTE
    return SPACE if between.isspace() else STOP
