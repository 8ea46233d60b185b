import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_corpus import count_pairs, inventory_of

from acronymist import InputError, Inventory
from acronymist.inventory.store import Store
from acronymist.lang.language import ENGLISH


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("auto-encoders", "Autoencoder"),
        ("Alzheimer’s disease", "alzheimers\ndisease"),
        ("case studies", "case study"),
        ("regions of interest", "region of interest"),
        ("component analyses", "component analysis"),
        ("Gaussian processes", "Gaussian process"),
        ("papilloma viruses", "papillomavirus"),
        ("density matrices", "density matrix"),
        ("last level caches", "last-level cache"),
        ("amyloid β", "amyloid-beta"),
        ("ﬁeld théory", "field theory"),
    ],
)
def test_spellings_of_one_sense_are_counted_together(tmp_path, one, other):
    inventory = Inventory(inventory_of(tmp_path / "i", ("AB", one, 1), ("ABs", other, 2)))
    assert [sense.count for sense in inventory.lookup("AB")] == [3]


@pytest.mark.parametrize(
    ("plural", "shown"),
    [
        ("regions of interest", "region of interest"),
        ("system on a chip units", "system on a chip unit"),
        ("Conditional GANs", "Conditional GAN"),
        ("atypical antipsychotics", "atypical antipsychotic"),
    ],
)
def test_a_sense_seen_only_in_the_plural_is_shown_in_the_singular(tmp_path, plural, shown):
    assert Inventory(inventory_of(tmp_path / "i", ("ABs", plural, 1))).lookup("AB")[0].long == shown


def test_senses_are_kept_apart(tmp_path):
    senses = [("IL", "interleukin 1", 1), ("IL", "interleukin 2", 1), ("Il", "interleukin 1", 1)]
    assert len(Store(inventory_of(tmp_path / "i", *senses))) == 3


@given(st.from_regex(r"[a-z]{0,6}(s|es|ies|ses|ices|sses|uses)", fullmatch=True))
def test_the_singular_that_is_shown_has_the_key_of_its_plural(word):
    assert ENGLISH.long_key(ENGLISH.grammar.in_singular(word)) == ENGLISH.long_key(word)


@pytest.fixture(scope="module")
def rows():
    """Enough senses for several ranges, with short forms that sort differently by case."""
    chance = random.Random(0)
    words = "tumour laser kernel galaxy zorblat verb protein router".split()
    return [
        (
            f"d{number}",
            "".join(chance.choices("AaBbZz_Éé", k=3)),
            " ".join(chance.choices(words, k=2)),
            " ".join(chance.choices(words, k=2)),
        )
        for number in range(5000)
    ]


def test_the_sum_is_the_same_however_it_was_split_or_spilled(rows, tmp_path):
    whole = Inventory.merge([count_pairs(tmp_path / "all", rows)], tmp_path / "whole")
    assert sum(count for _, _, count in whole.pairs()) == len(rows)
    parts = [count_pairs(tmp_path / f"part{n}", rows[n::3], limit=600) for n in (2, 0, 1)]
    Inventory.merge(parts, tmp_path / "merged", jobs=2)
    assert (tmp_path / "merged").read_bytes() == (tmp_path / "whole").read_bytes()
    assert not list(tmp_path.glob(".*"))


def test_the_command_merges_in_place_and_drops_rare_senses(command, tmp_path):
    one = inventory_of(tmp_path / "one", ("AB", "alpha beta", 1), ("CD", "compact disc", 1))
    other = inventory_of(tmp_path / "other", ("AB", "alpha-beta", 2))
    command("merge", one, other, "-o", one, "--min-count", 2)
    assert list(Inventory(one).pairs()) == [("AB", "alpha-beta", 2), ("AB", "alpha beta", 1)]
    assert Store(one).documents == 4


def test_a_failed_merge_leaves_the_output_as_it_was(command, tmp_path):
    one = inventory_of(tmp_path / "one", ("AB", "alpha beta", 1))
    before = one.read_bytes()
    assert "absent" in command("merge", one, tmp_path / "absent", "-o", one, status=2).stderr
    assert one.read_bytes() == before
    with pytest.raises(InputError, match="is a folder"):
        Inventory.merge([one], tmp_path)
    with pytest.raises(InputError, match="named twice"):
        Inventory.merge([one, one], tmp_path / "sum")


def test_lone_surrogates_do_not_stop_the_count(tmp_path):
    count_pairs(tmp_path / "i", [("id\ud800", "A\ud800B", "alpha \udc00 beta", "some \ud800")])
    assert list(Inventory(tmp_path / "i").pairs()) == [("A?B", "alpha ? beta", 1)]


def test_a_gzipped_inventory_merges_as_the_plain_one_does(tmp_path):
    plain = inventory_of(tmp_path / "plain", ("HR", "heart rate", 3), ("BP", "blood pressure", 1))
    packed = tmp_path / "packed.sqlite.gz"
    packed.write_bytes(gzip.compress(plain.read_bytes()))
    Inventory.merge([plain], tmp_path / "one.sqlite")
    merged = Inventory.merge([packed], tmp_path / "other.sqlite")
    assert merged.lookup("HR")[0].count == 3
    assert (tmp_path / "other.sqlite").read_bytes() == (tmp_path / "one.sqlite").read_bytes()
