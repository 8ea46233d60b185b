"""Mining a corpus on datatrove: `mine`, and the step `FindAcronyms` for your own pipelines."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from acronymist.system.extras import require

if TYPE_CHECKING:
    from acronymist.corpus.local import mine
    from acronymist.corpus.step import FindAcronyms

_HOMES = {"FindAcronyms": "step", "mine": "local"}

__all__ = ["FindAcronyms", "mine"]


def __getattr__(name: str) -> Any:
    # Datatrove is slow to import, and merging or watching a run needs none of it.
    if name not in _HOMES:
        raise AttributeError(f"module 'acronymist.corpus' has no attribute {name!r}")
    require("corpus", "datatrove", "filelock")
    return getattr(import_module(f"acronymist.corpus.{_HOMES[name]}"), name)
