"""The pieces that a paragraph is made of, and how those that are text go into the prose."""

import re
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from acronymist._document import Location, TraitKind
from acronymist._source_map import SourceText
from acronymist.readers.building.looks import in_small_capitals
from acronymist.readers.building.prose import Prose
from acronymist.readers.building.raised import NEIGHBOURHOOD, drop_mark, is_mark
from acronymist.readers.markup.xml import Element
from acronymist.readers.word.archive import Story
from acronymist.readers.word.fields import Purposes
from acronymist.readers.word.styles import Look

_PUNCTUATION_AROUND = re.compile(r"^\W+|\W+$")


class Piece(NamedTuple):
    """Something seen in a paragraph. What is not text, such as a tab or a note, has no `text`."""

    name: str
    element: Element
    text: str
    look: Look
    purpose: Purposes
    place: Location


class RunWriter:
    """Writes pieces. Word cuts runs anywhere, so those that look alike are judged together.

    `other` is given the pieces that are not text.
    """

    def __init__(self, prose: Prose, story: Story, other: Callable[[Piece], None]) -> None:
        self._prose = prose
        self._story = story
        self._other = other

    def write(self, pieces: list[Piece]) -> None:
        """Write the pieces of a paragraph."""
        if all(map(_is_ordinary, pieces)):
            for piece in pieces:
                self._text(piece, in_capitals=False)
            return
        stretches = [list(alike) for _, alike in groupby(pieces, _manner)]
        texts = ["".join(piece.text for piece in stretch) for stretch in stretches]
        before, is_cited = "", False
        for stretch, text, after in zip(stretches, texts, [*texts[1:], ""], strict=False):
            first = stretch[0]
            is_citation = "citation" in first.purpose
            if is_citation and not is_cited:
                self._prose.note("cited")
            is_cited = is_citation
            if not text:
                for piece in stretch:
                    self._other(piece)
            elif first.look.is_raised and is_citation and any(map(str.isdecimal, text)):
                drop_mark(self._prose, "", text, after)
            elif first.look.is_raised and is_mark(before, text, after):
                drop_mark(self._prose, before, text, after)
            else:
                # Only a lone word: a heading in capitals is no string of short forms.
                capitals = first.look.is_in_capitals and _is_a_short_word(text)
                for piece in stretch:
                    self._text(piece, capitals)
            before = (before + (text or " "))[-NEIGHBOURHOOD:]

    def _text(self, piece: Piece, in_capitals: bool) -> None:
        prose = self._prose
        seen = piece.text.upper() if in_capitals else piece.text
        traits = _traits(piece)
        for trait in traits:
            prose.open(trait)
        if piece.name == "t":
            written, story = piece.element.text, self._story
            source = SourceText(piece.place, written, story.part, story.number_of(piece.element))
            if piece.text != written or "computed" in piece.purpose:
                prose.add(seen, source.at(0, len(written)))
            elif seen != written:
                prose.escape(seen, source.at(0, len(written)))
            else:
                prose.copy(source, 0, len(written))
        else:
            prose.add(seen, piece.place)
        for trait in traits:
            prose.close(trait)


def _is_ordinary(piece: Piece) -> bool:
    return _manner(piece) == (True, False, False, False)


def _manner(piece: Piece) -> tuple[bool, ...]:
    look = piece.look
    return bool(piece.text), look.is_raised, look.is_in_capitals, "citation" in piece.purpose


def _is_a_short_word(text: str) -> bool:
    return len(text) <= NEIGHBOURHOOD and bool(in_small_capitals(_PUNCTUATION_AROUND.sub("", text)))


def _traits(piece: Piece) -> list[TraitKind]:
    traits: list[TraitKind] = ["link"] if "link" in piece.purpose else []
    if piece.look.is_monospaced:
        traits.append("literal")
    if piece.look.is_quotation:
        traits.append("quotation")
    return traits
