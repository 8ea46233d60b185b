"""A work as the rules see it: one text, and for each short form its definitions and its uses."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from acronymist._document import TraitKind, markup_of
from acronymist._results import Analysis, Definition, Location, Meaning, Span, is_also_a_use
from acronymist.identify.mentions.known import form_of
from acronymist.inventory.inventory import Inventory
from acronymist.lang.catalogue import in_language, main_language
from acronymist.lang.language import ENGLISH, Language
from acronymist.readers.works import Work
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.model import Model
from acronymist.tasks.check.settings import Settings
from acronymist.tasks.check.tokens import Tokens
from acronymist.tasks.passages import Passage, Role, passages_of
from acronymist.text.extents import Extents, addresses

# A definition that the linker doubts may excuse a use, but is never itself found fault with.
_SURE = 0.75
_QUOTATION = re.compile(
    r'“[^“”\n]{1,200}”|‘[^‘’\n]{1,200}’|«[^«»\n]{1,200}»|(?<!\w)"(?=\w)[^"\n]{1,200}"'
    r"|„[^„“”\n]{1,200}[“”]|(?<!\S)»(?=\w)[^«»\n]{1,200}«|「[^「」\n]{1,200}」"
)
_WORD = re.compile(r"[^\W_]+")
_SHOWS_ITS_FIELD = 2_000


class Use(NamedTuple):
    """A mention that is not part of a definition of its own. It `is_marked` if a macro wrote it."""

    span: Span
    passage: Passage
    is_marked: bool


class Stated(NamedTuple):
    """A definition, and where it stands. It `is_printed` unless only the markup shows it."""

    definition: Definition
    passage: Passage
    is_printed: bool

    @property
    def is_sure(self) -> bool:
        """Whether a rule may report it."""
        is_symbol = len(self.definition.short.text) == 1
        is_own = self.passage.role is not Role.FOREIGN
        return is_own and self.definition.score >= _SURE and not is_symbol

    @property
    def is_introduction(self) -> bool:
        """Whether it is part of a sentence, as opposed to a list, a legend or markup."""
        is_listed = self.definition.source in ("list", "markup")
        return self.passage.role is Role.RUNNING and not is_listed

    @property
    def is_entry(self) -> bool:
        """Whether it is in a list of abbreviations, or a declaration that makes one."""
        return self.passage.role is Role.LIST

    @property
    def is_declared(self) -> bool:
        """Whether the markup states it, so that it holds wherever the short form stands."""
        return self.definition.source == "markup"

    @property
    def extent(self) -> tuple[int, int]:
        """From the start of the first of its forms to the end of the second."""
        short, long = self.definition.short, self.definition.long
        return min(short.start, long.start), max(short.end, long.end)


@dataclass
class Term:
    """One short form. `outside` is what the user's glossary says of it."""

    form: str
    definitions: list[Stated] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    outside: Meaning | None = None

    @cached_property
    def prose_uses(self) -> list[Use]:
        """The uses in the author's own sentences, tables, captions and notes."""
        return [use for use in self.uses if use.passage.role in (Role.RUNNING, Role.ASIDE)]


class Manuscript:
    """The pages of a work, joined. Every span here indexes `text`."""

    def __init__(
        self,
        work: Work,
        analyses: Sequence[Analysis],
        settings: Settings,
        model: Model,
        inventory: Inventory,
    ) -> None:
        self.work, self.settings, self.model, self.inventory = work, settings, model, inventory
        self.pages = tuple(in_language(page, settings.language) for page in work.documents)
        self.text = "\n\n".join(page.text for page in self.pages)
        self.starts = [0, *accumulate(len(page.text) + 2 for page in self.pages[:-1])]
        self.passages = passages_of(self.pages, self.starts)
        self._closed = Extents([*addresses(self.text), *self._extents_of("literal")])
        self._traits: dict[TraitKind, Extents] = {}
        self._problems: dict[object, list[Problem]] = {}
        self.terms: dict[str, Term] = {}
        for number, analysis in enumerate(analyses):
            self._add_terms(number, analysis)

    def passage(self, span: Span) -> Passage:
        """Return the passage that a span is in. An address or a literal is nobody's prose."""
        index = bisect_right(self.passages, span.start, key=attrgetter("start")) - 1
        passage = self.passages[max(index, 0)]
        is_closed = self._closed.touch(span.start, span.start + 1)
        return replace(passage, role=Role.FOREIGN) if is_closed else passage

    def scope(self, passage: Passage) -> tuple[bool, int]:
        """Return what the passages share that must have a definition among them."""
        unit = {"page": passage.page, "chapter": passage.chapter}.get(self.settings.scope, 0)
        return passage.is_abstract, unit

    def has(self, trait: TraitKind, start: int, end: int) -> bool:
        """Say whether a trait touches a stretch. Words in quotation marks are a quotation too."""
        if trait not in self._traits:
            quoted = _QUOTATION.finditer(self.text) if trait == "quotation" else ()
            extents = [*self._extents_of(trait), *(each.span() for each in quoted)]
            self._traits[trait] = Extents((a, max(b, a + 1)) for a, b in extents)
        return self._traits[trait].touch(start, end)

    def long_of(self, form: str) -> str | None:
        """Return the first long form that the work gives a short form."""
        definitions = self.terms[form].definitions if form in self.terms else []
        return definitions[0].definition.long_form if definitions else None

    def remembered(self, rule: "Callable[[Manuscript], Iterable[Problem]]") -> list[Problem]:
        """Return the problems that several rules ask about, worked out once."""
        if rule not in self._problems:
            self._problems[rule] = list(rule(self))
        return self._problems[rule]

    def on_its_page(self, span: Span) -> tuple[int, Span]:
        """Return the number of a span's page, and the span as it indexes that page's text."""
        number = bisect_right(self.starts, span.start) - 1
        return number, _shifted(span, -self.starts[number])

    def locate(self, span: Span) -> Location:
        """Return where a span is written."""
        number, own = self.on_its_page(span)
        return self.pages[number].locate(own.start, own.end)

    @cached_property
    def tokens(self) -> Tokens:
        """The text, for searches of what has no white space in it."""
        return Tokens(self.text)

    @cached_property
    def words(self) -> Counter[str]:
        """How often each word, as it is written, stands in the text."""
        return self.tokens.counts(_WORD)

    @cached_property
    def words_outside_prose(self) -> Counter[str]:
        """How often each stands in the rest of the source: in code, addresses and markup."""
        sources = (each for page in self.pages for each in markup_of(page).source_map.source_texts)
        return Tokens(" ".join(each.text for each in sources)).counts(_WORD) - self.words

    @cached_property
    def audience(self) -> dict[str, float]:
        """The share that each field has in the work's readers."""
        if self.settings.audience:
            return {self.settings.audience: 1.0}
        # A few sentences do not show that their readers are specialists.
        trust = min(len(self.text) / _SHOWS_ITS_FIELD, 1)
        shares = {field: share * trust for field, share in self.model.fields_of(self.text).items()}
        return shares | {"general": shares.get("general", 0) + 1 - trust}

    @cached_property
    def language(self) -> Language:
        """The language of most of the text."""
        return main_language(self.pages)

    @cached_property
    def is_english(self) -> bool:
        """Whether what is known of English applies: not to a long text that has few sentences."""
        if self.language is not ENGLISH:
            return False
        small = sum(self.words[word] for word in ENGLISH.vocabulary.function_words if len(word) > 2)
        return self.words.total() < 200 or small > 0.08 * self.words.total()

    def _extents_of(self, trait: TraitKind) -> Iterable[tuple[int, int]]:
        for page, shift in zip(self.pages, self.starts, strict=True):
            for kind, start, end in markup_of(page).traits:
                if kind == trait:
                    yield start + shift, end + shift

    def _add_terms(self, number: int, analysis: Analysis) -> None:
        shift, markup = self.starts[number], markup_of(self.pages[number])
        unprinted = {each.short.start for each in markup.declarations if not each.is_listed}
        for each in analysis.definitions:
            moved = replace(
                each, short=_shifted(each.short, shift), long=_shifted(each.long, shift)
            )
            stated = Stated(moved, self.passage(moved.short), each.short.start not in unprinted)
            self._term(each.short).definitions.append(stated)
        defining = {each.short.start for each in analysis.definitions if not is_also_a_use(each)}
        # A page that is checked by itself may have been analysed with the rest of its work.
        outside = ("glossary", "work") if len(self.pages) == 1 else ("glossary",)
        marked = {span.start for span in markup.marked_mentions}
        for mention in analysis.mentions:
            span, own = mention.span, mention.definition
            term = self._term(span)
            if mention.meaning and mention.meaning.origin in outside:
                term.outside = mention.meaning
            is_own = span.start in defining or (own and own.long.start <= span.start < own.long.end)
            if span.start in marked or not is_own:
                moved_span = _shifted(span, shift)
                term.uses.append(Use(moved_span, self.passage(moved_span), span.start in marked))

    def _term(self, span: Span) -> Term:
        form = form_of(span.text)
        return self.terms.get(form) or self.terms.setdefault(form, Term(form))


def _shifted(span: Span, shift: int) -> Span:
    return Span(span.text, span.start + shift, span.end + shift) if shift else span
