"""The model folder: `model.json`, the files it lists with their checksums, and a card."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acronymist.errors import ModelError
from acronymist.system.files import note_input, replacing

FORMAT_VERSION = 1
BUNDLED = Path(__file__).parents[1] / "_models"

_MANIFEST = "model.json"
_CARD = "README.md"


@dataclass(frozen=True)
class ModelFolder:
    """A folder whose format is known and whose files are as they were written."""

    path: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, location: str | PathLike[str], *kinds: str) -> "ModelFolder":
        """Check the folder, which must hold a model of one of the `kinds`."""
        path = Path(location)
        manifest = _read_manifest(path)
        if manifest.get("format") != FORMAT_VERSION:
            raise ModelError(
                f"{path}: model format {manifest.get('format')!r} is unknown to this release, "
                f"which reads format {FORMAT_VERSION}; upgrade acronymist"
            )
        if manifest.get("kind") not in kinds:
            raise ModelError(
                f"{path}: holds a model of kind {manifest.get('kind')!r}, "
                f"where {' or '.join(map(repr, kinds))} is needed"
            )
        if not isinstance(manifest.get("checksums"), dict):
            raise ModelError(f"{path}: damaged model ({_MANIFEST} lists no checksums)")
        for name, checksum in manifest["checksums"].items():
            if not (path / name).is_file():
                raise ModelError(f"{path}: damaged model ({name} is missing)")
            if checksum_of(path / name) != checksum:
                raise ModelError(f"{path}: damaged model ({name} does not match its checksum)")
        for name in (_MANIFEST, *manifest["checksums"]):
            note_input(path / name)
        return cls(path, manifest)

    def __getitem__(self, key: str) -> Any:
        if key not in self.manifest:
            raise ModelError(f"{self.path}: damaged model ({_MANIFEST} lacks {key!r})")
        return self.manifest[key]

    def file(self, name: str) -> Path:
        """Return the path of one of the checked files."""
        if name not in self.manifest["checksums"]:
            raise ModelError(f"{self.path}: damaged model ({_MANIFEST} does not list {name})")
        return self.path / name

    def arrays(self, name: str) -> dict[str, NDArray[Any]]:
        """Return the arrays of an `.npz` file."""
        with np.load(self.file(name), allow_pickle=False) as archive:
            return dict(archive)


def is_model(path: Path) -> bool:
    """Say whether a finished model lies at `path`."""
    return (path / _MANIFEST).is_file()


def check_replaceable(path: Path) -> None:
    """Refuse to write a model over anything but a model or an empty folder."""
    if path.exists() and not is_model(path) and (path.is_file() or any(path.iterdir())):
        raise ModelError(f"{path} exists and is not a model folder; choose another place")


@contextmanager
def writing_model(path: Path, kind: str, facts: Mapping[str, Any]) -> Iterator[Path]:
    """Yield a folder to fill with weights; then add the manifest and card, and move it to `path`.

    `facts` go into the manifest. The card shows their `description`, `licence`, `training_data`
    and `scores`.
    """
    check_replaceable(path)
    with replacing(path) as scratch:
        scratch.mkdir()
        yield scratch
        checksums = {
            file.relative_to(scratch).as_posix(): checksum_of(file)
            for file in sorted(scratch.rglob("*"))
            if file.is_file()
        }
        manifest = {"format": FORMAT_VERSION, "kind": kind, **facts, "checksums": checksums}
        (scratch / _MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
        (scratch / _CARD).write_text(_card(manifest), encoding="utf-8")


def _read_manifest(path: Path) -> dict[str, Any]:
    if not is_model(path):
        cause = f"it has no {_MANIFEST}" if path.exists() else "it does not exist"
        raise ModelError(f"{path}: not a model folder ({cause})")
    try:
        manifest = json.loads((path / _MANIFEST).read_bytes())
    except ValueError:
        manifest = None
    if not isinstance(manifest, dict):
        raise ModelError(f"{path}: damaged model ({_MANIFEST} is not a JSON object)")
    return manifest


def checksum_of(file: Path) -> str:
    """Return a file's SHA-256."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _card(manifest: Mapping[str, Any]) -> str:
    lines = [f"# acronymist {manifest['kind']}", "", manifest.get("description", ""), ""]
    lines += [f"Licence: {manifest.get('licence') or 'not stated'}", ""]
    if manifest.get("training_data"):
        lines += ["## Training data", "", *(f"- `{n}`" for n in manifest["training_data"]), ""]
    if manifest.get("scores"):
        lines += ["## Scores", "", "| Measure | Value |", "|---|---|"]
        lines += [*(f"| {name} | {value} |" for name, value in manifest["scores"].items()), ""]
    return "\n".join([*lines, f"This card is generated from `{_MANIFEST}`.", ""])
