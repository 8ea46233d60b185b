"""Format 1 was written with fewer plurals, and holds "woman" and "women" apart."""

import zlib

import pytest

from acronymist import Inventory
from acronymist.inventory.entry import Row
from acronymist.inventory.store import Store, write_store
from acronymist.inventory.stored_keys import long_hash

FORMAT_1_KEYS = {
    "pregnant woman": "pregnantwoman",
    "pregnant women": "pregnantwomen",
    "half lives of radii": "halfliveofradii",
    "immature DCs": "immaturedcs",
    "principal axes": "principalax",
    "Childrens case studies": "childrencasestudy",
    "loci of matrices": "locusofmatrix",
}


def _hash(long):
    return zlib.crc32(FORMAT_1_KEYS[long].encode()) & 0x7FFF


@pytest.fixture
def stored(tmp_path):
    rows = [Row("AB", long, _hash(long), 1, None, "[]", 0, "") for long in FORMAT_1_KEYS]
    write_store(tmp_path / "old", rows, len(rows))
    return tmp_path / "old"


def test_the_keys_that_are_written_have_not_changed():
    assert list(map(long_hash, FORMAT_1_KEYS)) == list(map(_hash, FORMAT_1_KEYS))


@pytest.mark.parametrize(
    ("long", "found"),
    [
        ("pregnant woman", ["pregnant woman", "pregnant women"]),
        ("Pregnant Women", ["pregnant woman", "pregnant women"]),
        ("half-life of radius", ["half lives of radii"]),
        ("immature dc", ["immature DCs"]),
        ("principal axis", ["principal axes"]),
        ("child case study", ["Childrens case studies"]),
    ],
)
def test_a_stored_sense_is_found_in_either_number(stored, long, found):
    assert [row.long for row in Store(stored).of_long(long)] == found


def test_rows_of_one_sense_are_added_up_when_read_and_when_merged(stored, tmp_path):
    merged = Inventory.merge([stored], tmp_path / "new")
    assert len(Store(tmp_path / "new")) == len(FORMAT_1_KEYS) - 1
    for inventory in (Inventory(stored), merged):
        first = inventory.lookup("AB")[0]
        assert (first.long, first.count) == ("pregnant woman", 2)
