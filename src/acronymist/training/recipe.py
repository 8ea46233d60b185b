"""A recipe, the TOML file that describes a model, and one run of it."""

import dataclasses
import glob
import tomllib
import types
import typing
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self, TypeVar

from acronymist.errors import InputError
from acronymist.system.encoding import read_text

FORMAT_VERSION = 1

_Settings = TypeVar("_Settings")
_COMMON_KEYS = ("format", "kind", "description", "licence")


@dataclasses.dataclass(frozen=True)
class Run:
    """A recipe with its data folder, and the folder that takes its checkpoints and its model."""

    recipe: Path
    table: dict[str, Any]
    data: Path
    folder: Path
    members: tuple[str, ...] = ()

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
        return {
            "description": self.table.get("description", ""),
            "licence": self.table.get("licence", ""),
            "recipe": self.recipe.name,
            "training_data": [
                path.relative_to(self.data).as_posix()
                if path.is_relative_to(self.data)
                else path.name
                for path in dict.fromkeys(training_data)
            ],
        }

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
            table = {key: value for key, value in self.table.items() if key not in _COMMON_KEYS}
        hints = typing.get_type_hints(kind)
        for key, value in table.items():
            if key not in hints:
                known = ", ".join(hints)
                raise InputError(f"{self.recipe}: unknown setting {key!r}; use {known}")
            if not _is_of_type(value, hints[key]):
                wanted = hints[key].__name__ if isinstance(hints[key], type) else hints[key]
                raise InputError(f"{self.recipe}: {key} must be {wanted}, not {value!r}")
        for field in dataclasses.fields(kind):  # type: ignore[arg-type]
            required = field.default is field.default_factory is dataclasses.MISSING
            if required and field.name not in table:
                raise InputError(f"{self.recipe}: the setting {field.name!r} is missing")
        try:
            return kind(**table)
        except InputError as error:
            raise InputError(f"{self.recipe}: {error}") from None


def _is_of_type(value: object, hint: Any) -> bool:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is types.UnionType:
        return any(_is_of_type(value, argument) for argument in arguments)
    if origin is list:
        return isinstance(value, list) and all(_is_of_type(item, arguments[0]) for item in value)
    if hint is float:
        return type(value) in (int, float)
    return hint is Any or type(value) is (origin or hint)
