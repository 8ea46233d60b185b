"""The datatrove step that finds and counts definitions."""

from collections.abc import Iterable, Iterator
from functools import cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from datatrove.pipeline.base import PipelineStep

from acronymist._document import Document
from acronymist._results import Analysis
from acronymist.errors import AcronymistError, InputError
from acronymist.identify.finder import Finder
from acronymist.readers.source import MAX_CHARACTERS
from acronymist.tasks.counting import counting
from acronymist.tasks.output.reports import as_record

# The keys of a datatrove document's metadata.
RESULT = "acronyms"
ERROR = "acronyms_error"
PAIRS_ONLY = "pairs_only"
PARSED = "acronymist_document"


class FindAcronyms(PipelineStep):  # type: ignore[misc]
    """Puts each document's definitions in its metadata, and counts them into an inventory.

    `metadata["acronyms"]` is the record that `acronymist find --format jsonl` prints. A document
    that fails gets the cause in `metadata["acronyms_error"]` instead, and is passed on too.
    Where `metadata["pairs_only"]` is true, the words around its definitions are not counted.

    Args:
        output_folder: Each task writes its counts here, as `00000.sqlite` and so on, for
            `acronymist merge`. It must be on a file system that the workers share.
        mentions: Run the tagger and list the mentions too, which is several times slower.
        tagger: The folder of a tagger, in place of the open one. It implies `mentions`.
        linker: The folder of a linker, in place of the one in the package.
        min_score: Keep the definitions that are at least this likely.
        max_characters: Fail a document that is longer.
    """

    type = "ACRONYMIST"
    name = "Find acronyms"

    def __init__(
        self,
        output_folder: str | PathLike[str],
        *,
        mentions: bool = False,
        tagger: str | PathLike[str] | None = None,
        linker: str | PathLike[str] | None = None,
        min_score: float | None = None,
        max_characters: int = MAX_CHARACTERS,
    ) -> None:
        super().__init__()
        if "://" in fspath(output_folder):
            raise InputError(f"{output_folder}: SQLite needs a folder on a file system, not a URL")
        self._folder = Path(output_folder).absolute()
        self._mentions = mentions or tagger is not None
        # Datatrove copies a step for each task, so it holds the finder's options and no model.
        self._options: dict[str, Any] = {
            "fast": not self._mentions,
            "tagger": tagger and Path(tagger).absolute(),
            "linker": linker and Path(linker).absolute(),
            "min_score": min_score,
            "max_characters": max_characters,
        }

    def run(self, data: Iterable[Any], rank: int = 0, world_size: int = 1) -> Iterator[Any]:
        """Yield the documents; once they are all through, write the task's counts."""
        finder = _finder(**self._options)
        with counting(self._folder / f"{rank:05d}.sqlite") as counter:
            for item in data:
                document = item.metadata.pop(PARSED, None) or Document(str(item.id), item.text)
                try:
                    analysis = self._analyse(finder, document)
                except Exception as error:  # Not even a bug may let one record sink a shard.
                    item.metadata[ERROR] = cause_of(error, document.id)
                    self.stat_update("rejected")
                else:
                    pairs_only = bool(item.metadata.get(PAIRS_ONLY))
                    counter.add(document, analysis.definitions, pairs_only=pairs_only)
                    item.metadata[RESULT] = as_record(document, analysis)
                    self.stat_update("definitions", value=len(analysis.definitions))
                yield item

    def _analyse(self, finder: Finder, document: Document) -> Analysis:
        if self._mentions:
            return finder.find(document)
        return Analysis(tuple(finder.find_definitions(document)), ())


def cause_of(error: Exception, name: str) -> str:
    """Say in one line why a file or a document failed."""
    if isinstance(error, AcronymistError):
        return str(error)
    return f"{name}: unexpected {type(error).__name__}: {error}"


@cache
def _finder(**options: Any) -> Finder:
    return Finder(**options)
