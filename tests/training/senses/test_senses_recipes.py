import json
import random

import pytest
from toy_corpus import NERVES, PEPTIDES
from toy_training import train

from acronymist import InputError, Inventory
from acronymist.inventory.inventory import store_of
from acronymist.inventory.ranking import Ranker, choices_of

pytest.importorskip("datatrove")

INVENTORY = """
kind = "inventory"
texts = ["clinic.jsonl", "lab.jsonl"]
lists = ["chat.tsv"]
common = ["common.tsv"]
written_out_in = ["lab.jsonl"]
coarse_in_lists = ["darn"]
[fields]
medicine = ["clinic.*"]
science = ["lab.*"]
everyday = ["chat.*"]
"""


def write_texts(path, long, context, count):
    chance = random.Random(0)
    texts = [
        f"We studied {long} (MS) in {chance.random()} cases. The MS was so: {context} {context}"
        for _ in range(count)
    ]
    texts.append("Reply as soon as possible.")
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("senses")
    write_texts(folder / "clinic.jsonl", "multiple sclerosis", NERVES, 30)
    write_texts(folder / "lab.jsonl", "mass spectrometry", PEPTIDES, 20)
    (folder / "chat.tsv").write_text(
        "short\tlong\nA.S.A.P.\tas soon as possible (urgent)\nDT\tdarn thing\nMS\tMass Spectrometry"
    )
    (folder / "common.tsv").write_text(
        "short\tlong\tfield\trank\twords\nPTO\tpaid time off\tbusiness\t1\tvacation days"
    )
    train(folder, INVENTORY, "inventory")
    return folder


def test_mined_listed_and_labelled_senses_say_where_they_are_from(data):
    inventory = Inventory(data / "inventory/model")
    senses = [each for short in ("MS", "ASAP", "PTO", "DT") for each in inventory.lookup(short)]
    assert {each.long: (each.count, each.field, each.sources) for each in senses} == {
        "multiple sclerosis": (30, "medicine", ("clinic",)),
        "mass spectrometry": (20, "science", ("lab", "chat")),
        "as soon as possible": (0, "everyday", ("chat",)),
        "paid time off": (0, "business", ("model-labelled",)),
    }
    assert [row.written_out for row in store_of(inventory).of_short("ASAP")] == [1]


def test_a_file_with_no_field_is_refused(data):
    with pytest.raises(InputError, match=r"pattern for .*chat\.tsv"):
        train(data, INVENTORY.replace("chat.*", "other.*"))


def test_the_ranker_learns_from_hidden_definitions(data, repository):
    pytest.importorskip("transformers")
    (data / "sentences.tsv").write_text("short,long,context\nPTO,paid time off,Take PTO today.")
    recipe = f"""
        kind = "senses"
        texts = ["clinic.jsonl", "lab.jsonl"]
        sentences = "sentences.tsv"
        inventory = "inventory/model"
        teacher = '{repository / "tests/promises/stored/sources/base"}'
        reader = {{ dimensions = 8, windows = 40, steps = 20, batch_size = 8 }}
    """
    ranker = Ranker(train(data, recipe))
    entries = Inventory(data / "inventory/model")._entries("MS")
    choices = choices_of("MS", entries, ranker.vectors)
    for context, long in ((NERVES, "multiple sclerosis"), (PEPTIDES, "mass spectrometry")):
        odds, other = ranker.odds(choices, context, "MS", is_listed=False)
        assert choices.senses[odds.argmax()][0] == long
        assert odds.max() / (odds.sum() + other) > 0.8
