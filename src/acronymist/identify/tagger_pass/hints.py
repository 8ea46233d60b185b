"""What a tagger cannot see for itself: which words spell which short form."""

import math
import struct
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from acronymist.identify.core.token_alignment import best_spelling
from acronymist.identify.linker.linker import Linker
from acronymist.identify.mentions.undefined import Shapes
from acronymist.identify.patterns.propose import propose
from acronymist.tagging.tagger import HINTS, Hints, Tokens
from acronymist.tagging.tokens import detokenise
from acronymist.text.folding import fold, singular
from acronymist.text.lexicon import frequency
from acronymist.text.shapes import has_inner_capital

_COLUMN = {name: column for column, name in enumerate(HINTS)}
_WORD_HINTS = struct.Struct("=3f")
_MAX_FORM_LENGTH = 20
_MAX_COMPOUND_TOKENS = 7
_JOINERS = frozenset("-‐‑/")
_OPENING = frozenset("([")


class Hinter:
    """Works out the hints of a sentence, with the help of a linker."""

    def __init__(self, linker: Linker, shapes: Shapes) -> None:
        self._linker = linker
        self._shapes = shapes
        self._word_hints = lru_cache(maxsize=1 << 15)(self._judge_word)

    def hints(self, tokens: Tokens) -> Hints:
        """Return a row for each token."""
        hints = np.zeros((len(tokens), len(HINTS)), np.float32)
        rows = b"".join([self._word_hints(token[: 2 * _MAX_FORM_LENGTH]) for token in tokens])
        hints[:, :3] = np.frombuffer(rows, np.float32).reshape(-1, 3)
        words = [token.lower() for token in tokens]
        last_seen: dict[str, int] = {}
        for start, end in _short_forms(tokens, words):
            form = singular("".join(tokens[start:end]).rpartition("(")[2])
            if form in last_seen:
                hints[start, _COLUMN["repeats"]] = 1
                hints[last_seen[form], _COLUMN["is_repeated"]] = 1
            last_seen[form] = start
            _mark_spelling(hints, words, form, start, end)
            if start and tokens[start - 1] in _OPENING:
                _mark_initials(hints, words, fold(form), start - 1)
        self._mark_links(hints, tokens)
        return hints

    def _judge_word(self, word: str) -> bytes:
        shaped = has_inner_capital(word)
        return _WORD_HINTS.pack(
            shaped and self._shapes.is_acronym(word),
            _scaled(self._shapes.times_defined(singular(word)), 1000) if shaped else 0,
            _scaled(frequency(word), 100_000),
        )

    def _mark_links(self, hints: Hints, tokens: Tokens) -> None:
        text, starts = detokenise(tokens)
        for rivals in self._linker.options(text, propose(text)):
            odds = [math.exp(option.margin) for option in rivals]
            total = 1 + sum(odds)
            for option, own in zip(rivals, odds, strict=True):
                if own < total / 100:
                    continue
                for column, start, end in (
                    (_COLUMN["linked_long_starts"], option.start, option.end),
                    (
                        _COLUMN["linked_short_starts"],
                        option.site.short_start,
                        option.site.short_end,
                    ),
                ):
                    first = bisect_right(starts, start) - 1
                    hints[first, column] += own / total
                    hints[first + 1 : bisect_left(starts, end), column + 1] += own / total
        np.minimum(hints, 1, out=hints)


def _scaled(count: float, plenty: int) -> float:
    return min(1.0, math.log1p(count) / math.log(plenty))


def _short_forms(tokens: Tokens, words: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the tokens that might be short forms, alone and with what hyphens join to them."""
    compound_end = 0
    for index, token in enumerate(tokens):
        if token[1:] == words[index][1:] and not (
            index and tokens[index - 1] == "(" and words[index + 1 : index + 2] == [")"]
        ):
            continue
        if len(token) > _MAX_FORM_LENGTH and "(" not in token:
            continue
        yield index, index + 1
        if index >= compound_end:
            start, compound_end = _compound(tokens, index)
            if compound_end - start > 1:
                yield start, compound_end


def _compound(tokens: Tokens, index: int) -> tuple[int, int]:
    def is_part(token: str) -> bool:
        return token.isalnum() and (len(token) < 4 or not token.islower())

    start, end = index, index + 1
    while (
        start > max(1, index - 4) and tokens[start - 1] in _JOINERS and is_part(tokens[start - 2])
    ):
        start -= 2
    limit = min(len(tokens) - 1, start + _MAX_COMPOUND_TOKENS)
    while end < limit and tokens[end] in _JOINERS and is_part(tokens[end + 1]):
        end += 2
    return start, end


def _mark_spelling(hints: Hints, words: list[str], form: str, start: int, end: int) -> None:
    # A tokenizer may leave "networks(RNNs" whole, and then the last word is in the same token.
    glued = "(" in words[start][1:]
    spelling = best_spelling(words, form, start + glued, end)
    if spelling is None:
        return
    quality = spelling.quality
    run = hints[spelling.start : spelling.end]
    for cells, value in (
        (run[:1, _COLUMN["spelling_starts"]], quality),
        (run[1:, _COLUMN["spelling_goes_on"]], quality),
        (run[-1:, _COLUMN["spelling_ends"]], quality),
        (run[:, _COLUMN["spelling_is_adjacent"]], spelling.adjacent),
        (run[:, _COLUMN["spelling_length"]], min(spelling.letters - 1, 4) / 4),
        (hints[start:end, _COLUMN["is_spelled"]], quality),
    ):
        np.maximum(cells, value, out=cells)


def _mark_initials(hints: Hints, words: list[str], letters: str, bracket: int) -> None:
    for index in range(max(0, bracket - 2 * min(len(letters), 8) - 2), bracket):
        initial = words[index][:1]
        if initial and initial in letters:
            hints[index, _COLUMN["initial_occurs"]] = 1
            hints[index, _COLUMN["initial_opens"]] = initial == letters[0]
