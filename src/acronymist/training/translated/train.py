"""Training the model of translated pairs from a table of labelled places."""

import zlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from acronymist.errors import InputError
from acronymist.identify.linker.linker import Linker
from acronymist.identify.translated.dictionary import Dictionary
from acronymist.identify.translated.model import (
    DICTIONARY_FILE,
    FOREST_FILE,
    Describer,
)
from acronymist.identify.translated.words import Reader
from acronymist.system.model_folder import writing_model
from acronymist.training.linker.boosting import TreeSettings, grow_forest
from acronymist.training.linker.rows import Rows
from acronymist.training.recipe import Run
from acronymist.training.translated.labels import Labelled, announced, labelled_places
from acronymist.training.translated.probes import fit_places, sightings_of
from acronymist.training.translated.senses import english_senses
from acronymist.training.translated.teacher import Teacher
from acronymist.training.translated.vocabulary import dictionary_table, directions

_FOLDS = 5


@dataclass(frozen=True)
class _Settings:
    """`docs/training.md` explains each setting."""

    open_texts: list[str]
    labels: str
    lists: list[str]
    teacher: str
    counted_texts: list[str] = field(default_factory=list)
    english_texts: list[str] = field(default_factory=list)
    min_count: int = 5
    forest: dict[str, Any] = field(default_factory=dict)


def train(run: Run) -> None:
    """Write the dictionary and the trees."""
    settings = run.settings(_Settings)
    trees = run.settings(TreeSettings, settings.forest)
    open_texts, lists = run.files(settings.open_texts), run.files(settings.lists)
    texts, labels = (
        open_texts + run.files(settings.counted_texts),
        run.recipe.parent / settings.labels,
    )
    english_texts, linker = run.files(settings.english_texts), Linker.load()
    examples = list(labelled_places(labels, open_texts, linker))
    if len({_fold(example) for example in examples if example.long}) < 2:
        raise InputError(f"{labels}: labels too few long forms in the open texts")

    teacher = Teacher(settings.teacher, run.work)
    senses = english_senses(lists, english_texts, linker)
    table = dictionary_table(texts, senses, teacher, settings.min_count)
    dictionary = Dictionary(table)
    reader = Reader(dictionary)
    # An example is described by probes that have not seen its short form, as new text will be.
    vectors = directions(teacher.vectors(list(dictionary.numbers)))
    sightings = [(_fold(each), sightings_of(each, dictionary, reader)) for each in examples]
    tables = [
        table
        | {"places": fit_places((s for f, seen in sightings if f != fold for s in seen), vectors)}
        for fold in range(_FOLDS + 1)
    ]
    rows, names = _rows(examples, [Dictionary(each) for each in tables[:-1]])
    forest = grow_forest(rows, names, trees)

    facts = run.facts([*texts, *lists, *english_texts, labels]) | {
        "teacher": settings.teacher,
        "features": names,
    }
    with writing_model(run.model, "translated", facts) as folder:
        for name, arrays in (DICTIONARY_FILE, tables[-1]), (FOREST_FILE, forest):
            np.savez_compressed(folder / name, allow_pickle=False, **arrays)


def _fold(example: Labelled) -> int:
    return zlib.crc32(example.short.encode()) % _FOLDS


def _rows(examples: list[Labelled], dictionaries: list[Dictionary]) -> tuple[Rows, list[str]]:
    """Describe the examples but those whose long form is no candidate, and name the features."""
    describers = list(map(Describer, dictionaries))
    described, right, sizes = [], [], []
    for example in [*examples, *announced(examples)]:
        describer = describers[_fold(example)]
        _, candidates, rows = describer.describe(
            example.text, example.place, example.rivals, example.language
        )
        marks = [example.is_right(candidate.extent) for candidate in candidates]
        if rows and any(marks) == bool(example.long):
            described += rows
            right += marks
            sizes.append(len(rows))
    features = np.array([list(row.values()) for row in described], np.int16)
    return Rows(features, np.array(right), np.array(sizes), np.ones(len(sizes))), list(described[0])
