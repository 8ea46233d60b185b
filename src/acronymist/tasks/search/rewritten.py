"""What `rewrite_query` returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from acronymist._results import Span, _Result
from acronymist.tasks.search import syntaxes
from acronymist.tasks.search.variants import Variant


@dataclass(frozen=True, slots=True)
class Concept(_Result):
    """A short or long form in a query. It scores as the best of its `span` and its `variants`."""

    span: Span
    variants: tuple[Variant, ...]


@dataclass(frozen=True, slots=True)
class Query(_Result):
    """A query's text, and its concepts, which are in order and do not overlap."""

    text: str
    concepts: tuple[Concept, ...]

    def to_elasticsearch(self, field: str | None = None) -> dict[str, Any]:
        """Return a query for Elasticsearch or OpenSearch: of a field, or of the default ones."""
        return syntaxes.elasticsearch(list(self._parts()), field)

    def to_lucene(self, field: str | None = None) -> str:
        """Return a query in the classic syntax of Lucene, Solr and `query_string`."""
        return syntaxes.lucene(list(self._parts()), field)

    def to_pubmed(self, field: str | None = None) -> str:
        """Return a Boolean query of titles and abstracts, or of another field."""
        return syntaxes.pubmed(list(self._parts()), field)

    def _parts(self) -> Iterator[syntaxes.Part]:
        done = 0
        for concept in self.concepts:
            yield syntaxes.Part(self.text[done : concept.span.start], ())
            yield syntaxes.Part(concept.span.text, concept.variants)
            done = concept.span.end
        yield syntaxes.Part(self.text[done:], ())
