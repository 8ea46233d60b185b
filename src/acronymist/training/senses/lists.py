"""Senses that come from tables, and so have no documents behind them."""

import csv
import gzip
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from acronymist.errors import InputError
from acronymist.inventory.context import keywords
from acronymist.inventory.entry import MODEL_LABELLED, Entry
from acronymist.inventory.vectors import words_of
from acronymist.text.folding import tidy
from acronymist.text.senses import short_key

_REMARK = re.compile(r" \([^()]*\)")
_SHORT_FORM = re.compile(r"(?=\S*[^\W\d_])\w\S{1,14}")
_DOTTED = re.compile(r"(?:[A-Z]\.){2,}")
_LONGEST = 100
_WORDS_OF_A_DESCRIPTION = 10


def listed_senses(file: Path, source: str) -> Iterator[Entry]:
    """Yield the senses of a table of `short`, `long` and, if it has them, `description`s."""
    for row in rows_in(file, ("short", "long")):
        written = row["short"].replace(".", "") if _DOTTED.fullmatch(row["short"]) else row["short"]
        # A bare count is no description.
        about = row.get("description", "").partition("count=")[0]
        for long in _REMARK.sub("", row["long"]).split(";"):
            if _SHORT_FORM.fullmatch(written) and len(written) < len(long.strip()) <= _LONGEST:
                yield _entry(written, long, source, keywords(about)[:_WORDS_OF_A_DESCRIPTION])


def common_senses(file: Path) -> Iterator[Entry]:
    """Yield the senses of a table that also says how common each is, and what goes with it."""
    for row in rows_in(file, ("short", "long", "field", "rank", "words")):
        if row["rank"] not in ("1", "2", "3"):
            raise InputError(f"{file}: the rank of {row['short']} must be 1, 2 or 3")
        source = f"{row['field']}/{MODEL_LABELLED}"
        entry = _entry(row["short"], row["long"], source, list(words_of(row["words"])))
        entry.rank = int(row["rank"])
        yield entry


def rows_in(file: Path, columns: Sequence[str]) -> list[dict[str, str]]:
    """Read a TSV file, which may be gzipped, and which must have these columns."""
    with (gzip.open if file.suffix == ".gz" else open)(file, "rt", encoding="utf-8") as lines:
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        if not set(columns) <= set(rows.fieldnames or ()):
            raise InputError(f"{file}: needs the columns {', '.join(columns)}")
        return list(rows)


def _entry(short: str, long: str, source: str, words: list[str]) -> Entry:
    return Entry(
        short_key(short),
        Counter({(tidy(short), tidy(long)): 0}),
        contexts=int(bool(words)),
        words=Counter(words),
        sources=Counter({source: 0}),
    )
