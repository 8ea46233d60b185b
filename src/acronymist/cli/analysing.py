"""What the commands that work on analyses share."""

from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING

from acronymist._document import Document
from acronymist._results import Analysis

if TYPE_CHECKING:
    from acronymist.identify.finder import Finder


def make_finder(
    glossary: Path | None,
    fast: bool,
    tagger: Path | None,
    max_characters: int,
    max_member_bytes: int,
    *,
    linker: Path | None = None,
    min_score: float | None = None,
) -> "Finder":
    """Return the finder that the shared options ask for."""
    from acronymist.identify.finder import Finder
    from acronymist.tasks.glossary.user_files import read_glossary

    return Finder(
        tagger=tagger,
        linker=linker,
        fast=fast,
        min_score=min_score,
        glossary=read_glossary(glossary, max_member_bytes=max_member_bytes) if glossary else None,
        max_characters=max_characters,
    )


def analysed(
    documents: Iterable[Document], finder: "Finder", jobs: int
) -> Iterator[tuple[Document, Analysis]]:
    """Yield each document with its analysis, in order."""
    documents, ahead = tee(documents)
    return zip(documents, finder.find_all(ahead, jobs=jobs), strict=True)
