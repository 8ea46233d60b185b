"""The raw prose that models learn from."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from acronymist.readers.read import read


def texts_of(files: Iterable[Path]) -> Iterator[str]:
    """Yield the text of each document in the files."""
    for file in files:
        for document in read(file):
            yield document.text
