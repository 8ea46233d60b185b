"""The findings that a project has put up with, so that only new ones are reported.

They are counted by file, rule and short form, and so survive edits that move lines.
"""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from acronymist._document import Document, markup_of
from acronymist.errors import InputError
from acronymist.system.encoding import read_text
from acronymist.system.files import write_text
from acronymist.tasks.check.run import Finding

_VERSION = 1
_FIELDS = ("path", "rule", "short")


class Baseline:
    """A baseline file. Its paths start from its own folder, wherever `check` is run."""

    def __init__(self, path: Path, *, may_be_new: bool = False) -> None:
        self._path = path
        self._counts: Counter[tuple[str, ...]] = Counter()
        if path.exists():
            self._read()
        elif not may_be_new:
            raise InputError(f"{path}: no such baseline; make it with --write-baseline")

    def _read(self) -> None:
        text = read_text(self._path)
        try:
            stored = json.loads(text)
            version = stored["version"]
            for entry in stored["findings"] if version == _VERSION else ():
                self._counts[tuple(str(entry[name]) for name in _FIELDS)] += int(entry["count"])
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{self._path}: not a baseline that `check` wrote") from None
        if version != _VERSION:
            raise InputError(
                f"{self._path}: version {version!r} is unknown; this release reads {_VERSION}"
            )

    def new(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """Yield the findings beyond those that the baseline counts."""
        left = self._counts.copy()
        for finding in findings:
            key = self._key(finding)
            left[key] -= 1
            if left[key] < 0:
                yield finding

    def write(self, checked: Iterable[tuple[Document, list[Finding]]]) -> int:
        """Store and count these documents' findings. The entries of other files are kept."""
        counts: Counter[tuple[str, ...]] = Counter()
        files = set()
        for document, findings in checked:
            files |= {document.locate(0).path, *markup_of(document).includes}
            files |= {finding.location.path for finding in findings}
            counts.update(map(self._key, findings))
        renewed = set(map(self._relative, files))
        kept = {key: count for key, count in self._counts.items() if key[0] not in renewed}
        entries = [
            json.dumps(dict(zip(_FIELDS, key, strict=True), count=count))
            for key, count in sorted((kept | counts).items())
        ]
        # An entry a line keeps the differences small under version control.
        lines = ",".join(f"\n  {entry}" for entry in entries)
        write_text(
            self._path, f'{{"version": {_VERSION}, "findings": [{lines}\n]}}\n', rewrites=True
        )
        return counts.total()

    def _key(self, finding: Finding) -> tuple[str, ...]:
        return self._relative(finding.location.path), finding.rule, finding.short

    def _relative(self, path: str) -> str:
        return Path(os.path.relpath(Path(path).resolve(), self._path.resolve().parent)).as_posix()
