# cython: boundscheck=False, wraparound=False
"""Putting together what the markup declares, the linker accepts and the text mentions."""

import re
from collections.abc import Iterable, Mapping
from operator import attrgetter, itemgetter

from acronymist._document import Document, markup_of
from acronymist._results import Analysis, Definition
from acronymist.identify.core.results import make_analysis, make_mention, make_span
from acronymist.identify.mentions.capitals import words_with_capitals
from acronymist.identify.mentions.known import Forms, Meanings, Occurrence, form_of
from acronymist.identify.mentions.lookalikes import is_label
from acronymist.identify.mentions.undefined import Shapes, is_unit_in
from acronymist.identify.patterns.short_forms import with_final_stop
from acronymist.text.extents import Extents, addresses
from acronymist.text.folding import tidy

Extent = tuple[int, int]

_START = itemgetter(0)
_SHORT_START = attrgetter("short.start")
_ACRONYM_AND_WORD = re.compile(r"[A-Z]{2,}-[^\W\d_a-z][^\W\d_A-Z]+")


def with_markup(document: Document, found: list[Definition]) -> list[Definition]:
    """Add the declared definitions, and drop those read from a declaration or a reference."""
    closed = _references(document)
    closed += [(short.start, short.end) for short, _, _ in markup_of(document).declarations]
    if not closed:
        return found
    taken = Extents(closed)
    kept = [each for each in found if not taken.touch(each.short.start, each.short.end)]
    kept += [
        Definition(declared.short, declared.long, tidy(declared.long.text), 1.0, "markup")
        for declared in markup_of(document).declarations
    ]
    return sorted(kept, key=_SHORT_START)


def not_prose(document: Document) -> list[Extent]:
    """Return the extents in which nothing counts as a mention."""
    return [*_references(document), *addresses(document.text)]


def _references(document: Document) -> list[Extent]:
    return [(block.start, block.end) for block in document.blocks if block.kind == "references"]


class Reader:
    """What the texts of one language share: its shapes, and the user's glossary."""

    def __init__(self, shapes: Shapes, glossary: Mapping[str, str]) -> None:
        self.shapes = shapes
        self.language = shapes.language
        self.glossary = {form_of(str(short)): long for short, long in glossary.items()}
        self.listed = Forms(self.glossary, self.language)


class Draft:
    """An analysis in the making. It starts with the mentions that something explains.

    Attributes:
        undefined: The extents of the other mentions, as they are added.
    """

    def __init__(
        self, source: str | Document, definitions: list[Definition], reader: Reader
    ) -> None:
        self.source = source
        self.text = source if isinstance(source, str) else source.text
        self.definitions = definitions
        self.reader = reader
        self.undefined: list[Extent] = []
        self._meanings = Meanings(definitions, reader.glossary)
        self._explained: list[Occurrence] = []
        self._taken = bytearray(len(self.text))
        self._units: dict[str, bool] = {}

        stated = [each.short for each in definitions]
        if isinstance(source, str):
            closed = addresses(source)
        else:
            closed = iter(not_prose(source))
            stated += markup_of(source).marked_mentions
        if stated:
            self._explain([(span.start, span.end, form_of(span.text)) for span in stated])
        for start, end in closed:
            self._take(start, end)
        seen = reader.listed.occurrences(self.text)
        if definitions:
            seen += Forms(self._meanings.definitions, reader.language).occurrences(self.text)
        self._explain(seen)

    def _explain(self, occurrences: list[Occurrence]) -> None:
        """Keep the occurrences that overlap nothing; of two that start alike, the longer."""
        if not _are_in_order(occurrences):
            occurrences.sort(key=_start_and_length)
        for each in occurrences:
            if self.is_free(each[0], each[1]):
                self._take(each[0], each[1])
                self._explained.append(each)

    def _take(self, start: int, end: int) -> None:
        for index in range(max(start, 0), min(end, len(self._taken))):
            self._taken[index] = 1

    def is_free(self, start: int, end: int) -> bool:
        """Say whether these characters are prose, and no part of a mention that is explained."""
        index, end = max(start, 0), min(end, len(self._taken))
        while index < end and not self._taken[index]:
            index += 1
        return index >= end

    def _is_taken_whole(self, start: int, end: int) -> bool:
        while start < end and self._taken[start]:
            start += 1
        return start == end

    def measures_by(self, unit: str) -> bool:
        """Say whether the text anywhere uses a word as a unit."""
        if unit not in self._units:
            self._units[unit] = is_unit_in(self.text, unit)
        return self._units[unit]

    def add_by_shape(self, even_in_doubt: bool) -> list[Extent]:
        """Add the words that their shape shows to be acronyms. Return those that are left out."""
        text = self.text
        in_doubt = []
        for start, end in words_with_capitals(text):
            if self._is_taken_whole(start, end):
                continue
            word = text[start:end]
            verdict = self.reader.shapes.verdict(word)
            in_brackets = self._fills_brackets(start, end)
            # Brackets of its own speak for a word, whatever its shape: "(FULL)", "(ProFi)".
            is_favoured = in_brackets and verdict.acronyms != [(0, end - start)]
            if is_favoured and verdict.acronyms and self._is_name(word):
                self.add(start, end)
            elif (verdict.is_in_doubt or is_favoured) and not even_in_doubt:
                in_doubt.append((start, end))
            else:
                for first, last in verdict.acronyms:
                    self.add(start + first, with_final_stop(text, start + first, start + last))
                for first, last in verdict.units:
                    if not self.measures_by(word[first:last]):
                        self.add(start + first, start + last)
        return in_doubt

    def _fills_brackets(self, start: int, end: int) -> bool:
        text = self.text
        return start > 0 and end < len(text) and text[start - 1] == "(" and text[end] == ")"

    def _is_name(self, word: str) -> bool:
        """Say whether it is one such as `UN-Habitat`, which in brackets is not the `UN`."""
        is_name = _ACRONYM_AND_WORD.fullmatch(word)
        return bool(is_name) and not self.reader.language.writing.capitalises_nouns

    def add(self, start: int, end: int) -> None:
        """Add a short form without a meaning, unless it is explained or is only a label."""
        if self.is_free(start, end) and not is_label(self.text, start, end, self.reader.language):
            self.undefined.append((start, end))

    def with_definitions(self, definitions: list[Definition]) -> "Draft":
        """Return the draft that these definitions would have given."""
        draft = Draft(self.source, definitions, self.reader)
        for start, end in self.undefined:
            draft.add(start, end)
        return draft

    def analysis(self) -> Analysis:
        """Return the definitions, and the mentions in order."""
        found = self._explained + [(start, end, None) for start, end in self.undefined]
        found.sort(key=_START)
        mentions = []
        for start, end, form in found:
            span = make_span(self.text, start, end)
            mentions.append(
                make_mention(span, None, None)
                if form is None
                else self._meanings.mention(span, form)
            )
        return make_analysis(self.definitions, mentions)


def _start_and_length(occurrence: Occurrence) -> tuple[int, int]:
    return occurrence[0], -occurrence[1]


def _are_in_order(occurrences: Iterable[Occurrence]) -> bool:
    last = -1
    for start, _, _ in occurrences:
        if start <= last:
            return False
        last = start
    return True
