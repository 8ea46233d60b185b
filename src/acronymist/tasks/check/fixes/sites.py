"""What the words around a fault say of whether it may be edited, and whether that is safe."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from acronymist._results import Span
from acronymist.identify.mentions.shouting import is_ordinary
from acronymist.lang.catalogue import language_of_passage
from acronymist.lang.language import ENGLISH, Language
from acronymist.tasks.check.manuscript import Manuscript
from acronymist.tasks.editing.fixes import SourceEdit
from acronymist.tasks.editing.guards import (
    is_inside_a_name,
    is_talked_about,
    marked_extents,
    unmarked_extents,
)
from acronymist.tasks.editing.labels import is_in_a_label
from acronymist.tasks.editing.placing import Rewrite, all_placed, touches_markup
from acronymist.tasks.passages import Role
from acronymist.text.extents import Extents
from acronymist.text.sentences import ends_sentence

_REACH = 80
_WORD_BEFORE = re.compile(r"([^\W_]+)\s+\Z")
_WORD_AFTER = re.compile(r"\s+([^\W_]+)")
_FREE_BEFORE = re.compile(r"(?:\A|[\s(])\Z")
_FREE_AFTER = re.compile(r"\Z|\s|[.,;:!?)](?![^\W_])")
_LABEL_GOES_ON = re.compile(r"\s*(?:[:=–—]|-\s|\.)")
_PLAIN_WORDS = re.compile(r"[A-Za-z0-9À-ÖØ-öø-ÿЁА-яё ,/'’()-]*")


class Mend(NamedTuple):
    """What mends a fault at one place. Without edits, nothing can."""

    message: str
    edits: list[SourceEdit]
    is_safe: bool


class Sites:
    """Answers questions about stretches of one manuscript."""

    def __init__(self, manuscript: Manuscript) -> None:
        self.manuscript, self.text = manuscript, manuscript.text
        # In LaTeX, how often each macro writes a short form, once that has been counted.
        self.commands: Counter[str] | None = None
        self._marked = cache(lambda number: Extents(marked_extents(manuscript.pages[number])))
        # These are slow to find, so only the passages that have a fault are searched.
        self._unmarked = cache(lambda a, b: Extents(unmarked_extents(manuscript.text[a:b])))
        self._language = cache(lambda page, a, b: language_of_passage(manuscript.pages[page], a, b))

    def span(self, start: int, end: int) -> Span:
        """Return a stretch of the manuscript."""
        return Span(self.text[start:end], start, end)

    def language(self, span: Span) -> Language:
        """Return the language of the passage that a span is in."""
        passage = self.manuscript.passage(span)
        shift = self.manuscript.starts[passage.page]
        return self._language(passage.page, passage.start - shift, passage.end - shift)

    def is_english(self, span: Span) -> bool:
        """Say whether what is known of English, and of editing it safely, holds at a span."""
        return self.manuscript.is_english and self.language(span) is ENGLISH

    def edits(self, rewrites: Iterable[Rewrite]) -> list[SourceEdit]:
        """Return rewrites on one page as edits of its source, or none if one cannot be made."""
        wanted = list(rewrites)
        number, _ = self.manuscript.on_its_page(self.span(wanted[0].start, wanted[0].end))
        shift = self.manuscript.starts[number]
        moved = (each._replace(start=each.start - shift, end=each.end - shift) for each in wanted)
        return all_placed(self.manuscript.pages[number], moved)

    def is_typed(self, span: Span) -> bool:
        """Say whether words have no markup within them, which a copy of them would lose."""
        return bool(self.edits([Rewrite(span.start, span.end, span.text)]))

    def is_open(self, span: Span) -> bool:
        """Say whether these are the author's own words: no heading, quotation, code or link."""
        number, own = self.manuscript.on_its_page(span)
        passage = self.manuscript.passage(span)
        start, end = span.start - passage.start, span.end - passage.start
        language = self.language(span)
        return (
            passage.role in (Role.RUNNING, Role.ASIDE)
            and not self.manuscript.has("quotation", span.start, span.end)
            and not self._marked(number).touch(own.start, own.end)
            and not self._unmarked(passage.start, passage.end).touch(start, end)
            and not is_inside_a_name(self.text, span)
            and not is_talked_about(self.text, span, language)
            and not is_in_a_label(self.manuscript.pages[number], own, language)
        )

    def is_in_a_sentence(self, span: Span) -> bool:
        """Say whether words stand free in a sentence, and are no label or term on show."""
        passage = self.manuscript.passage(span)
        block = self.text[max(passage.start, passage.end - _REACH) : passage.end]
        opens_line = (
            not self.text[max(0, span.start - 3) : span.start].rpartition("\n")[2].strip(" -*•")
        )
        return bool(
            passage.role is Role.RUNNING
            and ends_sentence(block)
            and self.stands_free(span)
            and not (opens_line and _LABEL_GOES_ON.match(self.text, span.end))
            and not self.touches_markup(span)
        )

    def touches_markup(self, span: Span) -> bool:
        """Say whether markup sets just these words off, as it does a term, a label or a key."""
        number, own = self.manuscript.on_its_page(span)
        return touches_markup(self.manuscript.pages[number], own.start, own.end)

    def stands_free(self, span: Span) -> bool:
        """Say whether no hyphen, slash or other sign joins the words to their neighbours."""
        before = _FREE_BEFORE.search(self.text, max(0, span.start - 1), span.start)
        return bool(before and _FREE_AFTER.match(self.text, span.end))

    def may_be_in_a_name(self, span: Span) -> bool:
        """Say whether a capital or a number stands beside them, as in `Azure VM` or `ISO 9`."""
        before, after = self.word_before(span), self.word_after(span)
        language = self.language(span)
        is_titled = before != before.lower() and not (
            language.sentences.starts_at(self.text, self.text.rfind(before, 0, span.start))
            and (is_ordinary(before) or before.lower() in language.small_words)
            and before[1:] == before[1:].lower()
        )
        return is_titled or after != after.lower() or after[:1].isdigit()

    def is_in_brackets(self, span: Span) -> bool:
        """Say whether a round or square bracket is open where the words stand."""
        start = max(self.manuscript.passage(span).start, span.start - 4 * _REACH)
        before = self.text[start : span.start]
        return max(map(before.rfind, "([")) > max(map(before.rfind, ")]"))

    def is_alone_in_brackets(self, span: Span) -> bool:
        """Say whether round brackets hold these words and no others."""
        return self.text.endswith("(", 0, span.start) and self.text.startswith(")", span.end)

    def sentence(self, span: Span) -> Span:
        """Return the sentence that the words are in, as far as it is near them."""
        passage = self.manuscript.passage(span)
        start = max(passage.start, span.start - 5 * _REACH)
        end = min(passage.end, span.end + 5 * _REACH)
        for edge in self.language(span).sentences.end.finditer(self.text, start, end):
            if edge.end() > span.start:
                if edge.start() >= span.end:
                    return self.span(start, edge.end())
            else:
                start = edge.end()
        return self.span(start, end)

    def has_determiner(self, span: Span) -> bool:
        """Say whether a word such as `the` or `each` stands just before a span."""
        return self.word_before(span).lower() in ENGLISH.neighbours.determiners

    def word_before(self, span: Span) -> str:
        """Return the word that only space parts from the span's start, within its block."""
        start = max(self.manuscript.passage(span).start, span.start - _REACH)
        word = _WORD_BEFORE.search(self.text, start, span.start)
        return word[1] if word else ""

    def word_after(self, span: Span) -> str:
        """Return the word that only space parts from the span's end, within its block."""
        word = _WORD_AFTER.match(self.text, span.end, self.manuscript.passage(span).end)
        return word[1] if word else ""


def is_plain(words: str) -> bool:
    """Say whether words mean the same in every markup and dialect, with no escape."""
    return bool(_PLAIN_WORDS.fullmatch(words))


def is_a_name(long_form: str) -> bool:
    """Say whether a long form has capitals beyond its first word, as a proper name does."""
    return bool(re.search(r"\s[A-Z][a-z]", long_form))


def is_plural(long_form: str) -> bool:
    """Say whether a long form's head noun is in the plural."""
    return ENGLISH.grammar.in_singular(long_form) != long_form
