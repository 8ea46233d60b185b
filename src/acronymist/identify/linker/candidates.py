"""Listing the runs of words at a site that could be its long form, and scoring them."""

from acronymist.identify.core.alignment import Aligner
from acronymist.identify.core.codes import (
    ARTICLE,
    BRACKET,
    COMMA,
    HYPHEN,
    INITIAL,
    MAX_SHORT_LETTERS,
    NUMBER,
    QUOTE,
    SPACE,
    SYMBOL,
)
from acronymist.identify.core.evidence import Evidence
from acronymist.identify.core.features import Features
from acronymist.identify.core.forest import Forest
from acronymist.identify.core.site import (
    ABBREVIATING_CUE,
    ABBREVIATIONS_HEADING,
    LONG_IN_BRACKETS,
    NAMING_CUE,
    NO_EXTRA_WORDS,
    SHARED_WORDS,
    Site,
)
from acronymist.identify.core.words import Words
from acronymist.lang.language import ENGLISH, Language

# Long forms may follow a few words of introduction: "(also known as the ...)".
_MAX_LEAD_IN = 5


class Option:
    """A candidate long form: its extent in the text, and its log-odds or its features."""

    def __init__(self, site: Site, start: int, end: int) -> None:
        self.site = site
        self.start = start
        self.end = end
        self.margin = 0.0
        self.row: list[int] = []


class Workspace:
    """The arrays that one thread needs. With no `forest`, options keep their rows, for training."""

    def __init__(
        self, evidence: Evidence, forest: Forest | None, language: Language = ENGLISH
    ) -> None:
        self.short = Words(language)
        self.words = Words(language)
        self.aligner = Aligner(self.short, self.words)
        self.features = Features(self.aligner, evidence)
        self._forest = forest
        self._own_words = 0
        self._described = False

    def load(self, text: str, site: Site) -> bool:
        """Read the site's short form and words, and say whether they could hold a definition."""
        self.short.clear()
        self.words.clear()
        self._described = False
        if not self.short.read(text, site.short_start, site.short_end, False):
            return False
        if not 0 < self.short.length <= MAX_SHORT_LETTERS:
            return False
        if not self.words.read(text, site.start, site.end, True):
            return False
        self._own_words = self.words.count
        return self._own_words > 0 and self.words.read(
            text, site.joined_start, site.joined_end, True
        )

    def options(self, text: str, site: Site) -> list[Option]:
        """Return the site's candidates that are worth a score."""
        found: list[Option] = []
        if not self.load(text, site):
            return found
        if site.long_form_follows():
            for last in range(self.words.count):
                if self._may_end(site, last):
                    self._try_starts(text, site, last, min(last, self._lead_in(site)), found)
        else:
            self._try_starts(text, site, self.words.count - 1, self._own_words - 1, found)
        return found

    def _lead_in(self, site: Site) -> int:
        if site.pattern == LONG_IN_BRACKETS:
            return _MAX_LEAD_IN
        return 1 if self.words.role[0] == ARTICLE else 0

    def _may_end(self, site: Site, last: int) -> bool:
        words = self.words
        if last == words.count - 1:
            return True
        if (words.depth[last + 1] > 0 and words.depth[last] > 0) or words.role[last] >= ARTICLE:
            return False
        gap = words.gap[last + 1]
        if site.heading == ABBREVIATIONS_HEADING and site.other_items > 1:
            # An entry of a list of abbreviations is whole, up to a mark that opens a remark.
            return gap in (COMMA, BRACKET) or (gap != SPACE and words.spaced[last + 1] != 0)
        if site.pattern == LONG_IN_BRACKETS and gap != COMMA and gap != BRACKET and gap != QUOTE:
            return words.role[last + 1] >= ARTICLE and gap != HYPHEN
        return gap != HYPHEN and gap != SYMBOL

    def _try_starts(
        self, text: str, site: Site, last: int, latest: int, found: list[Option]
    ) -> None:
        # Where little announces a definition, only a clean spelling from the first letter will do.
        strict = site.extra_words != NO_EXTRA_WORDS or not (
            site.pattern <= LONG_IN_BRACKETS
            or site.heading
            or site.other_items
            or site.cue >= NAMING_CUE
        )
        strict = strict or site.pattern == SHARED_WORDS
        prepared = False
        for first in range(latest, -1, -1):
            if not self._may_start(first, last, strict):
                continue
            if not prepared:
                self.aligner.prepare(last)
                prepared = True
            score = self.aligner.align(first)
            if (
                self._spells_cleanly(first, score)
                if strict
                else self._is_plausible(site, first, last, score)
                or self.features.is_known_pair(first, last)
            ):
                found.append(self._option(text, site, first, last, score))

    def _may_start(self, first: int, last: int, strict: bool) -> bool:
        words = self.words
        wanted = self.short.letter[0]
        compound = words.spaced[first] and not words.spaced[first + 1]
        if words.depth[first] != 0 and not (compound and words.depth[words.token_end(first)] == 0):
            return False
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
        return compound or (not strict and words.role[first] < ARTICLE)

    def _spells_cleanly(self, first: int, score: int) -> bool:
        source = self.aligner.source[0]
        return (
            source >= 0
            and self.words.standing[source] == INITIAL
            and self.words.word_of[source] <= self.words.token_end(first)
            and score >= 3 * self.short.length
        )

    def _is_plausible(self, site: Site, first: int, last: int, score: int) -> bool:
        """Pass over the candidates that the trees would surely refuse."""
        if (
            site.long_form_follows()
            and first == 0
            and (site.heading or site.other_items or site.cue == ABBREVIATING_CUE)
        ):
            return True
        words = self.words
        opens = words.initial(first) == self.short.letter[0]
        used = False
        token_end = words.token_end(first) if words.spaced[first] else first
        for k in range(self.short.length):
            source = self.aligner.source[k]
            used = used or (source >= 0 and words.word_of[source] <= token_end)
            opens = opens or (
                words.initial(first) == self.short.letter[k]
                and last - first <= self.short.length + 2
            )
        if opens or words.sign[first] == self.short.letter[0]:
            return score > -4 * self.short.length - 8
        if used or first == 0:
            return score > -4 - 3 * (token_end - first)
        return score > 3 * self.short.length and last - first < self.short.length + 2

    def _option(self, text: str, site: Site, first: int, last: int, score: int) -> Option:
        words = self.words
        if not self._described:
            self.features.describe_site(text, site)
            self._described = True
        self.features.describe_candidate(first, last, score)
        end = site.end
        if last < self._own_words - 1:
            end = _with_closing_marks(
                text, words.end[last], words.start[last + 1], words.depth[last]
            )
        start = words.start[first]
        if words.spaced[first]:
            start = _with_opening_marks(text, start, site.start, words.depth[first])
        option = Option(site, start, end)
        if self._forest is None:
            option.row = list(self.features.row[: len(self.features.names)])
        else:
            option.margin = self._forest.margin(self.features.row)
        return option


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
