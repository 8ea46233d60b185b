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

_LAST_WORD = re.compile(r"(?<![\w'’])[A-Za-z][a-z]+\Z")
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Row(NamedTuple):
    """A row of the table `senses`."""

    short: str
    long: str
    long_hash: int
    documents: int
    variants: str | None
    examples: str
    contexts: int
    words: str


@dataclass(slots=True)
class Entry:
    """The counts of one sense. Adding entries gives the same result in any order.

    Attributes:
        short: The short form, without its plural.
        variants: For each spelling of the short and long form, the documents that use it.
        examples: The first few ids, in sorted order, of the documents that define the sense.
        contexts: How many documents gave their words.
        words: For each word, how many of those documents hold it.
    """

    short: str
    variants: Counter[tuple[str, str]] = field(default_factory=Counter)
    examples: list[str] = field(default_factory=list)
    contexts: int = 0
    words: Counter[str] = field(default_factory=Counter)

    @property
    def count(self) -> int:
        """The number of documents that define the sense."""
        return self.variants.total()

    @property
    def long(self) -> str:
        """The commonest spelling of the long form, in the singular."""
        (short, long), _ = min(
            self.variants.items(), key=lambda item: (item[0][0] != self.short, -item[1], item[0])
        )
        return long if len(short) == len(self.short) else _in_singular(long)

    def spellings(self) -> list[tuple[str, str, int]]:
        """Return the short form, long form and count of each variant, commonest first."""
        counted = ((*variant, count) for variant, count in self.variants.items())
        return sorted(counted, key=lambda each: (-each[2], each))

    def add(self, other: "Entry") -> None:
        """Take in what other documents say of the same sense."""
        self.variants.update(other.variants)
        self.examples = sorted({*self.examples, *other.examples})[:MAX_EXAMPLES]
        self.contexts += other.contexts
        self.words.update(other.words)

    def to_row(self) -> Row:
        """Return the row that stores this entry."""
        long = self.long
        only_spelling = len(self.variants) == 1 and (self.short, long) in self.variants
        return Row(
            self.short,
            long,
            long_hash(long),
            self.count,
            None if only_spelling else _to_json(self.spellings()),
            _to_json(self.examples),
            self.contexts,
            _words_to_text(self.words),
        )

    @classmethod
    def from_row(cls, row: Row) -> Self:
        """Return the entry that a row stores."""
        variants = Counter({(short, long): count for short, long, count in spellings_of(row)})
        examples = json.loads(row.examples)
        return cls(row.short, variants, examples, row.contexts, _words_from_text(row.words))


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


def _words_to_text(words: Counter[str]) -> str:
    """Write a line for each count: the count, then the words that have it."""
    by_count = sorted(words.items(), key=itemgetter(1), reverse=True)
    return "\n".join(
        f"{count} {' '.join(sorted(map(itemgetter(0), group)))}"
        for count, group in groupby(by_count, itemgetter(1))
    )


def _words_from_text(text: str) -> Counter[str]:
    words: Counter[str] = Counter()
    for line in text.splitlines():
        count, *group = line.split()
        dict.update(words, dict.fromkeys(group, int(count)))
    return words
