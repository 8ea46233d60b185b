"""Labelled sentences made of raw text: by the finder's own analysis, or from written marks."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path

from acronymist._results import Analysis
from acronymist.identify.finder import Finder
from acronymist.identify.mentions.capitals import words_with_capitals
from acronymist.identify.mentions.lookalikes import is_other_use
from acronymist.identify.mentions.undefined import Shapes
from acronymist.identify.patterns.short_forms import with_final_stop
from acronymist.system.encoding import read_text
from acronymist.tagging.sentences import Sentence
from acronymist.tagging.tokens import Extent, sentences_around, token_extents
from acronymist.text.extents import Extents

# A sentence is left out if it holds a definition whose score lies between these.
_DOUBT = (0.15, 0.6)
_REACH = 300
_LENGTHS = range(4, 81)
_MARK = re.compile(r"<(short|long)>(.+?)</>")


class FinderLabels:
    """Labels the sentences of a text as the finder, without any tagger, understands them."""

    def __init__(self, shapes: Shapes) -> None:
        self._finder = Finder(fast=True, language="en", min_score=_DOUBT[0])
        self._shapes = shapes

    def sentences(self, text: str) -> Iterator[Sentence]:
        """Yield the sentences that hold a short form, or a word that could be taken for one."""
        analysis = self._finder.find(text)
        defined = [(each.short.start, each.short.end) for each in analysis.definitions]
        doubts = Extents(
            (each.short.start, each.short.end)
            for each in analysis.definitions
            if each.score < _DOUBT[1]
        )
        # The first to claim a token keeps it. `LSTM-CRF` is one form even if `LSTM` is defined.
        marks = [
            *(("short", *extent) for extent in defined),
            *(("long", each.long.start, each.long.end) for each in analysis.definitions),
            *(("long", *extent) for extent in _repeated_long_forms(text, analysis)),
            *(("short", *extent) for extent in self._shaped(text)),
            *(("short", each.span.start, each.span.end) for each in analysis.mentions),
        ]
        words = sorted([*words_with_capitals(text), *defined])
        for start, end in sentences_around(text, words, _REACH):
            tokens = token_extents(text, start, end)
            # Mathematics and markup are not the prose that the tagger is for.
            if (
                len(tokens) in _LENGTHS
                and not doubts.touch(start, end)
                and "\\" not in text[start:end]
            ):
                yield _labelled(text, tokens, [m for m in marks if start <= m[1] and m[2] <= end])

    def _shaped(self, text: str) -> Iterator[Extent]:
        """Yield what is shaped like an acronym, even a code or a word that holds a known form."""
        for word, stop in words_with_capitals(text):
            for first, last in self._shapes.verdict(text[word:stop]).acronyms:
                start, end = word + first, with_final_stop(text, word + first, word + last)
                if not is_other_use(text, start, end):
                    yield start, end


def _repeated_long_forms(text: str, analysis: Analysis) -> Iterator[Extent]:
    """Yield a defined long form where it stands again in one sentence with its short form."""
    for mention in analysis.mentions:
        if mention.definition and mention.definition.short != mention.span:
            [(start, end)] = sentences_around(
                text, [(mention.span.start, mention.span.end)], _REACH
            )
            place = text[start:end].lower().find(mention.definition.long.text.lower())
            if place >= 0:
                yield start + place, start + place + len(mention.definition.long.text)


def read_marked(path: Path) -> list[Sentence]:
    """Read a sentence from each line, marked as in `<long>heart rate</>, or <short>HR</>`."""
    sentences = []
    for line in read_text(path).splitlines():
        if not line.strip() or line.startswith("#"):
            continue
        text, marks = "", []
        before, *rest = _MARK.split(line)
        text += before
        for kind, form, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            marks.append((kind, len(text), len(text) + len(form)))
            text += form + after
        sentences.append(_labelled(text, token_extents(text, 0, len(text)), marks))
    return sentences


def _labelled(text: str, tokens: list[Extent], marks: Sequence[tuple[str, int, int]]) -> Sentence:
    starts, ends = [start for start, _ in tokens], [end for _, end in tokens]
    labels = ["O"] * len(tokens)
    for kind, start, end in marks:
        first, stop = bisect_right(ends, start), bisect_left(starts, end)
        if set(labels[first:stop]) == {"O"}:
            labels[first:stop] = span_labels(kind, stop - first)
    return Sentence("", [text[start:end] for start, end in tokens], labels)


def span_labels(kind: str, length: int) -> list[str]:
    """Return the labels of a span of so many tokens."""
    return [f"B-{kind}", *[f"I-{kind}"] * (length - 1)]
