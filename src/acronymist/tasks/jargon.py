"""The short forms that the user's own corpus explains."""

import re
from collections.abc import Iterator

from acronymist._document import Document
from acronymist._results import Analysis, Meaning, Mention, Span
from acronymist.identify.mentions.known import Forms, form_of
from acronymist.inventory.inventory import Inventory, only_sense
from acronymist.lang.catalogue import language_of
from acronymist.tasks.expand.grammar import without_first_capital
from acronymist.text.shapes import is_distinctive

_RUN = r"[^\W_\u2e80-\ufaff]++"
_COMPOUND = re.compile(rf"{_RUN}(?:[-‐‑–&/.+]{_RUN}){{0,3}}+")
_PART = re.compile(_RUN)


def jargon_in(document: Document, analysis: Analysis, inventory: Inventory) -> Iterator[Mention]:
    """Yield each occurrence of a short form that the user's inventories have in one sense only.

    One that is not distinctive counts where the finder took it for a short form.
    """
    text = document.text
    bare = {each.span for each in analysis.mentions if each.meaning is None}
    forms = {*filter(is_distinctive, map(form_of, _words(text))), *(form_of(s.text) for s in bare)}
    meanings = {
        form: Meaning(without_first_capital(long), "inventory")
        for form in forms
        if len(form) > 1 and (long := only_sense(inventory, form))
    }
    for start, end, form in Forms(meanings, language_of(document)).occurrences(text):
        span = Span(text[start:end], start, end)
        if is_distinctive(form) or span in bare:
            yield Mention(span, None, meanings[form])


def _words(text: str) -> Iterator[str]:
    """Yield the words with capitals, and each stretch of parts of those such as `CI/CD-based`."""
    for word in set(_COMPOUND.findall(text)):
        if not word.islower():
            parts = list(_PART.finditer(word))
            for at, first in enumerate(parts):
                yield from (word[first.start() : last.end()] for last in parts[at:])
