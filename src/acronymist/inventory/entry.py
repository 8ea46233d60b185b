"""What a corpus says of one sense, and how that is stored as a row."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, Self

from acronymist.inventory.stored_keys import long_hash
from acronymist.lang.language import ENGLISH
from acronymist.text.lexicon import frequency

MAX_EXAMPLES = 3
MODEL_LABELLED = "model-labelled"

_LAST_WORD = re.compile(r"(?<![\w'’])[A-Za-z][a-z]+\Z")
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Row(NamedTuple):
    """A row of the table `senses`. The files of the first release lack the last three columns."""

    short: str
    long: str
    long_hash: int
    documents: int
    variants: str | None
    examples: str
    contexts: int
    words: str
    sources: str = ""
    rank: int = 0
    written_out: int = 0


class Description(NamedTuple):
    """The fields of a `Sense` that no context changes."""

    short: str
    long: str
    documents: int
    variants: tuple[str, ...]
    examples: tuple[str, ...]
    field: str
    sources: tuple[str, ...]


@dataclass(slots=True)
class Entry:
    """The counts of one sense. Adding entries gives the same result in any order.

    Attributes:
        short: The short form, without its plural.
        variants: For each spelling of the short and long form, the documents that use it.
        examples: The first few ids, in sorted order, of the documents that define the sense.
        contexts: How many documents gave their words.
        words: For each word, how many of those documents hold it.
        sources: For each "field/source" that has the sense, the documents that define it there;
            a list has none. Only a recipe says where a sense is from.
        rank: For a sense that is known to be common, how common: 1 is the commonest.
        written_out: How many texts outside research hold the long form, and not the short one.
        labelled: The spelling that came with the rank.
    """

    short: str
    variants: Counter[tuple[str, str]] = field(default_factory=Counter)
    examples: list[str] = field(default_factory=list)
    contexts: int = 0
    words: Counter[str] = field(default_factory=Counter)
    sources: Counter[str] = field(default_factory=Counter)
    rank: int = 0
    written_out: int = 0
    labelled: str = ""

    @property
    def count(self) -> int:
        """The number of documents that define the sense."""
        return self.variants.total()

    @property
    def long(self) -> str:
        """The labelled spelling of the long form, or else the commonest, in the singular."""
        if self.labelled:
            return self.labelled
        (short, long), _ = min(
            self.variants.items(), key=lambda item: (item[0][0] != self.short, -item[1], item[0])
        )
        return long if len(short) == len(self.short) else _in_singular(long)

    def spellings(self) -> list[tuple[str, str, int]]:
        """Return the short form, long form and count of each variant, commonest first."""
        counted = ((*variant, count) for variant, count in self.variants.items())
        return sorted(counted, key=lambda each: (-each[2], each))

    def described(self, long: str) -> Description:
        """Return what is shown of the sense. A labelled field beats the one with most documents."""
        variants = tuple(dict.fromkeys(each for _, each, _ in self.spellings()))
        sources = sorted(
            self.sources,
            key=lambda name: (not name.endswith(MODEL_LABELLED), -self.sources[name], name),
        )
        field = sources[0].rpartition("/")[0] if sources else ""
        names = tuple(dict.fromkeys(name.rpartition("/")[2] for name in sources))
        return Description(self.short, long, self.count, variants, (*self.examples,), field, names)

    def copy(self) -> "Entry":
        """Return an entry that can be added to without changing this one."""
        entry = Entry(self.short)
        entry.add(self)
        return entry

    def add(self, other: "Entry") -> None:
        """Take in what other documents say of the same sense."""
        self.variants.update(other.variants)
        self.examples = sorted({*self.examples, *other.examples})[:MAX_EXAMPLES]
        self.contexts += other.contexts
        self.words.update(other.words)
        self.sources.update(other.sources)
        self.rank = min(self.rank or other.rank, other.rank or self.rank)
        self.labelled = self.labelled or other.labelled
        self.written_out = max(self.written_out, other.written_out)

    def to_row(self) -> Row:
        """Return the row that stores this entry."""
        long = self.long
        # A spelling that only a list has is kept if there is no other.
        spellings = [each for each in self.spellings() if each[2]]
        only_spelling = spellings in ([], [(self.short, long, self.count)])
        return Row(
            self.short,
            long,
            long_hash(long),
            self.count,
            None if only_spelling else _to_json(spellings),
            _to_json(self.examples),
            self.contexts,
            counts_to_text(self.words),
            counts_to_text(self.sources),
            self.rank,
            self.written_out,
        )

    @classmethod
    def from_row(cls, row: Row) -> Self:
        """Return the entry that a row stores."""
        variants = Counter({(short, long): count for short, long, count in spellings_of(row)})
        examples = json.loads(row.examples)
        words, sources = counts_from_text(row.words), counts_from_text(row.sources)
        renown = row.rank, row.written_out, row.long if row.rank else ""
        return cls(row.short, variants, examples, row.contexts, words, sources, *renown)


def spellings_of(row: Row) -> list[tuple[str, str, int]]:
    """Return a row's variants, without the cost of reading its words."""
    if row.variants is None:
        return [(row.short, row.long, row.documents)]
    return [(short, long, count) for short, long, count in json.loads(row.variants)]


def by_sense(rows: Iterable[Row]) -> dict[tuple[str, str], Entry]:
    """Add up the rows of each sense. Even one file may hold two, if an older release wrote it."""
    entries: dict[tuple[str, str], Entry] = {}
    for row in rows:
        key, entry = (row.short, ENGLISH.long_key(row.long)), Entry.from_row(row)
        if entries.setdefault(key, entry) is not entry:
            entries[key].add(entry)
    return entries


def _in_singular(long: str) -> str:
    """Its short form shows that a word is plural: if not the head noun, then the last."""
    phrase, last = ENGLISH.grammar.in_singular(long), _LAST_WORD.search(long)
    if phrase != long or last is None:
        return phrase
    word = ENGLISH.grammar.plurals.singular(last[0].lower())
    return long[: last.start() + 1] + word[1:] if frequency(word) else long


def counts_to_text(words: Counter[str]) -> str:
    """Write a line for each count: the count, then the words that have it."""
    by_count = sorted(words.items(), key=itemgetter(1), reverse=True)
    return "\n".join(
        f"{count} {' '.join(sorted(map(itemgetter(0), group)))}"
        for count, group in groupby(by_count, itemgetter(1))
    )


def counts_from_text(text: str) -> Counter[str]:
    """Read what `counts_to_text` wrote."""
    words: Counter[str] = Counter()
    for line in text.splitlines():
        count, *group = line.split()
        dict.update(words, dict.fromkeys(group, int(count)))
    return words
