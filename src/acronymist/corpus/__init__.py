"""Mining a corpus on datatrove. `FindAcronyms` is the step for your own pipelines."""

from typing import TYPE_CHECKING, Any

from acronymist.system.extras import require

if TYPE_CHECKING:
    from acronymist.corpus.step import FindAcronyms

__all__ = ["FindAcronyms"]


def __getattr__(name: str) -> Any:
    # Datatrove is slow to import, and merging or watching a run needs none of it.
    if name not in __all__:
        raise AttributeError(f"module 'acronymist.corpus' has no attribute {name!r}")
    require("corpus", "datatrove")
    from acronymist.corpus.step import FindAcronyms

    return FindAcronyms
