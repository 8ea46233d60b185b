"""Find acronyms and their definitions in documents, and predict the acronyms of a phrase."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from acronymist._document import Block, Document, Location
from acronymist._errors import (
    AcronymistError,
    InputError,
    MissingExtraError,
    ModelError,
    ReadError,
)
from acronymist._results import Analysis, Candidate, Definition, Meaning, Mention, Span
from acronymist._telemetry import switch_off_telemetry

if TYPE_CHECKING:
    from acronymist.generation._generator import Generator, generate
    from acronymist.identify._defaults import find, find_definitions, tag
    from acronymist.identify._finder import Finder
    from acronymist.inventory._inventory import Inventory, Sense, lookup
    from acronymist.readers._read import read
    from acronymist.tasks._expand import expand
    from acronymist.tasks._expansion import Edit, Expansion
    from acronymist.tasks.checking._check import Finding, check

# Every way into the package passes here before it can import a dependency.
switch_off_telemetry()

# These are imported on first use, so that a program pays only for what it calls.
_HOMES = {
    "Edit": "tasks._expansion",
    "Expansion": "tasks._expansion",
    "Finder": "identify._finder",
    "Finding": "tasks.checking._check",
    "Generator": "generation._generator",
    "Inventory": "inventory._inventory",
    "Sense": "inventory._inventory",
    "check": "tasks.checking._check",
    "expand": "tasks._expand",
    "find": "identify._defaults",
    "find_definitions": "identify._defaults",
    "generate": "generation._generator",
    "lookup": "inventory._inventory",
    "read": "readers._read",
    "tag": "identify._defaults",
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
