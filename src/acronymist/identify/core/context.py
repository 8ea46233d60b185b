# cython: boundscheck=False, wraparound=False
"""The rest of a candidate's row: the name or compound it is cut from."""

from acronymist.identify.core.codes import (
    ARTICLE,
    CLAUSE,
    COMMA,
    CONTENT,
    HYPHEN,
    LINK,
    NUMBER,
    PEOPLE,
    QUOTE,
)
from acronymist.identify.core.evidence import INSIDE, LISTED
from acronymist.identify.core.features import Features
from acronymist.identify.core.scan import is_word_character
from acronymist.identify.core.site import Site

_ABSENT = -1
_UNKNOWN = 99
_JOINT_LENGTH = 6


class Context:
    """Goes on filling a row where `Features` stops. Linkers that are older ignore this part."""

    def __init__(self, features: Features) -> None:
        self._features = features
        self._aligner = self._features.aligner
        self._short = self._features.short
        self._words = self._features.words
        self._evidence = self._features.evidence
        self._site = Site(0, 0, 0, 0, 0)
        self._marks = 0
        self._attached = 0
        self._has_sibling = False

    def note_site(self, text: str, site: Site) -> None:
        """Work out what holds for all of a site's candidates."""
        self._site = site
        self._marks = 0
        for index in range(site.short_start, site.short_end):
            character = text[index]
            mark = 3 if character in "([" else 2 if character == "/" else character == "."
            self._marks = max(self._marks, mark)
        self._has_sibling = site.other_items + site.extra_words > 0 and _has_sibling(text, site)
        after = site.short_end + 1
        self._attached = 0
        if after < len(text) and text[after - 1] in ")]":
            self._attached = 2 if is_word_character(text[after]) else text[after] == "-"

    def describe(self, first: int, last: int) -> None:
        """Describe the words `first` to `last`, after `Features` has."""
        features = self._features
        features.put("words_between", self._site.words_between)
        features.put("spelled_entries", self._site.spelled_entries)
        features.put("is_trade", self._site.is_trade)
        features.put("has_sibling", self._has_sibling)
        features.put("short_marks", self._marks)
        features.put("bracket_attached", self._attached)
        self._describe_name(first, last)
        self._describe_compounds(first, last)
        self._describe_spare_letters(first, last)
        self._describe_evidence(first, last)

    def name_words_before(self, first: int) -> int:
        """Count the capitalised words that go on a name leftwards, or -1 if it starts none."""
        words = self._words
        if words.role[first] != CONTENT or not words.is_capitalised(first):
            return _ABSENT
        count = 0
        word = first - 1
        while word >= 0 and words.role[word] != CLAUSE and words.gap[word + 1] != QUOTE:
            if words.role[word] == CONTENT:
                if not words.is_capitalised(word):
                    break
                count += 1
            word -= 1
        return count

    def lower_case_words(self, first: int, last: int) -> int:
        """Count the words that a name in title case would have capitalised."""
        words = self._words
        count = 0
        for word in range(first, last + 1):
            if words.spaced[word] and words.depth[word] == 0 and not words.is_capitalised(word):
                count += words.role[word] == CONTENT or words.role[word] == CLAUSE
        return count

    def _describe_name(self, first: int, last: int) -> None:
        features = self._features
        words = self._words
        lower_case = self.lower_case_words(first, last)
        before = self.name_words_before(first)
        features.put("lower_case_words", lower_case)
        features.put("name_words_before", before if lower_case == 0 else _ABSENT)
        opens = first == 0 or words.role[first - 1] == ARTICLE or words.gap[first] == COMMA
        is_name = lower_case == 0 and before >= 0
        features.put("is_whole_name", (before == 0) + opens if is_name else 0)
        head = first
        while head < last and words.role[head + 1] != LINK:
            head += 1
        features.put("heads_a_body", head - first if words.heads_a_name(head) else _ABSENT)
        features.put("body_before", first > 1 and words.heads_a_name(first - 2))
        features.put("last_is_people", words.kind[last] == PEOPLE)
        capitalised = 0
        for word in range(last + 1, words.count):
            capitalised += words.is_capitalised(word)
        after = words.count - 1 - last
        features.put("capitalised_after", 100 * capitalised // after if after else _ABSENT)

    def _describe_compounds(self, first: int, last: int) -> None:
        features = self._features
        words = self._words
        cut = 0
        while first - cut > 0 and (
            not words.spaced[first - cut] or words.follows_locant(first - cut)
        ):
            cut += 1
        features.put("cuts_off_words", cut)
        features.put("cuts_off_locant", cut > 0 and words.is_locant(first - cut))
        features.put(
            "starts_with_locant", words.is_locant(first) and words.compound_end(first) > first
        )
        compounds = 0
        unused = 0
        word = first
        while word <= last:
            end = min(last, words.compound_end(word))
            taken = 0
            for part in range(word, end + 1):
                taken += features.used[part]
            if words.depth[word] == 0 and (end > word or words.role[word] == CONTENT):
                compounds += 1
                unused += taken == 0
            word = end + 1
        features.put("compounds_over_letters", compounds - self._short.length)
        features.put("unused_compounds", unused)
        features.put("last_is_hyphenated", last > first and words.gap[last] == HYPHEN)
        features.put("first_ending", self._ending(first))
        features.put("ending_before", self._ending(first - 1) if first > 0 else _ABSENT)

    def _ending(self, word: int) -> int:
        """Tell verbs and plurals, which seldom open a long form, from adjectives and acronyms."""
        end = self._words.first_letter[word + 1] - 1
        if self._words.capital[end] or self._words.is_digit(end):
            return 0
        letter = self._words.letter[end]
        if letter == ord("l") or letter == ord("c"):
            return 1
        return 5 if letter == ord("s") else 4 if letter == ord("g") else 2 + (letter == ord("d"))

    def _describe_spare_letters(self, first: int, last: int) -> None:
        """Explain what the alignment missed: the 3 of `W3C`, the 8 of `K8s`, or an earlier word."""
        features = self._features
        short = self._short
        words = self._words
        taken = 0
        signs = 0
        number = 0
        for k in range(short.length):
            source = self._aligner.source[k]
            if source >= 0 or self._aligner.is_plural_ending(k):
                taken |= 1 << k
                signs += source >= 0 and words.letter[source] != short.letter[k]
            elif short.is_digit(k):
                number = (10 * number + short.letter[k] - ord("0")) % 1000
        echoes = 0
        skipped = 0
        for word in range(first, last + 1):
            if not features.used[word] and words.role[word] == CONTENT:
                skipped += 1
                echoes += features.free_letter(words.initial(word), 0, 0) != 0
        letters = words.first_letter[last + 1] - words.first_letter[first]
        repeats = number > 1 and echoes > 0 and echoes % (number - 1) == 0 and skipped <= echoes + 1
        features.put("signs_used", signs)
        features.put("skipped_echoes", echoes)
        features.put("number_is_a_count", repeats or (first == last and number == letters - 2))
        distance = _UNKNOWN
        for word in range(max(0, first - 5), first):
            fits = features.free_letter(words.initial(word), words.sign[word], taken)
            if fits and words.role[word] <= NUMBER:
                distance = first - word
        features.put("spare_letter_fits_before", distance)

    def _describe_evidence(self, first: int, last: int) -> None:
        features = self._features
        words = self._words
        cohesion = _ABSENT
        if first < last:
            cohesion = self._evidence.level(INSIDE, words.hashed[first], words.hashed[first + 1])
        features.put("first_cohesion", cohesion)
        key = words.key(first, last)
        features.put("pair_listed", self._evidence.level(LISTED, features.short_key, key))


def _has_sibling(text: str, site: Site) -> bool:
    """Say whether a short form is one of a family, as in "two kinases (JNK1 and JNK2)"."""
    start, end = site.short_start, site.short_end
    if end - start < 3 or not text[end - 1].isdigit():
        return False
    stem, reach = text[start : end - 1], end - start + _JOINT_LENGTH
    return (
        text.find(stem, max(0, start - reach), start) >= 0 or text.find(stem, end, end + reach) >= 0
    )
