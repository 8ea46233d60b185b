"""The choices of `check`, and a project's own in `acronymist.toml` or `pyproject.toml`."""

import os
import tomllib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

from acronymist.errors import InputError
from acronymist.lang.catalogue import language_named
from acronymist.system.encoding import read_text

RULE_NAMES = (
    "undefined",
    "used-before-definition",
    "defined-twice",
    "conflicting-definitions",
    "unused",
    "long-form-after-definition",
    "inconsistent-spelling",
    "typed-without-macro",
    "mismatched-definition",
    "unread",
)
AUDIENCES = ("general", "software", "science", "medicine", "government")

_VERSION = 1
_FILE_NAMES = ("acronymist.toml", "pyproject.toml")
_CHOICES = {"audience": (*AUDIENCES, None), "scope": ("work", "page", "chapter")}
_LISTS = ("select", "ignore", "allow", "exclude")
_FILES = ("glossary", "baseline")


def names_of(rule: str) -> set[str]:
    """Return the names that stand for a rule: its own, and that of the one it was part of."""
    return {rule, "inconsistent-spelling"} if rule == "typed-without-macro" else {rule}


@dataclass(frozen=True, slots=True)
class Settings:
    """What `check` looks for, and where.

    Attributes:
        select: The rules to run, with their notes; by default all, without.
        ignore: The rules to leave out.
        allow: The short forms that no rule reports.
        glossary: The file of the user's long forms.
        baseline: The file of the findings that are not to be reported.
        exclude: Files and folders, or patterns of them, in which nothing is reported.
        audience: The readers' field; by default it is inferred.
        scope: What must define a short form for itself: the "work", or each "page" or "chapter".
        min_uses: How many uses justify a short form.
        together: Whether the files are one work; by default roots, projects and folders decide.
        language: The code of the works' language; by default each page declares or shows its own.
    """

    select: Collection[str] | None = None
    ignore: Collection[str] = ()
    allow: Collection[str] = ()
    glossary: Path | None = None
    baseline: Path | None = None
    exclude: Collection[str] = ()
    audience: str | None = None
    scope: str = "work"
    min_uses: int = 1
    together: bool | None = None
    language: str | None = None

    def __post_init__(self) -> None:
        for name in _LISTS:
            if isinstance(value := getattr(self, name), str):
                raise TypeError(f"{name} is a list of strings, not a string")
            object.__setattr__(self, name, None if value is None else tuple(value))
        for rule in (*(self.select or ()), *self.ignore):
            _refuse_unless_among("rule", rule, RULE_NAMES)
        for name, choices in _CHOICES.items():
            _refuse_unless_among(name, getattr(self, name), choices)
        if type(self.min_uses) is not int or self.min_uses < 1:
            raise InputError(f"min-uses must be a whole number from 1 up, not {self.min_uses!r}")
        if not isinstance(self.together, bool | None):
            raise InputError(f"together must be true or false, not {self.together!r}")
        if not isinstance(self.language, str | None):
            raise InputError(f'language must be a code such as "de", not {self.language!r}')
        language_named(self.language or "")

    @property
    def rules(self) -> list[str]:
        """The names of the rules to run."""
        return [
            rule
            for rule in RULE_NAMES
            if (self.select is None or names_of(rule) & set(self.select))
            and names_of(rule).isdisjoint(self.ignore)
        ]

    def adding(
        self,
        select: Collection[str] | None,
        ignore: Collection[str],
        allow: Collection[str],
        audience: str | None,
    ) -> Self:
        """Return these with a caller's choices. A `select` replaces their choice of rules."""
        own = type(self)(select, ignore, allow)
        return replace(
            self,
            select=self.select if select is None else own.select,
            ignore=(*self.ignore, *own.ignore) if select is None else own.ignore,
            allow=(*self.allow, *own.allow),
            audience=audience or self.audience,
        )

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Self:
        """Return the settings in a file."""
        table = _table(Path(path))
        if table is None:
            raise InputError(f"{path}: there is no [tool.acronymist] table")
        return cls._of(table, Path(path))

    @classmethod
    def nearest(cls, paths: Iterable[str | PathLike[str]] = ()) -> Self:
        """Return the settings nearest above the paths, else those above the current folder."""
        here = Path.cwd()
        common = Path(os.path.commonpath([(here / path).resolve() for path in paths] or [here]))
        for folder in (common, *common.parents, here, *here.parents):
            for path in (folder / name for name in _FILE_NAMES):
                if path.is_file() and (table := _table(path)) is not None:
                    return cls._of(table, path)
        return cls()

    @classmethod
    def _of(cls, table: Any, path: Path) -> Self:
        try:
            if not isinstance(table, dict):
                raise InputError("tool.acronymist must be a table")
            if (version := table.pop("version", _VERSION)) != _VERSION:
                raise InputError(f"version {version!r} is unknown; this release reads {_VERSION}")
            return cls(**{k.replace("-", "_"): _value(k, v, path.parent) for k, v in table.items()})
        except InputError as error:
            raise InputError(f"{path}: {error}") from None


def _refuse_unless_among(what: str, value: object, choices: Collection[str | None]) -> None:
    if value not in choices:
        named = ", ".join(filter(None, choices))
        raise InputError(f'there is no {what} "{value}"; the {what}s are {named}')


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


def _value(key: str, value: Any, folder: Path) -> Any:
    _refuse_unless_among("setting", key, [each.name.replace("_", "-") for each in fields(Settings)])
    if key in _FILES:
        if not isinstance(value, str):
            raise InputError(f"{key} must be a file name in quotes")
        return folder / value
    if key in _LISTS and not (isinstance(value, list) and all(isinstance(v, str) for v in value)):
        raise InputError(f'{key} must be a list of strings, as in ["a", "b"]')
    return [os.fspath(folder.resolve() / each) for each in value] if key == "exclude" else value
