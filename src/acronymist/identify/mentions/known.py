# cython: boundscheck=False, wraparound=False
"""Finding where known short forms occur, and which definition each occurrence belongs to."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import cache
from operator import attrgetter

from acronymist._results import Definition, Mention, Span
from acronymist.identify.core.results import make_meaning, make_mention
from acronymist.identify.core.scan import is_caseless, is_unspaced, is_word_character
from acronymist.identify.mentions.lookalikes import is_something_else
from acronymist.lang.language import ENGLISH, Language
from acronymist.text.folding import singular

Occurrence = tuple[int, int, str]

_REACH = 20
_ONE_SPELLING = str.maketrans("\n\r\u00a0\u2009\u202f‐‑–", "     ---")
_LINE_BREAK = re.compile(r"[ \t]*\r?\n[ \t]*")
_SHORT_START = attrgetter("short.start")


def form_of(written: str) -> str:
    """Return what the spellings of a short form share: no plural, and one kind of dash or space."""
    if not written.isalnum():
        written = " ".join(written.translate(_ONE_SPELLING).split()).replace("- ", "-")
    return singular(written) if written.endswith("s") else written


@cache
def case_endings(language: Language) -> tuple[str, ...]:
    """Return what the language glues to a short form besides an `s`, as in `ВУЗов`, longest first.

    Like a possessive, they are left out of a mention.
    """
    marks = [each for each in language.writing.plural_marks if each.islower() and each.isalpha()]
    return tuple(sorted({*marks} - {"s", "es"}, key=lambda each: (-len(each), each)))


class Forms:
    """An index of short forms, by their first run of letters and digits."""

    def __init__(self, forms: Iterable[str], language: Language = ENGLISH) -> None:
        self._forms = set(forms)
        self._language = language
        self._endings = case_endings(language)
        # For each first run: the length of a form, and how far before the run it starts.
        self._shapes: dict[str, list[tuple[int, int]]] = {}
        # A bit for each first character and each length rules out nearly every word of a text.
        self._initials = 0
        self._lengths = 0
        for form in self._forms:
            self._index(form)

    def _index(self, form: str) -> None:
        start = 0
        while start < len(form) and not _starts_run(form[start]):
            start += 1
        if start == len(form):
            return
        end = _end_of_run(form, start)
        self._initials |= _bit(ord(form[start]))
        for ending in ("", "s", "es", *self._endings) if end == len(form) else ("",):
            run = form[start:end] + ending
            self._lengths |= _bit(len(run))
            shapes = self._shapes.setdefault(run, [])
            if (len(form), start) not in shapes:
                shapes.append((len(form), start))
                shapes.sort(reverse=True)

    def occurrences(self, text: str) -> list[Occurrence]:
        """Return the start, end and form of each occurrence, with its plural ending."""
        found: list[Occurrence] = []
        length = len(text) if self._shapes else 0
        index = 0
        while index < length:
            character = text[index]
            if not (self._initials & _bit(ord(character)) and _starts_run(character)) or (
                index > 0 and _is_one_run(text[index - 1], character)
            ):
                index += 1
                continue
            end = _end_of_run(text, index)
            if self._lengths & _bit(end - index):
                shapes = self._shapes.get(text[index:end])
                if shapes is not None:
                    self._add_longest(text, index, shapes, found)
            index = end
        return found

    def _add_longest(
        self, text: str, run: int, shapes: list[tuple[int, int]], found: list[Occurrence]
    ) -> None:
        for length, lead in shapes:
            start = run - lead
            if start < 0:
                continue
            stop = start + length
            form = text[start:stop]
            if form not in self._forms:
                form, stop = _unwrapped(text, start, length)
            end = self._end_of_word(text, stop, form) if form in self._forms else -1
            if end >= 0:
                if not is_something_else(text, start, end, self._language):
                    found.append((start, end, form))
                return

    def _end_of_word(self, text: str, end: int, form: str) -> int:
        """Return where a mention ends whose letters end at `end`; -1 if the word goes on."""
        if _is_edge(text, end):
            return end if end <= len(text) else -1
        if len(form) == 1:
            return -1
        if text[end] == "s" and _is_edge(text, end + 1):
            return end + 1
        if form.endswith(("S", "X")) and text.startswith("es", end) and _is_edge(text, end + 2):
            return end + 2
        for ending in self._endings:
            if (
                form.isupper()
                and text.startswith(ending, end)
                and _is_edge(text, end + len(ending))
            ):
                return end
        return -1


def _bit(number: int) -> int:
    one = 1
    return one << (number & 63)


def _starts_run(character: str) -> bool:
    return is_word_character(character) or (is_unspaced(character) and character.isalpha())


def _is_one_run(one: str, other: str) -> bool:
    """Say whether two neighbours are of one word. Persian or Chinese letters end a Latin one."""
    return (
        is_word_character(one)
        and is_word_character(other)
        and is_caseless(one) == is_caseless(other)
    )


def _is_edge(text: str, index: int) -> bool:
    return index >= len(text) or not _is_one_run(text[index - 1], text[index])


def _end_of_run(text: str, start: int) -> int:
    end = start + 1
    while not _is_edge(text, end):
        end += 1
    return end


def _unwrapped(text: str, start: int, length: int) -> tuple[str, int]:
    """Return `length` characters as they would be on one line, and the offset where they end."""
    end = start + length
    written = text[start:end]
    gap = None if written.isprintable() else _LINE_BREAK.search(text, start, end + _REACH)
    if gap:
        head = text[start : gap.start()]
        head += "" if head.endswith("-") else " "
        if len(head) < length:
            end = gap.end() + length - len(head)
            written = head + text[gap.end() : end]
    return written.translate(_ONE_SPELLING), end


class Meanings:
    """What the short forms of one text stand for, by its definitions and the user's glossary."""

    def __init__(self, definitions: Iterable[Definition], glossary: Mapping[str, str]) -> None:
        self._glossary = glossary
        self.definitions: dict[str, list[Definition]] = {}
        for definition in definitions:
            self.definitions.setdefault(form_of(definition.short.text), []).append(definition)

    def mention(self, span: Span, form: str) -> Mention:
        """Link an occurrence to the nearest definition before it, else to the first after it."""
        definition = None
        meaning = None
        rivals = self.definitions.get(form)
        if rivals is not None:
            later = bisect_right(rivals, span.start, key=_SHORT_START) if len(rivals) > 1 else 0
            definition = rivals[max(later - 1, 0)]
        if form in self._glossary:
            meaning = make_meaning(self._glossary[form], "glossary")
        elif definition is not None:
            meaning = make_meaning(definition.long_form, "document")
        return make_mention(span, definition, meaning)
