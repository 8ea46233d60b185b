"""Fine-tuning, export and search, on tiny encoders with random weights."""

import json
import re
import tomllib

import numpy as np
import pytest

import acronymist
from acronymist.tagging.predictions import Predictions
from acronymist.tagging.sentences import Sentence, read_sentences
from acronymist.tagging.tagger import HINTS

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
tokenizers = pytest.importorskip("tokenizers")

from acronymist.training.encoder.finetune import FineTuning, targets_of  # noqa: E402
from acronymist.training.encoder.model import Encoder, EncoderSettings  # noqa: E402
from acronymist.training.encoder.train import EncodersRecipe  # noqa: E402
from acronymist.training.recipe import Run  # noqa: E402

SPECIAL = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
SIZES = {
    "hidden_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 32,
    "max_position_embeddings": 66,
}


def _word_pieces(words):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    return transformers.BertTokenizer(vocab=vocabulary, do_lower_case=False)


def _byte_pairs(words):
    trained = tokenizers.ByteLevelBPETokenizer()
    trained.train_from_iterator(
        [" " + " ".join(words)] * 2, special_tokens=SPECIAL, show_progress=False
    )
    model = json.loads(trained.to_str())["model"]
    return transformers.RobertaTokenizer(
        vocab=model["vocab"], merges=list(map(tuple, model["merges"]))
    )


def _sentence_pieces(words):
    pieces = [*SPECIAL, "▁", *(f"▁{word}" for word in words)]
    return transformers.CamembertTokenizer(vocab=[(piece, -1.0) for piece in pieces])


ARCHITECTURES = {
    "bert": (transformers.BertConfig, _word_pieces, {}),
    "camembert": (transformers.CamembertConfig, _sentence_pieces, {}),
    "longformer": (transformers.LongformerConfig, _byte_pairs, {"attention_window": 8}),
    "roberta": (transformers.RobertaConfig, _byte_pairs, {}),
}


@pytest.fixture(scope="module")
def tiny(tmp_path_factory, toy_data):
    rows = json.loads((toy_data / "train.json").read_text())
    words = sorted({token for row in rows for token in row["tokens"]})
    folder = tmp_path_factory.mktemp("tiny")
    for name, (configuration, tokenize, extra) in ARCHITECTURES.items():
        tokenizer = tokenize(words)
        settings = {"vocab_size": len(tokenizer), "pad_token_id": tokenizer.pad_token_id}
        torch.manual_seed(0)
        model = transformers.AutoModel.from_config(configuration(**SIZES, **settings, **extra))
        model.save_pretrained(folder / name)
        tokenizer.save_pretrained(folder / name)
    return folder


@pytest.fixture
def train(invoke, tiny, toy_data, tmp_path):
    """Run `train`, or another verb, on a recipe of the named tiny encoders."""

    def call(members, *options, verb="train", settings="", output="run", status=0):
        listed = "\n".join(f"{name} = {{ model = '{tiny / name}' }}" for name in members.split())
        (tmp_path / "toy.toml").write_text(
            'kind = "encoders"\ntrain = ["train.json"]\ndev = "dev.json"\n'
            f"[members]\n{listed}\n"
            f"[defaults]\nepochs = 4\nlearning_rate = 1e-2\nmax_length = 24\n{settings}"
        )
        places = ["--data", toy_data, "-o", tmp_path / output]
        return invoke(verb, tmp_path / "toy.toml", *places, *options, status=status)

    return call


def probabilities(path):
    return np.concatenate(Predictions.read(path).probabilities)


@pytest.mark.parametrize("name", ["camembert", "longformer"])
def test_an_exported_member_labels_every_token_of_a_long_sentence(train, toy_data, tmp_path, name):
    train(name)
    member = tmp_path / "run/members" / name
    assert min(json.loads((member / "model.json").read_text())["scores"].values()) > 90
    rows = json.loads((toy_data / "dev.json").read_text())
    tokens, gold = ([each for row in rows for each in row[key]] for key in ("tokens", "labels"))
    labels, odd, empty = acronymist.Finder(tagger=member).tag([tokens, ["", "</s>", "\ud83d"], []])
    assert np.mean(np.array(labels)[-50:] == gold[-50:]) > 0.8
    assert (len(labels), len(odd), empty) == (len(gold), 3, [])


def test_members_join_one_by_one_and_the_folder_answers_as_the_files_do(
    train, invoke, toy_data, tmp_path
):
    rule = "[ensemble]\nmethod = 'paper'\nlead = 'roberta'"
    first = train("bert roberta", "--member", "bert", settings=rule)
    assert "not in the ensemble: roberta" in first.err
    assert "bert: already trained" in train("bert roberta", settings=rule).err
    files = sorted((tmp_path / "run/predictions").iterdir())
    assert [file.name for file in files] == ["bert.dev.npz", "roberta.dev.npz"]
    tagged = invoke("tag", toy_data / "dev.json", "--tagger", tmp_path / "run/model").out
    assert tagged == invoke("ensemble", *files, "--method", "paper").out
    found = acronymist.Finder(tagger=tmp_path / "run/model").find("We use HR here.")
    assert [mention.span.text for mention in found.mentions] == ["HR"]
    refused = train("bert roberta", settings="seed = 7", status=2)
    assert "was trained with another seed" in refused.err


def test_a_killed_run_ends_as_an_unbroken_one_does(train, tmp_path, monkeypatch):
    settings = "checkpoint_seconds = 0\nadversarial_step = 0.1\nfrozen_layers = 1\nbatch_size = 48"
    train("bert", settings=settings, output="unbroken")
    step = FineTuning._step

    def dying(self, batch, number):
        if number == 5:
            raise KeyboardInterrupt
        return step(self, batch, number)

    with monkeypatch.context() as patch:
        patch.setattr(FineTuning, "_step", dying)
        train("bert", settings=settings, status=130)
    assert "resuming at step 5" in train("bert", settings=settings).err
    unbroken, resumed = (
        probabilities(tmp_path / name / "predictions/bert.dev.npz") for name in ("unbroken", "run")
    )
    assert np.array_equal(unbroken, resumed)


@pytest.mark.parametrize("name", ["roberta", "longformer"])
def test_a_hinted_member_answers_in_onnx_as_in_torch(train, tiny, toy_data, tmp_path, name):
    train(name, settings="hints = true\nadversarial_step = 0.01")
    settings = EncoderSettings(str(tiny / name), max_length=24, hints=True, mixed_precision=False)
    encoder = Encoder(settings, tmp_path / "run/work" / name / "finetuned")
    tokens = [sentence.tokens for sentence in read_sentences(toy_data / "dev.json")]
    exported = probabilities(tmp_path / f"run/predictions/{name}.dev.npz")
    assert np.allclose(np.concatenate(encoder.probabilities(tokens)), exported, atol=1e-3)
    encoder.model.hint_embedding.weight.data.zero_()
    assert not np.allclose(np.concatenate(encoder.probabilities(tokens)), exported, atol=1e-3)


def test_each_piece_has_the_hints_of_its_token_in_every_window(tiny):
    windower = Encoder(EncoderSettings(str(tiny / "roberta"), max_length=6)).windower
    hints = np.arange(1, 5, dtype=np.float32)[:, None].repeat(len(HINTS), axis=1)
    inputs = windower.pad(windower.windows(["heart", "qq", "rate", "here"], hints))
    assert inputs["hints"][:, :, 0].tolist() == [
        [0, 1, 2, 2, 2, 0],
        [0, 2, 2, 2, 3, 0],
        [0, 3, 4, 0, 0, 0],
    ]


def test_hints_learn_at_their_own_rate(tiny, toy_data, tmp_path):
    settings = EncoderSettings(str(tiny / "bert"), learning_rate=1e-9, max_length=24, hints=True)
    encoder = Encoder(settings)
    before = {name: weight.clone() for name, weight in encoder.model.state_dict().items()}
    FineTuning(encoder, read_sentences(toy_data / "train.json"), tmp_path).run("toy")
    after = encoder.model.state_dict()
    moved = [name for name in before if not torch.allclose(before[name], after[name], atol=1e-4)]
    assert moved == ["hint_embedding.weight"]


def test_only_short_forms_that_are_labelled_elsewhere_are_masked():
    sentences = [
        Sentence("1", ["HR", "HR", "BP", "BP", "a", "a"], ["B-short", "O", *["B-short"] * 3, "O"]),
        Sentence("2", ["BP", "HR", "II"], ["O", "O", "O"]),
    ]
    masked = [[target < 0 for target in row] for row in targets_of(sentences, True)]
    assert masked == [[False, True, False, False, False, False], [True, False, False]]
    assert min(map(min, targets_of(sentences, False))) == 0


def test_a_resumed_run_keeps_its_loss_scale(tiny, toy_data, tmp_path):
    settings = EncoderSettings(str(tiny / "bert"), epochs=1, max_length=24, checkpoint_seconds=0)
    scales = []
    for first_scale in (4.0, 64.0):
        tuning = FineTuning(Encoder(settings), read_sentences(toy_data / "train.json"), tmp_path)
        tuning._scaler = torch.amp.GradScaler("cpu", first_scale, growth_interval=2)
        tuning.run("toy")
        scales.append(tuning._scaler.get_scale())
    assert scales == [32.0, 32.0]


def test_early_stopping_ends_a_run_that_learns_nothing(tiny, toy_data, tmp_path):
    settings = EncoderSettings(
        str(tiny / "bert"),
        epochs=9,
        learning_rate=1e-30,
        max_length=24,
        early_stopping_share=0.2,
        patience=2,
    )
    epochs = []
    FineTuning(Encoder(settings), read_sentences(toy_data / "train.json"), tmp_path).run(
        "toy", epochs.append
    )
    assert epochs == [1, 2, 3]


def test_a_search_prunes_and_goes_on_where_it_stopped(train):
    pytest.importorskip("optuna")
    space = (
        "[search]\nmax_length = [16, 24]\nbatch_size = [32]\n"
        "learning_rate = [1e-5, 3e-2]\nepochs = [2, 3]"
    )
    first = train("bert", "--trials", 3, verb="tune", settings=space)
    second = train("bert", "--trials", 7, verb="tune", settings=space)
    assert (first.err.count("bert trial"), second.err.count("bert trial")) == (3, 4)
    assert "pruned" in first.err + second.err
    best = tomllib.loads(second.out)["members"]["bert"]
    assert set(best) == {"max_length", "batch_size", "learning_rate", "epochs"}
    scores = re.findall(r": F1 ([\d.]+)", first.err + second.err)
    assert f"held-out F1 {max(scores, key=float)}" in second.out


@pytest.mark.parametrize(
    ("members", "options", "settings", "complaint"),
    [
        ("bert", ["--member", "gpt"], "", "no member 'gpt'; use bert"),
        ("bert", [], "epoch = 2", "unknown setting 'epoch'"),
        ("bert", [], "frozen_layers = 2", "frozen_layers must be from 0 to 1"),
        ("bert", [], "[ensemble]\nweights = [1, 2]", "need as many weights"),
        ("absent", [], "", "cannot load the encoder"),
    ],
)
def test_a_faulty_recipe_is_refused(train, members, options, settings, complaint):
    assert complaint in train(members, *options, settings=settings, status=2).err


def test_the_paper_recipe_has_the_papers_settings(repository):
    paper = Run.of(str(repository / "recipes/paper.toml"), repository, None)
    members = paper.settings(EncodersRecipe).chosen(paper)
    assert list(members) == [
        "bert",
        "roberta",
        "xlm-roberta",
        "camembert",
        "longformer",
        "distilbert",
    ]
    for each in members.values():
        assert (each.epochs, each.learning_rate, each.batch_size, each.max_length) == (
            20,
            4e-5,
            16,
            350,
        )
        assert not (each.windows or each.early_stopping_share)
