"""A recipe, the TOML file that describes a model, and one run of it."""

import dataclasses
import glob
import hashlib
import json
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from acronymist.errors import InputError
from acronymist.system.encoding import read_text
from acronymist.system.model_folder import BUNDLED, ModelFolder, checksum_of

FORMAT_VERSION = 1

Share = Annotated[float, Field(ge=0, lt=1)]

_Settings = TypeVar("_Settings")
_COMMON_KEYS = ("format", "kind", "description", "licence")


@dataclasses.dataclass(frozen=True)
class Run:
    """A recipe with its data folder, and the folder that takes its checkpoints and its model.

    `upstream` names the models of the package that its training calls on.
    """

    recipe: Path
    table: dict[str, Any]
    data: Path
    folder: Path
    members: tuple[str, ...] = ()
    upstream: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, data: Path, folder: Path | None, members: Iterable[str] = ()) -> Self:
        """Read the recipe at a path, or of a name in `recipes/`."""
        recipe = Path(name) if Path(name).is_file() else Path("recipes") / f"{name}.toml"
        if not recipe.is_file():
            known = ", ".join(path.stem for path in sorted(Path("recipes").glob("*.toml")))
            raise InputError(f"no recipe {name}; name a TOML file" + (known and f", or: {known}"))
        try:
            table = tomllib.loads(read_text(recipe))
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{recipe}: not valid TOML ({error})") from None
        if table.get("format", FORMAT_VERSION) != FORMAT_VERSION:
            raise InputError(
                f"{recipe}: recipe format {table['format']!r} is unknown to this release, "
                f"which reads format {FORMAT_VERSION}"
            )
        return cls(recipe, table, data, folder or Path("runs") / recipe.stem, tuple(members))

    @property
    def model(self) -> Path:
        """Where the finished model goes."""
        return self.folder / "model"

    @property
    def work(self) -> Path:
        """Where checkpoints and other steps on the way go."""
        return self.folder / "work"

    def facts(self, training_data: Iterable[Path]) -> dict[str, Any]:
        """Return what a model's manifest says of its origin, with no path of this machine."""
        files = {self._name_of(path): checksum_of(path) for path in training_data}
        return {
            "description": self.table.get("description", ""),
            "licence": self.table.get("licence", ""),
            "recipe": self.recipe.name,
            "training_data": list(files),
            "inputs": {**self.fingerprints(), "files": files},
        }

    def fingerprints(self) -> dict[str, Any]:
        """Return hashes of the recipe's settings, and of the weights of each model upstream."""
        models = {name: ModelFolder.open(BUNDLED / name, name) for name in self.upstream}
        return {
            "settings": _digest(self._own_table()),
            "models": {name: _digest(each["checksums"]) for name, each in models.items()},
        }

    def _name_of(self, path: Path) -> str:
        homes = [home for home in (self.data, self.recipe.parent) if path.is_relative_to(home)]
        return path.relative_to(homes[0]).as_posix() if homes else path.name

    def _own_table(self) -> dict[str, Any]:
        return {key: value for key, value in self.table.items() if key not in _COMMON_KEYS}

    def files(self, patterns: Iterable[str]) -> list[Path]:
        """Return the files in the data folder that the glob patterns match; each must match."""
        found: list[Path] = []
        for pattern in patterns:
            names = glob.glob(pattern, root_dir=self.data)  # noqa: PTH207 - it may be absolute
            matches = [self.data / name for name in sorted(names)]
            if not matches:
                raise InputError(f"{self.recipe}: no {pattern} in {self.data}; set --data")
            found += matches
        return found

    def settings(self, kind: type[_Settings], table: Mapping[str, Any] | None = None) -> _Settings:
        """Fill a dataclass from the recipe, or from one of its tables, refusing what is amiss."""
        if table is None:
            table = self._own_table()
        # Only as JSON may a table stand for a dataclass in strict mode.
        written = json.dumps(table, default=str)
        try:
            TypeAdapter(kind).validate_json(written, strict=True, extra="forbid")
        except ValidationError as error:
            raise InputError(f"{self.recipe}: {_complaint(error, kind)}") from None
        return kind(**table)


def _digest(table: Mapping[str, Any]) -> str:
    return hashlib.sha256(json.dumps(table, sort_keys=True, default=str).encode()).hexdigest()


def _complaint(error: ValidationError, kind: Any) -> str:
    # A misspelt setting is often a missing one too, and its spelling is the cause.
    fault = min(error.errors(), key=lambda each: each["type"] == "missing")
    key = ".".join(map(str, fault["loc"]))
    match fault["type"]:
        case "unexpected_keyword_argument":
            known = ", ".join(field.name for field in dataclasses.fields(kind))
            return f"unknown setting {key!r}; use {known}"
        case "missing":
            return f"the setting {key!r} is missing"
        case "value_error":
            return str(fault["ctx"]["error"])
    return f"{key} {fault['msg'].replace('Input should', 'must')}, not {fault['input']!r}"
