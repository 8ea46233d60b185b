"""The verbs, from a request's values to the plain values of its answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any

from acronymist._document import Document
from acronymist._results import Analysis
from acronymist.errors import InputError, ReadError
from acronymist.generation.generator import generate
from acronymist.identify.finder import Finder, varied
from acronymist.inventory.inventory import Inventory
from acronymist.readers.markup.plain import plain_document
from acronymist.readers.read import is_empty, read
from acronymist.tasks.analysing import analysed_works, explained
from acronymist.tasks.check.run import check
from acronymist.tasks.expand.expander import expand
from acronymist.tasks.output.reports import SCHEMA, as_record
from acronymist.tasks.review.report import as_html
from acronymist.tasks.review.reviewer import review_works
from acronymist.tasks.search.rewriting import rewrite_query

Answer = dict[str, Any]

_DOCUMENTS_ON_PAGE = 50
# Even an empty record, or a bad one, takes memory.
_CHARACTERS_PER_RECORD = 200

_varied = lru_cache(32)(varied)


@dataclass(frozen=True, slots=True)
class Sent:
    """A file that was sent, and the fields that its records are read by."""

    data: bytes
    name: str
    text_field: str
    id_field: str
    language: str | None


class Allowance:
    """The limit that an upload's documents share, since they are answered all at once."""

    def __init__(self, name: str, max_characters: int) -> None:
        self._name, self._limit = name, max_characters
        self._room = max_characters + _CHARACTERS_PER_RECORD

    def spend(self, text: str) -> None:
        """Count one document, or refuse the upload."""
        self._room -= len(text) + _CHARACTERS_PER_RECORD
        if self._room < 0:
            raise InputError(
                f"{self._name}: its records together are over the limit of "
                f"{self._limit:,} characters; raise --max-characters"
            )


@dataclass(frozen=True, slots=True)
class Service:
    """The models and limits that every request shares. It is pickled for each worker."""

    finder: Finder
    inventory: Inventory
    max_characters: int
    max_member_bytes: int

    def finder_for(self, language: str | None) -> Finder:
        """Return the finder for a request, whose choice of language wins over the server's."""
        return self.finder if language is None else _varied(self.finder, language=language)

    def find(self, text: str, language: str | None) -> Answer:
        """Answer with a line of `find --format jsonl`."""
        document = Document("text", text)
        return self._record(document, self.finder_for(language).find(document))

    def find_in_file(self, upload: Sent, include_text: bool) -> Answer:
        """Answer with such a line for each document of the file."""
        errors: list[str] = []
        documents = list(self._read(upload, errors))
        analyses = self.finder_for(upload.language).find_all(documents)
        analysed = zip(documents, analyses, strict=True)
        records = [
            self._record(document, analysis, include_text) for document, analysis in analysed
        ]
        return {"schema": SCHEMA, "documents": records, "errors": errors}

    def tag(self, sentences: list[list[str]]) -> Answer:
        """Answer with the labels of each sentence."""
        return {"schema": SCHEMA, "labels": self.finder.tag(sentences)}

    def generate(self, phrase: str, n: int) -> Answer:
        """Answer with a line of `generate --format jsonl`."""
        candidates = [each.to_dict() for each in generate(phrase, n)]
        return {"schema": SCHEMA, "phrase": phrase, "candidates": candidates}

    def check(self, text: str, language: str | None, **choices: Any) -> Answer:
        """Answer with the findings."""
        findings = check(
            text, finder=self.finder_for(language), inventory=self.inventory, **choices
        )
        return {"schema": SCHEMA, "findings": [each.to_dict() for each in findings]}

    def expand(self, text: str, language: str | None, **choices: Any) -> Answer:
        """Answer with the expanded text and its edits."""
        finder = self.finder_for(language)
        expansion = expand(text, finder=finder, inventory=self.inventory, **choices)
        return {"schema": SCHEMA, **expansion.to_dict()}

    def lookup(self, short: str, context: str | None, among: list[str] | None) -> Answer:
        """Answer with the senses, likeliest first."""
        senses = self.inventory.lookup(short, context, among=among)
        return {"schema": SCHEMA, "senses": [each.to_dict() for each in senses]}

    def query(self, text: str, context: str | None, field: str | None) -> Answer:
        """Answer with the rewritten query, which searches a `field` or else the usual ones."""
        query = rewrite_query(text, self.inventory, context=context)
        return {
            "schema": SCHEMA,
            **query.to_dict(),
            "elasticsearch": query.to_elasticsearch(field),
            "lucene": query.to_lucene(field),
            "pubmed": query.to_pubmed(field),
        }

    def view(self, text: str, language: str | None) -> Answer:
        """Answer with a text's review as HTML."""
        return self._shown([plain_document("Your text", text)], [], language)

    def view_file(self, upload: Sent) -> Answer:
        """Answer with a file's review as HTML."""
        notes: list[str] = []
        documents = list(islice(self._read(upload, notes), _DOCUMENTS_ON_PAGE + 1))
        if len(documents) > _DOCUMENTS_ON_PAGE:
            notes.append(
                f"These are the first {_DOCUMENTS_ON_PAGE} records; `find` reads them all."
            )
        if all(map(is_empty, documents)):
            raise ReadError(f"{upload.name}: the file is empty, or has no text to read")
        return self._shown(documents[:_DOCUMENTS_ON_PAGE], notes, upload.language)

    def _record(self, document: Document, analysis: Analysis, include_text: bool = False) -> Answer:
        analysis = explained(document, analysis, self.inventory, guess=False)
        return as_record(document, analysis, include_text)

    def _shown(self, documents: list[Document], notes: list[str], language: str | None) -> Answer:
        finder = self.finder_for(language)
        works = analysed_works(documents, finder, 1, whole=True)
        review = review_works(works, finder, self.inventory).review
        return {"html": as_html(review), "notes": notes}

    def _read(self, upload: Sent, errors: list[str]) -> Iterator[Document]:
        allowance = Allowance(upload.name, self.max_characters)

        def reject(error: ReadError) -> None:
            allowance.spend("")
            errors.append(str(error))

        holds_none = True
        for document in read(
            upload.data,
            name=upload.name,
            text_field=upload.text_field,
            id_field=upload.id_field,
            max_characters=self.max_characters,
            max_member_bytes=self.max_member_bytes,
            on_error=reject,
        ):
            allowance.spend(document.text)
            holds_none = False
            yield document
        if holds_none:
            raise ReadError(errors[0] if errors else f"{upload.name}: it holds no documents")
