"""Running a tagger: on token lists, and on what the patterns left unexplained in raw text."""

import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike

from acronymist._results import Definition
from acronymist.identify.linker.linker import Linker, best_option, definition_of, without_clashes
from acronymist.identify.mentions.known import form_of
from acronymist.identify.mentions.undefined import Shapes
from acronymist.identify.tagger_pass.hints import Hinter
from acronymist.identify.tagger_pass.selection import Tagged, TextToTag
from acronymist.system.model_folder import ModelFolder
from acronymist.system.workers import batched
from acronymist.tagging.labels import Probabilities
from acronymist.tagging.loading import load_tagger
from acronymist.tagging.tagger import KINDS, Hints, Tagger, Tokens
from acronymist.text.extents import Extents

_TOKENS_PER_BATCH = 8192
_GOES_ON = re.compile(r"[-‐/]\w| \d")


class Tagging:
    """A tagger, which is loaded when it is first needed, and the hints that it reads."""

    def __init__(self, location: str | PathLike[str] | None, linker: Linker) -> None:
        if location is not None:
            # A wrong folder is refused now, not at the first sentence that happens to need it.
            ModelFolder.open(location, *KINDS)
        self._location = location
        self._linker = linker
        self.shapes = Shapes(linker.evidence)
        self._hinter = Hinter(linker, self.shapes)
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
        """Tag the sentences in which an unexplained word like an acronym first appears."""
        to_tag = [TextToTag(*each, self.shapes) for each in zip(texts, explained, strict=True)]
        sentences = ((each, extents) for each in to_tag for extents in each.sentences())
        for batch in batched(sentences, _TOKENS_PER_BATCH, lambda pair: len(pair[1])):
            tokens = [[each.text[start:end] for start, end in extents] for each, extents in batch]
            for (text, extents), labels in zip(batch, self.labels(tokens), strict=True):
                text.take_labels(extents, labels)
        return [text.result() for text in to_tag]

    def with_pairs(
        self, text: str, definitions: Sequence[Definition], tagged: Tagged, threshold: float
    ) -> list[Definition]:
        """Return the definitions, in order, with the tagged pairs that the linker accepts."""
        taken = Extents((each.long.start, each.long.end) for each in definitions)
        defined = {form_of(each.short.text) for each in definitions}
        sites = [
            site
            for site in tagged.sites
            if not taken.touch(site.start, site.end)
            and form_of(text[site.short_start : site.short_end]) not in defined
            # A span that stops inside a compound, or before its number, is not the whole name.
            and not _GOES_ON.match(text, site.end)
        ]
        best = map(best_option, self._linker.options(text, sites))
        pairs = [definition_of(text, option, score) for option, score in best if score >= threshold]
        return sorted([*definitions, *without_clashes(pairs)], key=lambda each: each.short.start)


def token_batches(sentences: Iterable[Tokens]) -> Iterator[list[list[str]]]:
    """Yield the sentences in batches, which are the same for any number of workers."""
    return batched(map(_token_list, sentences), _TOKENS_PER_BATCH, lambda each: len(each) + 1)


def _token_list(sentence: Tokens) -> list[str]:
    tokens = None if isinstance(sentence, str | bytes) else list(sentence)
    if tokens is None or not all(isinstance(token, str) for token in tokens):
        raise TypeError('tag takes lists of tokens, such as [["Many", "GPUs", "idle"]]')
    return tokens
