"""Opening files, and writing them so that none is harmed and each appears whole or not at all."""

import gzip
import io
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from pathlib import Path
from stat import S_ISREG
from typing import IO, Protocol

from acronymist.errors import InputError, ReadError


class StandIns(Protocol):
    """Bytes that are on no disk, such as a mapping's or those of an editor's buffers."""

    def get(self, real_path: str, /) -> bytes | None:
        """Return what stands in for a file, or None to leave it to the disk."""


# The device and inode of each file that the run has read, which no name or link disguises.
_inputs: ContextVar[set[tuple[int, int]] | None] = ContextVar("inputs", default=None)
_unsaved: ContextVar[StandIns | None] = ContextVar("unsaved", default=None)


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Within this block, `replacing` refuses the files that have been read."""
    before = _inputs.set(set())
    try:
        yield
    finally:
        _inputs.reset(before)


@contextmanager
def standing_in(contents: StandIns) -> Iterator[None]:
    """Within this block, `reading` gives these bytes for the files with these real paths or `-`."""
    before = _unsaved.set(contents)
    try:
        yield
    finally:
        _unsaved.reset(before)


def stand_in(path: str | os.PathLike[str]) -> bytes | None:
    """Return the bytes that stand in for a file, if any do."""
    unsaved, name = _unsaved.get(), os.fspath(path)
    if not unsaved or "\0" in name:
        return None
    return unsaved.get(name if name == "-" else os.path.realpath(name))


def is_file(path: str | os.PathLike[str]) -> bool:
    """Say whether there is a file to open. A name that is too long is not one."""
    return stand_in(path) is not None or os.path.isfile(path)  # noqa: PTH113


def open_bytes(path: str | os.PathLike[str]) -> IO[bytes]:
    """Open a file to look into it, without making it one of the run's inputs."""
    unsaved = stand_in(path)
    return Path(path).open("rb") if unsaved is None else io.BytesIO(unsaved)


def note_input(file: str | os.PathLike[str] | int) -> None:
    """Remember that the run reads a file, given by its path or its descriptor."""
    if (inputs := _inputs.get()) is not None:
        with suppress(OSError, ValueError):
            if S_ISREG((status := os.stat(file)).st_mode):  # noqa: PTH116
                inputs.add((status.st_dev, status.st_ino))


@contextmanager
def naming_failures(name: object) -> Iterator[None]:
    """Turn the ways in which reading a file fails into a `ReadError` that names it."""
    try:
        yield
    except EOFError:
        raise ReadError(f"{name}: the gzip file is truncated") from None
    except (zlib.error, gzip.BadGzipFile) as error:
        raise ReadError(f"{name}: the gzip file is damaged ({error})") from None
    except UnicodeDecodeError as error:
        cause = f"it is not all {error.encoding}; name its encoding with --encoding"
        raise ReadError(f"{name}: {cause}") from None
    except OSError as error:
        raise ReadError(f"{name}: {(error.strerror or str(error)).lower()}") from None


@contextmanager
def reading(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """Open one of the run's inputs; `-` is standard input."""
    is_piped = os.fspath(path) == "-"
    note_input(0 if is_piped else path)
    if (unsaved := stand_in(path)) is not None:
        yield io.BytesIO(unsaved)
        return
    with (
        naming_failures("<stdin>" if is_piped else os.fspath(path)),
        nullcontext(sys.stdin.buffer) if is_piped else Path(path).open("rb") as stream,
    ):
        yield stream


@contextmanager
def replacing(path: Path, *, rewrites: bool = False) -> Iterator[Path]:
    """Yield a scratch path, and move the file or folder made there to `path` on success.

    With `rewrites`, `path` may be one of the run's inputs.
    """
    if path.exists() and not (path.is_file() or path.is_dir()):
        # A device or a pipe, such as /dev/stdout, must be written to and never replaced.
        yield path
        return
    refuse_harm(path, rewrites)
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    # The suffix is kept because NumPy and matplotlib choose the format by it.
    scratch = target.with_name(f".{target.stem}.{os.getpid()}.partial{target.suffix}")
    try:
        yield scratch
        # Inputs stream, so some have come to light only now.
        refuse_harm(path, rewrites)
        if scratch.is_dir() and target.is_dir():
            shutil.rmtree(target)
        elif target.is_file():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        else:
            scratch.unlink(missing_ok=True)


def refuse_harm(path: Path, rewrites: bool = False) -> None:
    """Refuse an output that is read-only, or that the run has read so far."""
    # Root may write to anything, so the mode is asked as well.
    if path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise InputError(f"{path} is read-only; make it writable, or name another output")
    inputs = None if rewrites else _inputs.get()
    for file in filter(Path.is_file, (path, *path.rglob("*")) if inputs else ()):
        if inputs and (file.stat().st_dev, file.stat().st_ino) in inputs:
            raise InputError(f"{file} is read by this run, so it is kept; name another output")


def write_text(path: Path, text: str, *, rewrites: bool = False) -> None:
    """Write UTF-8 text to `path`, whole or not at all."""
    with replacing(path, rewrites=rewrites) as scratch:
        scratch.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")
