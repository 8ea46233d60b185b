"""The recipe of kind "senses": a reader of contexts, and the weights that rank senses with it."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acronymist.evaluation.senses import Example, read_examples
from acronymist.inventory.entry import Entry
from acronymist.inventory.ranking import KIND, QUESTIONS, Setting, names
from acronymist.inventory.store import Store
from acronymist.inventory.vectors import VECTORS_FILE, WORDS_FILE, WordVectors
from acronymist.system.model_folder import writing_model
from acronymist.training.recipe import Run
from acronymist.training.senses import material, weights
from acronymist.training.senses.examples import (
    Hidden,
    among_neighbours,
    hidden_definitions,
    is_held_out,
    sampled,
)
from acronymist.training.senses.inventory import source_name
from acronymist.training.senses.reader import ReaderSettings, learn
from acronymist.training.senses.teacher import Teacher


@dataclass(frozen=True)
class _Settings:
    texts: list[str]
    sentences: str
    teacher: str = "sentence-transformers/all-MiniLM-L6-v2"
    inventory: str | None = None
    texts_per_file: int = 5000
    fitted_per_file: int = 500
    sentences_share: float = 0.5
    lacking_share: float = 0.0
    penalty: float = 0.0001
    listed_penalty: float = 0.002
    stored_length: int = 24
    seed: int = 0
    reader: ReaderSettings = field(default_factory=ReaderSettings)


def train(run: Run) -> None:
    """Write the reader's words and vectors, and the weights of the evidence."""
    settings = run.settings(_Settings)
    settings = replace(settings, reader=run.settings(ReaderSettings, run.table.get("reader", {})))
    files = run.files(settings.texts)
    labels = run.recipe.parent / settings.sentences
    written = read_examples(labels)
    store = Store(settings.inventory and run.data / settings.inventory)
    entries = list(map(Entry.from_row, store))
    chance = random.Random(settings.seed)
    texts = sampled(files, settings.texts_per_file, settings.seed)
    hidden = {
        file: [found for text in each for found in hidden_definitions(text, chance)]
        for file, each in texts.items()
    }
    taught = {file: [t for t in each if not is_held_out(t)] for file, each in texts.items()}
    pairs = [
        (context.replace(short, " "), long)
        for file in files
        for (context, short, long), text in hidden[file]
        if not is_held_out(text)
    ]
    teacher = Teacher(settings.teacher, run.work)
    words, table = _distilled(teacher, entries, taught, material.Task(pairs), settings)
    held_out = {
        source_name(file): [each for each in found if is_held_out(each.text)]
        for file, found in hidden.items()
    }
    facts = run.facts([*files, labels]) | {"teacher": settings.teacher}
    facts["weights"] = _weights(entries, held_out, written, WordVectors(words, table), settings)
    with writing_model(run.model, KIND, facts) as folder:
        (folder / WORDS_FILE).write_bytes("".join(f"{word}\n" for word in words).encode())
        np.savez_compressed(folder / VECTORS_FILE, table=table)


def _distilled(
    teacher: Teacher,
    entries: Sequence[Entry],
    texts: Mapping[Path, list[str]],
    hidden: material.Task,
    settings: _Settings,
) -> tuple[list[str], NDArray[np.int8]]:
    share = settings.reader.windows // len(texts)
    words = material.vocabulary(entries, teacher.whole_words())
    windows = [w for each in texts.values() for w in material.windows(each, share, settings.seed)]
    table = learn(
        dict(zip(words, teacher.read(words), strict=True)),
        dict(zip(windows, teacher.read(windows), strict=True)),
        [hidden, material.neighbours(chain(*texts.values())), material.described(entries)],
        settings.reader,
        settings.seed,
    )
    table *= settings.stored_length / np.median(np.linalg.norm(table, axis=1))
    return words, table.round().clip(-127, 127).astype(np.int8)


def _weights(
    entries: Sequence[Entry],
    hidden: Mapping[str, list[Hidden]],
    written: Sequence[Example],
    vectors: WordVectors,
    settings: _Settings,
) -> dict[str, Any]:
    """Hidden definitions show what writers define; the labelled sentences, what they assume."""
    # A file weighs as the root of its size, so that small fields count too.
    fitted_on = [each[: settings.fitted_per_file] for each in hidden.values()]
    total = sum(len(each) ** 0.5 for each in fitted_on) / (1 - settings.sentences_share)
    defined = [(h.example, len(each) ** -0.5 / total) for each in fitted_on for h in each]
    assumed = [*written, *among_neighbours(written)]
    meant = [(each, settings.sentences_share / len(assumed)) for each in assumed]
    # Few short forms come in two senses there, and a list needs two.
    every = [(h.example, 1.0) for each in hidden.values() for h in each]
    senses = weights.without(entries, hidden)
    given: dict[Setting, tuple[weights.Weighed, weights.Senses]] = {
        "sourced": ([*defined, *meant], senses),
        "mined": (defined, weights.as_mined(senses)),
        "listed": ([*every, *((each, 1.0) for each in written)], senses),
    }
    cases = {name: list(weights.cases(*each, vectors, name)) for name, each in given.items()}
    fitted = {}
    for name, (setting, has_context) in QUESTIONS.items():
        is_closed = setting == "listed"
        penalty = settings.listed_penalty if is_closed else settings.penalty
        chosen = [read if has_context else alone for read, alone in cases[setting]]
        found = weights.fit(chosen, penalty, is_closed=is_closed)
        if setting == "sourced":
            chosen += weights.lacking(chosen, settings.lacking_share)
            found = weights.fit(chosen, penalty, is_closed=False, fixed=found[0])
        fitted[name] = {
            part: dict(zip(labels, values.astype(float).round(4).tolist(), strict=True))
            for (part, labels), values in zip(names(has_context).items(), found, strict=True)
        }
    return fitted
