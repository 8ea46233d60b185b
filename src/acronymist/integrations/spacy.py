"""The spaCy component, which stands in for scispaCy's `abbreviation_detector`."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

import acronymist
from acronymist._results import Analysis, Mention
from acronymist.integrations.spacy_storage import (
    DEFINED,
    DESCRIBED,
    UNDEFINED,
    Entry,
    long_form_at,
    replace_entries,
    set_extensions,
    tokens_at,
)

_ANY_LANGUAGE = "xx"


@Language.factory(
    "acronymist",
    default_config={"make_serializable": False, "fast": False, "glossary": None, "min_score": None},
    assigns=["doc._.abbreviations", "doc._.undefined_abbreviations", "span._.long_form"],
)
def make_detector(
    nlp: Language,
    name: str,
    make_serializable: bool,
    fast: bool,
    glossary: dict[str, str] | str | None = None,
    min_score: float | None = None,
) -> "Detector":
    """Make the component for `nlp.add_pipe("acronymist")`."""
    # spaCy imports this module in every program, so the models load only once it is used.
    finder = acronymist.Finder(
        fast=fast,
        glossary=acronymist.read_glossary(glossary) if isinstance(glossary, str) else glossary,
        min_score=min_score,
        language=None if nlp.lang == _ANY_LANGUAGE else nlp.lang,
    )
    return Detector(finder, make_serializable)


class Detector:
    """Sets `doc._.abbreviations` to every occurrence of each short form that has a long form."""

    def __init__(self, finder: "acronymist.Finder", make_serializable: bool) -> None:
        self._finder = finder
        self._make_serializable = make_serializable
        set_extensions()

    def __reduce__(self) -> tuple[Any, ...]:
        # A new process needs the extensions too.
        return Detector, (self._finder, self._make_serializable)

    def __call__(self, doc: Doc) -> Doc:
        """Annotate one Doc."""
        return self._annotated(doc, self._finder.find(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """Annotate a stream. The finder sizes its own batches, by characters."""
        docs, ahead = tee(docs)
        return map(self._annotated, docs, self._finder.find_all(doc.text for doc in ahead))

    def find(self, span: Span, doc: Doc) -> tuple[Span, set[Span]]:
        """Return a span's long form, and every short form that stands for it. No Doc is changed.

        The span is a short form or its long form. If it is neither, it comes back with no others.
        """
        uses = [
            (short, long_form_at(doc, start, entry))
            for start, entry in map(self._entry, self._finder.find(doc.text).mentions)
            if (short := tokens_at(doc, start, start + entry.length))
        ]
        for short, long in uses:
            if long and (_is_same(span, short) or (long.doc is doc and _is_same(span, long))):
                sense = long.text.lower()
                return long, {use for use, other in uses if other and other.text.lower() == sense}
        return span, set()

    def _annotated(self, doc: Doc, analysis: Analysis) -> Doc:
        replace_entries(doc, map(self._entry, analysis.mentions))
        return doc

    def _entry(self, mention: Mention) -> tuple[int, Entry]:
        start, length = mention.span.start, len(mention.span.text)
        if mention.meaning is None:
            return start, Entry(length, UNDEFINED)
        listed_in = DESCRIBED if self._make_serializable else DEFINED
        if mention.definition is None or mention.meaning.origin == "glossary":
            return start, Entry(length, listed_in, mention.meaning.long_form)
        long = mention.definition.long
        return start, Entry(length, listed_in, long.text, long.start - start)


def _is_same(one: Span, other: Span) -> bool:
    return (one.start, one.end) == (other.start, other.end)
