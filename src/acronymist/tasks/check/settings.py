"""A project's settings for `check`, from `acronymist.toml` or `pyproject.toml`."""

import os
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from acronymist.errors import InputError
from acronymist.system.encoding import read_text
from acronymist.tasks.check.run import chosen_rules

_VERSION = 1
_FILE_NAMES = ("acronymist.toml", "pyproject.toml")
_FILE_SETTINGS = ("glossary", "baseline")


@dataclass(frozen=True, slots=True)
class Settings:
    """What a settings file may hold, beside its `version`."""

    select: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    glossary: Path | None = None
    baseline: Path | None = None


def find_settings(paths: Iterable[str]) -> Settings:
    """Return the settings nearest above the paths, else those above the current folder."""
    here = Path.cwd()
    common = Path(os.path.commonpath([(here / path).resolve() for path in paths] or [here]))
    for folder in (common, *common.parents, here, *here.parents):
        for path in (folder / name for name in _FILE_NAMES):
            if path.is_file() and (table := _table(path)) is not None:
                return _settings(table, path)
    return Settings()


def read_settings(path: Path) -> Settings:
    """Return the settings in a file."""
    table = _table(path)
    if table is None:
        raise InputError(f"{path}: there is no [tool.acronymist] table")
    return _settings(table, path)


def _table(path: Path) -> Any:
    text = read_text(path)
    is_shared = path.name == "pyproject.toml"
    if is_shared and "acronymist" not in text:
        return None
    try:
        whole = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}") from None
    tools = whole.get("tool")
    own = tools.get("acronymist") if isinstance(tools, dict) else None
    return own if own is not None or is_shared else whole


def _settings(table: Any, path: Path) -> Settings:
    try:
        if not isinstance(table, dict):
            raise InputError("tool.acronymist must be a table")
        if (version := table.pop("version", _VERSION)) != _VERSION:
            raise InputError(f"version {version!r} is unknown; this release reads {_VERSION}")
        settings = Settings(**{key: _value(key, value, path) for key, value in table.items()})
        chosen_rules(settings.select, settings.ignore)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return settings


def _value(key: str, value: Any, path: Path) -> Any:
    names = [field.name for field in fields(Settings)]
    if key not in names:
        raise InputError(f'there is no setting "{key}"; the settings are {", ".join(names)}')
    if key in _FILE_SETTINGS:
        if not isinstance(value, str):
            raise InputError(f"{key} must be a file name in quotes")
        return path.parent / value
    if not (isinstance(value, list) and all(isinstance(item, str) for item in value)):
        raise InputError(f'{key} must be a list of strings, as in ["a", "b"]')
    return tuple(value)
