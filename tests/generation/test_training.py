import json

import pytest

from acronymist import Generator, InputError
from acronymist.evaluation.pair_table import Pair, read_pairs

pytest.importorskip("torch")

TINY = ('kind = "generator"', 'pairs = ["pairs.tsv"]', "width = 16", "fragment_width = 8")


def backwards(first, second, third):
    return f"{third[0]}&{first[0]}".upper()


def manifest(folder):
    return json.loads((folder / "model.json").read_text())


def test_the_network_learns_to_reorder_and_insert(write_table, train):
    write_table(backwards, count=400)
    folder = train(*TINY, "epochs = 3", "dropout = 0", "held_out = 0.1")
    best = Generator(folder).generate("motor acute liver")[0]
    assert (best.text, best.positions) == ("L&M", (12, 12, 0))
    assert min(manifest(folder)["scores"].values()) > 90


def test_a_killed_run_goes_on_to_the_same_model(write_table, train, monkeypatch):
    from acronymist.training.generator import train as trainer

    write_table(backwards, count=48)
    monkeypatch.setattr(trainer, "_STEPS_BETWEEN_CHECKPOINTS", 2)
    whole = train(*TINY, "epochs = 1", name="whole")
    steps, schedule = [], trainer._schedule

    def killed_at_the_fourth_step(done):
        steps.append(done)
        if len(steps) == 4:
            raise KeyboardInterrupt
        return schedule(done)

    monkeypatch.setattr(trainer, "_schedule", killed_at_the_fourth_step)
    with pytest.raises(KeyboardInterrupt):
        train(*TINY, "epochs = 1")
    assert manifest(train(*TINY, "epochs = 1"))["checksums"] == manifest(whole)["checksums"]
    assert steps[4] == steps[2]


def test_excluded_long_forms_stay_out_however_they_are_written(tmp_path, train):
    rows = ["Heart-Rates\tHRs", "heart rate\tHr", "β cell\tBC", "blood pressure\tBP"]
    (tmp_path / "pairs.tsv").write_text("\n".join(rows), encoding="utf-8")
    (tmp_path / "test.tsv").write_text("heart rate\tHR\nbeta-cells\tBCs\n")
    folder = train('kind = "memm"', 'pairs = ["pairs.tsv"]', 'exclude = ["test.tsv"]')
    assert manifest(folder)["pairs"] == 1
    with pytest.raises(InputError, match="no pairs to train on"):
        train(*TINY, 'exclude = ["pairs.tsv"]')


def test_pairs_come_from_prose_and_from_an_inventory(tmp_path, train, command):
    (tmp_path / "a.txt").write_text("We measured heart rate variability (HRV) at rest.")
    (tmp_path / "b.txt").write_text("All had magnetic resonance imaging (MRI) on arrival.")
    command("mine", tmp_path / "b.txt", "-o", tmp_path / "mined")
    folder = train('kind = "memm"', 'texts = ["a.txt"]', 'inventories = ["mined/*.sqlite"]')
    assert manifest(folder)["pairs"] == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("epochs = 0", "epochs must be above 0"),
        ("held_out = 1", "below 1"),
        ('source_weights = {a = "b"}', "numbers above 0"),
    ],
)
def test_bad_settings_are_refused(train, line, cause):
    with pytest.raises(InputError, match=cause):
        train(*TINY, line)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.tsv", "lactate dehydrogenase\tLDH\t1,9,11\n"),
        ("t.tsv", "LDH\tlactate dehydrogenase\t1,9,11\n"),
        (
            "t.tsv",
            "Definition\tAcronym\tpositions\r\n\r\nlactate dehydrogenase\tLDH\t1, 9, 11",
        ),
        ("t.csv", '\ufeffpositions,note,short,long\n"1,9,11",x,LDH,lactate dehydrogenase\n'),
    ],
)
def test_the_forms_of_a_table(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert read_pairs(tmp_path / name) == [Pair("LDH", "lactate dehydrogenase", (0, 8, 10), 1, "t")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no pairs"),
        ("heart rate\tHR\nblood pressure\n", ":2: a row needs"),
        ("heart rate\tHR\t0,6\n", ":1: a position must be a whole number from 1"),
        ("short\tlong\tcount\nHR\theart rate\tmany\n", ":2: a count must be"),
    ],
)
def test_a_bad_table_is_refused_by_line(tmp_path, content, cause):
    (tmp_path / "t.tsv").write_text(content)
    with pytest.raises(InputError, match=cause):
        read_pairs(tmp_path / "t.tsv")
