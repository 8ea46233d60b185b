import json

import pytest

from acronymist import Generator, InputError
from acronymist.generation.generator import log_probabilities

torch = pytest.importorskip("torch")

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


def test_the_compiled_decoder_computes_what_was_trained():
    from acronymist.generation.network import Batch
    from acronymist.training.generator.network import TrainableNetwork

    generator = Generator()
    pairs = [("T(max)", "maximum temperature"), ("βC2", "β cell type two"), ("HR", "heart rate")]
    shipped = generator._model
    network = TrainableNetwork(shipped.vocabulary, 1, 1, dropout=0)
    network.weights = {name: torch.from_numpy(values) for name, values in shipped.weights.items()}
    batch = Batch([shipped.vocabulary.encode(long) for _, long in pairs])
    trained = network(batch, [short for short, _ in pairs]).numpy()
    assert log_probabilities(generator, pairs) == pytest.approx(trained, abs=1e-3)


def test_the_table_holds_every_pair_but_the_excluded(write_table, train, tmp_path):
    write_table(lambda *words: "".join(word[0] for word in words).upper(), count=60)
    (tmp_path / "odd.tsv").write_text("zebra finch\tZX7\nyellow warbler\tYX9\n")
    (tmp_path / "test.tsv").write_text("Yellow warblers\tYWs\n")
    lines = 'reranker_pairs = ["odd.tsv"]', 'exclude = ["test.tsv"]', "held_out = 0"
    generator = Generator(train(*TINY, *lines, "epochs = 2", "reranker_share = 0.3"))
    pool = {each.text: each for each in generator.generate("zebra finch", 40)}
    assert generator.probability("ZX7", "zebra finch") == pytest.approx(pool["ZX7"].probability)
    assert "YX9" not in [each.text for each in generator.generate("yellow warbler", 40)]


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


def test_the_network_and_the_reranker_each_need_pairs(write_table, train):
    write_table(backwards, count=3)
    with pytest.raises(InputError, match="reranker_share leaves 0 of 3"):
        train(*TINY, "held_out = 0", "reranker_share = 0.0001")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('reranker_pairs = ["pairs.tsv"]', "needs a reranker_share"),
        ("epochs = 0", "epochs must be greater than 0, not 0"),
        ("held_out = 1", "held_out must be less than 1"),
        ('source_weights = {a = "b"}', "source_weights.a must be a valid number"),
    ],
)
def test_bad_settings_are_refused(train, line, cause):
    with pytest.raises(InputError, match=cause):
        train(*TINY, line)
