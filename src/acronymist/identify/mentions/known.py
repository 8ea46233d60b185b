"""Finding where known short forms occur, and which definition each occurrence belongs to."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence

from acronymist._results import Definition, Meaning, Mention, Span
from acronymist.identify.core.scan import is_word_character
from acronymist.identify.mentions.undefined import is_other_use
from acronymist.lang.language import ENGLISH
from acronymist.lang.phrases import any_of
from acronymist.text.folding import singular
from acronymist.text.sentences import may_start_sentence
from acronymist.text.shapes import ROMAN_NUMERAL

_REACH = 20

# Chinese, Japanese and Korean letters end a word, since those scripts put no space before one.
_RUN = re.compile(r"(?:[^\W_\u2e80-\ufaff]++|[\u0300-\u036f]++)++")
_ONE_SPELLING = str.maketrans("\n\r\u00a0\u2009\u202f‐‑–", "     ---")
_LINE_BREAK = re.compile(r"[ \t]*\r?\n[ \t]*")
_WORDS = ENGLISH.vocabulary
_NEXT_IN_SERIES = rf"(?:,|,? {any_of(_WORDS.joints)}) "
_SYMBOL_USE = re.compile(
    rf"\s?[=<>≤≥]|\.\s?[A-Za-z]\.|\. [a-z]|[-‐]{any_of(_WORDS.after_symbols)}|\)"
    rf"|{_NEXT_IN_SERIES}[A-Z]\b(?!-)"
)
_BEFORE_SYMBOL = re.compile(rf"(?:[°\d]\s?|\b[A-Z]{_NEXT_IN_SERIES})\Z")
_BEFORE_LABEL = re.compile(
    rf"""\b(?:(?i:{any_of(_WORDS.labels)})\s | DSM-
    | [IVX]+[A-C]?(?:[-–/]|,?\s{any_of(_WORDS.joints | _WORDS.range_joints)}\s|,\s))\Z""",
    re.VERBOSE,
)
_MIDDLE_INITIAL = re.compile(r"(?<=[a-z] )[A-Z]\. [A-Z]")
_FIRST_NAME = re.compile(r"\b[A-Z][a-z]+ \Z")
_CLOCK = re.compile(rf"(?:\d:\d\d|\b{any_of(_WORDS.before_hours)} \d\d?)\s\Z")
_AFTER_STATE = re.compile(r"(?<=[a-z], )[A-Z]{2}(?:,? USA| \d{5})\b")
_CODE = re.compile(r"\d{3}|\A[A-Z](?:\d+[a-z]?|\d\d+[A-Z])\Z|\AI{2,3}[A-C]\Z")
_PANEL = re.compile(r"S?\d+[A-Z]|[IVX]+[A-C]")


def form_of(written: str) -> str:
    """Return what the spellings of a short form share: no plural, and one kind of dash or space."""
    return singular(" ".join(written.translate(_ONE_SPELLING).split()).replace("- ", "-"))


class Forms:
    """An index of short forms, by their first run of letters and digits."""

    def __init__(self, forms: Iterable[str]) -> None:
        self._forms = set(forms)
        # For each first run: how far before it a form starts, and that form's length.
        shapes: dict[str, set[tuple[int, int]]] = {}
        for form in self._forms:
            if run := _RUN.search(form):
                for ending in ("", "s", "es") if run.end() == len(form) else ("",):
                    shapes.setdefault(run[0] + ending, set()).add((len(form), run.start()))
        self._shapes = {run: sorted(found, reverse=True) for run, found in shapes.items()}

    def occurrences(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Yield the start, end and form of each occurrence, with its plural ending."""
        if not self._forms:
            return
        for run in _RUN.finditer(text):
            for length, lead in self._shapes.get(run[0], ()):
                start = run.start() - lead
                form, stop = _unwrapped(text, start, length)
                end = _end_of_word(text, stop, form) if form in self._forms else None
                if end is not None and start >= 0:
                    if not _is_something_else(text, start, end):
                        yield start, end, form
                    break


def _unwrapped(text: str, start: int, length: int) -> tuple[str, int]:
    """Return `length` characters as they would be on one line, and the offset where they end."""
    end = start + length
    written = text[start:end]
    if not written.isprintable() and (gap := _LINE_BREAK.search(text, start, end + _REACH)):
        head = text[start : gap.start()]
        head += "" if head.endswith("-") else " "
        if len(head) < length:
            end = gap.end() + length - len(head)
            written = head + text[gap.end() : end]
    return written.translate(_ONE_SPELLING), end


def _end_of_word(text: str, end: int, form: str) -> int | None:
    endings = ["", "s"] if len(form) > 1 else [""]
    for ending in [*endings, "es"] if form[-1] in "SX" and len(form) > 1 else endings:
        after = end + len(ending)
        if text.startswith(ending, end) and not (
            after < len(text) and is_word_character(text[after]) and is_word_character(form[-1])
        ):
            return after
    return None


def _is_something_else(text: str, start: int, end: int) -> bool:
    """Say whether the letters are an ordinary word here, a numeral, an initial or a symbol."""
    word = text[start:end]
    if len(word) == 1:
        return _is_mere_letter(text, start)
    if word[1:].islower() and word.lower() in _WORDS.function_words:
        return True
    if ROMAN_NUMERAL.fullmatch(word) and _follows(_BEFORE_LABEL, text, start):
        return True
    if word in _WORDS.times_of_day and _follows(_CLOCK, text, start):
        return True
    return bool(_AFTER_STATE.match(text, start)) or is_other_use(text, start, end)


def _is_mere_letter(text: str, start: int) -> bool:
    letter = text[start]
    is_a_word = letter in _WORDS.one_letter_words and (
        letter.islower() or may_start_sentence(text, start)
    )
    return bool(
        is_a_word
        or text.endswith(("'", "’", "."), 0, start)
        or (_MIDDLE_INITIAL.match(text, start) and _follows(_FIRST_NAME, text, start))
        or _SYMBOL_USE.match(text, start + 1)
        or _follows(_BEFORE_SYMBOL, text, start)
        or _follows(_BEFORE_LABEL, text, start)
    )


def is_label(text: str, start: int, end: int) -> bool:
    """Say whether a word that only looks like an acronym is a code or label: `RFC791`, `S2`."""
    word = text[start:end]
    if _CODE.search(word) or _is_something_else(text, start, end):
        return True
    return bool(_PANEL.fullmatch(word) and _follows(_BEFORE_LABEL, text, start))


def _follows(pattern: re.Pattern[str], text: str, start: int) -> bool:
    return bool(pattern.search(text, max(0, start - _REACH), start))


class Meanings:
    """What the short forms of one text stand for, by its definitions and the user's glossary."""

    def __init__(self, definitions: Sequence[Definition], glossary: Mapping[str, str]) -> None:
        self._glossary = glossary
        self.definitions: dict[str, list[Definition]] = {}
        for definition in definitions:
            self.definitions.setdefault(form_of(definition.short.text), []).append(definition)

    def mention(self, span: Span, form: str) -> Mention:
        """Link an occurrence to the nearest definition before it, else to the first after it."""
        definition = None
        if rivals := self.definitions.get(form):
            index = bisect_right(rivals, span.start, key=lambda rival: rival.short.start)
            definition = rivals[max(index - 1, 0)]
        if form in self._glossary:
            return Mention(span, definition, Meaning(self._glossary[form], "glossary"))
        meaning = Meaning(definition.long_form, "document") if definition else None
        return Mention(span, definition, meaning)
