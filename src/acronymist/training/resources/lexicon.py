"""Counting the words that are written in lower case."""

import gzip
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from acronymist.system.model_folder import writing_model
from acronymist.text.lexicon import WORDS_FILE
from acronymist.training.recipe import Run
from acronymist.training.texts import texts_of

_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")
_PUNCTUATION = ".,;:!?\"'()“”‘’"


@dataclass(frozen=True)
class _Settings:
    texts: list[str]
    min_count: int = 4


def train(run: Run) -> None:
    """Write the words, and pairs of words with a hyphen, that were seen often enough."""
    settings = run.settings(_Settings)
    files = run.files(settings.texts)
    tokens: Counter[str] = Counter()
    for text in texts_of(files):
        tokens.update(text.split())
    counts: Counter[str] = Counter()
    for token, count in tokens.items():
        if _WORD.fullmatch(word := token.strip(_PUNCTUATION)):
            parts = word.split("-")
            for entry in [*parts, *map("-".join, pairwise(parts))]:
                counts[entry] += count
    rows = (f"{word}\t{n}\n" for word, n in sorted(counts.items()) if n >= settings.min_count)
    with writing_model(run.model, "lexicon", run.facts(files)) as folder:
        (folder / WORDS_FILE).write_bytes(gzip.compress("".join(rows).encode(), mtime=0))
