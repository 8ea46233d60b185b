"""Inventories one above another, so that a large one cannot drown a team's own senses."""

import heapq
from collections.abc import Collection, Iterator, Sequence
from functools import cache

from acronymist.inventory.entry import Row
from acronymist.inventory.store import Store, short_order
from acronymist.text.senses import short_key


@cache
def _packaged_store() -> Store:
    return Store()


class Layers:
    """Reads as one store, in which a short form has the senses of the first layer that knows it.

    Attributes:
        own: The user's inventories, in order.
        has_packaged: Whether the one in the package lies beneath. It is opened when it is needed.
    """

    def __init__(self, own: Sequence[Store], has_packaged: bool) -> None:
        self.own = tuple(own)
        self.has_packaged = has_packaged

    @property
    def documents(self) -> int:
        """The number of documents that were mined."""
        return sum(store.documents for store in self._stores())

    def __iter__(self) -> Iterator[Row]:
        rows = (self._uncovered(depth, store) for depth, store in enumerate(self._stores()))
        return heapq.merge(*rows, key=lambda row: short_order(row.short))

    def of_short(self, short: str) -> list[Row]:
        """Return a short form's senses in any case, from the first layer that has it in this."""
        key, in_other_cases = short_key(short), list[Row]()
        for store in self._stores():
            rows = store.of_short(short)
            if any(row.short == key for row in rows):
                return rows
            in_other_cases = in_other_cases or rows
        return in_other_cases

    def of_long(self, long: str) -> list[Row]:
        """Return the senses that have this long form, however it is spelt."""
        return self.of_longs([long])

    def of_longs(self, longs: Collection[str]) -> list[Row]:
        """Return the senses that have any of these long forms."""
        return [
            row
            for depth, store in enumerate(self._stores())
            for row in self._uncovered(depth, store.of_longs(longs))
        ]

    def _stores(self) -> Iterator[Store]:
        yield from self.own
        if self.has_packaged:
            yield _packaged_store()

    def _uncovered(self, depth: int, rows: Store | list[Row]) -> Iterator[Row]:
        for row in rows:
            above = (each for store in self.own[:depth] for each in store.of_short(row.short))
            if not any(each.short == row.short for each in above):
                yield row
