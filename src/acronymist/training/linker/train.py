"""Training the linker: learn, mine the corpus, and learn again from what was mined.

Annotated pairs join only in the last step, so no feature is computed from them.
"""

import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from acronymist.evaluation.gold import read_gold
from acronymist.evaluation.pairs import candidate_recall, score_pairs
from acronymist.identify.core.evidence import Evidence
from acronymist.identify.core.forest import Forest
from acronymist.identify.linker.linker import (
    EVIDENCE_FILE,
    FOREST_FILE,
    Linker,
    best_option,
    feature_names,
    held_out_forest_file,
)
from acronymist.identify.patterns.propose import propose
from acronymist.system.files import replacing, write_text
from acronymist.system.model_folder import writing_model
from acronymist.system.progress import say
from acronymist.training.linker.boosting import TreeSettings, grow_forest
from acronymist.training.linker.evidence import Table, Tally, listed_table, merged, word_table
from acronymist.training.linker.labels import (
    glossary_examples,
    labelled_examples,
    listed_seeds,
    read_glossaries,
    read_list,
    seeds_of,
)
from acronymist.training.linker.rows import Example, Rows, Seed, obvious_margin, rows_of
from acronymist.training.linker.synthetic.decoys import decoy_examples, slots_of
from acronymist.training.linker.synthetic.definitions import constructed_examples
from acronymist.training.recipe import Run
from acronymist.training.texts import texts_of

_MINED_SCORE = 0.6
_SEED_SCORE = 0.8
_SEEDS_PER_FILE = 6000
_SLOT_TEXTS_PER_FILE = 1500


@dataclass(frozen=True)
class _Settings:
    """`docs/training.md` explains each setting."""

    open_texts: list[str]
    articles: list[str]
    glossaries: str
    counted_texts: list[str] = field(default_factory=list)
    lists: list[str] = field(default_factory=list)
    labels: str = ""
    gold: list[str] = field(default_factory=list)
    rounds: int = 2
    constructed: int = 24_000
    decoys: int = 26_000
    gold_weight: float = 16.0
    label_weight: float = 8.0
    made_weight: float = 0.5
    threshold: float = 0.5
    forest: dict[str, Any] = field(default_factory=dict)


def train(run: Run) -> None:
    """Write the linker, and beside it one for each gold corpus that has not seen that corpus."""
    training = _Training(run)
    table, seeds = training.bracket_table, list[Seed]()
    for number in range(1, training.settings.rounds + 1):
        table, seeds = training.mined(number, table, seeds)
    evidence = Evidence(**table)
    unannotated = training.unannotated_rows(evidence, seeds)
    corpora = {file: read_gold(file) for file in run.files(training.settings.gold)}
    examples = {
        file: [Example(document.text, document.pairs) for document in documents]
        for file, documents in corpora.items()
    }
    weight = training.settings.gold_weight
    annotated = {file: rows_of(each, evidence, weight) for file, each in examples.items()}

    def forest_from(gold: list[Path]) -> Table:
        trees = training.forest(evidence, [unannotated, *(annotated[file] for file in gold)])
        margin = obvious_margin(chain(*(examples[file] for file in gold)), evidence)
        return trees | {"obvious": np.array(margin)}

    scores, forests = {}, {}
    for held_out, documents in corpora.items():
        others = [file for file in corpora if file != held_out]
        forest = forests[held_out_forest_file(held_out)] = forest_from(others)
        folder = run.folder / f"without-{held_out.stem}"
        training.write(folder, table, {FOREST_FILE: forest}, others, {})
        linker = Linker.load(folder)
        found = (
            [(d.short.text, d.long_form) for d in linker.link(each.text)] for each in documents
        )
        f1 = round(score_pairs(documents, found).f1, 1)
        held = round(candidate_recall(documents, linker), 1)
        scores[f"Pair F1 on {held_out.name}, trained without it (a development figure)"] = f1
        scores[f"Percentage of the pairs of {held_out.name} that are among the candidates"] = held
        say(f"linker: F1 {f1} on {held_out.name}, trained without it; {held}% are candidates")
    forests[FOREST_FILE] = forest_from(list(corpora))
    training.write(run.model, table, forests, list(annotated), scores)


class _Training:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.settings = settings = run.settings(_Settings)
        self._trees = run.settings(TreeSettings, settings.forest)
        self._articles = run.files(settings.articles)
        (self._glossary_file,) = run.files([settings.glossaries])[:1]
        self._glossaries = read_glossaries(self._glossary_file)
        # A text that gives labels must not also give the evidence for those labels.
        self._open = [file for file in run.files(settings.open_texts) if file not in self._articles]
        self._counted = self._open + run.files(settings.counted_texts)
        self._lists = {file: read_list(file) for file in run.files(settings.lists)}
        self._label_files = [run.recipe.parent / settings.labels] if settings.labels else []
        self._labelled = [
            example
            for table in self._label_files
            for example in labelled_examples(table, self._open + self._articles)
        ]
        self._uncounted = {example.text for example in self._labelled}

    def _texts_to_count(self, files: list[Path]) -> Iterator[str]:
        return (text for text in texts_of(files) if text not in self._uncounted)

    @cached_property
    def bracket_table(self) -> Table:
        def count() -> Table:
            say("linker: counting what stands before brackets")
            tally = Tally()
            for text in self._texts_to_count(self._counted):
                tally.add_brackets(text)
            return merged(word_table(), tally.table(), listed_table(chain(*self._lists.values())))

        return _kept(self._run.work / "brackets.npz", count)

    def unannotated_rows(self, evidence: Evidence, mined_seeds: list[Seed]) -> Rows:
        chance, settings = random.Random(self._trees.seed), self.settings
        listed, seeds = glossary_examples(self._articles, self._glossaries, evidence)
        seeds += mined_seeds
        seeds += listed_seeds(self._lists.values(), seeds, chance)
        slots = slots_of(self._sample_of_texts(), evidence)
        lists = list(self._glossaries.values())
        made = [
            *constructed_examples(seeds, lists, settings.constructed, chance),
            *decoy_examples(slots, seeds, settings.decoys, chance),
        ]
        return Rows.joined(
            [
                rows_of(listed, evidence, 1.0),
                rows_of(self._labelled, evidence, settings.label_weight),
                rows_of(made, evidence, settings.made_weight, chance),
            ]
        )

    def _sample_of_texts(self) -> Iterator[str]:
        for file in self._open + self._articles:
            yield from islice(texts_of([file]), _SLOT_TEXTS_PER_FILE)

    def mined(self, number: int, table: Table, seeds: list[Seed]) -> tuple[Table, list[Seed]]:
        """Train a linker on the last round's results, and return what it mines."""
        seeds_file = self._run.work / f"seeds-{number}.json"

        def mine() -> Table:
            say(f"linker: round {number} of learning and mining")
            evidence = Evidence(**table)
            rows = self.unannotated_rows(evidence, seeds)
            forest = Forest(self.forest(evidence, [rows]))
            tally, new_seeds = self._harvest(Linker(forest, evidence))
            write_text(seeds_file, json.dumps(new_seeds))
            return merged(self.bracket_table, tally.table())

        new_table = _kept(self._run.work / f"evidence-{number}.npz", mine)
        return new_table, [Seed(*fields) for fields in json.loads(seeds_file.read_bytes())]

    def _harvest(self, linker: Linker) -> tuple[Tally, list[Seed]]:
        tally, seeds = Tally(), list[Seed]()
        for file in self._counted:
            distinct: dict[str, Seed] = {}
            for text in self._texts_to_count([file]):
                scored = [best_option(rivals) for rivals in linker.options(text, propose(text))]
                tally.add_definitions(text, (o for o, score in scored if score >= _MINED_SCORE))
                if file in self._open and len(distinct) < _SEEDS_PER_FILE:
                    sure = seeds_of(text, (o for o, score in scored if score >= _SEED_SCORE))
                    distinct |= {seed.long.lower(): seed for seed in sure}
            seeds += distinct.values()
        return tally, seeds

    def forest(self, evidence: Evidence, rows: list[Rows]) -> Table:
        return grow_forest(Rows.joined(rows), feature_names(evidence), self._trees)

    def write(
        self,
        path: Path,
        table: Table,
        forests: dict[str, Table],
        gold: list[Path],
        scores: dict[str, float],
    ) -> None:
        listed = [self._glossary_file, *self._lists, *self._label_files]
        facts = self._run.facts([*self._counted, *self._articles, *listed, *gold])
        names = feature_names(Evidence(**table))
        facts |= {"threshold": self.settings.threshold, "scores": scores, "features": names}
        with writing_model(path, "linker", facts) as folder:
            for name, forest in forests.items():
                np.savez_compressed(folder / name, allow_pickle=False, **forest)
            np.savez(folder / EVIDENCE_FILE, allow_pickle=False, **table)


def _kept(path: Path, make: Callable[[], Table]) -> Table:
    """Return the table that an earlier run left at `path`, or make it."""
    if not path.is_file():
        table = make()
        with replacing(path) as scratch:
            np.savez(scratch, allow_pickle=False, **table)
    with np.load(path, allow_pickle=False) as archive:
        return dict(archive)
