"""The model of translated pairs, which adds its readings to the linker's rivals."""

import math
from array import array
from collections.abc import Iterator
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple, Self

from acronymist.identify.core.forest import Forest
from acronymist.identify.core.site import COORDINATED, SHARED_WORDS, Site
from acronymist.identify.linker.candidates import Option
from acronymist.identify.translated.candidates import Candidate, candidates_of, stretches_of
from acronymist.identify.translated.dictionary import Dictionary
from acronymist.identify.translated.features import Row, rows_of
from acronymist.identify.translated.places import Extent, Place, places_of
from acronymist.identify.translated.words import Reader
from acronymist.lang.language import Language
from acronymist.system.model_folder import BUNDLED, ModelFolder

DICTIONARY_FILE = "dictionary.npz"
FOREST_FILE = "forest.npz"


class Described(NamedTuple):
    """A place, its candidates, and their features."""

    place: Place
    candidates: list[Candidate]
    rows: list[Row]


class Describer:
    """All that comes before the trees."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._reader = Reader(dictionary)

    def describe(
        self, text: str, place: Place, rivals: list[Option], language: Language
    ) -> Described:
        """Describe the candidates at a place, given the linker's options for its short form."""
        odds: dict[Extent, float] = {}
        for option in rivals:
            if option.site.short_end == place.short[1]:
                extent = option.start, option.end
                odds[extent] = odds.get(extent, 0.0) + math.exp(option.margin)
        margins = {extent: math.log(each) for extent, each in odds.items()}
        stretches = stretches_of(text, place, self._reader, language)
        candidates = candidates_of(text, place, stretches, margins)
        senses = self._dictionary.senses(text[slice(*place.short)])
        rows = rows_of(text, place, stretches, candidates, margins, senses)
        return Described(place, candidates, rows)


class Translations:
    """Boosted trees that say whether a place defines its short form, and by which words."""

    def __init__(self, describer: Describer, forest: Forest, features: list[str]) -> None:
        self._describer = describer
        self._forest = forest
        self._pick = itemgetter(*features)

    @classmethod
    def load(cls, location: Path) -> Self:
        """Open the model's folder."""
        folder = ModelFolder.open(location, "translated")
        dictionary = Dictionary(folder.arrays(DICTIONARY_FILE))
        describer = Describer(dictionary)
        return cls(describer, Forest(folder.arrays(FOREST_FILE)), folder["features"])

    def rivals(
        self, text: str, sites: list[Site], groups: list[list[Option]], language: Language
    ) -> list[list[Option]]:
        """Return the linker's groups of rivals, with the options at each place scored anew.

        The trees know the linker's margins, so their options take the place of the linker's.
        """
        spelled = {rivals[0].site.short_start: rivals for rivals in groups}
        merged = dict(spelled)
        for place in places_of(text, sites, language):
            start, end = place.short
            rivals = spelled.get(start, [])
            if any(option.margin > 0 and _is_woven(option) for option in rivals):
                continue
            described = self._describer.describe(text, place, rivals, language)
            kept = [
                option
                for option in merged.get(start, ())
                if option.site.short_end != end or not _is_read_at(option, place)
            ]
            merged[start] = [*kept, *self._options(described)]
        return [rivals for rivals in merged.values() if rivals]

    def _options(self, described: Described) -> Iterator[Option]:
        place, candidates, rows = described
        for candidate, row in zip(candidates, rows, strict=True):
            option = Option(Site(place.pattern, *place.short, *candidate.extent), *candidate.extent)
            option.margin = self._forest.margin(array("q", self._pick(row)))
            yield option


def _is_woven(option: Option) -> bool:
    """Say whether two long forms are read together, which only their letters can untangle."""
    return option.site.pattern in (COORDINATED, SHARED_WORDS)


def _is_read_at(option: Option, place: Place) -> bool:
    """Say whether the trees have spoken on an option: not so if a list or a cue leads elsewhere."""
    return option.site.pattern == place.pattern or any(
        start <= option.start and option.end <= end for start, end in (place.before, *place.beside)
    )


@cache
def default_translations() -> Translations:
    """Return the model in the package."""
    return Translations.load(BUNDLED / "translated")
