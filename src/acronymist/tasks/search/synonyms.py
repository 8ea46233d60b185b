"""An inventory as a synonym file for Solr, Elasticsearch and OpenSearch."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from acronymist.inventory.entry import Row, spellings_of
from acronymist.inventory.inventory import Inventory, default_inventory, store_of
from acronymist.inventory.layers import Layers
from acronymist.inventory.store import short_order
from acronymist.lang.language import ENGLISH
from acronymist.system.progress import printable
from acronymist.tasks.search.rarity import is_taken
from acronymist.tasks.search.spellings import (
    collides,
    distinct,
    is_lost_in_analysis,
    long_spellings,
    short_spellings,
    tokens_of,
)
from acronymist.text.shapes import UNIT

HEADER = "# Written by acronymist. Each rule holds one sense."

# With this share of a short form's definitions, a sense is what the short form means.
_DOMINANT = 0.8
_SYNTAX = re.compile(r"[\\,=#]")
_DOCUMENTS_PER_COUNT = 100_000
_HIGHEST_DEFAULT_COUNT = 10


def synonyms(
    inventory: Inventory | None = None,
    *,
    min_count: int | None = None,
    min_share: float = 0.1,
    case_sensitive: bool = False,
) -> list[str]:
    """Return the lines of a synonym file: a rule for each sense that is common enough.

    Args:
        inventory: The senses, in place of those in the package.
        min_count: The documents that must define a sense; if None, more in a larger corpus.
        min_share: The share of its short form's definitions that a sense must have.
        case_sensitive: The search engine tells `WHO` from `who`, so such forms are kept.
    """
    store = store_of(inventory or default_inventory())
    return list(_rules(store, min_count, min_share, case_sensitive))


def _rules(
    store: Layers, min_count: int | None, min_share: float, case_sensitive: bool
) -> Iterator[str]:
    if min_count is None:
        min_count = min(1 + store.documents // _DOCUMENTS_PER_COUNT, _HIGHEST_DEFAULT_COUNT)
    key = (lambda row: row.short) if case_sensitive else (lambda row: short_order(row.short))
    for _, group in groupby(store, key):
        rivals = list(group)
        total = sum(row.documents for row in rivals)
        for rows in _by_long_form(rivals) if total >= min_count else ():
            count = sum(row.documents for row in rows)
            if count >= max(min_count, min_share * total, 1):
                shares = {
                    short: count / total * _share_of_tokens(short, rows, store, case_sensitive)
                    for short in _fit_short_forms(rows, case_sensitive)
                }
                sure = [short for short, share in shares.items() if share >= _DOMINANT]
                likely = [short for short, share in shares.items() if share >= min_share]
                yield from _rule(rows, sure or likely, bool(sure), case_sensitive)


def _by_long_form(rows: Iterable[Row]) -> Iterable[list[Row]]:
    senses: dict[str, list[Row]] = {}
    for row in rows:
        senses.setdefault(ENGLISH.long_key(row.long), []).append(row)
    return senses.values()


def _fit_short_forms(rows: list[Row], case_sensitive: bool) -> list[str]:
    """Return the spellings of the short form that still mean this sense once they are analysed."""
    commonest = max(rows, key=lambda row: row.documents)
    if is_taken(commonest.short, commonest.long, sum(row.documents for row in rows)):
        return []
    return [
        short
        for short in dict.fromkeys([commonest.short, *short_spellings(rows)])
        if not collides(short) or (case_sensitive and short[1:] != short[1:].lower())
        if not is_lost_in_analysis(short, commonest.long)
    ]


def _share_of_tokens(short: str, rows: list[Row], store: Layers, case_sensitive: bool) -> float:
    """Return the sense's share beside other short forms that analysis makes alike: `CNs`, `CNS`."""
    tokens = tokens_of(short)
    spellings = {joint.join(tokens).upper() for joint in "-/& "}
    spellings |= {each.removesuffix("S") for each in spellings}
    key, own = ENGLISH.long_key(rows[0].long), short_order(rows[0].short)
    others = [row for each in spellings if short_order(each) != own for row in store.of_short(each)]

    def written_alike(senses: Iterable[Row]) -> int:
        return sum(
            count
            for row in senses
            for written, _, count in spellings_of(row)
            if tokens_of(written) == tokens and not (case_sensitive and written[-1] != short[-1])
        )

    rivals = written_alike(row for row in others if ENGLISH.long_key(row.long) != key)
    count = written_alike(rows)
    return count / (count + rivals) if rivals else 1.0


def _rule(
    rows: list[Row], shorts: list[str], dominant: bool, case_sensitive: bool
) -> Iterator[str]:
    """Yield the sense's rule, unless that would link nothing.

    A short form that is ambiguous, or also a unit, stands only to the right of `=>`, so it
    never leads to a long form.
    """
    commonest = max(rows, key=lambda row: row.documents)
    # The singular is listed even where only the plural was seen.
    longs = distinct([commonest.long, *long_spellings(rows)])
    terms = distinct([*longs, *shorts])
    both_ways = dominant and (case_sensitive or not UNIT.fullmatch(commonest.short.lower()))
    if len(terms) > len(longs):
        yield _listed(terms) if both_ways else f"{_listed(longs)} => {_listed(terms)}"


def _listed(terms: list[str]) -> str:
    return ", ".join(_SYNTAX.sub(r"\\\g<0>", printable(term)) for term in terms)
