"""A language's words in the form that the patterns match them in, and the quick checks on them."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property

from acronymist.identify.core.scan import Keywords, Sought
from acronymist.identify.patterns.cue_table import CueTable, key_words
from acronymist.identify.patterns.unspaced import UnspacedCues
from acronymist.lang.language import Language
from acronymist.lang.phrases import any_of, expanded
from acronymist.text.lazy_pattern import lazy_pattern
from acronymist.text.shapes import ONE_WORD

QUOTES = "[\"'*_`“”‘’]{0,3}"

_NAMING_KINDS = "plain", "abbreviating", "naming", "calling"


class CueWording:
    """For definitions in running prose. Patterns that few texts need are compiled on first use."""

    def __init__(self, language: Language) -> None:
        cues = self._cues = language.cues
        self.before_short = CueTable(cues.before_short, language)
        self.after_short = CueTable(cues.after_short, language)
        for_short = _of_kinds(cues.after_both, "plain", "abbreviating")
        self.for_short = lazy_pattern(rf"{QUOTES},?\s+{any_of(for_short)}\b")
        self.for_short_starts = Keywords({phrase[0] for phrase in expanded(for_short)})
        self.verbs_before_short = cues.verbs_before_short
        self.then_before_long = lazy_pattern(rf"{QUOTES}\s+{any_of(cues.then_before_long)}\s")
        self.then_before_short = cues.then_before_short
        self.copulas = Keywords(cues.copulas)
        self.articles = Keywords(language.vocabulary.articles)
        self.verb_cue_ends = Keywords(cues.verbs_before_short | cues.then_before_short)
        verbs = {phrase[0] for phrase in expanded(cues.verbs_before_long)}
        self.verb_stems = [verb for verb in verbs if not verb.startswith(tuple(verbs - {verb}))]
        self.plain = [
            cue
            for table in (cues.before_short, cues.after_short, cues.after_both)
            for cue in _of_kinds(table, "plain")
        ]
        self.plain_cue = lazy_pattern(any_of(self.plain))

    @cached_property
    def verb_before_long(self) -> re.Pattern[str]:
        """Matches "refer to L as" at the end of a stretch; its group is the long form."""
        verb, joint = any_of(self._cues.verbs_before_long), any_of(self.then_before_short)
        return re.compile(rf"\b{verb}\s+(?!{joint}\b)(\w[^.;]{{2,99}}?)\s+{joint}\Z")

    @cached_property
    def beside_plain_cue(self) -> re.Pattern[str]:
        """Matches a plain cue; its last group is the short form beside it, in any case."""
        cues = self._cues
        leading = any_of([*_of_kinds(cues.after_short, "leading"), *cues.adverbs])
        after = _of_kinds(cues.after_short, "plain") + _of_kinds(cues.after_both, "plain")
        gap = rf"\s+(?:{any_of(cues.adverbs)}\s+)?"
        return re.compile(
            rf"(?<![\w.-])({ONE_WORD}){QUOTES},?\s+(?:{leading}\s+){{0,3}}{any_of(after)}\b"
            rf"|\b{any_of(_of_kinds(cues.before_short, 'plain'), gap)}\s+{QUOTES}({ONE_WORD})"
        )


class BracketWording:
    """For what stands around a short form in its bracket, and joins the members of a series."""

    def __init__(self, language: Language) -> None:
        cues, words = language.cues, language.vocabulary
        # In a bracket, a cue's key word is enough: "(acronym: HR)".
        self.naming_words = key_words(
            _of_kinds(cues.before_short, *_NAMING_KINDS) + _of_kinds(cues.in_brackets, "naming")
        )
        leading = [
            *_of_kinds(cues.before_short, *_NAMING_KINDS, "restating", "offering"),
            *_of_kinds(cues.in_brackets, "leading"),
            *(self.naming_words | cues.adverbs | words.articles),
        ]
        lead_in = any_of(leading).replace(re.escape("*"), r"\w+")
        self.lead_in = lazy_pattern(rf"(?:{lead_in}[,:]?\s+)+", re.IGNORECASE)
        self.lead_in_starts = Keywords({phrase[0] for phrase in expanded(leading)})
        trailers = _of_kinds(cues.after_both, *_NAMING_KINDS)
        self.trailer = lazy_pattern(rf"""[\s"”’']+{any_of(trailers)}\s*\Z""")
        self.trailer_ends = (" ", *{phrase[-1] for phrase in expanded(trailers)})
        self.name_suffix = lazy_pattern(rf"\b{any_of(words.name_suffixes)}\Z")
        suffixes = any_of([each.rstrip(".") for each in words.name_suffixes])
        self.company = lazy_pattern(rf" {suffixes}\b")
        # As in the Danish "SMV'er". An English "'s" goes with the other padding.
        self.endings = tuple(mark for mark in language.writing.plural_marks if mark[0] in "'’")
        self.example = lazy_pattern(rf"{any_of(cues.examples)}[\s.,:]")
        self.link = lazy_pattern(rf"{any_of(words.linking_words | words.conjunctions)}\s")

        joints = words.joints | words.series_joints | words.range_joints
        joint = any_of(joints)
        self.joint_initials = "".join({each[0] for each in joints})
        self.joint_starts = Keywords({phrase[0] for phrase in expanded(joints)})
        self.joint = lazy_pattern(rf",?\s+{joint}\s+|[,;]\s+")
        self.member_joint = lazy_pattern(self.joint.pattern + "|/")
        self.respectively = lazy_pattern(rf"[,;]?\s*{any_of(words.respectively)}\s*\Z")
        self.respectively_ends = (" ", *words.respectively)
        phrase, bracket = r"(?:[\w'’+-]{1,30}+\s){1,6}", r"[(\[][^()\[\]]{1,40}+[)\]]"
        self.members_that_follow = lazy_pattern(
            rf"-?(?:,\s{phrase}{bracket}){{0,4}},?\s{joint}\s({phrase}){bracket}"
        )
        self.member_before = lazy_pattern(
            rf"\s[(\[][^()\[\]]{{1,30}}+[)\]],?\s(?:{any_of(words.joints)}\s)?-?([\w-]{{1,20}}+)\Z"
        )


class ListWording:
    """For the heading of a list of abbreviations, and for what is no part of its entries."""

    def __init__(self, language: Language) -> None:
        titles = language.headings
        self.column_titles = titles.column_titles
        self.articles = Keywords(language.vocabulary.articles)
        self.joints = tuple(f"{word} " for word in language.vocabulary.joints)
        self.heading = lazy_pattern(
            rf"""(?:{any_of(titles.abbreviations)}|(?P<glossary>{any_of(titles.glossary)}))
            (?:[ ](?:&|{any_of(titles.fillers + titles.abbreviations)}))*[*_]{{0,3}}
            (?:[ ]?[:.：—][*_]{{0,3}}\s*|[ \t]*[\r\n]\s*|[ ]*[\t|][^\r\n]{{0,60}}[\r\n]\s*)""",
            re.VERBOSE | re.IGNORECASE,
        )


class Wording:
    """All of the above, and the keywords that the scan must report for them."""

    def __init__(self, language: Language) -> None:
        self.cues = CueWording(language)
        self.brackets = BracketWording(language)
        self.lists = ListWording(language)
        self.unspaced = None if language.writing.has_spaces else UnspacedCues(language)
        titles = language.headings.abbreviations + language.headings.glossary
        self.keywords = Sought(
            key_words(self.cues.plain) | {phrase[0] for phrase in expanded(titles)}
        )


wording_of = cache(Wording)


def _of_kinds(table: Mapping[str, Iterable[str]], *kinds: str) -> list[str]:
    return [phrase for kind in kinds for phrase in table.get(kind, ())]
