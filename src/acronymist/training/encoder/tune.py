"""Searching for an encoder's settings with Optuna."""

import dataclasses
import random
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any

import optuna
from optuna.trial import TrialState
from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from acronymist.errors import InputError
from acronymist.evaluation.tags import score_tags
from acronymist.system.progress import say
from acronymist.tagging.decoding import valid_labels
from acronymist.tagging.sentences import Sentence
from acronymist.training.encoder.finetune import FineTuning, split_off
from acronymist.training.encoder.model import Encoder, EncoderSettings
from acronymist.training.encoder.train import EncodersRecipe
from acronymist.training.recipe import Run

_FINISHED = (TrialState.COMPLETE, TrialState.PRUNED)


@dataclass(frozen=True)
class _Space:
    """The `[search]` table: choices for two settings, and the lowest and highest of two more."""

    trials: PositiveInt = 20
    sentences: NonNegativeInt = 0
    held_out_share: Annotated[float, Field(gt=0, lt=1)] = 0.1
    max_length: list[PositiveInt] = field(
        default_factory=lambda: [128, 256, 300, 350, 400, 450, 512]
    )
    batch_size: list[PositiveInt] = field(default_factory=lambda: [8, 16, 32])
    learning_rate: list[PositiveFloat] = field(default_factory=lambda: [1e-5, 2e-4])
    epochs: list[PositiveInt] = field(default_factory=lambda: [2, 20])

    def __post_init__(self) -> None:
        if not (self.max_length and self.batch_size):
            raise InputError("search.max_length and search.batch_size must each list a choice")
        for name in ("learning_rate", "epochs"):
            if len(ends := getattr(self, name)) != 2 or ends[0] > ends[1]:
                raise InputError(f"search.{name} must be [lowest, highest]")

    def draw(self, trial: optuna.Trial) -> dict[str, Any]:
        return {
            "max_length": trial.suggest_categorical("max_length", self.max_length),
            "batch_size": trial.suggest_categorical("batch_size", self.batch_size),
            "learning_rate": trial.suggest_float(
                "learning_rate", self.learning_rate[0], self.learning_rate[1], log=True
            ),
            "epochs": trial.suggest_int("epochs", self.epochs[0], self.epochs[1]),
        }


def search(run: Run, trials: int | None = None) -> Iterator[str]:
    """Search for each member in turn, and yield its best settings as a table of a recipe."""
    if run.table.get("kind") != "encoders":
        raise InputError(f'{run.recipe}: only a recipe of kind "encoders" can be tuned')
    recipe = run.settings(EncodersRecipe)
    space = run.settings(_Space, recipe.search)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    sentences = recipe.sentences(run)
    if 0 < space.sentences < len(sentences):
        sentences = random.Random(0).sample(sentences, space.sentences)
    for name, settings in recipe.chosen(run).items():
        best = _Search(run, name, settings, space, sentences).finish(trials or space.trials)
        lines = [f"[members.{name}]  # trial {best.number}, held-out F1 {best.value:.2f}"]
        lines += [f"{key} = {value:.3g}" for key, value in best.params.items()]
        yield "\n".join(lines)


class _Search:
    """One member's study. It lives in an SQLite file, and so outlasts the process."""

    def __init__(
        self,
        run: Run,
        name: str,
        settings: EncoderSettings,
        space: _Space,
        sentences: list[Sentence],
    ) -> None:
        self._name, self._settings, self._space = name, settings, space
        self._work = run.folder / "search" / name
        self._training, self._held_out = split_off(sentences, space.held_out_share, 0)
        self._work.mkdir(parents=True, exist_ok=True)
        self._study = optuna.create_study(
            storage=f"sqlite:///{self._work.resolve() / 'study.sqlite'}",
            study_name=name,
            direction="maximize",
            pruner=optuna.pruners.MedianPruner(n_startup_trials=2),
            load_if_exists=True,
        )
        searched = {**dataclasses.asdict(space), "trials": None, "model": settings.model}
        if self._study.user_attrs.get("searched", searched) != searched:
            raise InputError(f"{self._work} holds a different search; choose another --output")
        self._study.set_user_attr("searched", searched)

    def finish(self, trials: int) -> optuna.trial.FrozenTrial:
        """Run trials until so many are done, and return the best."""
        study = self._study
        # A trial that is still marked as running was killed; its settings get another turn.
        for killed in study.get_trials(states=[TrialState.RUNNING]):
            study.tell(killed.number, state=TrialState.FAIL)
            study.enqueue_trial(killed.params)
        # A resumed search must not draw the same settings again.
        seed = self._settings.seed + len(study.trials)
        study.sampler = optuna.samplers.TPESampler(n_startup_trials=5, seed=seed)
        study.optimize(self._score, max(0, trials - len(study.get_trials(states=_FINISHED))))
        return study.best_trial

    def _score(self, trial: optuna.Trial) -> float:
        drawn = self._space.draw(trial)
        title = f"{self._name} trial {trial.number}"
        shown = ", ".join(f"{key} {value:.3g}" for key, value in drawn.items())
        encoder = Encoder(dataclasses.replace(self._settings, **drawn))
        scores = []

        def judge(epoch: int) -> None:
            rows = encoder.probabilities([sentence.tokens for sentence in self._held_out])
            gold = [sentence.labels or [] for sentence in self._held_out]
            scores.append(score_tags(gold, map(valid_labels, rows)).macro.f1)
            trial.report(scores[-1], epoch)
            if epoch < drawn["epochs"] and trial.should_prune():
                say(f"{title}: {shown}: pruned after epoch {epoch} at F1 {scores[-1]:.2f}")
                raise optuna.TrialPruned

        scratch = self._work / "trial"
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            FineTuning(encoder, self._training, scratch).run(title, judge)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
        say(f"{title}: {shown}: F1 {scores[-1]:.2f}")
        return scores[-1]
