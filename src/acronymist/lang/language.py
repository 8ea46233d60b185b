"""A language: all the words that the code needs to know, read from a folder of TOML files.

Each file fills the class of its name. Whatever it leaves out is empty, as in the neutral language.
A set of words is one string; a list holds phrases in the notation of `phrases`.
"""

import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from acronymist.lang.grammar import Grammar
from acronymist.text.folding import fold_character
from acronymist.text.senses import word_key, words_in
from acronymist.text.sentences import Sentences

Phrases = tuple[str, ...]

_LAST_CHARACTER = "\U0010ffff"
# Unicode does not take these apart, so they would sort after "z".
_WITHOUT_DECOMPOSITION = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i"}


@dataclass(frozen=True)
class Vocabulary:
    """Small closed classes of words. `en/vocabulary.toml` explains each."""

    articles: frozenset[str] = frozenset()
    conjunctions: frozenset[str] = frozenset()
    linking_words: frozenset[str] = frozenset()
    clause_words: frozenset[str] = frozenset()
    question_words: frozenset[str] = frozenset()
    one_letter_words: frozenset[str] = frozenset()
    telltales: Phrases = ()
    joints: frozenset[str] = frozenset()
    series_joints: frozenset[str] = frozenset()
    range_joints: frozenset[str] = frozenset()
    respectively: frozenset[str] = frozenset()
    abbreviated_words: frozenset[str] = frozenset()
    name_suffixes: frozenset[str] = frozenset()
    shouted_keywords: frozenset[str] = frozenset()
    coarse_words: frozenset[str] = frozenset()
    inflections: frozenset[str] = frozenset()
    household_forms: frozenset[str] = frozenset()
    pointers: Phrases = ()
    labels: Phrases = ()
    after_symbols: frozenset[str] = frozenset()
    times_of_day: frozenset[str] = frozenset()
    before_hours: frozenset[str] = frozenset()
    signs: Mapping[str, str] = field(default_factory=dict)
    numerals: Mapping[str, str] = field(default_factory=dict)
    stand_ins: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def function_words(self) -> frozenset[str]:
        """The words that carry no topic."""
        return self.articles | self.conjunctions | self.linking_words | self.clause_words


@dataclass(frozen=True)
class Cues:
    """The words that announce a definition. `en/cues.toml` explains each."""

    adverbs: frozenset[str] = frozenset()
    degrees: frozenset[str] = frozenset()
    adverb_endings: Phrases = ()
    before_short: Mapping[str, Phrases] = field(default_factory=dict)
    after_short: Mapping[str, Phrases] = field(default_factory=dict)
    after_both: Mapping[str, Phrases] = field(default_factory=dict)
    in_brackets: Mapping[str, Phrases] = field(default_factory=dict)
    verbs_before_long: Phrases = ()
    then_before_short: frozenset[str] = frozenset()
    verbs_before_short: frozenset[str] = frozenset()
    then_before_long: frozenset[str] = frozenset()
    copulas: frozenset[str] = frozenset()
    examples: Phrases = ()
    bodies: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Headings:
    """The titles of sections, captions and columns. `en/headings.toml` explains each."""

    abstract: Phrases = ()
    opening_abstract: Phrases = ()
    abstract_parts: Phrases = ()
    last_abstract_parts: Phrases = ()
    after_abstract: Phrases = ()
    keywords: Phrases = ()
    references: Phrases = ()
    abbreviations: Phrases = ()
    glossary: Phrases = ()
    fillers: Phrases = ()
    divisions: Phrases = ()
    captions: Phrases = ()
    affiliations: Phrases = ()
    institutions: Phrases = ()
    citation_notices: Phrases = ()
    notices: Phrases = ()
    copyright: Phrases = ()
    alerts: Phrases = ()
    page: Phrases = ()
    page_total: Phrases = ()
    column_titles: frozenset[str] = frozenset()
    short_columns: Phrases = ()
    long_columns: Phrases = ()


@dataclass(frozen=True)
class Passages:
    """What tells `check` the parts of a work apart. `en/passages.toml` explains each."""

    abstract_parts: Phrases = ()
    summaries: Phrases = ()
    fresh_starts: Phrases = ()
    notices: Phrases = ()
    changelogs: Phrases = ()
    reading_lists: Phrases = ()
    statements: Phrases = ()
    in_citations: Phrases = ()


@dataclass(frozen=True)
class Neighbours:
    """The words beside a short form that `check` heeds. `en/neighbours.toml` explains each."""

    determiners: frozenset[str] = frozenset()
    before_names: frozenset[str] = frozenset()
    after_names: frozenset[str] = frozenset()
    about_genes: frozenset[str] = frozenset()
    people: frozenset[str] = frozenset()
    other_names: Phrases = ()
    glosses: Phrases = ()


@dataclass(frozen=True)
class Editing:
    """The words beside a short form that an edit heeds. `en/editing.toml` explains each."""

    before_mentioned: Phrases = ()
    after_mentioned: Phrases = ()
    before_plurals: frozenset[str] = frozenset()
    after_plurals: frozenset[str] = frozenset()
    before_labels: Phrases = ()
    after_labels: Phrases = ()


@dataclass(frozen=True)
class Writing:
    """The script's habits, and what clings to a word. `en/writing.toml` explains each."""

    has_spaces: bool = True
    capitalises_nouns: bool = False
    quotes: str = "\"'“”„‘’«»"
    separators: str = ",;:—–=|"
    brackets: tuple[str, str] = (" (", ")")
    elisions: frozenset[str] = frozenset()
    plural_marks: frozenset[str] = frozenset("s")
    particles: frozenset[str] = frozenset()
    sorted_after: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Language:
    """What is known of one language. `Language()` knows no word, and inflects nothing.

    Attributes:
        code: The name of its folder, such as "de". That of the neutral language is empty.
    """

    code: str = ""
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    cues: Cues = field(default_factory=Cues)
    headings: Headings = field(default_factory=Headings)
    passages: Passages = field(default_factory=Passages)
    neighbours: Neighbours = field(default_factory=Neighbours)
    editing: Editing = field(default_factory=Editing)
    grammar: Grammar = field(default_factory=Grammar)
    writing: Writing = field(default_factory=Writing)

    @classmethod
    def load(cls, folder: Path, part: str = "*") -> Self:
        """Read a language's folder, or one part of it."""
        empty = vars(cls())
        parts = {file.stem: _read(file, empty[file.stem]) for file in folder.glob(f"{part}.toml")}
        return cls(folder.name, **parts)

    @cached_property
    def sentences(self) -> Sentences:
        """The edges of this language's sentences."""
        return Sentences(self.vocabulary.abbreviated_words)

    @cached_property
    def small_words(self) -> frozenset[str]:
        """The function words, and what is left of the elided ones without their apostrophe."""
        return self.vocabulary.function_words | {each[:-1] for each in self.writing.elisions}

    def sort_key(self, text: str) -> str:
        """Return a text's letters and digits, in a form that sorts as this alphabet does."""
        letters = unicodedata.normalize("NFC", text).lower()
        return "".join([self._sorted_as.get(each) or fold_character(each) for each in letters])

    @cached_property
    def _sorted_as(self) -> dict[str, str]:
        own = {
            letter: f"{before}{_LAST_CHARACTER}{rank}"
            for before, letters in self.writing.sorted_after.items()
            for rank, letter in enumerate(letters)
        }
        return _WITHOUT_DECOMPOSITION | own

    def long_key(self, long: str) -> str:
        """Return what the spellings of a long form share. What is stored has the English key."""
        stem = self.grammar.stem
        return "".join([word_key(word, stem) for word in words_in(long)])


def _read(file: Path, empty: Any) -> Any:
    values = tomllib.loads(file.read_text(encoding="utf-8"))
    for name, value in values.items():
        if isinstance(getattr(empty, name), frozenset):
            values[name] = frozenset(_with_either_apostrophe(value.split()))
        elif isinstance(value, list):
            values[name] = _with_either_apostrophe(value)
        elif isinstance(empty, Cues) and isinstance(value, dict):
            values[name] = {kind: _with_either_apostrophe(cues) for kind, cues in value.items()}
    return type(empty)(**values)


def _with_either_apostrophe(items: list[Any]) -> tuple[Any, ...]:
    straight = (each for each in items if isinstance(each, str) and "'" in each)
    return (*items, *(each.replace("'", "’") for each in straight))


ENGLISH = Language.load(Path(__file__).with_name("en"))
