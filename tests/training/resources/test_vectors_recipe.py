import json
import random

import pytest
from toy_training import train

from acronymist.inventory.vectors import WordVectors


def test_vectors_bring_the_words_of_a_topic_together(tmp_path):
    pytest.importorskip("scipy")
    chance = random.Random(0)
    topics = [[f"{topic}x{letter}" for letter in "abcdefgh"] for topic in "abcdefghij"]
    texts = (" ".join(["the", *chance.choices(topic, k=40)]) for topic in topics * 10)
    (tmp_path / "t.jsonl").write_text("".join(json.dumps({"text": t}) + "\n" for t in texts))
    recipe = 'kind = "vectors"\ntexts = ["t.jsonl"]\nsteps = 100\nbatch_size = 16\ndimensions = 16'
    vectors = WordVectors.load(train(tmp_path, recipe))
    one, same, other = (vectors.topic({word: 1}) for word in ("axa", "axb", "bxa"))
    assert one @ same > one @ other + 0.5
    assert vectors.weight("the") == 0
