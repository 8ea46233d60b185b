"""Running a tagger: on token lists, and on what the patterns left unexplained in raw text."""

import re
import threading
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike

from acronymist._folder import ModelFolder
from acronymist._parallel import batched
from acronymist._text import singular
from acronymist.identify._extents import Extents
from acronymist.identify._hints import Hinter
from acronymist.identify._linker import Linker
from acronymist.identify._scan import scan
from acronymist.identify._site import TAGGED, Site
from acronymist.identify._undefined import Shapes, is_never_acronym, is_other_use
from acronymist.tagging._labels import Probabilities, spans_of
from acronymist.tagging._loading import load_tagger
from acronymist.tagging._tagger import KINDS, Hints, Tagger, Tokens
from acronymist.tagging._tokens import Extent, sentences_around, token_extents

_TOKENS_PER_BATCH = 8192
_MAX_SHORT_FORM_LENGTH = 26
# A tagged long form is offered to this many short forms on each side of it.
_NEIGHBOURS = 2

_PART = re.compile(r"[^-‐‑/]+(?:[-‐‑]\d+)?")
_TITLE_CASE = re.compile(r"[A-Z][a-z]{3,}(?:[-‐‑]\d+)?")


@dataclass
class Tagged:
    """What a tagger marked in one text, outside the extents that were already explained."""

    short_forms: list[Extent] = field(default_factory=list)
    long_forms: list[Extent] = field(default_factory=list)
    sites: list[Site] = field(default_factory=list)


class Tagging:
    """A tagger, which is loaded when it is first needed, and the hints that it reads."""

    def __init__(self, location: str | PathLike[str] | None, linker: Linker) -> None:
        if location is not None:
            # A wrong folder is refused now, not at the first sentence that happens to need it.
            ModelFolder.open(location, *KINDS)
        self._location = location
        self._shapes = Shapes(linker.evidence)
        self._hinter = Hinter(linker, self._shapes)
        self._loading = threading.Lock()
        self._loaded: Tagger | None = None

    @property
    def _tagger(self) -> Tagger:
        with self._loading:
            if self._loaded is None:
                self._loaded = load_tagger(self._location)
            return self._loaded

    def labels(self, sentences: Sequence[Tokens]) -> list[list[str]]:
        """Return the labels of each sentence's tokens."""
        return self._tagger.labels(sentences, self._hints(sentences))

    def probabilities(self, sentences: Sequence[Tokens]) -> list[Probabilities]:
        """Return the label probabilities of each sentence's tokens."""
        return self._tagger.probabilities(sentences, self._hints(sentences))

    def _hints(self, sentences: Sequence[Tokens]) -> list[Hints] | None:
        return list(map(self._hinter.hints, sentences)) if self._tagger.needs_hints else None

    def read(self, texts: Sequence[str], explained: Sequence[Extents]) -> list[Tagged]:
        """Tag those sentences of each text that hold an unexplained word like an acronym."""
        results = [Tagged() for _ in texts]
        sentences = (
            (number, token_extents(text, *sentence))
            for number, text in enumerate(texts)
            for sentence in sentences_around(text, _unexplained(text, explained[number]))
        )
        for batch in batched(sentences, _TOKENS_PER_BATCH, lambda each: len(each[1])):
            tokens = [[texts[n][start:end] for start, end in extents] for n, extents in batch]
            for (number, extents), labels in zip(batch, self.labels(tokens), strict=True):
                self._collect(texts[number], extents, labels, explained[number], results[number])
        return results

    def _collect(
        self, text: str, tokens: list[Extent], labels: list[str], explained: Extents, into: Tagged
    ) -> None:
        shorts, longs, inside = [], [], []
        for kind, first, stop in spans_of(labels):
            start, end = tokens[first][0], tokens[stop - 1][1]
            if explained.touch(start, end):
                continue
            if kind == "long":
                longs.append((start, end))
                # A token has one label, but the `RNA` of "RNA polymerase" is an acronym too.
                inside += [
                    t for t in tokens[first:stop] if self._shapes.is_acronym(text[slice(*t)])
                ]
            elif _may_be_short_form(text, start, end):
                shorts.append((start, end))
        into.short_forms += sorted(shorts + [t for t in inside if _may_be_short_form(text, *t)])
        into.long_forms += longs
        for long in longs:
            place = bisect_left(shorts, long)
            nearby = shorts[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]
            into.sites += [Site(TAGGED, *short, *long) for short in nearby]


def token_batches(sentences: Iterable[Tokens]) -> Iterator[list[list[str]]]:
    """Yield the sentences in batches, which are the same for any number of workers."""
    return batched(map(_token_list, sentences), _TOKENS_PER_BATCH, lambda each: len(each) + 1)


def _token_list(sentence: Tokens) -> list[str]:
    tokens = None if isinstance(sentence, str | bytes) else list(sentence)
    if tokens is None or not all(isinstance(token, str) for token in tokens):
        raise TypeError('tag takes lists of tokens, such as [["Many", "GPUs", "idle"]]')
    return tokens


def _unexplained(text: str, explained: Extents) -> Iterator[Extent]:
    for start, end in scan(text)[1]:
        whole = text[start:end].isalnum()
        if whole and explained.touch(start, end):
            continue
        # Of `PET/CT` or `LSTM-CRF`, one part may be explained and the other not.
        for part in _PART.finditer(text, start, end):
            word = part[0]
            if not (
                word.islower() or _TITLE_CASE.fullmatch(word) or explained.touch(*part.span())
            ) and _may_be_short_form(text, *part.span()):
                yield start, end
                break


def _may_be_short_form(text: str, start: int, end: int) -> bool:
    form = text[start:end]
    return (
        len(form) <= _MAX_SHORT_FORM_LENGTH
        and any(map(str.isalpha, form))
        and form[0].isalnum()
        and (form[-1].isalnum() or form[-1] in ".+")
        and not (is_never_acronym(singular(form)) or is_other_use(text, start, end))
    )
