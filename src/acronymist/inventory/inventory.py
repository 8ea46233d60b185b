"""The object behind `lookup`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cache, lru_cache, partial
from os import PathLike
from pathlib import Path
from typing import Any, Self

from acronymist._results import _Result
from acronymist.errors import InputError
from acronymist.inventory.entry import Entry, by_sense, spellings_of
from acronymist.inventory.evidence import Choices
from acronymist.inventory.layers import Layers
from acronymist.inventory.likeness import is_alike
from acronymist.inventory.merging import merge_stores
from acronymist.inventory.ranking import choices_of, default_ranker, listed_senses
from acronymist.inventory.store import Store
from acronymist.inventory.table import is_table, write_table
from acronymist.text.senses import short_key

SURE_ENOUGH = 0.8
_SHORT_FORMS_CACHED = 512


@dataclass(frozen=True, slots=True)
class Sense(_Result):
    """One meaning of a short form.

    Attributes:
        short: The short form, without its plural.
        long: The long form, in its usual spelling.
        probability: How likely it is the meaning, among the senses that were ranked.
        count: How many documents define it; 0 if only a list has it.
        variants: The spellings of the long form that were seen, commonest first.
        examples: The ids of a few of those documents.
        confidence: How likely it is right, allowing for senses that the inventory lacks.
        field: The field in which it is best known; empty for a sense that you mined.
        sources: The corpora and lists that have it; none for a sense that you mined.
    """

    short: str
    long: str
    probability: float
    count: int
    variants: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    confidence: float = 0.0
    field: str = ""
    sources: tuple[str, ...] = ()

    def __setstate__(self, state: list[Any]) -> None:
        # The first release's pickles stop short of the last fields.
        for at, each in enumerate(fields(self)):
            object.__setattr__(self, each.name, state[at] if at < len(state) else each.default)


class Inventory:
    """The senses that a corpus defines. One inventory may be shared by threads, and pickled.

    Several are layered: a short form has the senses of the first one that knows it.

    Args:
        path: A file that `acronymist mine` wrote, or a table of senses, in place of the
            inventory in the package.
        more: Further ones, in order.
        packaged: Put the inventory in the package beneath them.
    """

    def __init__(
        self,
        path: str | PathLike[str] | None = None,
        *more: str | PathLike[str],
        packaged: bool = False,
    ) -> None:
        own = [Store(each) for each in (path, *more) if each is not None]
        self._store = Layers(own, packaged or not own)
        self._known = lru_cache(_SHORT_FORMS_CACHED)(self._read_choices)
        self._listed = lru_cache(_SHORT_FORMS_CACHED)(self._match_choices)

    def __reduce__(self) -> tuple[Any, ...]:
        paths = tuple(store.path.resolve() for store in self._store.own)
        return partial(Inventory, packaged=self._store.has_packaged), paths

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
        if is_table(Path(output)):
            raise InputError(f"{output}: merge writes no table; merge first, and then export")
        merge_stores(files, Path(output), jobs=jobs, min_count=min_count)
        return cls(output)

    def lookup(
        self, short: str, context: str | None = None, *, among: Iterable[str] | None = None
    ) -> list[Sense]:
        """Return the senses of a short form, likeliest first.

        Args:
            short: The short form, singular or plural. If it is unknown in this case of letters,
                other cases are tried.
            context: The text around it. Without one, the sense that is most often meant leads.
            among: Rank these long forms, known or not, in place of the inventory's own.
        """
        if isinstance(among, str):
            raise TypeError("among takes a list of long forms, not one string")
        short = short_key(short)
        if among is None:
            return _ranked(self._known(short), short, context)
        return _ranked(
            self._listed(short, tuple(dict.fromkeys(among))), short, context, is_listed=True
        )

    def guess(self, short: str, context: str | None = None) -> Sense | None:
        """Return the likeliest sense, or None unless it is likely enough to show as a guess.

        Its probability is its confidence, and takes in the senses that differ from it in wording
        alone. Above the inventory in the package, your only sense of a short form always is.
        """
        short = short_key(short)
        senses = [
            each for each in _ranked(self._known(short), short, context) if each.short == short
        ]
        if not senses:
            return None
        best, *others = senses
        sure = best.confidence
        if not best.sources:
            sure += sum(each.confidence for each in others if is_alike(best.long, each.long))
        if sure >= SURE_ENOUGH or (self._store.has_packaged and only_sense(self, short)):
            return replace(best, probability=sure, confidence=sure)
        return None

    def pairs(self) -> Iterator[tuple[str, str, int]]:
        """Yield each short and long form as documents spelt it, with their number."""
        for row in self._store:
            yield from (each for each in spellings_of(row) if each[2])

    def export(self, path: str | PathLike[str]) -> None:
        """Write the senses as a table, `.csv` or `.tsv`, which opens as an inventory again."""
        if not is_table(Path(path)):
            raise InputError(f"{path}: name a table to write, ending in .csv or .tsv")
        write_table(Path(path), self._store, self._store.documents)

    def _entries(self, short: str) -> list[Entry]:
        return list(by_sense(self._store.of_short(short)).values())

    def _read_choices(self, short: str) -> Choices | None:
        return choices_of(short, self._entries(short), default_ranker().vectors)

    def _match_choices(self, short: str, longs: tuple[str, ...]) -> Choices | None:
        senses = listed_senses(short, longs, self._entries(short))
        return Choices(senses, default_ranker().vectors) if senses else None


def _ranked(
    choices: Choices | None, short: str, context: str | None, *, is_listed: bool = False
) -> list[Sense]:
    if choices is None:
        return []
    odds, other = default_ranker().odds(choices, context or "", short, is_listed=is_listed)
    # A caller who lists the senses vouches that there is no other.
    shares = (odds / odds.sum()).tolist(), (odds / (odds.sum() + other * (not is_listed))).tolist()
    senses = (
        Sense(form, long, probability, count, variants, examples, confidence, field, sources)
        for (form, long, count, variants, examples, field, sources), probability, confidence in zip(
            choices.descriptions, *shares, strict=True
        )
    )
    return sorted(senses, key=lambda sense: -sense.probability)


def only_sense(inventory: Inventory, short: str) -> str | None:
    """Return the long form, if the first of the user's layers to know a short form has but one."""
    rows = Layers(store_of(inventory).own, has_packaged=False).of_short(short)
    rows = [row for row in rows if row.short == short_key(short)]
    if not rows:
        return None
    long = max(rows, key=lambda row: row.documents).long
    return long if all(is_alike(long, row.long) for row in rows) else None


def store_of(inventory: Inventory) -> Layers:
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
