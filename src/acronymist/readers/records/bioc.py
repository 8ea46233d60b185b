"""What BioC's XML and JSON share: passages that say which part of an article they are."""

from collections.abc import Mapping

from acronymist._document import BlockKind, Location
from acronymist.readers.building.prose import CELL, ROW, Prose

_KINDS: dict[str, BlockKind] = {
    "title": "heading",
    "front": "heading",
    "caption": "caption",
    "footnote": "footnote",
    "abbr": "glossary",
    "abstract": "abstract",
    "table": "table",
    "ref": "references",
}


class Passages:
    """Writes the passages of one BioC document."""

    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self._terms_and_meanings = 0

    def add(self, text: str, infons: Mapping[str, object], place: Location) -> None:
        """Add a passage as a block of the kind that its infons name."""
        labels = f"{infons.get('type', '')} {infons.get('section_type', '')}".lower()
        kind: BlockKind = next((_KINDS[label] for label in _KINDS if label in labels), "body")
        # PubMed Central gives a glossary's terms and their meanings as passages, in turn.
        is_half_entry = kind == "glossary" and (self._terms_and_meanings % 2 or len(text) <= 25)
        if is_half_entry and self._terms_and_meanings:
            self._prose.gap(CELL if self._terms_and_meanings % 2 else ROW)
        else:
            self._prose.begin(kind, level=1)
        self._terms_and_meanings = self._terms_and_meanings + 1 if is_half_entry else 0
        self._prose.add_as_written(text, place)
