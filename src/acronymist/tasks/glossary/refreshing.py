"""Bringing a list up to date without undoing its author's work.

The list remembers a fingerprint of each entry that was written into it. An entry without one is the
author's, and a fingerprint without an entry is one that the author edited or deleted.
"""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count
from textwrap import indent
from typing import NamedTuple

from acronymist.identify.mentions.known import form_of
from acronymist.lang.language import Language
from acronymist.tasks.editing.escaping import in_latex
from acronymist.tasks.glossary.entries import GlossaryEntry
from acronymist.tasks.glossary.formats import label_of
from acronymist.tasks.glossary.list_forms import ListForm
from acronymist.tasks.glossary.markers import Region

# Digits, which neither a spelling checker nor `check` takes for a word.
_FINGERPRINTS = 10**7
_MARKUP = re.compile(r"<[^<>]*>|\\[a-z]+|[*_`{}]")


class Item(NamedTuple):
    """An entry as it stands in a list."""

    short: str
    label: str
    fingerprint: str
    start: int
    end: int

    @property
    def form(self) -> str:
        """The short form without its emphasis or plural."""
        return form_of(_MARKUP.sub("", self.short))


class Uses(NamedTuple):
    """What the text around a list has: short forms, and LaTeX's labels as it cites or declares."""

    forms: set[str]
    cited: set[str]
    declared: set[str]


class Refreshed(NamedTuple):
    """A list, with how many entries came and went, and how many are the author's."""

    region: Region
    added: int
    removed: int
    own: int


def items_in(text: str, form: ListForm) -> Iterator[Item]:
    """Yield the entries of a list. A formatter's changes of white space are no edit."""
    for match in re.finditer(form.entry, text, re.MULTILINE):
        parts = match.groupdict("")
        label = parts.pop("label", "")
        parts["short"] = parts["short"].strip() or label
        wording = "".join("".join(parts.values()).split()).encode(errors="replace")
        fingerprint = f"{zlib.crc32(wording) % _FINGERPRINTS:07}"
        yield Item(form.unescaped(parts["short"]), label, fingerprint, *match.span())


def refreshed(
    old: Region,
    form: ListForm,
    entries: Sequence[GlossaryEntry],
    uses: Uses,
    indentation: str,
    language: Language,
) -> Refreshed:
    """Merge the entries that were found, which are in order, into a list."""
    known = old.fingerprints if old.text.strip() else frozenset()
    items = list(items_in(old.text, form))
    own = [each for each in items if each.fingerprint not in known]
    found = {
        item: entry
        for entry in entries
        for item in items_in(form.write(entry.short, entry.long, label_of(entry.short)), form)
    }
    current, defined = {each.fingerprint for each in found}, {each.form for each in found}
    settled = {each.form for each in own}
    new = [each for each in found if each.fingerprint not in known and each.form not in settled]
    listed, coming = Counter(each.form for each in items), Counter(each.form for each in new)

    def may_go(item: Item) -> bool:
        if item.label in uses.cited:
            # Only for the one entry that takes over its label.
            return listed[item.form] == coming[item.form] == 1
        # The list may be the only place that still explains a short form.
        return item.form in defined or item.form not in uses.forms

    outdated = known - current
    stale = [each for each in items if each.fingerprint in outdated and may_go(each)]
    labels = _Labels({*uses.declared, *(each.label for each in items)}, stale)
    lines = [
        (
            each,
            indent(form.write(found[each].short, found[each].long, labels.take(each)), indentation),
        )
        for each in new
    ]
    text = _spliced(old.text, form, items, set(stale), lines, indentation, language)
    present = {each.fingerprint for each in items} - {each.fingerprint for each in stale}
    remembered = (known & (current | present)) | {each.fingerprint for each in new}
    return Refreshed(Region(text, remembered), len(new), len(stale), len(own))


class _Labels:
    """LaTeX's labels. An entry takes over that of the one it replaces, which the text may cite."""

    def __init__(self, taken: set[str], stale: list[Item]) -> None:
        self._taken = taken
        self._freed = defaultdict(list)
        for item in stale:
            self._freed[item.form].append(item.label)

    def take(self, item: Item) -> str:
        if not item.label:
            return ""
        if self._freed[item.form]:
            return self._freed[item.form].pop(0)
        choices = chain([item.label], (f"{item.label}:{number}" for number in count(2)))
        label = next(each for each in choices if each not in self._taken)
        self._taken.add(label)
        return label


def _spliced(
    text: str,
    form: ListForm,
    items: list[Item],
    stale: set[Item],
    new: list[tuple[Item, str]],
    indentation: str,
    language: Language,
) -> str:
    """Take the stale items out, and put each new one before the first that sorts after it."""
    closing = re.search(form.end, text, re.MULTILINE) if form.end else None
    if not (items or closing):
        return text + _framed(form, new, indentation, text) if new else text
    pieces, done, waiting = [], 0, new[::-1]
    for item in items:
        pieces.append(text[done : item.start])
        while waiting and language.sort_key(waiting[-1][0].form) < language.sort_key(item.form):
            pieces.append(waiting.pop()[1])
        pieces.append("" if item in stale else text[item.start : item.end])
        done = item.end
    end = max(done, closing.start() if closing else 0)
    text = "".join([*pieces, text[done:end], *(line for _, line in waiting[::-1]), text[end:]])
    # LaTeX refuses a list without an item.
    return re.sub(r"(?m)^[ \t]*\\begin\{(\w+)\}.*\n\s*\\end\{\1\}\n", "", text)


def _framed(form: ListForm, new: list[tuple[Item, str]], indentation: str, before: str) -> str:
    widest = in_latex(max((item.short for item, _ in new), key=len))
    return "".join(
        [
            "" if before == "\n" or before.endswith("\n\n") else form.margin,
            indent(form.opening.replace("%", widest), indentation),
            *(line for _, line in new),
            indent(form.closing, indentation),
            form.margin,
        ]
    )
