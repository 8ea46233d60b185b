"""Which sentences of a raw text a tagger must read, and what its labels say of the text."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from acronymist.identify.core.codes import MAX_SHORT_LENGTH
from acronymist.identify.core.site import TAGGED, Site
from acronymist.identify.mentions.assemble import Draft
from acronymist.identify.mentions.lookalikes import is_other_use
from acronymist.identify.mentions.undefined import is_never_acronym
from acronymist.lang.language import Language
from acronymist.tagging.labels import spans_of
from acronymist.tagging.tokens import Extent, sentences_around, token_extents
from acronymist.text.folding import singular
from acronymist.text.shapes import has_inner_capital

# The tagger reads this many characters on each side of a word, which is room for a long form.
REACH = 64

_PART = re.compile(r"[^-‐‑/]+(?:[-‐‑]\d+)?")
_WORD = re.compile(r"[^\W_](?:\S*[^\W_])?(?:(?<=\.\w)\.)?")


class Tagged(NamedTuple):
    """The unexplained short forms of a text, and sites that pair them with tagged long forms."""

    short_forms: list[Extent]
    sites: list[Site]


class TextToTag:
    """One text on its way through a tagger.

    A word is judged where it first appears, and its later uses follow that verdict. So a text is
    consistent with itself, and a long one costs little more than its vocabulary.

    Args:
        draft: The text, with what is explained in it.
        words: The words that the tagger is to judge.
        spelled: Short forms for which it is only to seek a long form.
    """

    def __init__(self, draft: Draft, words: Iterable[Extent], spelled: Iterable[Extent]) -> None:
        self.text = text = draft.text
        self._draft = draft
        self._shapes = draft.reader.shapes
        self._spelled = spelled
        self._uses: dict[str, list[Extent]] = {}
        for start, end in words:
            # Of `PET/CT` or `LSTM-CRF`, one part may be explained and the other not.
            parts = [part.span() for part in _PART.finditer(text, start, end)]
            if any(self._is_unexplained(*part) for part in parts) or (
                len(parts) > 1 and self._is_plainly_acronym(start, end)
            ):
                self._uses.setdefault(text[start:end], []).append((start, end))
        self._short_forms: list[Extent] = []
        self._sites: list[Site] = []

    def sentences(self) -> Iterator[list[Extent]]:
        """Yield the tokens of each sentence that must be tagged."""
        firsts = sorted([*(uses[0] for uses in self._uses.values()), *self._spelled])
        for sentence in sentences_around(self.text, firsts, REACH):
            yield token_extents(self.text, *sentence)

    def take_labels(self, tokens: list[Extent], labels: list[str]) -> None:
        """Take the labels of the next sentence."""
        shorts: list[Extent] = []
        longs: list[Extent] = []
        within_longs: list[Extent] = []
        for kind, first, stop in spans_of(labels):
            start, end = tokens[first][0], tokens[stop - 1][1]
            if kind == "short":
                words = _WORD.finditer(self.text, start, end)
                shorts += [word.span() for word in words if self._is_unexplained(*word.span())]
                continue
            longs.append((start, end))
            # A token has one label, but the `RNA` of "RNA polymerase" is an acronym too.
            within_longs += [
                token for token in tokens[first:stop] if self._is_plainly_acronym(*token)
            ]
        self._short_forms += sorted(shorts + within_longs)
        for long in longs:
            # Of several uses of one short form, the nearest is the one that is being defined.
            nearest = {
                self.text[slice(*short)]: short
                for short in sorted(shorts, key=lambda short: -_gap(short, long))
                if _gap(short, long) <= REACH
            }
            self._sites += [Site(TAGGED, *short, *long) for short in nearest.values()]

    def result(self) -> Tagged:
        """Return what was tagged, with the later uses of each short form."""
        judged = self._short_forms
        found = []
        for uses in self._uses.values():
            first, last = uses[0]
            for start, end in judged[bisect_left(judged, (first,)) : bisect_left(judged, (last,))]:
                form = self.text[start:end]
                offsets = (use - first + start for use, _ in uses)
                found += [
                    (at, at + len(form))
                    for at in offsets
                    if self.text.startswith(form, at) and self._is_unexplained(at, at + len(form))
                ]
        return Tagged(sorted(found), self._sites)

    def _is_unexplained(self, start: int, end: int) -> bool:
        """Say whether nothing explains a word yet, and no rule forbids it to be a short form."""
        if end - start > MAX_SHORT_LENGTH or not self._draft.is_free(start, end):
            return False
        form, language = self.text[start:end], self._shapes.language
        # A word with a number, such as `T4` or `C282Y`, is a label unless it has the right shape.
        possible = has_inner_capital(form) and (
            _is_plain_letters(form, language)
            or self._shapes.is_acronym(form)
            or (self._shapes.is_like_a_unit(form) and not self._draft.measures_by(form))
        )
        return possible and not is_other_use(self.text, start, end, language)

    def _is_plainly_acronym(self, start: int, end: int) -> bool:
        return self._is_unexplained(start, end) and self._shapes.is_acronym(self.text[start:end])


@lru_cache(maxsize=1 << 14)
def _is_plain_letters(form: str, language: Language) -> bool:
    return not (any(map(str.isdigit, form)) or is_never_acronym(singular(form), language))


def _gap(one: Extent, other: Extent) -> int:
    return max(one[0] - other[1], other[0] - one[1])
