"""Matching a few words against a language's table of cues, whatever adverbs stand among them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from acronymist.identify.core.scan import Keywords
from acronymist.identify.core.site import ABBREVIATING_CUE, COMMA_CUE, MARK_CUE, NAMING_CUE, NO_CUE
from acronymist.lang.language import Language
from acronymist.lang.phrases import Phrase, expanded

STRENGTHS = {
    "plain": ABBREVIATING_CUE,
    "abbreviating": ABBREVIATING_CUE,
    "naming": NAMING_CUE,
    "calling": MARK_CUE,
    "restating": MARK_CUE,
    "offering": COMMA_CUE,
}


def key_words(phrases: Iterable[str]) -> frozenset[str]:
    """Return the longest word of each phrase. Where none of them stands, no phrase does."""
    return frozenset(max(words, key=len).rstrip(",") for words in expanded(phrases))


class CueTable:
    """The cues of one place, such as before a short form.

    Attributes:
        words: Every word that can be part of a cue, and whether it is a key word. A run of them
            is worth matching only if it holds one.
        first_words: With `last_words`, what a cue can start and end with.
        adverb_endings: Any word that ends so may stand inside a cue too.
    """

    def __init__(self, cues: Mapping[str, Iterable[str]], language: Language) -> None:
        self._articles = language.vocabulary.articles
        self._adverbs = language.cues.adverbs
        self._inserted = self._adverbs | language.cues.degrees
        self._leading = self._inserted.union(*expanded(cues.get("leading", ())))
        self._strengths = {
            words: STRENGTHS[kind]
            for kind in cues.keys() - {"leading"}
            for words in expanded(cues[kind])
        }
        keys = key_words(map(" ".join, self._strengths))
        known = self._leading.union(self._articles, *self._strengths)
        self.words = {word: word in keys for word in {each.rstrip(",") for each in known}}
        firsts, lasts = ({cue[at].rstrip(",") for cue in self._strengths} for at in (0, -1))
        self.first_words = Keywords(firsts | self._leading)
        self.last_words = Keywords(lasts | self._adverbs | self._articles)
        self.adverb_endings = language.cues.adverb_endings
        self.at_end = lru_cache(maxsize=1 << 12)(self._at_end)
        self.at_start = lru_cache(maxsize=1 << 12)(self._at_start)

    def _at_end(self, run: str) -> tuple[int, int]:
        """Return the strength of the longest cue that ends the run, and its length in characters.

        Adverbs and an article may follow the cue, as in "called simply the".
        """
        words = run.split()
        stop = len(words) - (words[-1] in self._articles)
        stops = [stop]
        while stops[-1] > 1 and words[stops[-1] - 1] in self._adverbs:
            stops.append(stops[-1] - 1)
        for first in range(stop):
            if strength := max(self._strength(words[first:each]) for each in stops):
                return strength, len(run.split(maxsplit=first)[-1])
        return NO_CUE, 0

    def _at_start(self, run: str) -> tuple[int, int]:
        """Return the strength of the longest cue that starts the run, and its length."""
        words = run.split()
        for stop in range(len(words), 0, -1):
            if strength := self._strength([*words[: stop - 1], words[stop - 1].rstrip(",:")]):
                return strength, len(run.rsplit(maxsplit=len(words) - stop)[0])
        return NO_CUE, 0

    def _strength(self, words: list[str]) -> int:
        """Return the strength of the words if they are a cue, after any number of leading words."""
        best = NO_CUE
        for first, word in enumerate(words):
            best = max(best, self._strengths.get(self._without_adverbs(words[first:]), NO_CUE))
            if word.rstrip(",") not in self._leading:
                break
        return best

    def _without_adverbs(self, words: list[str]) -> Phrase:
        """Drop the adverbs between the first word and the last, and the commas around them."""
        kept = words[:1]
        for word in words[1:-1]:
            bare = word.rstrip(",")
            if bare in self._inserted or bare.endswith(self.adverb_endings):
                kept[-1] = kept[-1].rstrip(",")
            else:
                kept.append(word)
        return (*kept, *words[1:][-1:])
