"""The phrases of a work that could be the long form of a short form that it leaves undefined."""

import re
from collections import Counter
from functools import lru_cache
from itertools import accumulate, compress, islice, repeat
from typing import NamedTuple

from acronymist.inventory.inventory import store_of
from acronymist.lang.language import ENGLISH, Language
from acronymist.tasks.check.manuscript import Manuscript

_TOKEN = re.compile(r"([^\W\d_]+|[^\s\w'’‐‑-]|\d+|\n\n|\t)")
_BREAK = "|"
_MATCHES_READ = 400
_LONGEST_PHRASE = 120
# A point for each letter, two for capitals, and up to two for recurring.
_PARTICULAR = 5


class Phrase(NamedTuple):
    """Words whose initials spell a short form. It `is_attested` if the inventory has the pair."""

    text: str
    starts: list[int]
    is_attested: bool


class Phrases:
    """An index of the initials of a manuscript's words, in which a short form can be searched."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        # Tokens stand at the odd places, and what parts them at the even ones.
        pieces = _TOKEN.split(manuscript.text)
        initials = list(map(_initial, pieces[1::2], repeat(manuscript.language)))
        edges = list(accumulate(map(len, pieces)))
        self._starts, self._ends = (list(compress(edges[at::2], initials)) for at in (0, 1))
        self._initials = "".join(initials)

    def of(self, form: str) -> Phrase | None:
        """Return the phrase that is attested, or else one that is too particular to be chance."""
        letters = "".join(filter(str.isalpha, form)).lower()
        if len(letters) < 2:
            return None
        text, starts = self._manuscript.text, dict[str, list[int]]()
        for match in islice(re.finditer(re.escape(letters), self._initials), _MATCHES_READ):
            start, end = self._starts[match.start()], self._ends[match.end() - 1]
            if end - start < _LONGEST_PHRASE:
                starts.setdefault(" ".join(text[start:end].split()), []).append(start)
        if not starts:
            return None
        rows = store_of(self._manuscript.inventory).of_short(form)
        attested = {ENGLISH.long_key(row.long) for row in rows}
        keys = {phrase: ENGLISH.long_key(phrase) for phrase in starts}
        counts: Counter[str] = Counter()
        for phrase, places in starts.items():
            counts[keys[phrase]] += len(places)

        def weight(phrase: str) -> float:
            is_titled = not self._manuscript.language.writing.capitalises_nouns and all(
                word[0].isupper() for word in phrase.split() if len(word) > 3
            )
            particular = len(letters) + 2 * is_titled + min(counts[keys[phrase]] - 1, 2)
            return (
                100 + counts[keys[phrase]]
                if keys[phrase] in attested
                else particular * (len(letters) > 2)
            )

        best = max(starts, key=weight)
        places = [at for phrase in starts if keys[phrase] == keys[best] for at in starts[phrase]]
        return Phrase(best, places, keys[best] in attested) if weight(best) >= _PARTICULAR else None


@lru_cache(maxsize=1 << 16)
def _initial(token: str, language: Language) -> str:
    """Return a word's initial; nothing for one that a short form skips; else a break."""
    word, words = token.lower(), language.vocabulary
    if word in words.linking_words or word in words.conjunctions or word == "s":
        return ""
    if f"{word}'" in language.writing.elisions:
        return ""
    is_short_form = len(token) > 1 and token.isupper()
    return (
        word[0]
        if word.isalpha() and not (word in words.function_words or is_short_form)
        else _BREAK
    )
