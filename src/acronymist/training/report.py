"""Trying a finished tagger on the files that its recipe names."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from acronymist.evaluation.tags import score_tags
from acronymist.identify.linker.linker import Linker
from acronymist.identify.tagger_pass.runner import Tagging
from acronymist.system.model_folder import writing_model
from acronymist.system.progress import say
from acronymist.tagging.predictions import PROBABILITIES_SUFFIX, Predictions
from acronymist.tagging.sentences import read_sentences
from acronymist.training.recipe import Run


class Trials:
    """The `dev` file, which is scored, and the `predict` files, which are only tagged.

    They are read at once, so that a mistake in one costs no training.
    """

    def __init__(self, run: Run, dev: str, predict: Sequence[str]) -> None:
        self._folder = run.folder / "predictions"
        self._linker = Linker.load()
        self._dev = run.files([dev] if dev else [])
        self._sentences = {
            file: read_sentences(file, labelled=file in self._dev)
            for file in [*self._dev, *run.files(predict)]
        }

    def write_model(
        self,
        path: Path,
        name: str,
        kind: str,
        facts: Mapping[str, Any],
        export: Callable[[Path], None],
    ) -> None:
        """Write a model whose card has the scores of the very files that `export` makes."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self._folder.parent) as scratch:
            draft = Path(scratch) / "model"
            with writing_model(draft, kind, facts) as folder:
                export(folder)
                weights = [file.name for file in folder.iterdir()]
            scores = self._predict(draft, name)
            with writing_model(path, kind, {**facts, "scores": scores}) as folder:
                for file in weights:
                    (draft / file).replace(folder / file)

    def _predict(self, model: Path, name: str) -> dict[str, float]:
        tagging = Tagging(model, self._linker)
        scores = {}
        for file, sentences in self._sentences.items():
            predictions = Predictions.of_probabilities(
                [sentence.id for sentence in sentences],
                tagging.probabilities([sentence.tokens for sentence in sentences]),
            )
            predictions.write_probabilities(
                self._folder / f"{name}.{file.stem}{PROBABILITIES_SUFFIX}"
            )
            if file in self._dev:
                score = score_tags([s.labels or [] for s in sentences], predictions.labels).macro
                scores[f"F1 on {file.parent.name}/{file.name}"] = round(score.f1, 2)
                say(f"{name}: F1 {score.f1:.2f} on {file.name}")
        return scores
