"""The spaCy component, which stands in for scispaCy's `abbreviation_detector`.

A `Doc` stores only character offsets, which survive serialising and merging tokens. The
extensions make Spans of them on request.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from acronymist._results import Analysis
from acronymist.errors import InputError

if TYPE_CHECKING:
    from acronymist.identify.finder import Finder

_KEY = "acronymist"
_VERSION = 1


@Language.factory(
    "acronymist",
    default_config={"make_serializable": False, "fast": False},
    assigns=["doc._.abbreviations", "span._.long_form"],
)
def make_detector(nlp: Language, name: str, make_serializable: bool, fast: bool) -> "Detector":
    """Make the component for `nlp.add_pipe("acronymist")`."""
    # spaCy imports this module in every program, so the models load only once it is used.
    from acronymist.identify.finder import Finder

    return Detector(Finder(fast=fast), make_serializable)


class Detector:
    """Sets `doc._.abbreviations` to every occurrence of each short form that a Doc defines."""

    def __init__(self, finder: "Finder", make_serializable: bool) -> None:
        self._finder = finder
        self._make_serializable = make_serializable
        Doc.set_extension("abbreviations", getter=_abbreviations, force=True)
        Span.set_extension("long_form", getter=_long_form, force=True)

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

    def _annotated(self, doc: Doc, analysis: Analysis) -> Doc:
        doc.user_data[_KEY] = {
            "version": _VERSION,
            "as_dictionaries": self._make_serializable,
            "offsets": [
                (each.span.start, each.span.end, known.long.start, known.long.end)
                for each in analysis.mentions
                if (known := each.definition)
            ],
        }
        return doc


def _stored(doc: Doc) -> dict[str, Any]:
    stored: dict[str, Any] = doc.user_data.get(_KEY) or {"version": _VERSION, "offsets": ()}
    if stored["version"] != _VERSION:
        raise InputError(f"this Doc is of format {stored['version']}; upgrade acronymist")
    return stored


def _tokens(doc: Doc, start: int, end: int) -> Span | None:
    return doc.char_span(start, end, alignment_mode="expand")


def _abbreviations(doc: Doc) -> list[Span] | list[dict[str, Any]]:
    stored = _stored(doc)
    # Two mentions may grow to the same token, which then takes the first one's long form.
    pairs: dict[tuple[int, int], tuple[Span, Span]] = {}
    for offsets in stored["offsets"]:
        short, long = _tokens(doc, *offsets[:2]), _tokens(doc, *offsets[2:])
        if short and long:
            pairs.setdefault((short.start, short.end), (short, long))
    if stored.get("as_dictionaries"):
        return [
            _described("short", short) | _described("long", long) for short, long in pairs.values()
        ]
    return [short for short, _ in pairs.values()]


def _described(name: str, span: Span) -> dict[str, Any]:
    return {f"{name}_text": span.text, f"{name}_start": span.start, f"{name}_end": span.end}


def _long_form(span: Span) -> Span | None:
    stored = _stored(span.doc)["offsets"]
    index = bisect_left(stored, span.start_char, key=lambda offsets: offsets[0])
    if index == len(stored):
        return None
    short = _tokens(span.doc, *stored[index][:2])
    is_abbreviation = short is not None and (short.start, short.end) == (span.start, span.end)
    return _tokens(span.doc, *stored[index][2:]) if is_abbreviation else None
