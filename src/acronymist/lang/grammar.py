"""What a long form needs to stand in a sentence: its number, article and possessive."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import takewhile

from acronymist.lang.plurals import Plurals
from acronymist.text.folding import GREEK_NAMES, fold, singular
from acronymist.text.lexicon import frequency

_NOTHING = "(?!)"
_SHORTEST_NOUN = 2
_SHORTEST_STEM = 3
# "Diabetes" is so much commoner than "diabete" that it is no plural.
_MAX_PLURALS_PER_SINGULAR = 50


@dataclass(frozen=True)
class Grammar:
    """Patterns, which `en/grammar.toml` explains. Without them, nothing is inflected."""

    inflects: bool = True
    case_endings: frozenset[str] = frozenset()
    plural_endings: Sequence[Sequence[str]] = ()
    never_plural: str = _NOTHING
    same_in_plural: str = _NOTHING
    same_in_singular: str = _NOTHING
    plural_as_modifier: str = _NOTHING
    before_singular: str = _NOTHING
    head_noun: str = _NOTHING
    like_a_name: str = _NOTHING
    indefinite_articles: Sequence[str] = ()
    vowel_sound: str = _NOTHING
    spelt_out: str = _NOTHING
    letters_with_vowel_sound: str = ""
    possessive: str = _NOTHING
    possessive_ending: str = ""
    bare_possessive: str = _NOTHING

    @cached_property
    def plurals(self) -> Plurals:
        """The plurals of single words."""
        return Plurals(self.plural_endings, self.never_plural)

    @cached_property
    def stem(self) -> Callable[[str], str]:
        """Gives what the forms of a folded word share."""
        if not self.case_endings:
            return self.plurals.stem
        return partial(_without_endings, sorted(map(fold, self.case_endings), key=len)[::-1])

    def agreeing(self, phrase: str, defined_as: str, written: str) -> str:
        """Return the long form of the short form `defined_as`, in the number of that `written`."""
        if written.endswith("s") and not defined_as.endswith("s"):
            return self.in_plural(phrase)
        if singular(defined_as) != defined_as and not written.endswith("s"):
            return self.in_singular(phrase)
        return phrase

    def in_plural(self, phrase: str) -> str:
        """Put the head noun in the plural: `regions of interest`."""
        head = self._head(phrase)
        if head is None or re.search(self.same_in_plural, head[0].lower()):
            return phrase
        word = head[0]
        return _with(head, word + "s" if word[-1].isupper() else self.plurals.plural(word.lower()))

    def in_singular(self, phrase: str) -> str:
        """Put the head noun in the singular."""
        head = self._head(phrase)
        if head is None:
            return phrase
        if singular(head[0]) != head[0] or head[0].isupper():
            return _with(head, singular(head[0]))
        word = head[0].lower()
        stem = self.plurals.singular(word)
        is_plural = stem != word and _MAX_PLURALS_PER_SINGULAR * frequency(stem) >= frequency(word)
        if not is_plural or re.search(self.same_in_singular, word):
            return phrase
        return _with(head, stem)

    def as_modifier(self, phrase: str) -> str:
        """Return the form for `a …` and `…-based`. A name, as `United Nations`, stays plural."""
        head = self._head(phrase)
        if head is None or not head[0].islower() or re.search(self.plural_as_modifier, head[0]):
            return phrase
        return self.in_singular(phrase)

    def article_for(self, phrase: str, written: str) -> str:
        """Return the indefinite article `written`, fitted to the sound that starts the phrase."""
        if written.lower() not in self.indefinite_articles:
            return written
        phrase = phrase.lstrip("\"'“‘([")
        if re.match(self.spelt_out, phrase):
            is_vowel = phrase[0].lower() in self.letters_with_vowel_sound
        else:
            plain = unicodedata.normalize("NFKD", phrase).lower()
            is_vowel = bool(re.match(self.vowel_sound, GREEK_NAMES.get(plain[:1], plain)))
        article = self.indefinite_articles[is_vowel]
        return article.capitalize() if written[0].isupper() else article

    def after_apostrophe(self, phrase: str) -> str:
        """Return the ending of the phrase's possessive."""
        return "" if re.search(self.bare_possessive, phrase) else self.possessive_ending

    def _head(self, phrase: str) -> re.Match[str] | None:
        nouns = re.finditer(self.head_noun, phrase)
        return next((noun for noun in nouns if len(noun[0]) >= _SHORTEST_NOUN), None)


def _without_endings(endings: Sequence[str], word: str) -> str:
    """Drop one ending after another, so that `Systems`, `Systeme` and `System` meet."""
    end = len(word)
    while ending := next((e for e in endings if word.endswith(e, _SHORTEST_STEM, end)), ""):
        end -= len(ending)
    return word[:end]


def _with(head: re.Match[str], word: str) -> str:
    """Return the phrase with another head noun, whose unchanged letters keep their case."""
    same = map(str.__eq__, head[0].lower(), word.lower())
    kept = max(sum(takewhile(bool, same)), 1)
    return head.string[: head.start() + kept] + word[kept:] + head.string[head.end() :]
