"""The places where a text uses a short form whose meaning is known."""

from collections.abc import Iterator
from typing import NamedTuple

from acronymist._document import Document
from acronymist._results import Analysis, Span
from acronymist.identify.finder import Finder
from acronymist.identify.mentions.known import form_of
from acronymist.tasks.editing.fixes import SourceEdit
from acronymist.tasks.editing.written import WrittenText
from acronymist.tasks.expand.expander import Expander
from acronymist.tasks.expand.long_forms import LongForms

# Closing markup and a possessive may stand between a short form and its added long form.
_MAX_TAIL = 12


class Use(NamedTuple):
    """A mention, by the offsets of the text that is cut.

    Attributes:
        long: Its long form, with any short form in that spelt out.
        definition: If it is defined right here, the stretch that holds both forms.
        addition: The place and the words that would explain it, if any may be added.
    """

    span: Span
    long: str
    definition: tuple[int, int] | None
    addition: tuple[int, str] | None


def uses_in(
    document: Document, analysis: Analysis, finder: Finder, written: WrittenText | None
) -> Iterator[Use]:
    """Yield the uses in a document's prose, or in the `written` text that it was read from."""
    expander = Expander(finder, append=True, once_per_paragraph=False, inventory=None)
    expansion = (
        expander.expand_source(document, analysis, written, document.id)
        if written
        else expander.expand(document, analysis)
    )
    additions = {(edit.short, edit.old.start): edit.new.text for edit in expansion.edits}
    long_forms = LongForms(document, analysis, finder.glossary)
    for mention in map(long_forms.trusted, analysis.mentions):
        span = _in_source(mention.span, document, written)
        if span and mention.meaning and len(form_of(span.text)) > 1:
            places = ((mention.span.text, span.end + gap) for gap in range(_MAX_TAIL))
            addition = next(((at[1], additions[at]) for at in places if at in additions), None)
            own = mention.definition if mention.meaning.origin == "document" else None
            is_here = own and own.short.start == mention.span.start
            long = _in_source(own.long, document, written) if own and is_here else None
            extent = (min(span.start, long.start), max(span.end, long.end)) if long else None
            yield Use(span, long_forms.of(mention, mention.meaning), extent, addition)


def _in_source(span: Span, document: Document, written: WrittenText | None) -> Span | None:
    """Return where a span of the prose is written, unless markup writes it."""
    if written is None:
        return span
    location = document.locate(span.start, span.end)
    found = written.rewrite(SourceEdit(location, span.text, "", document.id, span, ""))
    return found and Span(span.text, found.start, found.end)
