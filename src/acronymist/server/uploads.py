"""Laying uploaded files out in a folder of their own, and packing files for the way back."""

import io
import lzma
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, NamedTuple

from acronymist.errors import InputError
from acronymist.system.encoding import too_large

MAX_FILES = 10_000

# A chapter's root file is looked for in the folders above it, which must be ours and empty.
_NESTING = "1/2/3/4"
_DEEPEST = 50
_BROKEN_ARCHIVE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    NotImplementedError,
    OSError,
    ValueError,
)


class File(NamedTuple):
    """A file that is sent, either way. Its name may start with folders."""

    name: str
    data: bytes


class Upload:
    """The files of one request, written under `root` with every zip unpacked.

    Attributes:
        names: What each file is called in a download, by its path.
        loose: The files that were sent by themselves, in no folder or zip.
        title: The name of the one file, folder or zip that was sent, if there was only one.
    """

    def __init__(self, files: Sequence[File], scratch: str, max_unpacked_bytes: int) -> None:
        self.root = Path(scratch).resolve() / _NESTING
        self.names: dict[Path, str] = {}
        self.loose: list[Path] = []
        self._limit = self._room = max_unpacked_bytes
        named = [(_relative(name), data) for name, data in files]
        tops = {name.parts[0] for name, _ in named}
        self.title = tops.pop() if len(tops) == 1 else ""
        for name, data in named:
            if name.suffix.lower() == ".zip" and len(name.parts) == 1:
                self._unpack(name, data, PurePosixPath(name.stem if len(files) > 1 else ""))
            else:
                path = self._write(name, io.BytesIO(data))
                self.loose += [path] * (len(name.parts) == 1)

    def move(self, path: Path, target: Path) -> None:
        """Put a file where another looks for it. It keeps its name."""
        target.parent.mkdir(parents=True, exist_ok=True)
        self.names[path.rename(target)] = self.names.pop(path)
        self.loose.remove(path)

    def without_root(self, words: object) -> str:
        """Return a message with the paths that the sender knows."""
        return str(words).replace(f"{self.root}{os.sep}", "").replace(str(self.root), self.title)

    def with_contents(self, contents: Mapping[str, bytes]) -> Iterable[File]:
        """Yield every file, with new contents for those whose real paths are given."""
        for path, name in self.names.items():
            yield File(name, contents[str(path)] if str(path) in contents else path.read_bytes())

    def _unpack(self, name: PurePosixPath, data: bytes, folder: PurePosixPath) -> None:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                members = [each for each in archive.infolist() if not each.is_dir()]
                # zipfile stops at the size that a member declares, so that can be trusted.
                self._room -= sum(each.file_size for each in members)
                if self._room < 0:
                    raise too_large(name, "it", self._limit)
                if len(self.names) + len(members) > MAX_FILES:
                    raise InputError(f"{name}: it holds more than {MAX_FILES:,} files")
                if any(each.flag_bits & 1 for each in members):
                    raise InputError(f"{name}: the zip is encrypted")
                if not members:
                    raise InputError(f"{name}: the zip is empty")
                for member in members:
                    with archive.open(member) as stream:
                        self._write(folder / _relative(member.filename), stream)
        except InputError:
            raise
        except _BROKEN_ARCHIVE:
            raise InputError(f"{name}: the zip is truncated or damaged") from None

    def _write(self, name: PurePosixPath, stream: IO[bytes]) -> Path:
        """Write a plain file, even of what a zip calls a link."""
        path = self.root / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                shutil.copyfileobj(stream, file)
        except (FileExistsError, NotADirectoryError):
            raise InputError(f"{name}: two files have this name; rename one") from None
        except OSError as error:
            raise InputError(f"{name}: {(error.strerror or str(error)).lower()}") from None
        self.names[path] = str(name)
        return path


def packed(name: str, files: Iterable[File]) -> File:
    """Return a zip of some files."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for each in files:
            archive.writestr(each.name, each.data)
    return File(name, stream.getvalue())


def _relative(name: str) -> PurePosixPath:
    path = PureWindowsPath(name or "upload")
    if path.anchor or not path.parts or any(not each.strip(". ") for each in path.parts):
        raise InputError(f"{name}: a file's name may not lead out of the upload")
    if "\0" in name or len(path.parts) > _DEEPEST:
        raise InputError(f"{name[:100]!a} is no name for a file")
    return PurePosixPath(*path.parts)
