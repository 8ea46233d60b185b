import json
import random
import string

import pytest

pytest.importorskip("lightgbm")
pytest.importorskip("transformers")

import transformers

from acronymist.errors import InputError
from acronymist.identify.linker.linker import best_option
from acronymist.identify.translated.model import Translations
from acronymist.lang.catalogue import language_named
from acronymist.training.recipe import Run
from acronymist.training.trainers import train_model

NOUNS = "sistema archivo cuenta puerta tabla lista regla memoria".split()
VERBS = "usamos abrimos cambiamos".split()
RECIPE = """
kind = "translated"
open_texts = ["es-*.jsonl"]
labels = "labels.tsv"
sentences = "sentences.txt"
lists = ["list.tsv"]
teacher = "{teacher}"
min_count = 1
forest = {{trees = 20, l2 = 1.0, learning_rate = 0.3, feature_share = 1.0}}
"""


@pytest.fixture
def run(tmp_path):
    chance, texts, labels = random.Random(1), [], ["source\tid\toffset\tshort\tlong"]
    for number in range(90):
        long = " de ".join(chance.sample(NOUNS, chance.randint(2, 3)))
        short = "".join(chance.sample("BFGHJKWZ", 3))
        remark = "" if number % 3 else "por ejemplo, "
        text = f"Hoy {chance.choice(VERBS)} la {long} ({remark}{short}) del día."
        texts.append(json.dumps({"id": str(number), "text": text}))
        labels.append(f"es-news\t{number}\t{text.index(short)}\t{short}\t{'' if remark else long}")
    (tmp_path / "es-news.jsonl").write_text("\n".join(texts))
    (tmp_path / "labels.tsv").write_text("\n".join(labels))
    (tmp_path / "sentences.txt").write_text("# A comment.\nes Vemos la <tabla de cuenta> {(KW)}.\n")
    senses = [f"F{letter}\tfile system {letter}" for letter in "ABCD"]
    (tmp_path / "list.tsv").write_text("\n".join(["short\tlong", *senses]))

    teacher = tmp_path / "teacher"
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "▁", *string.ascii_lowercase, "系统"]
    transformers.XLMRobertaTokenizer(vocab=[(p, -9.0) for p in pieces]).save_pretrained(teacher)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    config = transformers.BertConfig(vocab_size=len(pieces), num_hidden_layers=1, **sizes)
    transformers.set_seed(1)
    transformers.BertModel(config).save_pretrained(teacher)
    (tmp_path / "tiny.toml").write_text(RECIPE.format(teacher=teacher.as_posix()))
    return Run.of(str(tmp_path / "tiny.toml"), tmp_path, tmp_path / "run")


def test_a_trained_model_finds_where_a_phrase_starts_and_whether_there_is_one(run):
    model = Translations.load(train_model(run))

    def best(text):
        (rivals,) = model.rivals(text, [], [], language_named("es"))
        option, score = best_option(rivals)
        return text[option.start : option.end] if score > 0.5 else None

    assert best("Hoy usamos la regla de puerta (QXY) del día.") == "regla de puerta"
    assert best("Hoy usamos la regla de puerta (por ejemplo, QXY) del día.") is None
    manifest = json.loads((run.model / "model.json").read_bytes())
    assert manifest["training_data"] == ["es-news.jsonl", "list.tsv", "labels.tsv", "sentences.txt"]


def test_a_label_that_misses_its_short_form_is_named(run):
    (run.data / "labels.tsv").write_text("source\tid\toffset\tshort\tlong\nes-news\t7\t2\tABC\t\n")
    with pytest.raises(InputError, match="7 has no ABC at 2"):
        train_model(run)
