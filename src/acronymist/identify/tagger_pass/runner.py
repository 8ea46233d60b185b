"""Running a tagger: on token lists, and on what the patterns left unexplained in raw text."""

import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike

from acronymist.identify.core.site import Site
from acronymist.identify.linker.linker import Linker, best_option, definition_of, without_clashes
from acronymist.identify.mentions.assemble import Draft
from acronymist.identify.mentions.capitals import words_with_capitals
from acronymist.identify.mentions.known import form_of
from acronymist.identify.mentions.undefined import Shapes
from acronymist.identify.tagger_pass.hints import Hinter
from acronymist.identify.tagger_pass.initials import spelled_nearby
from acronymist.identify.tagger_pass.selection import REACH, TextToTag
from acronymist.lang.language import ENGLISH
from acronymist.system.model_folder import ModelFolder
from acronymist.system.workers import batched
from acronymist.tagging.labels import Probabilities
from acronymist.tagging.tagger import KINDS, Hints, Tagger, Tokens
from acronymist.tagging.tokens import Extent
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
        self._hinter = Hinter(linker, Shapes(linker.evidence))
        self._loading = threading.Lock()
        self._loaded: Tagger | None = None

    @property
    def _tagger(self) -> Tagger:
        with self._loading:
            if self._loaded is None:
                from acronymist.tagging.loading import load_tagger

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

    def complete(self, drafts: Sequence[Draft], threshold: float) -> list[Draft]:
        """Add the undefined short forms, and the tagger's pairs that the linker accepts."""
        completed = list(drafts)
        to_tag = {}
        for index, draft in enumerate(drafts):
            words, spelled = self._questions(draft, threshold)
            if words or spelled:
                to_tag[index] = TextToTag(draft, words, spelled)
        if to_tag:
            self._read(to_tag.values())
        for index, text in to_tag.items():
            short_forms, sites = text.result()
            for extent in short_forms:
                drafts[index].add(*extent)
            completed[index] = self._with_pairs(drafts[index], sites, threshold)
        return completed

    def _questions(self, draft: Draft, threshold: float) -> tuple[list[Extent], list[Extent]]:
        """Return the words that the tagger is to judge, and the short forms that it may pair.

        The open tagger learned from the rules of shape, and agrees with them where they are sure.
        It knows only English. The user's own tagger may know better, and judges every word.
        """
        if self._location is not None:
            return words_with_capitals(draft.text), []
        language = draft.reader.language
        in_doubt = draft.add_by_shape(language is not ENGLISH)
        sites = spelled_nearby(draft.text, draft.undefined, REACH)
        if not sites:
            return in_doubt, []
        # The tagger may choose other words than these, which may score better.
        scored = map(best_option, self._linker.options(draft.text, sites, language))
        hopeful = [option.site for option, score in scored if score >= threshold / 2]
        return in_doubt, [(site.short_start, site.short_end) for site in hopeful]

    def _read(self, texts: Iterable[TextToTag]) -> None:
        sentences = ((each, extents) for each in texts for extents in each.sentences())
        for batch in batched(sentences, _TOKENS_PER_BATCH, lambda pair: len(pair[1])):
            tokens = [[each.text[start:end] for start, end in extents] for each, extents in batch]
            for (text, extents), labels in zip(batch, self.labels(tokens), strict=True):
                text.take_labels(extents, labels)

    def _with_pairs(self, draft: Draft, tagged: list[Site], threshold: float) -> Draft:
        if not tagged:
            return draft
        text, definitions = draft.text, draft.definitions
        taken = Extents((each.long.start, each.long.end) for each in definitions)
        defined = {form_of(each.short.text) for each in definitions}
        sites = [
            site
            for site in tagged
            if not taken.touch(site.start, site.end)
            and form_of(text[site.short_start : site.short_end]) not in defined
            # A span that stops inside a compound, or before its number, is not the whole name.
            and not _GOES_ON.match(text, site.end)
        ]
        best = map(best_option, self._linker.options(text, sites, draft.reader.language))
        pairs = [definition_of(text, option, score) for option, score in best if score >= threshold]
        if not pairs:
            return draft
        both = [*definitions, *without_clashes(pairs)]
        return draft.with_definitions(sorted(both, key=lambda each: each.short.start))


def token_batches(sentences: Iterable[Tokens]) -> Iterator[list[list[str]]]:
    """Yield the sentences in batches, which are the same for any number of workers."""
    return batched(map(_token_list, sentences), _TOKENS_PER_BATCH, lambda each: len(each) + 1)


def _token_list(sentence: Tokens) -> list[str]:
    tokens = None if isinstance(sentence, str | bytes) else list(sentence)
    if tokens is None or not all(isinstance(token, str) for token in tokens):
        raise TypeError('tag takes lists of tokens, such as [["Many", "GPUs", "idle"]]')
    return tokens
