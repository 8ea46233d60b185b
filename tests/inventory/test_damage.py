import gzip
import random
import sqlite3
from contextlib import closing, suppress

import pytest

from acronymist import AcronymistError, Inventory, ModelError
from acronymist.system.model_folder import BUNDLED


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The bytes of a small inventory."""
    path = tmp_path_factory.mktemp("inventory") / "small.sqlite"
    path.write_bytes(gzip.decompress((BUNDLED / "inventory/inventory.sqlite.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            """CREATE TABLE kept AS SELECT * FROM senses WHERE short = 'MS' LIMIT 30;
            DELETE FROM senses; INSERT INTO senses SELECT * FROM kept; DROP TABLE kept; VACUUM"""
        )
    return path.read_bytes()


@pytest.mark.parametrize(
    "change", ["variants = '[1'", "examples = '7'", "words = 'x y'", "documents = 'many'"]
)
def test_a_damaged_row_is_named(sound, tmp_path, change):
    (tmp_path / "own.sqlite").write_bytes(sound)
    with closing(sqlite3.connect(tmp_path / "own.sqlite")) as database:
        database.executescript(f"UPDATE senses SET {change}")
    with pytest.raises(ModelError, match=r"own\.sqlite: .*damaged.*'MS'"):
        Inventory(tmp_path / "own.sqlite").lookup("MS")


def test_any_damage_is_answered_with_our_own_error(sound, tmp_path):
    chance, worked = random.Random(0), 0
    for number in range(150):
        data = bytearray(sound)
        for _ in range(chance.choice([1, 20])):
            data[chance.randrange(len(data))] = chance.randrange(256)
        (path := tmp_path / f"{number}.sqlite").write_bytes(data)
        with suppress(AcronymistError):
            Inventory(path).lookup("MS", "a disease of the brain")
            Inventory.merge([path], tmp_path / "sum.sqlite")
            worked += 1
    assert 0 < worked < 150


@pytest.mark.parametrize(
    "content",
    [b"", gzip.compress(b""), gzip.compress(b"text" * 99)[:-9]],
    # Gzip's bytes hold the time, and parallel workers must agree on the ids.
    ids=["no bytes", "nothing packed", "cut off"],
)
def test_a_damaged_packed_inventory(tmp_path, content):
    (tmp_path / "own.sqlite.gz").write_bytes(content)
    with pytest.raises(AcronymistError, match=r"own\.sqlite\.gz"):
        Inventory(tmp_path / "own.sqlite.gz")


def test_sqlite_need_not_have_deserialize(monkeypatch):
    class Older(sqlite3.Connection):
        deserialize = property()

    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Older))
    assert Inventory().lookup("MRI")[0].long == "magnetic resonance imaging"
