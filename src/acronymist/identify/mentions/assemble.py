"""Putting together what the markup declares, the linker accepts and the text mentions."""

from collections.abc import Iterable, Mapping

from acronymist._document import Document, markup_of
from acronymist._results import Definition, Mention, Span
from acronymist.identify.mentions.known import Forms, Meanings, form_of, is_label
from acronymist.text.extents import Extents, addresses
from acronymist.text.folding import tidy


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
    return sorted(kept, key=lambda definition: definition.short.start)


def with_undefined(
    text: str, mentions: Iterable[Mention], undefined: Iterable[tuple[int, int]]
) -> list[Mention]:
    """Add, in order, short forms that overlap none of the mentions and have no meaning."""
    added = (
        Mention(Span(text[start:end], start, end))
        for start, end in undefined
        if not is_label(text, start, end)
    )
    return sorted([*mentions, *added], key=lambda mention: mention.span.start)


def not_prose(document: Document) -> list[tuple[int, int]]:
    """Return the extents in which nothing counts as a mention."""
    return [*_references(document), *addresses(document.text)]


def _references(document: Document) -> list[tuple[int, int]]:
    return [(block.start, block.end) for block in document.blocks if block.kind == "references"]


class MentionFinder:
    """Finds the mentions of a text's definitions and of the user's glossary."""

    def __init__(self, glossary: Mapping[str, str]) -> None:
        self._glossary = {form_of(short): long for short, long in glossary.items()}
        self._listed = Forms(self._glossary)

    def mentions(
        self,
        document: Document,
        definitions: list[Definition],
        undefined: Iterable[tuple[int, int]] = (),
    ) -> list[Mention]:
        """Return the mentions in order. Those `undefined` count where nothing else does."""
        text = document.text
        meanings = Meanings(definitions, self._glossary)
        skipped = Extents(not_prose(document))
        stated = [*(each.short for each in definitions), *markup_of(document).marked_mentions]
        seen = [*Forms(meanings.definitions).occurrences(text), *self._listed.occurrences(text)]
        found: list[tuple[int, int, str]] = []
        for layer in (
            [(span.start, span.end, form_of(span.text)) for span in stated],
            [each for each in seen if not skipped.touch(each[0], each[1])],
            [
                (*each, form_of(text[slice(*each)]))
                for each in undefined
                if not skipped.touch(*each) and not is_label(text, *each)
            ],
        ):
            found += _in_the_gaps(layer, Extents(each[:2] for each in found))
        return [
            meanings.mention(Span(text[start:end], start, end), form)
            for start, end, form in sorted(found)
        ]


def _in_the_gaps(layer: list[tuple[int, int, str]], taken: Extents) -> list[tuple[int, int, str]]:
    """Keep the occurrences that overlap nothing; of two that start alike, the longer."""
    kept: list[tuple[int, int, str]] = []
    for start, end, form in sorted(layer, key=lambda each: (each[0], -each[1])):
        if not (kept and start < kept[-1][1]) and not taken.touch(start, end):
            kept.append((start, end, form))
    return kept
