"""Writes `released/` and `stored/` with the code of the release, from made-up text.

    PYTHONPATH=RELEASE/src:tests python -m promises.make

RELEASE is a checkout of version 0.1.0. Never run it with later code: a new format gets new files.
"""

import json
import os
import pickle
import random
import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
import transformers
from promises import interface
from promises.answers import QUESTIONS, printed
from toy_training import phrases, toy_row

import acronymist

HERE = Path(__file__).resolve().parent
# A run's plan holds absolute paths, so it is made in a place that tells nothing.
WORKSHOP = Path("/tmp/acronymist-stored")

WORDS = "amber basin cedar delta ember fjord grove heath inlet knoll larch marsh north".split()
RECIPES = {
    "linker": """kind = "linker"
open_texts = ["prose.jsonl", "articles.jsonl"]
articles = ["articles.jsonl"]
glossaries = "glossaries.tsv"
rounds = 1
constructed = 500
decoys = 1500
forest = { trees = 40, l2 = 1, learning_rate = 0.3 }
""",
    "tagger": """kind = "tagger"
train = ["train.json"]
dev = "dev.json"
buckets = 512
dimensions = 8
width = 8
epochs = 6
learning_rate = 0.03
tokens_per_batch = 100
""",
    "encoder": """kind = "encoders"
train = ["train.json"]
dev = "dev.json"
defaults = { epochs = 4, learning_rate = 1e-2, max_length = 24 }
members.toy = { model = "sources/base" }
ensemble = { method = "mean", weights = [1] }
search = { trials = 2, batch_size = [8, 16], epochs = [2, 3] }
""",
    "generator": """kind = "generator"
pairs = ["pairs.tsv"]
source_weights = { pairs = 1 }
width = 16
fragment_width = 8
epochs = 2
dropout = 0
""",
    "memm": 'kind = "memm"\npairs = ["pairs.tsv"]\nwidth = 1\n',
    "inventory": 'kind = "inventory"\ntexts = ["corpus/*.jsonl"]\n',
}
CORPUS = [
    "We studied multiple sclerosis (MS). Patients with lesions of the brain relapse.",
    "We used mass spectrometry (MS). Peptides were ionised after liquid chromatography.",
    "Multiple sclerosis (MS) harms the spinal cord, as magnetic resonance imaging (MRI) shows.",
]
DRAFT = """# Mills

A quiet river mill (QRM) stands idle. The XQZ and the ZQV turn, and so does the QRM.

The WQK and the KQJ are broken, and the amber knoll (AK) is bare.
"""
SETTINGS = """version = 1
select = ["undefined", "unused"]
allow = ["XQZ"]
glossary = "terms.csv"
"""
PAGE = """<h1>Mills</h1>
<p>A <abbr title="quiet river mill">QRM</abbr> stands by an amber knoll (AK).</p>
<p>The XQZ is broken. <!-- acronymist: ignore --></p>
<table><tr><td>The ZQV</td><td>turns</td></tr></table>
"""


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def write_lines(path, rows):
    write(path, "".join(json.dumps(row) + "\n" for row in rows))


def write_sources():
    chance, glossary = random.Random(1), ["short\tlong\tnote"]
    for name in ("articles", "prose"):
        rows = []
        for number in range(80):
            words = chance.sample(WORDS, chance.randint(2, 4))
            short, long = "".join(word[0] for word in words).upper(), " ".join(words)
            text = f"The {chance.choice(WORDS)} of a {long} ({short}) at dawn (left), GPS, too."
            rows.append({"id": number, "document": f"{name}{number}", "text": text})
            glossary.append(f"{short}\t{long}\t{name}{number}")
        write_lines(f"sources/{name}.jsonl", rows)
    write("sources/glossaries.tsv", "\n".join(glossary) + "\n")
    sentences = [toy_row(number, chance) for number in range(100)]
    write("sources/train.json", json.dumps(sentences[4:]))
    write("sources/dev.json", json.dumps(sentences[:4]))
    pairs = [f"{' '.join(p)}\t{''.join(word[0] for word in p).upper()}\n" for p in phrases(60, 0)]
    write("sources/pairs.tsv", "".join(pairs))
    for number, text in enumerate(CORPUS):
        write_lines(f"sources/corpus/{number}.jsonl", [{"id": f"d{number}", "text": text}])
    write_base_encoder(sorted({token for row in sentences for token in row["tokens"]}))


def write_base_encoder(words):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    configuration = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=32,
    )
    torch.manual_seed(0)
    transformers.AutoModel.from_config(configuration).save_pretrained("sources/base")
    tokenizer = transformers.BertTokenizer(vocab=vocabulary, do_lower_case=False)
    tokenizer.save_pretrained("sources/base")


def write_models():
    for name, recipe in RECIPES.items():
        facts = f'format = 1\ndescription = "A toy {name}."\nlicence = "MIT"\n'
        write(f"recipes/{name}.toml", facts + recipe)
        printed(f"train {name} --data sources")
        shutil.move(f"runs/{name}/{'members/toy' if name == 'encoder' else 'model'}", name)
    shutil.rmtree("runs")
    printed("ensemble tagger encoder --weight 2 --weight 1 -o ensemble")
    for suffix in ("json", "npz"):
        printed(f"tag sources/dev.json --tagger tagger -o predictions.{suffix}")


def write_run():
    printed("mine sources/corpus -o run")
    shutil.copy("run/inventory.sqlite", "inventory.sqlite")
    # These name the machine and its Python, and nothing reads them.
    for log in [*Path("run/logs").rglob("*.log"), Path("run/logs/executor.json")]:
        log.unlink()


def write_project():
    write("project/draft.md", DRAFT.replace(" and the KQJ are", " is"))
    write("project/terms.csv", "short,long\nZQV,zinc quarry vane\n")
    write("project/acronymist.toml", SETTINGS)
    printed("check project/draft.md --baseline project/baseline.json --write-baseline")
    write("project/draft.md", DRAFT)
    table = 'select = ["undefined", "unused"]\nignore = ["unused"]\nbaseline = "baseline.json"\n'
    write("project/pyproject.toml", f"[tool.acronymist]\n{table}")


def write_results():
    write("sources/page.html", PAGE)
    printed("find sources/page.html sources/corpus --format jsonl --include-text -o found.jsonl")
    [document] = acronymist.read("sources/page.html")
    Path("document.pickle").write_bytes(pickle.dumps(document))
    Path("analysis.pickle").write_bytes(pickle.dumps(acronymist.find(document)))


def write_interface():
    with TemporaryDirectory() as scratch:
        parts = {
            "names": interface.names(),
            "flags": interface.flags(),
            "routes": interface.routes(),
            "fields": interface.fields(Path(scratch)),
        }
        for name, facts in parts.items():
            write(HERE / f"released/{name}.txt", "".join(f"{f}\n" for f in sorted(set(facts))))


def main():
    write_interface()
    os.environ["PYTHONPATH"] = str(Path(acronymist.__file__).resolve().parents[1])
    WORKSHOP.mkdir()
    with chdir(WORKSHOP):
        for step in (write_sources, write_models, write_run, write_project, write_results):
            step()
        answers = {name: ask() for name, ask in QUESTIONS.items()}
        write("answers.json", json.dumps(answers, indent=1) + "\n")
    shutil.rmtree(HERE / "stored", ignore_errors=True)
    shutil.move(WORKSHOP, HERE / "stored")


if __name__ == "__main__":
    main()
