"""The object behind `lookup`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, Self

from acronymist._results import _Result
from acronymist.errors import InputError
from acronymist.inventory.entry import by_sense, spellings_of
from acronymist.inventory.merging import merge_stores
from acronymist.inventory.ranking import (
    LISTED,
    OPEN,
    Choice,
    Context,
    listed_choices,
    odds,
)
from acronymist.inventory.store import Store
from acronymist.text.senses import short_key, similarity

_SURE_ENOUGH = 0.8
_SHORT_FORMS_CACHED = 512


@dataclass(frozen=True, slots=True)
class Sense(_Result):
    """One meaning of a short form.

    Attributes:
        short: The short form, without its plural.
        long: The long form, in its commonest spelling.
        probability: How likely it is the meaning, among the senses that were ranked.
        count: How many documents define it.
        variants: The spellings of the long form that were seen, commonest first.
        examples: The ids of a few of those documents.
        confidence: How likely it is right, allowing for senses that the inventory lacks.
    """

    short: str
    long: str
    probability: float
    count: int
    variants: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    confidence: float = 0.0


class Inventory:
    """The senses that a corpus defines. One inventory may be shared by threads, and pickled.

    Args:
        path: A file that `acronymist mine` wrote, in place of the inventory in the package.
    """

    def __init__(self, path: str | PathLike[str] | None = None) -> None:
        self._store = Store(path)
        self._known = lru_cache(_SHORT_FORMS_CACHED)(self._read_choices)
        self._listed = lru_cache(_SHORT_FORMS_CACHED)(self._match_choices)

    def __reduce__(self) -> tuple[Any, ...]:
        return Inventory, (self._store.path.resolve(),)

    @classmethod
    def merge(
        cls,
        sources: Iterable[str | PathLike[str]],
        output: str | PathLike[str],
        *,
        min_count: int = 1,
        jobs: int = 1,
    ) -> Self:
        """Add up inventories into the file `output`, and open it.

        Args:
            sources: The inventories' files.
            output: The file to write, which may be one of them.
            min_count: Leave out the senses that fewer documents define.
            jobs: Worker processes.
        """
        if isinstance(sources, str):
            raise TypeError("sources takes a list of files, not one string")
        files = list(sources)
        if not files:
            raise InputError("there are no inventories to merge")
        if Path(output).is_dir():
            raise InputError(f"{output} is a folder; name a file to write to")
        merge_stores(files, Path(output), jobs=jobs, min_count=min_count)
        return cls(output)

    def lookup(
        self, short: str, context: str | None = None, *, among: Iterable[str] | None = None
    ) -> list[Sense]:
        """Return the senses of a short form, likeliest first.

        Args:
            short: The short form, singular or plural. If it is unknown in this case of letters,
                other cases are tried.
            context: The text around it. Without one, the counts alone decide.
            among: Rank these long forms, known or not, in place of the inventory's own.
        """
        if isinstance(among, str):
            raise TypeError("among takes a list of long forms, not one string")
        short = short_key(short)
        if among is None:
            choices = self._in_this_case(short) or self._known(short)
        else:
            choices = self._listed(short, tuple(dict.fromkeys(among)))
        if not choices:
            return []
        weights = odds(choices, Context(context or "", short), OPEN if among is None else LISTED)
        senses = map(_sense, choices, weights / weights.sum(), weights / (weights.sum() + 1))
        return sorted(senses, key=lambda sense: -sense.probability)

    def guess(self, short: str, context: str | None = None) -> Sense | None:
        """Return the likeliest sense, or None unless it is likely enough to show as a guess.

        Its probability allows for a meaning that the inventory lacks, and takes in the senses
        that differ from it by a letter or two.
        """
        short = short_key(short)
        choices = self._in_this_case(short)
        if not choices:
            return None
        weights = odds(choices, Context(context or "", short), OPEN)
        best = choices[int(weights.argmax())]
        alike = [similarity(best.key, choice.key) > 0 for choice in choices]
        probability = weights[alike].sum() / (weights.sum() + 1)
        return _sense(best, probability, probability) if probability >= _SURE_ENOUGH else None

    def pairs(self) -> Iterator[tuple[str, str, int]]:
        """Yield each short and long form as it was spelt, with its count of documents."""
        for row in self._store:
            yield from spellings_of(row)

    def _read_choices(self, short: str) -> Sequence[Choice]:
        return [Choice(each.long, each) for each in by_sense(self._store.of_short(short)).values()]

    def _match_choices(self, short: str, longs: tuple[str, ...]) -> Sequence[Choice]:
        return listed_choices(short, longs, self._known(short))

    def _in_this_case(self, short: str) -> Sequence[Choice]:
        return [choice for choice in self._known(short) if choice.entry.short == short]


def _sense(choice: Choice, probability: float, confidence: float) -> Sense:
    entry = choice.entry
    variants = tuple(dict.fromkeys(long for _, long, _ in entry.spellings()))
    examples = tuple(entry.examples)
    return Sense(
        entry.short,
        choice.long,
        float(probability),
        entry.count,
        variants,
        examples,
        float(confidence),
    )


def store_of(inventory: Inventory) -> Store:
    """Return an inventory's rows, which are no part of the public interface."""
    return inventory._store


@cache
def default_inventory() -> Inventory:
    """Return the inventory in the package."""
    return Inventory()


def lookup(
    short: str, context: str | None = None, *, among: Iterable[str] | None = None
) -> list[Sense]:
    """Return the senses of a short form, likeliest first in the light of the text around it.

    `among` ranks the given long forms, known or not, in place of the inventory's own.
    """
    return default_inventory().lookup(short, context, among=among)
