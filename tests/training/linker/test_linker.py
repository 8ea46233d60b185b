import json
import random

import pytest

import acronymist

pytest.importorskip("lightgbm")

WORDS = "amber basin cedar delta ember fjord grove heath inlet knoll larch marsh north".split()
RECIPE = """
kind = "linker"
open_texts = ["*.jsonl"]
articles = ["articles.jsonl"]
glossaries = "glossaries.tsv"
gold = ["gold.xml"]
rounds = 1
constructed = 500
decoys = 1500
forest = {trees = 40, l2 = 1.0, learning_rate = 0.3}
"""


@pytest.fixture
def data(tmp_path, command):
    chance, glossary = random.Random(1), ["short\tlong\tnote"]
    for name in ("articles", "prose", "gold"):
        rows = []
        for number in range(80):
            words = chance.sample(WORDS, chance.randint(2, 4))
            short, long = "".join(word[0] for word in words).upper(), " ".join(words)
            text = f"The {chance.choice(WORDS)} of a {long} ({short}) at dawn (left), GPS, too."
            rows.append(json.dumps({"id": number, "document": f"{name}{number}", "text": text}))
            glossary.append(f"{short}\t{long}\t{name}{number}")
        (tmp_path / f"{name}.jsonl").write_text("\n".join(rows))
    command("find", "--fast", "gold.jsonl", "--format=bioc", "-o", "gold.xml", cwd=tmp_path)
    (tmp_path / "gold.jsonl").unlink()
    (tmp_path / "glossaries.tsv").write_text("\n".join(glossary))
    (tmp_path / "tiny.toml").write_text(RECIPE)
    return tmp_path


def test_a_trained_linker_finds_pairs_and_names_its_data(command, data):
    command("train", "tiny.toml", "--data", ".", "-o", "run", cwd=data)
    finder = acronymist.Finder(linker=data / "run" / "model", fast=True)
    found = finder.find_definitions("They built a quiet river mill (QRM) in the town (north).")
    assert [(each.short.text, each.long_form) for each in found] == [("QRM", "quiet river mill")]

    scoring = ["evaluate", "pairs", "gold.xml", "--fast", "--linker"]
    assert "flatter" in command(*scoring, "run/model", cwd=data).stderr
    assert command(*scoring, "run/without-gold", cwd=data).stderr == ""
