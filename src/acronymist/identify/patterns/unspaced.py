"""Cues in text without spaces, around Latin letters: `Domain Name System（简称DNS）`."""

import re
from collections.abc import Iterable, Mapping

from acronymist.identify.core.scan import Extents, is_closing, is_opening, is_word_character
from acronymist.identify.core.site import (
    APPOSITION,
    COMMA_CUE,
    CUE_AFTER_SHORT,
    CUE_BEFORE_SHORT,
    NAMING_CUE,
    SHORT_IN_BRACKETS,
    Site,
)
from acronymist.identify.patterns.cue_table import STRENGTHS
from acronymist.identify.patterns.short_forms import site_after, site_before
from acronymist.lang.language import Language
from acronymist.lang.phrases import expanded

_REACH = 24


class _Gap:
    """What may stand between the two forms: cues, the words that lead to them, and marks."""

    def __init__(self, table: Mapping[str, Iterable[str]], language: Language) -> None:
        cues, writing = language.cues, language.writing
        self._strengths = dict.fromkeys(cues.adverbs.union(_native(cues.in_brackets["leading"])), 0)
        for kind, phrases in table.items():
            self._strengths |= dict.fromkeys(_native(phrases), STRENGTHS.get(kind, 0))
        words = sorted((each for each in self._strengths if not each.isascii()), key=len)[::-1]
        marks = re.escape(writing.quotes + writing.separators + "（( ")
        self._piece = re.compile("|".join([*map(re.escape, words), f"[{marks}]"]))
        self.run = re.compile(f"(?:{self._piece.pattern})++")

    def strength(self, gap: str) -> int:
        return max(self._strengths.get(piece, 0) for piece in self._piece.findall(gap))


def _native(phrases: Iterable[str]) -> list[str]:
    return [cue for cue in map("".join, expanded(phrases)) if not cue.isascii()]


class UnspacedCues:
    """Proposes sites by the cues of one language."""

    def __init__(self, language: Language) -> None:
        self._before = _Gap(language.cues.before_short, language)
        self._after = _Gap(language.cues.after_short, language)

    def propose(self, text: str, anchors: Extents, sites: list[Site]) -> None:
        """Add the sites that a cue or a wide comma announces around each anchor."""
        for start, end in anchors:
            found = self._long_before(text, start, end), self._long_after(text, start, end)
            for site in filter(None, found):
                site.is_announced = site.cue >= NAMING_CUE
                sites.append(site)

    def _long_before(self, text: str, start: int, end: int) -> Site | None:
        gaps = list(self._before.run.finditer(text, max(0, start - _REACH), start))
        if not gaps or gaps[-1].end() < start or gaps[-1][0].isascii():
            return None
        gap, long_end = gaps[-1][0], gaps[-1].start()
        if long_end == 0 or not is_word_character(text[long_end - 1]):
            return None
        strength = self._before.strength(gap)
        if any(map(is_opening, gap)):
            pattern, strength = SHORT_IN_BRACKETS, strength and NAMING_CUE
        elif strength:
            pattern = CUE_BEFORE_SHORT
        elif end < len(text) and is_closing(text[end]):
            pattern, strength = APPOSITION, COMMA_CUE
        else:
            return None
        site = site_before(text, pattern, start, end, long_end)
        site.cue = strength
        return site if strength else None

    def _long_after(self, text: str, start: int, end: int) -> Site | None:
        gap = self._after.run.match(text, end, end + _REACH)
        if gap is None or any(map(is_opening, gap[0])):
            return None
        site = site_after(text, CUE_AFTER_SHORT, start, end, gap.end())
        site.cue = self._after.strength(gap[0])
        return site if site.cue else None
