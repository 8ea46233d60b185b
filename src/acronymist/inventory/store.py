"""The SQLite file that holds an inventory."""

import gzip
import re
import shutil
import sqlite3
import threading
import weakref
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import filterfalse, starmap
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from acronymist.errors import ModelError
from acronymist.inventory.entry import Entry, Row
from acronymist.inventory.stored_keys import long_hashes
from acronymist.inventory.table import is_table, read_table
from acronymist.lang.language import ENGLISH
from acronymist.system.files import naming_failures, note_input, replacing
from acronymist.system.model_folder import BUNDLED, ModelFolder, is_model
from acronymist.text.senses import short_key

FILE_NAME = "inventory.sqlite"
_PACKED_SUFFIX = ".gz"
PACKED_FILE_NAME = FILE_NAME + _PACKED_SUFFIX
FORMAT_VERSION = 1

_LATER_COLUMNS = Row._field_defaults
_APPLICATION_ID = int.from_bytes(b"ACRO")
_ROWS_PER_READ = 2000
_INSERT = f"INSERT INTO senses VALUES ({', '.join('?' * len(Row._fields))})"
_SQLITE_MAGIC = b"SQLite format 3\0"
_LARGEST_IN_MEMORY = 200_000_000
_STRING = r'"(?:[^"\\\x00-\x1f]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"'
_VARIANT = rf"\[{_STRING}, ?{_STRING}, ?[1-9][0-9]{{0,17}}\]"
_VARIANTS = re.compile(rf"\[{_VARIANT}(?:, ?{_VARIANT})*+\]")
_EXAMPLES = re.compile(rf"\[(?:{_STRING}(?:, ?{_STRING})*+)?\]")
_WORDS = re.compile(r"(?:[0-9]{1,18}(?: \S++)++\n?)*+")
_TABLES = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
PRAGMA journal_mode = OFF;
CREATE TABLE corpus (documents INTEGER NOT NULL);
CREATE TABLE senses (
    short TEXT NOT NULL,
    long TEXT NOT NULL,
    long_hash INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    variants TEXT,
    examples TEXT NOT NULL,
    contexts INTEGER NOT NULL,
    words TEXT NOT NULL,
    sources TEXT NOT NULL,
    rank INTEGER NOT NULL,
    written_out INTEGER NOT NULL
);
"""
# Long forms are seldom looked for, and an index of them would add a tenth to the packed size.
_INDEX = "CREATE INDEX by_short ON senses (short COLLATE NOCASE);"


def short_order(short: str) -> bytes:
    """Return what short forms are sorted by. It agrees with SQLite's `NOCASE`."""
    return short.encode().lower()


def rows_in_order(entries: dict[tuple[str, str], Entry]) -> Iterator[Row]:
    """Yield the rows of entries, keyed by short form and folded long form, as a file has them."""
    for key in sorted(entries, key=lambda key: (short_order(key[0]), key)):
        yield entries[key].to_row()


def write_store(path: Path, rows: Iterable[Row], documents: int) -> None:
    """Write an inventory, whole or not at all, from rows that come in order."""
    try:
        with replacing(path, rewrites=True) as scratch:
            scratch.write_bytes(b"")  # A killed process of the same id may have left one.
            with closing(sqlite3.connect(scratch)) as database:
                database.executescript(_TABLES)
                database.execute("INSERT INTO corpus VALUES (?)", (documents,))
                database.executemany(_INSERT, rows)
                database.executescript(_INDEX)
    except sqlite3.OperationalError as error:
        raise ModelError(f"{path}: cannot write the inventory ({error})") from None


class Store:
    """An inventory file, open for reading. Threads may share it.

    Args:
        location: The file, which may be gzipped or a table, or a folder that holds it; by
            default, the one in the package.
    """

    def __init__(self, location: str | PathLike[str] | None = None) -> None:
        self.path = _file_at(BUNDLED / "inventory" if location is None else Path(location))
        note_input(self.path)
        self._lock = threading.Lock()
        resources = ExitStack()
        weakref.finalize(self, resources.close)
        with self._naming_damage():
            self._database = resources.enter_context(_connected(self.path))
        self._check_format()
        present = {name for _, name, *_ in self._ask("PRAGMA table_info(senses)")}
        wanted = (name for name in Row._fields if name in present or name not in _LATER_COLUMNS)
        self._select = f"SELECT {', '.join(wanted)} FROM senses"

    @property
    def documents(self) -> int:
        """The number of documents that were mined."""
        return int(self._ask("SELECT total(documents) FROM corpus")[0][0])

    def __len__(self) -> int:
        return int(self._ask("SELECT ifnull(max(rowid), 0) FROM senses")[0][0])

    def __iter__(self) -> Iterator[Row]:
        for done in range(0, len(self), _ROWS_PER_READ):
            yield from self._rows("rowid > ? AND rowid <= ?", done, done + _ROWS_PER_READ)

    def of_short(self, short: str) -> list[Row]:
        """Return the senses of a short form, in upper or lower case, singular or plural."""
        return self._rows("short = ? COLLATE NOCASE", short_key(short))

    def of_long(self, long: str) -> list[Row]:
        """Return the senses that have this long form, however it is spelt."""
        return self.of_longs([long])

    def of_longs(self, longs: Collection[str]) -> list[Row]:
        """Return the senses that have any of these long forms, in one pass over the file."""
        keys = set(map(ENGLISH.long_key, longs))
        hashes = {each for long in longs for each in long_hashes(long)}
        rows = self._rows(f"long_hash IN ({', '.join(map(str, hashes))})")
        return [row for row in rows if ENGLISH.long_key(row.long) in keys]

    def between(self, first: str, end: str | None) -> list[Row]:
        """Return the senses of the short forms from `first` on, up to but without `end`."""
        if end is None:
            return self._rows("short >= ? COLLATE NOCASE", first)
        return self._rows("short >= ? COLLATE NOCASE AND short < ? COLLATE NOCASE", first, end)

    def short_at(self, position: int) -> str:
        """Return the short form of the row at a position, counted from 0."""
        for row in self._rows("rowid = ?", position + 1):
            return row.short
        raise self._damaged(f"row {position + 1} is missing")

    def _rows(self, condition: str, *values: object) -> list[Row]:
        rows = list(starmap(Row, self._ask(f"{self._select} WHERE {condition}", *values)))
        for row in filterfalse(_is_sound, rows):
            raise self._damaged(f"a row of {row.short!r:.40} cannot be read")
        return rows

    def _ask(self, statement: str, *values: object) -> list[Any]:
        with self._lock, self._naming_damage():
            return self._database.execute(statement, values).fetchall()

    def _check_format(self) -> None:
        if self._ask("PRAGMA application_id") != [(_APPLICATION_ID,)]:
            raise ModelError(f"{self.path}: not an inventory; `acronymist mine` makes one")
        [(version,)] = self._ask("PRAGMA user_version")
        if version != FORMAT_VERSION:
            raise ModelError(
                f"{self.path}: inventory format {version} is unknown to this release, "
                f"which reads format {FORMAT_VERSION}; upgrade acronymist"
            )

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self._damaged(error) from None

    def _damaged(self, cause: object) -> ModelError:
        return ModelError(f"{self.path}: not an inventory, or a damaged one ({cause})")


def _is_sound(row: Row) -> bool:
    """Say whether a row holds what its columns should. SQLite checks neither types nor JSON."""
    short, long, _, documents, variants, examples, contexts, words, sources, rank, written = row
    try:
        return bool(
            type(short) is type(long) is str
            and type(documents) is type(contexts) is type(rank) is type(written) is int
            and min(documents, contexts, rank, written) >= 0
            and (documents or sources)
            and (variants is None or _VARIANTS.fullmatch(variants))
            and _EXAMPLES.fullmatch(examples)
            and _WORDS.fullmatch(words)
            and _WORDS.fullmatch(sources)
        )
    except TypeError:
        return False


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    """Yield a file that is cheap to open often: this one, or a copy of a packed one or a table."""
    if path.suffix != _PACKED_SUFFIX and not is_table(path):
        yield path
        return
    with TemporaryDirectory() as folder:
        copy = Path(folder, FILE_NAME)
        if is_table(path):
            entries, documents = read_table(path)
            write_store(copy, rows_in_order(entries), documents)
        else:
            with naming_failures(path), gzip.open(path) as packed, copy.open("wb") as plain:
                shutil.copyfileobj(packed, plain)
        yield copy


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a file. A gzipped one is unpacked into memory if it is small and SQLite can do that."""
    if path.suffix == _PACKED_SUFFIX:
        with closing(sqlite3.connect(":memory:", check_same_thread=False)) as database:
            if _unpack_into(database, path):
                yield database
                return
    with unpacked(path) as plain:
        # An inventory is replaced and never changed, so SQLite need not lock it.
        address = f"{plain.resolve().as_uri()}?immutable=1"
        with closing(sqlite3.connect(address, uri=True, check_same_thread=False)) as database:
            yield database


def _unpack_into(database: sqlite3.Connection, path: Path) -> bool:
    with naming_failures(path), gzip.open(path) as packed:
        if not packed.peek(len(_SQLITE_MAGIC)).startswith(_SQLITE_MAGIC):
            raise sqlite3.DatabaseError("file is not a database")
        if not hasattr(database, "deserialize"):
            return False
        data = packed.read(_LARGEST_IN_MEMORY)
    if fits := len(data) < _LARGEST_IN_MEMORY:
        database.deserialize(data)
    return fits


def _file_at(path: Path) -> Path:
    if is_model(path):
        return ModelFolder.open(path, "inventory").file(PACKED_FILE_NAME)
    file = path / FILE_NAME if path.is_dir() else path
    if not file.is_file():
        raise ModelError(f"{file}: no such inventory")
    return file
