"""Laying uploaded files out in a folder of their own, and gathering them for the way back."""

import io
import lzma
import os
import shutil
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, NamedTuple

from acronymist.errors import InputError
from acronymist.server import archives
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
        links: The symbolic links of a zip, which are never made.
        title: The name of the one file, folder or zip that was sent, if there was only one.
    """

    def __init__(self, files: Sequence[File], scratch: str, max_unpacked_bytes: int) -> None:
        self.root = Path(scratch).resolve() / _NESTING
        self.names: dict[Path, str] = {}
        self.loose: list[Path] = []
        self.links: list[Path] = []
        self._members: dict[Path, zipfile.ZipInfo] = {}
        self._set_aside: list[archives.Member] = []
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

    def with_contents(self, contents: Mapping[str, bytes]) -> Iterator[archives.Member]:
        """Yield all that was sent, with new contents for the files whose real paths are given."""
        for path, name in self.names.items():
            data = contents[str(path)] if str(path) in contents else path.read_bytes()
            yield archives.Member(name, data, self._members.get(path))
        yield from self._set_aside

    def _unpack(self, name: PurePosixPath, data: bytes, folder: PurePosixPath) -> None:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                members = archive.infolist()
                # zipfile stops at the size that a member declares, so that can be trusted.
                self._room -= sum(each.file_size for each in members)
                if self._room < 0:
                    raise too_large(name, "it", self._limit)
                if len(self.names) + len(members) > MAX_FILES:
                    raise InputError(f"{name}: it holds more than {MAX_FILES:,} files")
                if any(each.flag_bits & 1 for each in members):
                    raise InputError(f"{name}: the zip is encrypted")
                if all(each.is_dir() for each in members):
                    raise InputError(f"{name}: the zip is empty")
                for member, own in zip(members, archives.names_of(members), strict=True):
                    with archive.open(member) as stream:
                        self._take(member, own, folder, stream)
        except InputError:
            raise
        except _BROKEN_ARCHIVE:
            raise InputError(f"{name}: the zip is truncated or damaged") from None

    def _take(
        self, member: zipfile.ZipInfo, name: str, folder: PurePosixPath, stream: IO[bytes]
    ) -> None:
        is_folder = name.endswith(("/", "\\"))
        if is_folder and not name.strip("./\\"):
            return
        place = folder / _relative(name)
        if is_folder or archives.is_link(member) or name.startswith("__MACOSX/"):
            kept = archives.Member(f"{place}{'/' * is_folder}", stream.read(), member)
            self._set_aside.append(kept)
            self.links += [Path(place)] * archives.is_link(member)
        else:
            self._members[self._write(place, stream)] = member

    def _write(self, name: PurePosixPath, stream: IO[bytes]) -> Path:
        # macOS takes an accent off its letter in a file's name, but not in the text that names it.
        path = self.root / unicodedata.normalize("NFC", str(name))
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


def _relative(name: str) -> PurePosixPath:
    path = PureWindowsPath(name or "upload")
    if path.anchor or not path.parts or any(not each.strip(". ") for each in path.parts):
        raise InputError(f"{name}: a file's name may not lead out of the upload")
    if "\0" in name or len(path.parts) > _DEEPEST:
        raise InputError(f"{name[:100]!a} is no name for a file")
    return PurePosixPath(*path.parts)
