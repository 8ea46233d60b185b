"""Recipes of kind "encoders": language models, each fine-tuned alone, and their ensemble."""

import dataclasses
import json
import re
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from acronymist.errors import InputError
from acronymist.system.files import replacing, write_text
from acronymist.system.model_folder import is_model
from acronymist.system.progress import say
from acronymist.tagging.combining import Combiner, Rule
from acronymist.tagging.ensemble import write_ensemble
from acronymist.tagging.sentences import Sentence, read_sentences
from acronymist.training.encoder.export import export, interface_of
from acronymist.training.encoder.finetune import FineTuning
from acronymist.training.encoder.model import Encoder, EncoderSettings
from acronymist.training.recipe import Run
from acronymist.training.report import Trials

_NAME = re.compile(r"\w[\w-]*")
# A run may go on with other values of these.
_CIRCUMSTANCES = ("device", "mixed_precision", "checkpoint_seconds")


@dataclass(frozen=True)
class EncodersRecipe:
    """The recipe's tables. `defaults` holds the settings that the members share."""

    train: list[str]
    members: dict[str, dict[str, Any]]
    dev: str = ""
    predict: list[str] = field(default_factory=list)
    defaults: dict[str, Any] = field(default_factory=dict)
    ensemble: dict[str, Any] = field(default_factory=dict)
    search: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in self.members:
            if not _NAME.fullmatch(name):
                raise InputError(f"member {name!r} must be named by letters, digits and -")
        if not self.members:
            raise InputError("members must name at least one encoder")

    def chosen(self, run: Run) -> dict[str, EncoderSettings]:
        """Return the settings of the members that the run names, or else of all."""
        for name in run.members:
            if name not in self.members:
                raise InputError(f"{run.recipe}: no member {name!r}; use {', '.join(self.members)}")
        return {
            name: run.settings(EncoderSettings, {**self.defaults, **self.members[name]})
            for name in run.members or self.members
        }

    def sentences(self, run: Run) -> list[Sentence]:
        """Read the training data."""
        files = run.files(self.train)
        return [sentence for file in files for sentence in read_sentences(file, labelled=True)]


def train(run: Run) -> None:
    """Finish each member that is not finished, and make an ensemble of all that are."""
    recipe = run.settings(EncodersRecipe)
    rule = run.settings(Rule, recipe.ensemble)
    Combiner(rule, list(recipe.members))
    chosen, sentences = recipe.chosen(run), recipe.sentences(run)
    trials = Trials(run, recipe.dev, recipe.predict)
    facts = run.facts(run.files(recipe.train))
    folders = {name: run.folder / "members" / name for name in recipe.members}
    for name, settings in chosen.items():
        _hold_to(settings, run.work / name)
        if is_model(folders[name]):
            say(f"{name}: already trained")
            continue
        encoder = _fine_tuned(name, settings, sentences, run.work / name)
        described = {**facts, "description": f"{name}, fine-tuned.", **interface_of(encoder)}
        trials.write_model(folders[name], name, "encoder", described, partial(export, encoder))
    finished = {name: folder for name, folder in folders.items() if is_model(folder)}
    if waiting := [name for name in folders if name not in finished]:
        say(f"not trained yet, and so not in the ensemble: {', '.join(waiting)}")
    write_ensemble(run.model, finished, _among(rule, list(folders), list(finished)), facts)


def _hold_to(settings: EncoderSettings, work: Path) -> None:
    """Note the settings of a member's run, and refuse to go on with a run that had others."""
    note = work / "settings.json"
    now = {k: v for k, v in dataclasses.asdict(settings).items() if k not in _CIRCUMSTANCES}
    if note.exists() and len(list(work.iterdir())) > 1:
        # A setting that is newer than the note had its default.
        before = dataclasses.asdict(EncoderSettings(settings.model)) | json.loads(note.read_bytes())
        if changed := [key for key, value in now.items() if before[key] != value]:
            raise InputError(
                f"{work} was trained with another {', '.join(changed)}; "
                "choose another --output, or delete that run"
            )
    write_text(note, json.dumps(now, indent=1) + "\n")


def _fine_tuned(
    name: str, settings: EncoderSettings, sentences: list[Sentence], work: Path
) -> Encoder:
    result = work / "finetuned"
    if result.is_dir():
        say(f"{name}: taking the weights in {result}")
        return Encoder(settings, result)
    encoder = Encoder(settings)
    tuning = FineTuning(encoder, sentences, work)
    tuning.run(name)
    with replacing(result) as scratch:
        encoder.save(scratch)
    tuning.discard_checkpoints()
    return encoder


def _among(rule: Rule, members: list[str], finished: list[str]) -> Rule:
    """Return the rule for the finished members alone."""
    return dataclasses.replace(
        rule,
        weights=rule.weights and [rule.weights[members.index(name)] for name in finished],
        lead=rule.lead if rule.lead in finished else None,
    )
