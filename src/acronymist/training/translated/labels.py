"""The labelled places, and what the linker makes of each."""

from collections.abc import Iterable, Iterator
from itertools import chain, product
from pathlib import Path
from typing import NamedTuple

from acronymist.errors import InputError
from acronymist.evaluation.pairs import comparable
from acronymist.identify.linker.candidates import Option
from acronymist.identify.linker.linker import Linker
from acronymist.identify.patterns.propose import propose
from acronymist.identify.translated.places import Extent, Place, places_of
from acronymist.lang.catalogue import language_named
from acronymist.lang.language import Language
from acronymist.readers.read import read
from acronymist.training.linker.labels import table_rows as label_rows

# One example in so many is used again, with a cue.
_ANNOUNCED_DEFINITIONS, _ANNOUNCED_OTHERS = 5, 60


class Labelled(NamedTuple):
    """A place, the linker's options at it, and its long form, which is empty if it has none."""

    text: str
    language: Language
    place: Place
    rivals: list[Option]
    long: str

    @property
    def short(self) -> str:
        """The short form."""
        return self.text[slice(*self.place.short)]

    def is_right(self, extent: Extent) -> bool:
        """Say whether the long form has this extent."""
        return comparable("", self.text[slice(*extent)]) == comparable("", self.long)


def language_of_file(file: Path) -> Language:
    """Return the language whose code starts the file's name."""
    return language_named(file.name.partition("-")[0])


def labelled_places(table: Path, files: Iterable[Path], linker: Linker) -> Iterator[Labelled]:
    """Yield the places that a table labels. Its `source` is a file's name without the suffixes."""
    labels: dict[tuple[str, str], list[dict[str, str]]] = {}
    for row in label_rows(table, "source", "id", "offset", "short", "long"):
        labels.setdefault((row["source"], row["id"]), []).append(row)
    for file in files:
        language = language_of_file(file)
        for document in read(file):
            text, rows = document.text, labels.get((file.name.partition(".")[0], document.id), [])
            sites = propose(text, language) if rows else []
            for place, row in product(places_of(text, sites, language) if rows else (), rows):
                start = int(row["offset"]) if row["offset"].isdecimal() else len(text)
                end = start + len(row["short"])
                if text[start:end] != row["short"]:
                    raise InputError(
                        f"{table}: {row['id']} has no {row['short']} at {row['offset']}"
                    )
                # A place that has only a part of the short form, or more, defines nothing.
                if place.short[0] < end and start < place.short[1]:
                    own = [site for site in sites if site.short_start == place.short[0]]
                    rivals = list(chain(*linker.options(text, own, language)))
                    long = row["long"] if place.short == (start, end) else ""
                    yield Labelled(text, language, place, rivals, long)


def announced(examples: list[Labelled]) -> list[Labelled]:
    """Return some examples as if a cue announced them, since the texts have hardly any cues."""
    plain = [each for each in examples if each.place.before[1] or each.long]
    defined = [each for each in plain if each.long][::_ANNOUNCED_DEFINITIONS]
    others = [each for each in plain if not each.long][::_ANNOUNCED_OTHERS]
    return [
        each._replace(place=each.place._replace(is_announced=True)) for each in defined + others
    ]
