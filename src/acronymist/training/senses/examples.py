"""Passages of the open texts, and the sentences in them whose short form has a known sense."""

import random
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from acronymist.evaluation.senses import Example
from acronymist.identify.defaults import find_definitions
from acronymist.lang.language import ENGLISH
from acronymist.training.texts import texts_of

_SURE = 0.8
_FEWEST_WORDS = 6
_LONGEST_SENTENCE = 500
_ONE_HELD_OUT_IN = 4
# If the long form were always taken out, its words in a context would count against a sense.
_SHARE_LEFT_IN = 0.15
# A guess reads more than one sentence, and its confidence must hold there too.
_SHARE_OF_PASSAGES = 0.25
_REACH = 5


class Hidden(NamedTuple):
    """An example made by hiding a definition, and the text whose counts would give it away."""

    example: Example
    text: str


def sampled(files: Iterable[Path], most: int, seed: int) -> dict[Path, list[str]]:
    """Return up to `most` texts of each file, so that the large ones do not drown the rest."""
    texts = {file: list(texts_of([file])) for file in files}
    return {
        file: random.Random(seed).sample(each, min(most, len(each))) for file, each in texts.items()
    }


def is_held_out(text: str) -> bool:
    """Say whether a text is kept from the reader, so that the ranking can be fitted on it."""
    return zlib.crc32(text.encode(errors="replace")) % _ONE_HELD_OUT_IN == 0


def sentences_of(text: str) -> list[str]:
    """Return the sentences that are of an ordinary length."""
    ends = [0, *(end.end() for end in ENGLISH.sentences.end.finditer(text)), len(text)]
    words = (text[start:end].split() for start, end in pairwise(ends))
    found = (" ".join(each) for each in words if len(each) >= _FEWEST_WORDS)
    return [each for each in found if len(each) <= _LONGEST_SENTENCE]


def among_neighbours(examples: Sequence[Example]) -> Iterator[Example]:
    """Yield every third example as a passage, between the sentences that stand around it."""
    for at in range(0, len(examples), 3):
        example, around = examples[at], examples[max(at - _REACH, 0) : at + _REACH + 1]
        kept = (each.context for each in around if each is example or each.short != example.short)
        yield example._replace(context=" ".join(kept))


def hidden_definitions(text: str, chance: random.Random) -> Iterator[Hidden]:
    """Yield, for each short form that a text defines, a sentence with it, as a rule unexplained."""
    definitions = {d.short.text: d for d in find_definitions(text) if d.score >= _SURE}
    sentences = sentences_of(text) if definitions else []
    for short, definition in definitions.items():
        form = re.compile(rf"(?<!\w){re.escape(short)}(?!\w)")
        long = re.escape(" ".join(definition.long.text.split()))
        uses = [each for each in sentences if form.search(each)]
        if len(short) > 1 and uses:
            context = chance.choice(uses)
            if is_held_out(text) and chance.random() < _SHARE_OF_PASSAGES:
                at = sentences.index(context)
                context = " ".join(sentences[max(at - _REACH, 0) : at + _REACH + 1])
            if chance.random() > _SHARE_LEFT_IN:
                context = re.sub(f"(?i){long}", "", context)
            yield Hidden(Example(context, short, definition.long_form), text)
