"""Finding where known short forms occur, and which definition each occurrence belongs to."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence

from acronymist._results import Definition, Meaning, Mention, Span
from acronymist._text import singular
from acronymist.identify._scan import is_word_character
from acronymist.identify._shouting import FUNCTION_WORDS
from acronymist.identify._undefined import is_other_use

# Chinese, Japanese and Korean letters end a word, since those scripts put no space before one.
_RUN = re.compile(r"(?:[^\W_\u2e80-\ufaff]|[\u0300-\u036f])+")
_ONE_SPELLING = str.maketrans("\n\r\u00a0\u2009\u202f‐‑–", "     ---")
_SYMBOL_USE = re.compile(r"\s?[=<>≤≥]|\.\s?[A-Za-z]\.|\. [a-z]|-value|[-‐]terminal|\)")
_NAMED_BY_LETTER = re.compile(
    r"(?:°\s?|\b(?:vitamin|hepatitis|appendix|fig\.|figure|table|panel|type|class|phase|part) )\Z",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?:\A|[.!?:\n])[\s\"“(]*\Z")


def form_of(written: str) -> str:
    """Return what the spellings of a short form share: no plural, and one kind of dash or space."""
    return singular(" ".join(written.translate(_ONE_SPELLING).split()))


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
                form = text[start : start + length].translate(_ONE_SPELLING)
                end = _end_of_word(text, start + length, form) if form in self._forms else None
                if end is not None and start >= 0:
                    if not _is_something_else(text, start, end):
                        yield start, end, form
                    break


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
    """Say whether the letters are an ordinary word here, an initial or a symbol."""
    word = text[start:end]
    if len(word) > 1:
        ordinary = word[1:].islower() and word.lower() in FUNCTION_WORDS
        return ordinary or is_other_use(text, start, end)
    if word == "a" or (start > 0 and text[start - 1] in "'’."):
        return True
    before = max(0, start - 12)
    if word in "AI" and _SENTENCE_END.search(text, before, start):
        return True
    return bool(_SYMBOL_USE.match(text, end) or _NAMED_BY_LETTER.search(text, before, start))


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
        return Mention(span, definition, definition and Meaning(definition.long_form, "document"))
