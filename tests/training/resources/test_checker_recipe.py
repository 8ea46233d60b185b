import gzip
import json

from acronymist.tasks.check.model import Model

RECIPE = """format = 1
kind = "checker"
description = "A test."
licence = "MIT"
works = "works/works.tsv"
judged = "works/judged.jsonl"
labels = "own.jsonl"
familiar = "familiar.toml"
min_documents = 1
[fields]
general = ["news.jsonl.gz"]
software = ["code.jsonl.gz"]
[priors.undefined]
bias = 0.0
[priors.unused]
bias = 0.0
"""


def test_verdicts_on_dev_works_move_the_weights_and_those_on_test_do_not(command, tmp_path):
    for name, text in [("news", "The rent rose at the QZX."), ("code", "A quiz box (QZX) runs.")]:
        row = json.dumps({"id": name, "text": text})
        (tmp_path / f"{name}.jsonl.gz").write_bytes(gzip.compress(row.encode()))
    verdicts = []
    for split, verdict in [("dev", "right"), ("test", "wrong")]:
        (tmp_path / "works" / split).mkdir(parents=True)
        (tmp_path / "works" / split / "a.md").write_text("We fit a heat recovery unit (HRU).")
        place = {"work": split, "file": "a.md", "line": 1}
        verdicts.append(json.dumps({**place, "rule": "unused", "short": "HRU", "verdict": verdict}))
    (tmp_path / "works/works.tsv").write_text("id\tsplit\ttarget\ndev\tdev\ta.md\ntest\ttest\ta.md")
    (tmp_path / "works/judged.jsonl").write_text("\n".join(verdicts))
    (tmp_path / "own.jsonl").write_text("")
    (tmp_path / "familiar.toml").write_text('names = ""\n[known]\ngeneral = ""\nsoftware = "TCP"')
    (tmp_path / "checker.toml").write_text(RECIPE)

    command("train", "checker.toml", "--data", ".", "-o", "run", cwd=tmp_path)

    model = Model(tmp_path / "run/model")
    assert model.score("unused", {}) > model.score("undefined", {}) == 0.5
    assert model.usage("QZX") == ({"general": 1, "software": 1}, {"general": 0, "software": 1})
