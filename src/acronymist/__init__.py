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
    from acronymist.inventory.inventory import Inventory, Sense, lookup
    from acronymist.readers.read import read
    from acronymist.tasks.check.run import Finding, check
    from acronymist.tasks.editing.edits import Edit, Expansion
    from acronymist.tasks.expand.expander import expand

# Every way into the package passes here before it can import a dependency.
switch_off_telemetry()

# These are imported on first use, so that a program pays only for what it calls.
_HOMES = {
    "Edit": "tasks.editing.edits",
    "Expansion": "tasks.editing.edits",
    "Finder": "identify.finder",
    "Finding": "tasks.check.run",
    "Generator": "generation.generator",
    "Inventory": "inventory.inventory",
    "Sense": "inventory.inventory",
    "check": "tasks.check.run",
    "expand": "tasks.expand.expander",
    "find": "identify.defaults",
    "find_definitions": "identify.defaults",
    "generate": "generation.generator",
    "lookup": "inventory.inventory",
    "read": "readers.read",
    "tag": "identify.defaults",
}

__all__ = [
    "AcronymistError",
    "Analysis",
    "Block",
    "Candidate",
    "Definition",
    "Document",
    "Edit",
    "Expansion",
    "Finder",
    "Finding",
    "Generator",
    "InputError",
    "Inventory",
    "Location",
    "Meaning",
    "Mention",
    "MissingExtraError",
    "ModelError",
    "ReadError",
    "Sense",
    "Span",
    "check",
    "expand",
    "find",
    "find_definitions",
    "generate",
    "lookup",
    "read",
    "tag",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'acronymist' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"acronymist.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
