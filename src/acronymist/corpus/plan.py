"""What a run is to do. It is fixed at the start, since shards are assigned by position."""

import hashlib
import json
import os
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple, Self

from acronymist.errors import InputError
from acronymist.identify.linker.linker import Linker
from acronymist.lang.catalogue import language_named
from acronymist.readers.source import MAX_CHARACTERS
from acronymist.system.encoding import MAX_MEMBER_BYTES, checked_encoding
from acronymist.system.files import write_text
from acronymist.system.model_folder import BUNDLED, ModelFolder
from acronymist.tagging.tagger import KINDS

FORMAT_VERSION = 1

# The first release put its version into the digest of the models, and its plans must still match.
_DIGEST_PREFIX = "0.1.0"
_TASKS_OF_A_SMALL_CORPUS = 64
_BYTES_PER_TASK = 16_000_000


@dataclass(frozen=True)
class Settings:
    """The options that change what a run finds."""

    mentions: bool = False
    tagger: str | None = None
    linker: str | None = None
    min_score: float | None = None
    text_field: str = "text"
    id_field: str = "id"
    max_characters: int = MAX_CHARACTERS
    max_member_bytes: int = MAX_MEMBER_BYTES
    encoding: str | None = None
    root: str | None = None
    language: str | None = None

    @classmethod
    def of(cls, **options: Any) -> Self:
        """Return the settings with whole paths, which mean the same to every worker."""
        for name in options.keys() & {"tagger", "linker", "root"}:
            options[name] = options[name] and os.fspath(Path(options[name]).resolve())
        if options.get("encoding"):
            checked_encoding(options["encoding"])
        language_named(options.get("language") or "")
        return cls(**options)


class InputFile(NamedTuple):
    """A file as it was when the run began."""

    path: str
    size: int
    modified: int
    pairs_only: bool


@dataclass(frozen=True)
class Plan:
    """The files in their order, how many tasks share them, and what reads them.

    Attributes:
        models: A digest of every model in use. A later release may bring other ones.
        own_models: A digest of those that the user named, which must not change. The plans of
            the first release lack it.
    """

    files: list[InputFile]
    tasks: int
    settings: Settings
    models: str
    own_models: str | None

    @classmethod
    def make(
        cls,
        files: Sequence[Path],
        pairs_only: Collection[Path],
        tasks: int | None,
        settings: Settings,
    ) -> Self:
        """Plan a run. The number of workers plays no part, so a run can go on with another."""
        if not files:
            raise InputError("found no files to mine")
        # With the large files first, the workers finish at about the same time.
        inputs = [_input_file(file, file in pairs_only) for file in files]
        inputs.sort(key=lambda file: (-file.size, file.path))
        size = sum(file.size for file in inputs)
        tasks = tasks or max(_TASKS_OF_A_SMALL_CORPUS, size // _BYTES_PER_TASK)
        return cls(inputs, min(tasks, len(inputs)), settings, *_model_digests(settings))

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read a plan that `save` wrote."""
        try:
            saved = json.loads(path.read_bytes())
            if (version := saved["format"]) == FORMAT_VERSION:
                files = [InputFile(*file) for file in saved["files"]]
                digests = saved["models"], saved.get("own_models")
                return cls(files, saved["tasks"], Settings(**saved["settings"]), *digests)
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{path}: not the plan of a run; choose another folder") from None
        raise InputError(
            f"{path}: plan format {version!r} is unknown to this release, "
            f"which reads format {FORMAT_VERSION}"
        )

    def save(self, path: Path) -> None:
        """Write the plan as JSON."""
        write_text(path, json.dumps({"format": FORMAT_VERSION, **asdict(self)}) + "\n")

    def shard(self, rank: int) -> list[InputFile]:
        """Return the files of one task."""
        return self.files[rank :: self.tasks]

    def change_since(self, earlier: "Plan") -> str | None:
        """Name something that differs from an earlier plan, if anything does."""
        now, before = ({file.path: file for file in plan.files} for plan in (self, earlier))
        for path in sorted(now.keys() | before.keys()):
            if path not in before or path not in now:
                return f"the inputs changed ({path} is {'new' if path in now else 'left out'})"
            if now[path] != before[path]:
                same_use = now[path].pairs_only == before[path].pairs_only
                return f"the inputs changed ({path})" if same_use else "--pairs-only changed"
        if self.tasks != earlier.tasks:
            return f"the task count changed from {earlier.tasks} to {self.tasks}"
        for field in fields(Settings):
            if getattr(self.settings, field.name) != getattr(earlier.settings, field.name):
                return f"--{field.name.replace('_', '-')} changed"
        return None if earlier.own_models in (None, self.own_models) else "the model changed"


def _input_file(path: Path, pairs_only: bool) -> InputFile:
    if not path.exists():
        # The task that gets it will list it among the rejects.
        return InputFile(os.fspath(path), 0, 0, pairs_only)
    if not path.is_file():
        raise InputError(f"{path}: mine needs files that can be read again, not a pipe")
    status = path.stat()
    return InputFile(os.fspath(path), status.st_size, status.st_mtime_ns, pairs_only)


def _model_digests(settings: Settings) -> tuple[str, str]:
    """Digest all the models, and the user's. A faulty one is refused here, not by each task."""
    Linker.load(settings.linker)
    folders = [
        ModelFolder.open(settings.linker or BUNDLED / "linker", "linker"),
        ModelFolder.open(BUNDLED / "vectors", "vectors"),
        ModelFolder.open(BUNDLED / "lexicon", "lexicon"),
    ]
    if settings.mentions or settings.tagger:
        folders.append(ModelFolder.open(settings.tagger or BUNDLED / "tagger", *KINDS))
    own = [folder for folder in folders if str(folder.path) in (settings.linker, settings.tagger)]
    return _digest(folders), _digest(own)


def _digest(folders: list[ModelFolder]) -> str:
    facts = [_DIGEST_PREFIX, *(folder.manifest for folder in folders)]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()
