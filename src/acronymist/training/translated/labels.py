"""The labelled places, and what the linker makes of each."""

import re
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
from acronymist.system.encoding import read_text
from acronymist.training.linker.labels import table_rows

# The extent of a short form, and its long form.
Mark = tuple[Extent, str]

_MARKED = re.compile(r"(?:<(?P<long>[^<>]+)>\s*)?\{.(?P<short>[^{}]+).\}")
_MARKS = re.compile(r"[<>{}]")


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
    for row in table_rows(table, "source", "id", "offset", "short", "long"):
        labels.setdefault((row["source"], row["id"]), []).append(row)
    for file in files:
        language = language_of_file(file)
        for document in read(file):
            text, rows = document.text, labels.get((file.name.partition(".")[0], document.id), [])
            marks = [_mark(table, text, row) for row in rows]
            yield from labelled_in(text, marks, language, linker)


def _mark(table: Path, text: str, row: dict[str, str]) -> Mark:
    if not (row["offset"].isdecimal() and text.startswith(row["short"], int(row["offset"]))):
        raise InputError(f"{table}: {row['id']} has no {row['short']} at {row['offset']}")
    return (int(row["offset"]), int(row["offset"]) + len(row["short"])), row["long"]


def marked_places(file: Path, linker: Linker) -> Iterator[Labelled]:
    """Yield the places in lines such as `de Die <Vereinten Nationen> {(UN)} tagen`."""
    for line in read_text(file).splitlines():
        if not line or line.startswith("#"):
            continue
        code, _, marked = line.partition(" ")
        marks = []
        for found in _MARKED.finditer(marked):
            start = len(_MARKS.sub("", marked[: found.start("short")]))
            marks.append(((start, start + len(found["short"])), found["long"] or ""))
        yield from labelled_in(_MARKS.sub("", marked), marks, language_named(code), linker)


def labelled_in(
    text: str, marks: list[Mark], language: Language, linker: Linker
) -> Iterator[Labelled]:
    """Yield the places at the marks. One with more or less of a short form defines nothing."""
    sites = propose(text, language) if marks else []
    places = places_of(text, sites, language) if marks else []
    for place, (short, long) in product(places, marks):
        if place.short[0] < short[1] and short[0] < place.short[1]:
            own = [site for site in sites if site.short_start == place.short[0]]
            rivals = list(chain(*linker.options(text, own, language)))
            yield Labelled(text, language, place, rivals, long if place.short == short else "")
