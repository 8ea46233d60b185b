"""Recipes of kind "tagger": a small tagger, from labelled sentences and from raw text."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import torch
from pydantic import PositiveInt

from acronymist.errors import InputError
from acronymist.identify.linker.linker import Linker
from acronymist.identify.mentions.undefined import Shapes
from acronymist.identify.tagger_pass.hints import Hinter
from acronymist.system.model_folder import BUNDLED, ModelFolder, is_model
from acronymist.system.progress import say
from acronymist.system.workers import batched
from acronymist.tagging.combining import certainties
from acronymist.tagging.hashing import hashes
from acronymist.tagging.loading import load_tagger
from acronymist.tagging.predictions import PROBABILITIES_SUFFIX
from acronymist.tagging.sentences import Sentence, read_sentences
from acronymist.tagging.small import INTERFACE, NETWORK_FILE, check_interface
from acronymist.tagging.tagger import KINDS, Tagger
from acronymist.training.recipe import Run
from acronymist.training.report import Trials
from acronymist.training.tagger.augment import vary
from acronymist.training.tagger.fit import Example, FitSettings, fit
from acronymist.training.tagger.labels import FinderLabels, read_marked
from acronymist.training.tagger.network import SmallNetwork
from acronymist.training.tagger.teacher import relabelled
from acronymist.training.texts import texts_of

# Most sentences with an acronym define nothing, so only this share of those is kept.
_PLAIN_SHARE = 0.4
_TEACHER_BATCH = 512


@dataclass(frozen=True)
class _Settings(FitSettings):
    train: list[str] = field(default_factory=list)
    marked: list[str] = field(default_factory=list)
    repeats: PositiveInt = 1
    texts: dict[str, PositiveInt] = field(default_factory=dict)
    varied_share: float = 0.0
    teacher: str = ""
    expert: str = ""
    expert_sentences: PositiveInt = 5_000
    expert_answers: str = ""
    start_from: str = ""
    buckets: PositiveInt = 49_152
    dimensions: PositiveInt = 64
    width: PositiveInt = 64
    layers: PositiveInt = 2
    dev: str = ""
    predict: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.expert and not (self.teacher and self.texts):
            raise InputError("an expert needs texts, and a teacher to be in doubt about them")
        if self.expert_answers and not self.expert_answers.endswith(PROBABILITIES_SUFFIX):
            raise InputError(f"expert_answers must name a {PROBABILITIES_SUFFIX} file")


def train(run: Run) -> None:
    """Write the tagger, and its predictions for the files that the recipe names."""
    settings = run.settings(_Settings)
    trials = Trials(run, settings.dev, settings.predict)
    torch.manual_seed(settings.seed)
    network = _first_network(settings)
    teacher = load_tagger(settings.teacher) if settings.teacher else None
    linker = Linker.load()
    shapes = Shapes(linker.evidence)
    hinter = Hinter(linker, shapes)

    files = run.files(settings.train)
    marked = [run.recipe.parent / name for name in settings.marked]
    labelled = [sentence for file in files for sentence in read_sentences(file, labelled=True)]
    labelled += [sentence for file in marked for sentence in read_marked(file)]
    labeller, chance = FinderLabels(shapes), random.Random(settings.seed)
    drawn: list[Sentence] = []
    for pattern, count in settings.texts.items():
        files += (matches := run.files([pattern]))
        drawn += islice(_sentences_of(matches, labeller, settings.varied_share, chance), count)
    examples = _examples(drawn, hinter, teacher)
    if settings.expert:
        answers = Path(settings.expert_answers or run.work / f"expert{PROBABILITIES_SUFFIX}")
        tokens, count = [sentence.tokens for sentence in drawn], settings.expert_sentences
        examples = relabelled(tokens, examples, count, Path(settings.expert), answers)
    examples = _examples(labelled, hinter, teacher) * settings.repeats + examples
    say(f"tagger: {len(examples):,} sentences, {sum(len(e.targets) for e in examples):,} tokens")
    fit(network, examples, settings)

    facts = {**run.facts([*files, *marked]), **INTERFACE, "buckets": network.table.num_embeddings}
    facts["training_data"] = list(dict.fromkeys(facts["training_data"] + _inherited(settings)))
    trials.write_model(
        run.model,
        run.recipe.stem,
        "tagger",
        facts,
        lambda folder: network.export(folder / NETWORK_FILE),
    )


def _first_network(settings: _Settings) -> SmallNetwork:
    if not settings.start_from:
        return SmallNetwork(settings.buckets, settings.dimensions, settings.width, settings.layers)
    folder = ModelFolder.open(_location(settings.start_from), "tagger")
    check_interface(folder)
    return SmallNetwork.load(folder.file(NETWORK_FILE))


def _location(name: str) -> Path:
    return BUNDLED / "tagger" if name == "open" else Path(name)


def _inherited(settings: _Settings) -> list[str]:
    """Return the training data of the models that this one learns from."""
    # An expert whose answers are kept may itself be gone.
    expert = settings.expert if is_model(Path(settings.expert)) else ""
    sources = filter(None, (settings.start_from, settings.teacher, expert))
    manifests = [ModelFolder.open(_location(name), *KINDS).manifest for name in sources]
    return [name for manifest in manifests for name in manifest.get("training_data", ())]


def _sentences_of(
    files: Sequence[Path], labeller: FinderLabels, varied_share: float, chance: random.Random
) -> Iterator[Sentence]:
    texts = list(texts_of(files))
    chance.shuffle(texts)
    for text in texts:
        for sentence in labeller.sentences(text):
            if "B-long" in (sentence.labels or ()) or chance.random() < _PLAIN_SHARE:
                varied = vary(sentence, chance) if chance.random() < varied_share else None
                yield varied or sentence


def _examples(
    sentences: Sequence[Sentence], hinter: Hinter, teacher: Tagger | None = None
) -> list[Example]:
    """Describe the sentences. A teacher's probabilities take the place of their labels."""
    examples: list[Example] = []
    for batch in batched(sentences, _TEACHER_BATCH):
        tokens = [sentence.tokens for sentence in batch]
        hints = list(map(hinter.hints, tokens))
        if teacher:
            targets = teacher.probabilities(tokens, hints)
        else:
            targets = [certainties(sentence.labels or []) for sentence in batch]
        examples += map(Example, map(hashes, tokens), hints, targets)
    return examples
