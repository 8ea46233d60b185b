"""The findings that a project has put up with, so that only new ones are reported.

They are counted by file, rule and short form, and so survive edits that move lines.
"""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from acronymist._document import markup_of
from acronymist.errors import InputError
from acronymist.readers.works import Work
from acronymist.system.encoding import read_text
from acronymist.system.files import write_text
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.check.settings import names_of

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
            path, rule, short = self._key(finding)
            keys = [(path, name, short) for name in sorted(names_of(rule), key=rule.__ne__)]
            if key := next((key for key in keys if left[key] > 0), None):
                left[key] -= 1
            else:
                yield finding

    def write(self, checked: Iterable[tuple[Work, list[Finding]]]) -> list[Finding]:
        """Store and return these works' findings. The entries of other files are kept."""
        findings: list[Finding] = []
        files: set[str] = set()
        for work, found in checked:
            findings += found
            for page in work.documents if work.files is None else ():
                files |= {page.locate(0).path, *markup_of(page).includes}
            files |= work.files or set()
        if not files:
            return []
        counts = Counter(map(self._key, findings))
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
        return findings

    def _key(self, finding: Finding) -> tuple[str, ...]:
        return self._relative(finding.location.path), finding.rule, finding.short

    def _relative(self, path: str) -> str:
        return Path(os.path.relpath(Path(path).resolve(), self._path.resolve().parent)).as_posix()
