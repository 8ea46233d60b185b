"""Training the model of translated pairs from labelled places."""

import random
import zlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from acronymist.errors import InputError
from acronymist.identify.linker.linker import Linker
from acronymist.identify.translated.dictionary import Dictionary
from acronymist.identify.translated.model import DICTIONARY_FILE, FOREST_FILE, Describer
from acronymist.identify.translated.words import Reader
from acronymist.system.model_folder import writing_model
from acronymist.training.linker.boosting import TreeSettings, grow_forest
from acronymist.training.linker.rows import Rows
from acronymist.training.recipe import Run
from acronymist.training.translated.labels import Labelled, labelled_places, marked_places
from acronymist.training.translated.probes import fit_places, sightings_of
from acronymist.training.translated.senses import english_senses
from acronymist.training.translated.teacher import Teacher
from acronymist.training.translated.variations import announced, renamed
from acronymist.training.translated.vocabulary import Table, dictionary_table, directions

_FOLDS = 5


@dataclass(frozen=True)
class _Settings:
    """`docs/training.md` explains each setting."""

    open_texts: list[str]
    labels: str
    sentences: str
    lists: list[str]
    teacher: str
    counted_texts: list[str] = field(default_factory=list)
    english_texts: list[str] = field(default_factory=list)
    min_count: int = 5
    sentence_copies: int = 3
    forest: dict[str, Any] = field(default_factory=dict)


def train(run: Run) -> None:
    """Write the dictionary and the trees."""
    settings = run.settings(_Settings)
    trees = run.settings(TreeSettings, settings.forest)
    open_texts, lists = run.files(settings.open_texts), run.files(settings.lists)
    texts, english = (
        open_texts + run.files(settings.counted_texts),
        run.files(settings.english_texts),
    )
    labels, sentences = (run.recipe.parent / name for name in (settings.labels, settings.sentences))
    linker = Linker.load()
    examples = list(labelled_places(labels, open_texts, linker))
    examples += list(marked_places(sentences, linker)) * settings.sentence_copies
    if len({_fold(each) for each in examples if each.long}) < 2:
        raise InputError(f"{labels}: too few long forms are labelled")

    teacher = Teacher(settings.teacher, run.work)
    senses = english_senses(lists, english, linker)
    table = dictionary_table(texts, senses, teacher, settings.min_count)
    *held_out, whole = _with_places(table, examples, teacher)
    examples += [*announced(examples), *renamed(examples, linker, random.Random(trees.seed))]
    rows, names = _rows(examples, [Describer(Dictionary(each)) for each in held_out])

    facts = run.facts([*texts, *lists, *english, labels, sentences])
    facts |= {"teacher": settings.teacher, "features": names}
    with writing_model(run.model, "translated", facts) as folder:
        forest = grow_forest(rows, names, trees)
        np.savez_compressed(folder / FOREST_FILE, allow_pickle=False, **forest)
        np.savez_compressed(folder / DICTIONARY_FILE, allow_pickle=False, **whole)


def _fold(example: Labelled) -> int:
    return zlib.crc32((example.long or example.short).lower().encode()) % _FOLDS


def _with_places(table: Table, examples: list[Labelled], teacher: Teacher) -> list[Table]:
    """Return the dictionary as it is without each fold, and then with all of them.

    The trees must see an example as they will see new text: through probes that never met it.
    """
    dictionary = Dictionary(table)
    reader, vectors = Reader(dictionary), directions(teacher.vectors(list(dictionary.numbers)))
    sighted = [(_fold(each), sightings_of(each, dictionary, reader)) for each in examples]
    return [
        table | {"places": fit_places((s for f, own in sighted if f != fold for s in own), vectors)}
        for fold in range(_FOLDS + 1)
    ]


def _rows(examples: list[Labelled], describers: list[Describer]) -> tuple[Rows, list[str]]:
    """Describe the examples but those whose long form is no candidate, and name the features."""
    described, right, sizes = [], [], []
    for example in examples:
        text, language, place, rivals, long = example
        _, candidates, rows = describers[_fold(example)].describe(text, place, rivals, language)
        marks = [example.is_right(candidate.extent) for candidate in candidates]
        if rows and any(marks) == bool(long):
            described += rows
            right += marks
            sizes.append(len(rows))
    features = np.array([list(row.values()) for row in described], np.int16)
    return Rows(features, np.array(right), np.array(sizes), np.ones(len(sizes))), list(described[0])
