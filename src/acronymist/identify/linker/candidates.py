# cython: boundscheck=False, wraparound=False
"""Listing the runs of words at a site that could be its long form, and scoring them."""

import re

from acronymist.identify.core.alignment import Aligner
from acronymist.identify.core.codes import (
    ARTICLE,
    BRACKET,
    COMMA,
    HYPHEN,
    INITIAL,
    MAX_SHORT_LETTERS,
    MAX_WORDS,
    NUMBER,
    QUOTE,
    SPACE,
    SYMBOL,
)
from acronymist.identify.core.context import Context
from acronymist.identify.core.evidence import PRECEDED, Evidence
from acronymist.identify.core.features import Features
from acronymist.identify.core.forest import Forest
from acronymist.identify.core.scan import Keywords
from acronymist.identify.core.site import AT_MARK, AT_PHRASE, Site
from acronymist.identify.core.words import Words, integers
from acronymist.identify.linker.obvious import obvious_start
from acronymist.lang.language import ENGLISH, Language
from acronymist.text.folding import GREEK_NAMES

# In the aligner's units, where an initial is worth 10.
_FAR_BEHIND = 16
_LEAST_LOOSE_SCORE = -14
_IMPLAUSIBLE = -1_000_000
_NO_CANDIDATE = -2_000_000
_NO_ROW: list[int] = []

_MIN_GREEK_NAME = 4
_GREEK_LETTERS = {
    name: letter for letter, name in GREEK_NAMES.items() if len(name) >= _MIN_GREEK_NAME
}
_GREEK_NAME = re.compile("|".join(_GREEK_LETTERS))
_GREEK_ENDINGS = Keywords([name[-_MIN_GREEK_NAME:] for name in _GREEK_LETTERS])


class Option:
    """A candidate long form: its extent in the text, and its log-odds or its features."""

    def __init__(self, site: Site, start: int, end: int) -> None:
        self._fill(site, start, end)

    def _fill(self, site: Site, start: int, end: int) -> None:
        self.site = site
        self.start = start
        self.end = end
        self.margin = 0.0
        self.row = _NO_ROW


class Workspace:
    """The arrays that one thread needs. With no `forest`, options keep their rows, for training."""

    def __init__(
        self, evidence: Evidence, forest: Forest | None, language: Language = ENGLISH
    ) -> None:
        self.written = Words(language)
        self.short = Words(language)
        self.words = Words(language)
        self.aligner = Aligner(self.short, self.words)
        self.features = Features(self.written, self.aligner, evidence)
        self._context = Context(self.features)
        self._evidence = evidence
        self._forest = forest
        self._obvious_margin = 0.0 if forest is None else forest.obvious_margin
        self._scores = integers(MAX_WORDS)
        self._keys = integers(MAX_WORDS)
        self._own_words = 0
        self._described = False

    def load(self, text: str, site: Site) -> bool:
        """Read the site's short form and words, and say whether they could hold a definition."""
        self.written.clear()
        self.words.clear()
        self._described = False
        if not self.written.read(text, site.short_start, site.short_end, False):
            return False
        if not 0 < self.written.length <= MAX_SHORT_LETTERS:
            return False
        if not self.words.read(text, site.start, site.end, True):
            return False
        self._own_words = self.words.count
        return self._own_words > 0 and self.words.read(
            text, site.joined_start, site.joined_end, True
        )

    def _read_spelling(self, text: str, start: int, end: int) -> None:
        """Read the short form that is to be spelled, in which "beta" is one letter."""
        run = 0
        may_be_named = False
        for index in range(start + 1, end + 1):
            run = run + 1 if "a" <= text[index - 1] <= "z" else 0
            if run >= _MIN_GREEK_NAME and _GREEK_ENDINGS.has(text, index - _MIN_GREEK_NAME, index):
                may_be_named = True
        if may_be_named and run < end - start:
            text = _GREEK_NAME.sub(_greek_letter, text[start:end])
            start, end = 0, len(text)
        self.short.clear()
        self.short.read(text, start, end, False)

    def options(self, text: str, site: Site) -> list[Option]:
        """Return the site's candidates that are worth a score."""
        found: list[Option] = []
        if not self.load(text, site):
            return found
        obvious = self.obvious(text, site) if self._obvious_margin else None
        if obvious is not None:
            obvious.margin = self._obvious_margin
            return [obvious]
        self._read_spelling(text, site.short_start, site.short_end)
        if site.long_form_follows():
            lead_in = max(site.lead_in, self.words.role[0] == ARTICLE)
            for last in range(self.words.count):
                if self._may_end(site, last):
                    self._try_starts(text, site, last, min(last, lead_in), found)
        else:
            self._try_starts(text, site, self.words.count - 1, self._own_words - 1, found)
        return found

    def obvious(self, text: str, site: Site) -> Option | None:
        """Return the long form of the site that was loaded, if it is beyond doubt."""
        first = obvious_start(self.written, self.words, self._evidence) if site.is_plain else -1
        return self._option(text, site, first, self.words.count - 1) if first >= 0 else None

    def _may_end(self, site: Site, last: int) -> bool:
        words = self.words
        if last == words.count - 1:
            return True
        if (words.depth[last + 1] > 0 and words.depth[last] > 0) or words.role[last] >= ARTICLE:
            return False
        gap = words.gap[last + 1]
        if gap in (COMMA, BRACKET):
            return True
        if site.ending == AT_MARK:
            return gap != SPACE and words.spaced[last + 1] != 0
        if site.ending == AT_PHRASE and gap != QUOTE:
            return words.role[last + 1] >= ARTICLE and gap != HYPHEN
        return gap != HYPHEN and gap != SYMBOL

    def _try_starts(
        self, text: str, site: Site, last: int, latest: int, found: list[Option]
    ) -> None:
        """Add the candidates that end at `last`, unless another spells far better."""
        best = _NO_CANDIDATE
        prepared = False
        for first in range(latest, -1, -1):
            self._scores[first] = _NO_CANDIDATE
            if not self._may_start(text, site, first, last):
                continue
            if not (site.is_announced or self._gives_first_letter(first, last)):
                continue
            if not prepared:
                self.aligner.prepare(last)
                prepared = True
            score = self.aligner.align(first)
            if site.is_announced:
                spells = self._is_plausible(first, last, score)
            else:
                spells = self._spells_cleanly(first, score)
            if spells:
                self._scores[first] = score
                best = max(best, score)
            else:
                self._scores[first] = _IMPLAUSIBLE
        if not prepared:
            return
        if site.is_announced:
            self._fetch_pairs(last, latest)
        for first in range(latest, -1, -1):
            score = self._scores[first]
            spells = score > _IMPLAUSIBLE and score >= best - _FAR_BEHIND
            if spells or (score != _NO_CANDIDATE and self._is_vouched_for(site, first, last)):
                found.append(self._scored(text, site, first, last))

    def _fetch_pairs(self, last: int, latest: int) -> None:
        """Fill `_keys`, and fetch what `_is_vouched_for` will ask about them."""
        short_key = self.written.key(0, self.written.count - 1)
        for first in range(latest + 1):
            if self._scores[first] != _NO_CANDIDATE:
                self._keys[first] = self.words.key(first, last)
        for first in range(latest + 1):
            if self._scores[first] != _NO_CANDIDATE:
                self._evidence.fetch(PRECEDED, short_key, self._keys[first])

    def _gives_first_letter(self, first: int, last: int) -> bool:
        """Say whether a word of the first token could start to spell the short form cleanly."""
        words = self.words
        wanted = self.short.letter[0]
        for word in range(first, min(last, words.token_end(first)) + 1):
            if wanted in (words.initial(word), words.sign[word], words.numeral[word]):
                return True
        return False

    def _is_vouched_for(self, site: Site, first: int, last: int) -> bool:
        """Say whether something other than its letters speaks for a candidate."""
        if not site.is_announced:
            return False
        if (site.is_given and first == 0) or self._is_name(first, last):
            return True
        is_chemical = self._scores[first] > _IMPLAUSIBLE and self.words.is_locant(first)
        return is_chemical or self.features.is_known_pair(first, last, self._keys[first])

    def _may_start(self, text: str, site: Site, first: int, last: int) -> bool:
        words = self.words
        wanted = self.short.letter[0]
        compound = words.spaced[first] and words.compound_end(first) > first
        if words.depth[first] != 0 and not (compound and words.depth[words.token_end(first)] == 0):
            # "(virtual) private network ((V)PN)"
            return text[site.short_start] == "(" and words.gap[first] >= BRACKET and first < last
        if words.gap[first] == COMMA and not words.spaced[first] and words.role[first] == NUMBER:
            return False
        if words.first_letter[last + 1] - words.first_letter[first] <= self.short.length:
            return False
        if words.initial(first) == wanted or words.sign[first] == wanted:
            return (
                words.role[first] != ARTICLE
                or words.is_capitalised(first)
                or words.gap[first + 1] == HYPHEN
            )
        return compound or (site.is_announced and words.role[first] < ARTICLE)

    def _spells_cleanly(self, first: int, score: int) -> bool:
        source = self.aligner.source[0]
        return (
            source >= 0
            and self.words.standing[source] == INITIAL
            and self.words.word_of[source] <= self.words.token_end(first)
            and score >= 3 * self.short.length
        )

    def _is_name(self, first: int, last: int) -> bool:
        """Say whether the words are a whole name in title case, which may be a translation."""
        words = self.words
        return (
            first < last
            and words.is_capitalised(first)
            and (first == 0 or words.role[first - 1] == ARTICLE or words.heads_a_name(first))
            and self.short.length > 1
            and self.short.capital[1] != 0
            and self._context.lower_case_words(first, last) == 0
        )

    def _is_plausible(self, first: int, last: int, score: int) -> bool:
        """Pass over the candidates that the trees would surely refuse."""
        short = self.short
        words = self.words
        if words.initial(first) == short.letter[0] or words.sign[first] == short.letter[0]:
            return score > -2 * short.length - 4
        if score <= _LEAST_LOOSE_SCORE or self._idle_words(first, last) > 1:
            return False
        token_end = words.compound_end(first) if words.spaced[first] else first
        used = False
        for k in range(short.length):
            if words.initial(first) == short.letter[k] and last - first <= short.length + 2:
                return True
            source = self.aligner.source[k]
            used = used or (source >= 0 and words.word_of[source] <= token_end)
        if used or first == 0:
            return score > -4 - 3 * (token_end - first)
        return score > 3 * short.length and last - first < short.length + 2

    def _idle_words(self, first: int, last: int) -> int:
        """Count the whole words that give no letter, and whose initial is not wanted elsewhere."""
        words = self.words
        idle = 0
        for word in range(first, last + 1):
            is_idle = words.role[word] <= NUMBER and words.depth[word] == 0
            is_idle = is_idle and words.spaced[word] != 0 and words.spaced[word + 1] != 0
            for k in range(self.short.length if is_idle else 0):
                source = self.aligner.source[k]
                if source >= 0:
                    is_idle = is_idle and words.word_of[source] != word
                else:
                    is_idle = is_idle and words.initial(word) != self.short.letter[k]
            idle += is_idle
        return idle

    def _scored(self, text: str, site: Site, first: int, last: int) -> Option:
        if not self._described:
            self.features.describe_site(text, site)
            self._context.note_site(text, site)
            self._described = True
        self.features.describe_candidate(first, last, self.aligner.align(first))
        self._context.describe(first, last)
        option = self._option(text, site, first, last)
        if self._forest is None:
            option.row = [self.features.row[at] for at in range(len(self.features.names))]
        else:
            option.margin = self._forest.margin(self.features.row)
        return option

    def _option(self, text: str, site: Site, first: int, last: int) -> Option:
        words = self.words
        end = site.end
        if last < self._own_words - 1:
            end = _with_closing_marks(
                text, words.end[last], words.start[last + 1], words.depth[last]
            )
        start = words.start[first]
        if words.spaced[first]:
            start = _with_opening_marks(text, start, site.start, words.depth[first])
        # This spares compiled code a call through Python.
        option = Option.__new__(Option)
        option._fill(site, start, end)
        return option


def _greek_letter(name: re.Match[str]) -> str:
    return _GREEK_LETTERS[name[0]]


def _with_opening_marks(text: str, start: int, limit: int, depth: int) -> int:
    """Extend a word's start over the bracket of `[3H]thymidine`, or the sign of `(+)-catechin`."""
    if start == limit or (depth == 0 and text[start - 1] != "-"):
        return start
    marked = start
    while marked > limit and text[marked - 1] in "()[]+-−/±":
        marked -= 1
    return marked if text[marked] in "([" else start


def _with_closing_marks(text: str, end: int, limit: int, depth: int) -> int:
    """Extend a word's end over the brackets that it closes, and a charge such as `Ca2+`."""
    while end < limit and (text[end] == "+" or (depth > 0 and text[end] in ")]}）")):
        depth -= text[end] != "+"
        end += 1
    return end
