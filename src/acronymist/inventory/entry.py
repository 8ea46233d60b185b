"""What a corpus says of one sense, and how that is stored as a row."""

import json
import re
import zlib
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, Self

from acronymist.text.lexicon import frequency
from acronymist.text.senses import long_key, singular_word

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


def long_hash(key: str) -> int:
    """Return the number by which a folded long form is looked for. It takes two bytes."""
    return zlib.crc32(key.encode()) & 0x7FFF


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
        return long if len(short) == len(self.short) else _LAST_WORD.sub(_singular, long)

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
            long_hash(long_key(long)),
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


def _singular(plural: re.Match[str]) -> str:
    word = singular_word(plural[0].lower())
    return plural[0][0] + word[1:] if frequency(word) else plural[0]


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
