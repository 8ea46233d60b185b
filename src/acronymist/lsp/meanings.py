"""What the short form under the cursor stands for, and where that is said."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from acronymist._document import Document, markup_of
from acronymist._results import Location, Mention
from acronymist.identify.mentions.known import form_of
from acronymist.inventory.inventory import default_inventory
from acronymist.lsp.live_work import LiveWork
from acronymist.lsp.places import Places
from acronymist.tasks.expand.long_forms import dictionary_form
from acronymist.tasks.guess import with_guesses


class Pointed(NamedTuple):
    """A mention, and the number of its page in the work."""

    work: LiveWork
    number: int
    mention: Mention

    @property
    def page(self) -> Document:
        """The document that it is in."""
        return self.work.checked.pages[self.number][0]


def pointed_at(works: Iterable[LiveWork], places: Places, path: str, offset: int) -> Pointed | None:
    """Return the mention at an offset of a file, else the one that ends there."""
    mentions = (
        Pointed(work, number, mention)
        for at in (offset, offset - 1)
        for work in works
        if path in work.checked.files
        for number, (page, analysis) in enumerate(work.checked.pages)
        for start, end in _in_text(page, places, path, at)
        for mention in analysis.mentions
        if mention.span.start < end and start < mention.span.end
    )
    return next(mentions, None)


def _in_text(page: Document, places: Places, path: str, offset: int) -> Iterator[tuple[int, int]]:
    source_map = markup_of(page).source_map
    for source in source_map.source_texts:
        if places.view.real_path(source.path) == path:
            yield from source_map.in_text(source, offset, offset + 1)


def hover(pointed: Pointed, places: Places) -> types.Hover | None:
    """Return the meaning and its origin, as plain text, since they are the author's words."""
    page, analysis = pointed.work.checked.pages[pointed.number]
    span, meaning = pointed.mention.span, pointed.mention.meaning
    if meaning is None:
        guessed = with_guesses(page, analysis, default_inventory()).mentions
        meaning = next(each.meaning for each in guessed if each.span == span)
    if meaning is None:
        return None
    text = f"{span.text}: {meaning.long_form}"
    if meaning.origin == "guess":
        text += "\n\nA guess: the work does not define it."
    elif meaning.origin == "glossary":
        text += "\n\nFrom the glossary."
    elif place := _stated(pointed):
        shown = str(place).removeprefix(f"{pointed.work.folder}{os.sep}")
        text += f"\n\nDefined in {shown}."
    here = places.to_editor(page.locate(span.start, span.end))
    content = types.MarkupContent(types.MarkupKind.PlainText, text)
    return types.Hover(content, here.range if here else None)


def definition(pointed: Pointed, places: Places) -> types.Location | None:
    """Return where the work defines the short form, or else where the glossary lists it."""
    place, meaning = _stated(pointed), pointed.mention.meaning
    glossary = pointed.work.checked.settings.glossary
    if place is None and glossary and meaning and meaning.origin == "glossary":
        place = _listed(form_of(pointed.mention.span.text), meaning.long_form, glossary, places)
    return places.to_editor(place) if place else None


def _stated(pointed: Pointed) -> Location | None:
    """Return the place of the long form: on the page, else the nearest before, else the first."""
    if own := pointed.mention.definition:
        return pointed.page.locate(own.long.start, own.long.end)
    meaning, form = pointed.mention.meaning, form_of(pointed.mention.span.text)
    if meaning is None:
        return None
    stated = [
        (number, page.locate(each.long.start, each.long.end))
        for number, (page, analysis) in enumerate(pointed.work.checked.pages)
        for each in analysis.definitions
        if form_of(each.short.text) == form
        and (meaning.origin != "work" or dictionary_form(each, page.text)[1] == meaning.long_form)
    ]
    earlier = [each for each in stated if each[0] < pointed.number]
    return next((place for _, place in earlier[-1:] or stated), None)


def _listed(short: str, long: str, glossary: Path, places: Places) -> Location:
    """Return the first line that has both forms, else the first with the short one."""
    word = re.compile(rf"(?<!\w){re.escape(short)}s?(?!\w)")
    lines = enumerate(places.lines(str(glossary)), 1)
    found = [(long not in line, number) for number, line in lines if word.search(line)]
    return Location(str(glossary), min(found, default=(True, 1))[1], 1)
