"""The object behind `find`, `find_definitions` and `tag`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from os import PathLike, fspath
from types import MappingProxyType
from typing import Any

from acronymist._document import Document, as_document
from acronymist._results import Analysis, Definition
from acronymist.errors import InputError
from acronymist.identify.core.compiled import note_work
from acronymist.identify.linker.linker import Linker
from acronymist.identify.linker.rerank import Settle, settle
from acronymist.identify.mentions.assemble import Draft, Reader, with_markup
from acronymist.identify.mentions.undefined import Shapes
from acronymist.identify.tagger_pass.runner import Tagging, token_batches
from acronymist.lang.catalogue import language_named, language_of
from acronymist.lang.language import Language
from acronymist.system.workers import batched, ordered_map
from acronymist.tagging.labels import Probabilities

_CHARACTERS_PER_BATCH = 100_000


class Finder:
    """Finds definitions and mentions. One finder may be shared by threads, and pickled.

    Args:
        tagger: The folder of a tagger or an ensemble, in place of the open tagger.
        linker: The folder of a linker, in place of the one in the package.
        fast: Leave the tagger out, and know undefined short forms by their shape.
        min_score: Keep the definitions that are at least this likely; by default, the
            linker's own threshold.
        glossary: The user's long form for each short form. It wins over the document's.
        max_characters: Refuse a text that is longer.
        language: The texts' language, as a code such as "de". By default it is the one that each
            document declares, or else is detected.
    """

    def __init__(
        self,
        *,
        tagger: str | PathLike[str] | None = None,
        linker: str | PathLike[str] | None = None,
        fast: bool = False,
        min_score: float | None = None,
        glossary: Mapping[str, str] | None = None,
        max_characters: int = 50_000_000,
        language: str | None = None,
    ) -> None:
        if min_score is not None and not 0 <= min_score <= 1:
            raise InputError(f"min_score must lie between 0 and 1, not {min_score}")
        if fast and tagger is not None:
            raise InputError("fast leaves the tagger out; give one or the other")
        self._arguments: dict[str, Any] = {
            "tagger": tagger and fspath(tagger),
            "linker": linker and fspath(linker),
            "fast": fast,
            "min_score": min_score,
            "glossary": dict(glossary or {}),
            "max_characters": max_characters,
            "language": language,
        }
        self._language = None if language is None else language_named(language)
        self._is_fast = fast
        self._max_characters = max_characters
        self._linker = Linker.load(linker)
        self._tagging = Tagging(tagger, self._linker)
        self._threshold = self._linker.threshold if min_score is None else min_score
        self._readers: dict[Language, Reader] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Finder, **self._arguments), ()

    @property
    def glossary(self) -> Mapping[str, str]:
        """The user's long forms."""
        return MappingProxyType(self._arguments["glossary"])

    def find_definitions(self, text: str | Document) -> list[Definition]:
        """Return the definitions that patterns find, with no tagger: the fast path."""
        if type(text) is str and len(text) <= self._max_characters:
            # An abstract takes so little time that each call on the way counts.
            language = self._language or language_of(text)
            return self._linker.link(text, self._threshold, None, language)
        text = self._check(text)
        return self._definitions(text, language_for(self, text), None)

    def find(self, text: str | Document) -> Analysis:
        """Return the definitions and mentions of a text."""
        return self._find_batch([self._check(text)])[0]

    def find_all(self, texts: Iterable[str | Document], *, jobs: int = 1) -> Iterator[Analysis]:
        """Yield the analysis of each text, in order, working in batches on `jobs` processes."""
        if isinstance(texts, str | Document):
            raise TypeError("find_all takes many texts; for one, use find")

        def weigh(text: str | Document) -> int:
            length = len(text if isinstance(text, str) else text.text)
            if jobs > 1:
                note_work(length)
            return length + 100

        batches = batched(map(self._check, texts), _CHARACTERS_PER_BATCH, weigh)
        return (each for batch in ordered_map(self._find_batch, batches, jobs) for each in batch)

    def tag(self, sentences: Iterable[Sequence[str]], *, jobs: int = 1) -> list[list[str]]:
        """Return the BIO labels of each list of tokens, in order, working on `jobs` processes."""
        return list(chain(*ordered_map(self._tag_batch, token_batches(sentences), jobs)))

    def _tag_batch(self, sentences: list[list[str]]) -> list[list[str]]:
        return self._tagging.labels(sentences)

    def _weigh_batch(self, sentences: list[list[str]]) -> list[Probabilities]:
        return self._tagging.probabilities(sentences)

    def _find_batch(self, texts: Sequence[str | Document]) -> list[Analysis]:
        drafts = [self._draft(text) for text in texts]
        if not self._is_fast:
            drafts = self._tagging.complete(drafts, self._threshold)
        return [draft.analysis() for draft in drafts]

    def _draft(self, text: str | Document) -> Draft:
        language = language_for(self, text)
        reader = self._readers.get(language)
        if reader is None:
            shapes = Shapes(self._linker.evidence, language)
            reader = self._readers[language] = Reader(shapes, self.glossary)
        if not self._is_fast:
            return Draft(text, self._definitions(text, language, settle), reader)
        draft = Draft(text, self._definitions(text, language, None), reader)
        draft.add_by_shape(True)
        return draft

    def _definitions(
        self, text: str | Document, language: Language, settle: Settle | None
    ) -> list[Definition]:
        if isinstance(text, str):
            return self._linker.link(text, self._threshold, settle, language)
        notes = [(block.start, block.end) for block in text.blocks if block.kind == "footnote"]
        found = self._linker.link(text.text, self._threshold, settle, language, notes)
        return with_markup(text, found)

    def _check(self, text: str | Document) -> str | Document:
        if isinstance(text, str) and len(text) <= self._max_characters:
            # The compiled code takes no subclass, such as NumPy's.
            return str.__str__(text)
        document = as_document(text)
        if len(document.text) > self._max_characters:
            raise InputError(
                f"{document.id}: {len(document.text):,} characters is over the limit of "
                f"{self._max_characters:,}; raise max_characters"
            )
        return document


def chosen_language(finder: Finder) -> str | None:
    """Return the code of the language that a finder was told, if any."""
    code: str | None = finder._arguments["language"]
    return code


def varied(finder: Finder, **changes: Any) -> Finder:
    """Return a finder that was made with the same arguments, but for these."""
    return Finder(**finder._arguments | changes)


def language_for(finder: Finder, text: str | Document) -> Language:
    """Return the language in which a finder reads a text."""
    return finder._language or language_of(text)


def label_probabilities(
    finder: Finder, sentences: Iterable[Sequence[str]], jobs: int
) -> list[Probabilities]:
    """Like `Finder.tag`, with the probability of each label."""
    return list(chain(*ordered_map(finder._weigh_batch, token_batches(sentences), jobs)))
