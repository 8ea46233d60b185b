"""What a review calls its files and its findings."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from hashlib import blake2b
from itertools import takewhile
from pathlib import PurePath

from acronymist._document import Document, markup_of
from acronymist._results import Location


class Names:
    """Calls each file by as little of its path as tells it from the others.

    A review is sent to other people, who have no business with the folders above.
    """

    def __init__(self, paths: Iterable[str]) -> None:
        parts = {path: PurePath(os.path.normpath(path)).parts for path in paths}
        levels = zip(*(each[:-1] for each in parts.values()), strict=False)
        shared = len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))
        parts = {path: each[shared:] for path, each in parts.items()}
        tails = Counter(each[cut:] for each in set(parts.values()) for cut in range(len(each)))

        def shortest(whole: tuple[str, ...]) -> str:
            own = (whole[cut:] for cut in reversed(range(len(whole))))
            return "/".join(next((tail for tail in own if tails[tail] == 1), whole))

        self._names = {path: shortest(each) for path, each in parts.items()}
        longer = (path for path, name in self._names.items() if path != name)
        self._written = re.compile("|".join(map(re.escape, sorted(longer, key=len, reverse=True))))

    @classmethod
    def of_files(cls, documents: Iterable[Document]) -> "Names":
        """Return the names of the files that some documents were read from."""
        paths = set()
        for document in documents:
            paths.add(document.locate(0).path)
            paths.update(each.path for each in markup_of(document).source_map.source_texts)
            paths.update(each.location.path for each in markup_of(document).unread)
            paths.update([document.id] * os.path.isfile(document.id))  # noqa: PTH113
        return cls(paths)

    def within(self, words: str) -> str:
        """Return a message, a path or an id with each path in it shortened."""
        if not self._written.pattern:
            return words
        return self._written.sub(lambda path: self._names[path[0]], words)

    def located(self, location: Location) -> Location:
        """Return a location with its path shortened."""
        return replace(location, path=self._names.get(location.path, location.path))

    def label(self, location: Location) -> str:
        """Name a place for a reader: with its file only if there are several."""
        file = [self.located(location).path] * (len(self._names) > 1)
        cell = [f"cell {location.cell}"] * bool(location.cell)
        numbers = ((unit, getattr(location, unit)) for unit in ("line", "page", "paragraph"))
        return ", ".join([*file, *cell, *[f"{unit} {n}" for unit, n in numbers if n][:1]])


class Ids:
    """Gives out ids that are the same whenever the same thing is said of the same words."""

    def __init__(self) -> None:
        self._given: Counter[tuple[str, ...]] = Counter()

    def new(self, *facts: str) -> str:
        """Return an id that has not been given yet."""
        self._given[facts] += 1
        return blake2b(ascii((facts, self._given[facts])).encode(), digest_size=8).hexdigest()
