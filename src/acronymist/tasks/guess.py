"""Guessing what the short forms that a document leaves undefined stand for."""

from dataclasses import replace

from acronymist._document import Document
from acronymist._results import Analysis, Meaning, Mention, Span
from acronymist.inventory.inventory import Inventory, Sense, default_inventory, store_of
from acronymist.text.senses import short_key

_CHARACTERS_AROUND = 600
_MENTIONS_READ = 5


def with_guesses(document: Document, analysis: Analysis, inventory: Inventory) -> Analysis:
    """Give the mentions that lack a meaning the inventory's guess, where it is sure enough.

    A short form gets one guess for the whole document, since authors keep to one sense. One
    that the inventory does not know is looked for in the package's.
    """
    unknown: dict[str, list[Mention]] = {}
    for mention in analysis.mentions:
        if mention.meaning is None:
            unknown.setdefault(short_key(mention.span.text), []).append(mention)
    guesses = {
        short: Meaning(sense.long, "guess")
        for short, mentions in unknown.items()
        if (
            sense := _guess(
                inventory, short, text_around(document.text, [m.span for m in mentions])
            )
        )
    }
    mentions = (
        each if each.meaning else replace(each, meaning=guesses.get(short_key(each.span.text)))
        for each in analysis.mentions
    )
    return replace(analysis, mentions=tuple(mentions))


def _guess(inventory: Inventory, short: str, context: str) -> Sense | None:
    is_known = any(row.short == short for row in store_of(inventory).of_short(short))
    return (inventory if is_known else default_inventory()).guess(short, context)


def text_around(text: str, mentions: list[Span]) -> str:
    """Return the surroundings of a few mentions, spread over the document."""
    pieces, end = [], 0
    for mention in mentions[:: -(-len(mentions) // _MENTIONS_READ)]:
        start = max(end, mention.start - _CHARACTERS_AROUND)
        end = mention.end + _CHARACTERS_AROUND
        pieces.append(text[start:end])
    return " ".join(pieces)
