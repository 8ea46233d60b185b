"""The phrases of a work that could be the long form of a short form that it leaves undefined."""

import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from acronymist.inventory.inventory import store_of
from acronymist.lang.language import ENGLISH
from acronymist.tasks.check.manuscript import Manuscript

_TOKEN = re.compile(r"[^\W\d_]+|[^\s\w'’‐‑-]|\d|\n\n|\t")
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
        words = ENGLISH.vocabulary
        skipped = words.linking_words | words.conjunctions | {"s"}
        breaks = words.function_words - skipped
        self._extents: list[tuple[int, int]] = []
        initials = []
        for token in _TOKEN.finditer(manuscript.text):
            word = token[0].lower()
            if word not in skipped:
                is_word = (
                    word.isalpha()
                    and word not in breaks
                    and (len(word) < 2 or not token[0].isupper())
                )
                initials.append(word[0] if is_word else _BREAK)
                self._extents.append(token.span())
        self._initials = "".join(initials)

    def of(self, form: str) -> Phrase | None:
        """Return the phrase that is attested, or else one that is too particular to be chance."""
        letters = "".join(filter(str.isalpha, form)).lower()
        if len(letters) < 2:
            return None
        text, starts = self._manuscript.text, dict[str, list[int]]()
        for match in islice(re.finditer(re.escape(letters), self._initials), _MATCHES_READ):
            start, end = self._extents[match.start()][0], self._extents[match.end() - 1][1]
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
            is_titled = all(word[0].isupper() for word in phrase.split() if len(word) > 3)
            particular = len(letters) + 2 * is_titled + min(counts[keys[phrase]] - 1, 2)
            return (
                100 + counts[keys[phrase]]
                if keys[phrase] in attested
                else particular * (len(letters) > 2)
            )

        best = max(starts, key=weight)
        places = [at for phrase in starts if keys[phrase] == keys[best] for at in starts[phrase]]
        return Phrase(best, places, keys[best] in attested) if weight(best) >= _PARTICULAR else None
