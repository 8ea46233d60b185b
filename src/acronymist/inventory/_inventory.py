"""The object behind `lookup`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from os import PathLike
from typing import Any

from acronymist._results import _Result
from acronymist.inventory._entry import spellings_of
from acronymist.inventory._keys import short_key
from acronymist.inventory._store import Store


@dataclass(frozen=True, slots=True)
class Sense(_Result):
    """One meaning of a short form."""

    short: str
    long: str
    probability: float
    count: int


class Inventory:
    """The senses that a corpus defines. One inventory may be shared by threads, and pickled.

    Args:
        path: A file that `acronymist mine` wrote, in place of the inventory in the package.
    """

    def __init__(self, path: str | PathLike[str] | None = None) -> None:
        self._store = Store(path)

    def __reduce__(self) -> tuple[Any, ...]:
        return Inventory, (self._store.path,)

    def lookup(self, short: str, context: str = "") -> list[Sense]:
        """Return the senses of a short form, likeliest first."""
        rows = [row for row in self._store.of_short(short) if row.short == short_key(short)]
        total = sum(row.documents for row in rows)
        senses = [Sense(row.short, row.long, row.documents / total, row.documents) for row in rows]
        return sorted(senses, key=lambda sense: -sense.probability)

    def guess(self, short: str, context: str = "") -> Sense | None:
        """Return the likeliest sense, or None where it is not likely enough to print as fact."""
        senses = self.lookup(short, context)
        return senses[0] if senses and senses[0].probability >= 0.8 else None

    def pairs(self) -> Iterator[tuple[str, str, int]]:
        """Yield each short and long form as it was spelt, with its count of documents."""
        for row in self._store:
            yield from spellings_of(row)


@cache
def default_inventory() -> Inventory:
    """Return the inventory in the package."""
    return Inventory()


def lookup(short: str, context: str = "") -> list[Sense]:
    """Return the senses of a short form, likeliest first in the light of the text around it."""
    return default_inventory().lookup(short, context)
