"""Find acronyms and their definitions in documents, and predict the acronyms of a phrase."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from acronymist._document import Block, Document, Location
from acronymist._results import Analysis, Candidate, Definition, Meaning, Mention, Span
from acronymist.errors import (
    AcronymistError,
    InputError,
    MissingExtraError,
    ModelError,
    ReadError,
)
from acronymist.system.telemetry import switch_off_telemetry

if TYPE_CHECKING:
    from acronymist.generation.generator import Generator, generate
    from acronymist.identify.defaults import find, find_definitions, tag
    from acronymist.identify.finder import Finder
    from acronymist.integrations.arrow import arrow_schema
    from acronymist.inventory.inventory import Inventory, Sense, lookup
    from acronymist.readers.read import read
    from acronymist.readers.works import Work, read_all, read_works
    from acronymist.tasks.analysing import analyse
    from acronymist.tasks.check.findings import Finding
    from acronymist.tasks.check.reports import write_findings
    from acronymist.tasks.check.run import check, check_all
    from acronymist.tasks.check.settings import Settings
    from acronymist.tasks.chunks.chunking import Chunk, chunks
    from acronymist.tasks.editing.edits import Edit, Expansion
    from acronymist.tasks.editing.fixes import Fix
    from acronymist.tasks.expand.expander import expand
    from acronymist.tasks.glossary.entries import GlossaryEntry, glossary
    from acronymist.tasks.glossary.formats import write_glossary
    from acronymist.tasks.glossary.user_files import read_glossary
    from acronymist.tasks.output.writing import write_analyses
    from acronymist.tasks.search.rewriting import rewrite_query
    from acronymist.tasks.search.rewritten import Query
    from acronymist.tasks.search.synonyms import synonyms

# Every way into the package passes here before it can import a dependency.
switch_off_telemetry()

# These are imported on first use, so that a program pays only for what it calls.
_HOMES = {
    "Chunk": "tasks.chunks.chunking",
    "Edit": "tasks.editing.edits",
    "Expansion": "tasks.editing.edits",
    "Finder": "identify.finder",
    "Finding": "tasks.check.findings",
    "Fix": "tasks.editing.fixes",
    "Generator": "generation.generator",
    "GlossaryEntry": "tasks.glossary.entries",
    "Inventory": "inventory.inventory",
    "Query": "tasks.search.rewritten",
    "Sense": "inventory.inventory",
    "Settings": "tasks.check.settings",
    "Work": "readers.works",
    "analyse": "tasks.analysing",
    "arrow_schema": "integrations.arrow",
    "check": "tasks.check.run",
    "check_all": "tasks.check.run",
    "chunks": "tasks.chunks.chunking",
    "expand": "tasks.expand.expander",
    "find": "identify.defaults",
    "find_definitions": "identify.defaults",
    "generate": "generation.generator",
    "glossary": "tasks.glossary.entries",
    "lookup": "inventory.inventory",
    "read": "readers.read",
    "read_all": "readers.works",
    "read_glossary": "tasks.glossary.user_files",
    "read_works": "readers.works",
    "rewrite_query": "tasks.search.rewriting",
    "synonyms": "tasks.search.synonyms",
    "tag": "identify.defaults",
    "write_analyses": "tasks.output.writing",
    "write_findings": "tasks.check.reports",
    "write_glossary": "tasks.glossary.formats",
}

__all__ = [
    "AcronymistError",
    "Analysis",
    "Block",
    "Candidate",
    "Chunk",
    "Definition",
    "Document",
    "Edit",
    "Expansion",
    "Finder",
    "Finding",
    "Fix",
    "Generator",
    "GlossaryEntry",
    "InputError",
    "Inventory",
    "Location",
    "Meaning",
    "Mention",
    "MissingExtraError",
    "ModelError",
    "Query",
    "ReadError",
    "Sense",
    "Settings",
    "Span",
    "Work",
    "analyse",
    "arrow_schema",
    "check",
    "check_all",
    "chunks",
    "expand",
    "find",
    "find_definitions",
    "generate",
    "glossary",
    "lookup",
    "read",
    "read_all",
    "read_glossary",
    "read_works",
    "rewrite_query",
    "synonyms",
    "tag",
    "write_analyses",
    "write_findings",
    "write_glossary",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'acronymist' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"acronymist.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
