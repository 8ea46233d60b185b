# cython: boundscheck=False, wraparound=False
"""Describing a candidate long form to the linker, as a row of whole numbers."""

import re
from functools import lru_cache

from acronymist.identify.core.alignment import Aligner
from acronymist.identify.core.codes import (
    ARTICLE,
    BOUNDARY,
    CLAUSE,
    COMMA,
    CONJUNCTION,
    CONTENT,
    HYPHEN,
    INITIAL,
    MAX_FEATURES,
    MAX_WORDS,
    NUMBER,
)
from acronymist.identify.core.evidence import (
    BEFORE,
    BRACKETED,
    DEFINED,
    FIRST,
    INSIDE,
    LAST,
    LISTED,
    PAIR,
    PRECEDED,
    WORD,
    Evidence,
    cased_key,
)
from acronymist.identify.core.site import Site
from acronymist.identify.core.words import Words, integers
from acronymist.lang.language import ENGLISH
from acronymist.lang.phrases import any_of
from acronymist.text.shapes import ROMAN_NUMERAL, UNIT

_ABSENT = -1
_ACRONYM, _ROMAN, _UNIT, _POINTER = range(4)
_KINDS = {"roman": _ROMAN, "unit": _UNIT, "pointer": _POINTER}
_KEYWORDS = ENGLISH.vocabulary.shouted_keywords
_NO_ACRONYM = re.compile(
    rf"(?P<roman>(?i:{ROMAN_NUMERAL.pattern}))\Z|(?P<unit>{UNIT.pattern})\Z"
    rf"|(?P<pointer>(?i:{any_of(ENGLISH.vocabulary.pointers)})(?![\w-]))",
    re.VERBOSE,
)

# A short form that is defined is mostly used again soon, if the text goes on long enough to tell.
_REUSE_WINDOW = 1500
_REUSE_MINIMUM = 300


@lru_cache(maxsize=1 << 12)
def _other_kind(form: str) -> int:
    known = _NO_ACRONYM.match(form)
    return _KINDS[known.lastgroup or ""] if known else _ACRONYM


class Features:
    """Fills `row`: first with what holds for a whole site, then for each of its candidates.

    A feature is named where it is computed. `names` lists them once a whole row is filled. Stored
    linkers hold these names, so they stay, and new ones go at the end of `Context`'s part.

    `written` is the short form as it stands, and the aligner's has `β` for a "beta" in it.
    """

    def __init__(self, written: Words, aligner: Aligner, evidence: Evidence) -> None:
        self.written = written
        self.aligner = aligner
        self.short = aligner.short
        self.words = aligner.words
        self.evidence = evidence
        self.row = integers(MAX_FEATURES)
        self.names: list[str] = []
        self._named = 0
        self._filled = 0
        self._site_features = 0
        self.short_key = 0
        self.used = integers(MAX_WORDS)

    def put(self, name: str, value: int) -> None:
        """Set the next feature of the row."""
        if self._filled == self._named:
            self.names.append(name)
            self._named += 1
        self.row[self._filled] = value
        self._filled += 1

    def describe_site(self, text: str, site: Site) -> None:
        """Describe the pattern and the short form."""
        self._filled = 0
        self.put("pattern", site.pattern)
        self.put("cue", site.cue)
        self.put("place", site.items_before)
        self.put("company", min(site.other_items, 5))
        self.put("partial", site.extra_words)
        self.put("headed", site.heading)
        self.put("owns_joined", site.owns_joined)
        self._describe_short_form(text[site.short_start : site.short_end], text, site.short_end)
        attached = site.end < site.short_start <= site.end + 1
        self.put("no_space_before", attached and text[site.end] == "(")
        self._site_features = self._filled

    def _describe_short_form(self, form: str, text: str, end: int) -> None:
        short = self.written
        cased = cased_key(short)
        self.evidence.fetch(BRACKETED, cased, 0)
        self.evidence.fetch(DEFINED, cased, 0)
        self.evidence.fetch(WORD, short.hashed[0], 0)
        spaces = 0
        for character in form:
            spaces += character == " "
        capitals = 0
        digits = 0
        for index in range(short.length):
            capitals += short.capital[index]
            digits += short.is_digit(index)
        self.put("short_letters", short.length - digits)
        self.put("short_capitals", capitals)
        self.put("short_lower_case", short.length - digits - capitals)
        self.put("short_digits", digits)
        self.put("short_parts", short.count)
        self.put("short_spaces", spaces)
        self.put("short_starts_with", 2 if short.is_digit(0) else short.capital[0])
        kind = _ACRONYM
        if capitals < 3 or form[0] in "IVX" or spaces:
            kind = _other_kind(form)
        self.put("short_is_unit", kind == _UNIT and capitals < short.length)
        self.put("short_is_roman", kind == _ROMAN)
        self.put("short_is_pointer", kind == _POINTER)
        self.put("short_is_keyword", form in _KEYWORDS)
        commonest = 0
        for word in range(short.count):
            if short.first_letter[word + 1] - short.first_letter[word] > 1:
                commonest = max(commonest, self.evidence.level(WORD, short.hashed[word], 0))
        self.put("short_as_word", commonest)
        bracketed = self.evidence.level(BRACKETED, cased, 0)
        defined = self.evidence.level(DEFINED, cased, 0)
        self.put("short_bracketed", bracketed)
        self.put("short_defined_share", defined - bracketed)
        reused = _ABSENT
        if len(text) - end >= _REUSE_MINIMUM:
            reused = text.find(form, end, end + _REUSE_WINDOW) >= 0
        self.put("short_reused", reused)
        self.short_key = short.key(0, short.count - 1)

    def describe_candidate(self, first: int, last: int, score: int) -> None:
        """Describe the words `first` to `last`, which the aligner has just aligned."""
        self._filled = self._site_features
        self.put("score", score)
        self.put("score_per_letter", (10 * score + 10_000 * self.short.length) // self.short.length)
        self._describe_matches(first, last)
        self._describe_skips(first, last)
        self._describe_initials(first, last)
        self._describe_leftovers(first, last)
        self._describe_phrase(first, last)
        self._describe_surroundings(first, last)
        self._describe_evidence(first, last)

    def _describe_matches(self, first: int, last: int) -> None:
        short = self.short
        words = self.words
        initials = 0
        runs = 0
        scattered = 0
        mid_word_entries = 0
        missed_letters = 0
        missed_digits = 0
        previous = -2
        for word in range(first, last + 1):
            self.used[word] = 0
        for k in range(short.length):
            index = self.aligner.source[k]
            if index < 0:
                missed_digits += short.is_digit(k)
                missed_letters += not (short.is_digit(k) or self.aligner.is_plural_ending(k))
                continue
            if words.standing[index] >= BOUNDARY:
                initials += 1
            elif index == previous + 1:
                runs += 1
            elif not self.aligner.is_plural_ending(k):
                scattered += 1
                mid_word_entries += not self.used[words.word_of[index]]
            self.used[words.word_of[index]] += 1
            previous = index
        self.put("initials", initials)
        self.put("initials_share", 100 * initials // short.length)
        self.put("runs", runs)
        self.put("scattered", scattered)
        self.put("mid_word_entries", mid_word_entries)
        self.put("missed_letters", missed_letters)
        self.put("missed_digits", missed_digits)
        self.put("missed_share", 100 * missed_letters // short.length)
        source = self.aligner.source[0]
        self.put("first_letter_standing", words.standing[source] if source >= 0 else _ABSENT)
        self.put("starts_with_first_letter", source == words.first_letter[first])
        source = self.aligner.source[short.length - 1]
        self.put("last_letter_standing", words.standing[source] if source >= 0 else _ABSENT)

    def _describe_skips(self, first: int, last: int) -> None:
        words = self.words
        skipped = 0
        leading = _ABSENT
        run = 0
        longest_run = 0
        function_words_used = 0
        for word in range(first, last + 1):
            if self.used[word]:
                leading = run if leading == _ABSENT else leading
                function_words_used += words.role[word] >= ARTICLE
                run = 0
            elif words.role[word] == CONTENT and words.depth[word] == 0:
                skipped += 1
                run += 1
                longest_run = max(longest_run, run)
        self.put("skipped_words", skipped)
        self.put("skipped_leading", leading)
        self.put("skipped_trailing", run)
        self.put("skipped_in_a_row", longest_run)
        self.put("function_words_used", function_words_used)
        self.put("letters_from_first_word", self.used[first])
        self.put("letters_from_last_word", self.used[last])

    def _describe_initials(self, first: int, last: int) -> None:
        """Match in any order, for `UTC` and its like."""
        short = self.short
        words = self.words
        taken = 0
        matched = 0
        spare = 0
        first_matched = 0
        for word in range(first, last + 1):
            if words.role[word] >= ARTICLE or words.depth[word] > 0:
                continue
            found = self.free_letter(words.initial(word), words.sign[word], taken)
            taken |= found
            matched += found != 0
            spare += found == 0
            first_matched |= found != 0 and word == first
        unexplained = 0
        for k in range(short.length):
            unexplained += not (taken >> k & 1 or self.aligner.is_plural_ending(k))
        self.put("any_order_matched", matched)
        self.put("any_order_spare_words", spare)
        self.put("any_order_spare_letters", unexplained)
        self.put("any_order_misfit", spare + unexplained)
        self.put("any_order_first_word", first_matched)
        before = first > 0 and words.role[first - 1] < ARTICLE
        fits = before and self.free_letter(words.initial(first - 1), 0, taken) != 0
        self.put("word_before_would_fit", fits)

    def _describe_leftovers(self, first: int, last: int) -> None:
        """Match the letters that the alignment missed with the words that it skipped.

        This explains `IFN-γ` for "gamma interferon" and `ICa` for "Ca current".
        """
        short = self.short
        words = self.words
        taken = 0
        absent = 0
        for k in range(short.length):
            if self.aligner.source[k] >= 0:
                taken |= 1 << k
            elif not (short.is_digit(k) or self.aligner.is_plural_ending(k)):
                absent += not self._holds_letter(first, last, short.letter[k])
        explained = 0
        idle = 0
        first_explains = False
        for word in range(first, last + 1):
            if not self.used[word] and words.role[word] <= NUMBER and words.depth[word] == 0:
                found = self.free_letter(words.initial(word), words.sign[word], taken)
                taken |= found
                explained += found != 0
                idle += (found == 0) & words.spaced[word] & words.spaced[word + 1]
                first_explains = first_explains or (found != 0 and word == first)
        self.put("absent_letters", absent)
        self.put("leftovers_explained", explained)
        self.put("first_explains_leftover", first_explains)
        self.put("idle_tokens", idle)
        self.put("first_letter_missed", self.aligner.source[0] < 0)
        self.put("short_ends_with_digit", short.is_digit(short.length - 1))

    def _holds_letter(self, first: int, last: int, letter: int) -> bool:
        words = self.words
        index = words.first_letter[first]
        while index < words.first_letter[last + 1] and words.letter[index] != letter:
            index += 1
        return index < words.first_letter[last + 1]

    def free_letter(self, letter: int, sign: int, taken: int) -> int:
        """Return the bit of the first letter of the short form that fits and is not taken."""
        bit = 1
        for k in range(self.short.length):
            if not taken & bit and (self.short.letter[k] == letter or self.short.letter[k] == sign):
                return bit
            bit <<= 1
        return 0

    def _describe_phrase(self, first: int, last: int) -> None:
        words = self.words
        content = 0
        capitalised = 0
        commas = 0
        asides = 0
        clause_words = 0
        conjunctions = 0
        articles = 0
        repeats_short = 0
        for word in range(first, last + 1):
            role = words.role[word]
            content += role <= NUMBER and words.depth[word] == 0
            capitalised += role == CONTENT and words.is_capitalised(word) and words.depth[word] == 0
            commas += word > first and words.gap[word] == COMMA and words.spaced[word] != 0
            asides += words.depth[word] > 0 and words.spaced[word] != 0
            clause_words += role == CLAUSE
            conjunctions += role == CONJUNCTION
            articles += role == ARTICLE
            repeats_short |= words.key(word, word) == self.short_key
        letters = words.first_letter[last + 1] - words.first_letter[first]
        capitals = 0
        for index in range(words.first_letter[first], words.first_letter[last + 1]):
            capitals += words.capital[index] & (words.standing[index] != INITIAL)
        self.put("words", last - first + 1)
        self.put("content_words_over_letters", content - self.short.length)
        self.put("length_ratio", 10 * letters // self.short.length)
        self.put("capitalised_share", 100 * capitalised // max(content, 1))
        self.put("inner_capitals_share", 100 * capitals // letters)
        self.put("commas", commas)
        self.put("asides", asides)
        self.put("clause_words", clause_words)
        self.put("conjunctions", conjunctions)
        self.put("articles", articles)
        self.put("repeats_short", repeats_short)

    def _describe_surroundings(self, first: int, last: int) -> None:
        words = self.words
        self.put("first_role", words.role[first])
        self.put("first_capitalised", words.is_capitalised(first))
        self.put("first_length", words.first_letter[first + 1] - words.first_letter[first])
        self.put("first_is_hyphenated", first < last and words.gap[first + 1] == HYPHEN)
        self.put("last_role", words.role[last])
        self.put("first_token_words", words.token_end(first) - first)
        self.put("spaced_before", words.spaced[first])
        self.put("gap_before", words.gap[first])
        self.put("gap_after", words.gap[last + 1])
        self.put("words_after", words.count - 1 - last)
        has_before = first > 0
        self.put("role_before", words.role[first - 1] if has_before else _ABSENT)
        length = words.first_letter[first] - words.first_letter[first - 1] if has_before else 0
        self.put("length_before", length)
        self.put("cuts_off_prefix", length if words.gap[first] == HYPHEN else _ABSENT)
        self.put("capitalised_before", has_before and words.is_capitalised(first - 1))
        self.put(
            "same_initial_before", has_before and words.initial(first - 1) == self.short.letter[0]
        )
        self.put("role_after", words.role[last + 1] if last + 1 < words.count else _ABSENT)

    def _describe_evidence(self, first: int, last: int) -> None:
        words = self.words
        evidence = self.evidence
        key = words.key(first, last)
        longer_key = words.key(first - 1, last) if first > 0 else key
        shorter_key = words.key(first + 1, last) if first < last else key
        self._fetch_evidence(first, last, key, longer_key, shorter_key)
        preceded = evidence.level(PRECEDED, self.short_key, key)
        longer = 0
        cohesion = _ABSENT
        before_inside = _ABSENT
        if first > 0:
            longer = evidence.level(PRECEDED, self.short_key, longer_key)
            cohesion = evidence.level(INSIDE, words.hashed[first - 1], words.hashed[first])
            before_inside = self._opening_odds(words.hashed[first - 1])
        shorter = evidence.level(PRECEDED, self.short_key, shorter_key)
        self.put("pair_seen", evidence.level(PAIR, self.short_key, key))
        self.put("pair_preceded", preceded)
        self.put("pair_preceded_over_longer", preceded - longer)
        self.put("pair_preceded_over_shorter", preceded - shorter)
        self.put("first_frequency", evidence.level(WORD, words.hashed[first], 0))
        self.put("first_opens_long_forms", self._opening_odds(words.hashed[first]))
        self.put("before_opens_long_forms", before_inside)
        self.put("before_cohesion", cohesion)
        closes = evidence.level(LAST, words.hashed[last], 0)
        self.put("last_closes_long_forms", closes)
        self.put("last_closing_share", closes - evidence.level(WORD, words.hashed[last], 0))

    def _fetch_evidence(self, first: int, last: int, key: int, longer: int, shorter: int) -> None:
        """Fetch what the row will ask about a candidate, `Context`'s part included."""
        evidence, words = self.evidence, self.words
        before, after = words.hashed[max(first - 1, 0)], words.hashed[min(first + 1, last)]
        evidence.fetch(PAIR, self.short_key, key)
        evidence.fetch(LISTED, self.short_key, key)
        evidence.fetch(PRECEDED, self.short_key, key)
        evidence.fetch(PRECEDED, self.short_key, longer)
        evidence.fetch(PRECEDED, self.short_key, shorter)
        evidence.fetch(INSIDE, before, words.hashed[first])
        evidence.fetch(INSIDE, words.hashed[first], after)
        evidence.fetch(FIRST, before, 0)
        evidence.fetch(BEFORE, before, 0)
        evidence.fetch(FIRST, words.hashed[first], 0)
        evidence.fetch(BEFORE, words.hashed[first], 0)
        evidence.fetch(WORD, words.hashed[first], 0)
        evidence.fetch(LAST, words.hashed[last], 0)
        evidence.fetch(WORD, words.hashed[last], 0)

    def _opening_odds(self, word: int) -> int:
        """Return how much more often a word opens a long form than stands before one."""
        return self.evidence.level(FIRST, word, 0) - self.evidence.level(BEFORE, word, 0)

    def is_known_pair(self, first: int, last: int, key: int) -> bool:
        """Say whether the corpus has these words before this short form, and as a whole phrase.

        `key` is the words' own.
        """
        self.short_key = self.written.key(0, self.written.count - 1)
        level = self.evidence.level(PRECEDED, self.short_key, key)
        if level == 0 or first == 0:
            return level > 0
        return level > self.evidence.level(
            PRECEDED, self.short_key, self.words.key(first - 1, last)
        )
