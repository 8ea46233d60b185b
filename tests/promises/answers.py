"""What each stored file gives, asked through the public interface alone.

The release's answers are in `stored/answers.json`. Each function runs in a copy of `stored/`.
"""

import json
import pickle
import subprocess
from functools import partial
from pathlib import Path

from promises.interface import COMMAND

import acronymist

PROSE = "They built a quiet river mill (QRM) in the town (north), by an amber knoll (AK)."
SENTENCES = ["The heart rate ( HR ) here .", "We use random noise ( RN ) here ."]
PHRASE = "motor acute liver"


def printed(arguments):
    done = subprocess.run([*COMMAND, *arguments.split()], capture_output=True, encoding="utf-8")
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def rows(arguments):
    return [json.loads(line) for line in printed(f"{arguments} --format jsonl").splitlines()]


def linker():
    found = acronymist.Finder(linker="linker", fast=True).find_definitions(PROSE)
    return [each.to_dict() for each in found]


def labels(folder):
    return acronymist.Finder(tagger=folder).tag(each.split() for each in SENTENCES)


def candidates(folder):
    generator = acronymist.Generator(folder)
    others = {short: generator.probability(short, PHRASE) for short in ("MAL", "ML", "Mo")}
    return [generator.generate(PHRASE)[0].to_dict(), others]


def senses(path):
    inventory = acronymist.Inventory(path)
    kept = ("short", "long", "count", "variants", "examples")
    return {
        "pairs": sorted(inventory.pairs()),
        "senses": [{key: getattr(each, key) for key in kept} for each in inventory.lookup("MS")],
        "in context": inventory.lookup("MS", context="peptides ionised by chromatography")[0].long,
    }


def predictions(name):
    return [
        json.loads(printed(f"ensemble {name}")),
        printed(f"evaluate tags sources/dev.json {name}").split(),
    ]


def findings(options):
    return [[row["rule"], row["short"]] for row in rows(f"check project/draft.md {options}")]


def json_lines():
    """The results of `find` hold their text, and so can be read as records again."""
    return [[each.id, each.text] for each in acronymist.read("found.jsonl")]


def document():
    stored = pickle.loads(Path("document.pickle").read_bytes())
    analysis = acronymist.Finder(fast=True).find(stored)
    return {
        **stored.to_dict(),
        "places": [stored.locate(each.start).to_dict() for each in stored.blocks],
        "definitions": [[d.short.text, d.long_form, d.source] for d in analysis.definitions],
        "findings": [each.short for each in acronymist.check(stored, select=["undefined"])],
        "pickles again": pickle.loads(pickle.dumps(stored)) == stored,
    }


def analysis():
    stored = pickle.loads(Path("analysis.pickle").read_bytes())
    return {**stored.to_dict(), "pickles again": pickle.loads(pickle.dumps(stored)) == stored}


QUESTIONS = {
    "linker": linker,
    "tagger": partial(labels, "tagger"),
    "encoder": partial(labels, "encoder"),
    "ensemble": partial(labels, "ensemble"),
    "generator": partial(candidates, "generator"),
    "memm": partial(candidates, "memm"),
    "inventory": partial(senses, "inventory"),
    "inventory.sqlite": partial(senses, "inventory.sqlite"),
    "predictions.json": partial(predictions, "predictions.json"),
    "predictions.npz": partial(predictions, "predictions.npz"),
    "acronymist.toml": partial(findings, ""),
    "pyproject.toml": partial(findings, "--config project/pyproject.toml"),
    "baseline.json": partial(findings, "--baseline project/baseline.json"),
    "found.jsonl": json_lines,
    "document.pickle": document,
    "analysis.pickle": analysis,
}
