"""PubMed's update files revise and delete the records of earlier files, which must not count."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from acronymist.errors import ReadError
from acronymist.readers.detection import detect_format
from acronymist.readers.source import Options, Source
from acronymist.system.files import reading
from acronymist.system.workers import ordered_map

# A search is ten times as quick as a parser, and NLM's schema puts the PMID first in a record.
_RECORD = re.compile(
    r"""<(?:(?:MedlineCitation|BookDocument)(?:\s[^>]*)?>\s*<PMID[^>]*>\s*(?P<xml>\d{1,9})\s*<
    | Delete(?:Citation|Document)>(?P<deleted>(?:\s*<PMID[^>]*>\s*\d{1,9}\s*</PMID>)*))""",
    re.VERBOSE,
)
_MEDLINE_RECORD = re.compile(r"^PMID- ?(\d{1,9})\s*$", re.MULTILINE)
_PMID = re.compile(r">\s*(\d+)")
_CHUNK = 1 << 22


def is_pubmed(path: str) -> bool:
    """Say whether a file holds PubMed's records. One that cannot be read is rejected later."""
    try:
        with reading(path) as stream:
            return detect_format(Source(stream, path, Options())) in ("pubmed", "medline")
    except ReadError:
        return False


def superseded(paths: Sequence[str], jobs: int) -> Iterator[tuple[str, Counter[str]]]:
    """Yield each file, with how many of its first records of each PMID are out of date.

    NLM numbers its files in the order in which they apply.
    """
    newest_first = sorted(paths, key=lambda path: (Path(path).name, path), reverse=True)
    is_settled = np.zeros(0, bool)
    for path, (held, deleted) in zip(
        newest_first, ordered_map(_pmids, newest_first, jobs), strict=True
    ):
        if (needed := max([0, *held, *deleted]) + 1) > len(is_settled):
            is_settled = np.pad(is_settled, (0, needed - len(is_settled)))
        is_settled[deleted] = True
        counts = Counter(held)
        stale = {str(pmid): count - (not is_settled[pmid]) for pmid, count in counts.items()}
        is_settled[held] = True
        yield path, +Counter(stale)


def _pmids(path: str) -> tuple[list[int], list[int]]:
    """Return the PMIDs of a file's records, and those that it deletes."""
    held: list[int] = []
    deleted: list[int] = []
    try:
        with reading(path) as stream:
            source = Source(stream, path, Options())
            is_xml = detect_format(source) == "pubmed"
            for text in _whole_records(source, "</MedlineCitation>" if is_xml else "\n\n"):
                if not is_xml:
                    held += map(int, _MEDLINE_RECORD.findall(text))
                for record, deletions in _RECORD.findall(text) if is_xml else ():
                    held += [int(record)] if record else []
                    deleted += map(int, _PMID.findall(deletions))
    except ReadError:
        pass  # The task that reads the file rejects it, with the cause.
    return held, deleted


def _whole_records(source: Source, ending: str) -> Iterator[str]:
    rest = ""
    for chunk in iter(partial(source.characters.read, _CHUNK), ""):
        before, found, after = chunk.rpartition(ending)
        if found:
            yield rest + before
            rest = ""
        rest += after
    yield rest
