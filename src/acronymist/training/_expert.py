"""A slow teacher, which is asked only about doubtful sentences and whose answers are kept."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from acronymist._parallel import batched
from acronymist._progress import progress, say
from acronymist.tagging._labels import Probabilities
from acronymist.tagging._loading import load_tagger
from acronymist.tagging._predictions import Predictions, RowId
from acronymist.tagging._tagger import Tokens
from acronymist.training._small_fit import Example

_BATCH = 256


class Expert:
    """The tagger in `folder`, and the file of its answers, which holds no tokens."""

    def __init__(self, folder: Path, answers: Path) -> None:
        self._folder = folder
        self._file = answers
        self._answers = _stored(answers)

    def relabelled(
        self, sentences: Sequence[Tokens], examples: Sequence[Example], count: int
    ) -> list[Example]:
        """Return the examples, with the expert's targets for the `count` that are least sure."""
        keys = list(map(_key, sentences))
        by_doubt = sorted(range(len(keys)), key=lambda place: _sureness(examples[place]))
        unasked = [place for place in by_doubt[:count] if keys[place] not in self._answers]
        if unasked:
            say(f"expert: {len(unasked):,} sentences are not in {self._file}")
            unasked.sort(key=lambda place: len(sentences[place]))
            self._ask([(sentences[place], examples[place]) for place in unasked])
        return [
            example._replace(targets=self._answers.get(key, example.targets))
            for key, example in zip(keys, examples, strict=True)
        ]

    def _ask(self, questions: list[tuple[Tokens, Example]]) -> None:
        tagger = load_tagger(self._folder)
        batches = list(batched(questions, _BATCH))
        with progress("expert", len(batches)) as advance:
            for batch in batches:
                sentences = [tokens for tokens, _ in batch]
                answers = tagger.probabilities(sentences, [example.hints for _, example in batch])
                self._answers.update(zip(map(_key, sentences), answers, strict=True))
                self._save()
                advance("")
        # The file rounds them, and a later run must learn the same.
        self._answers = _stored(self._file)

    def _save(self) -> None:
        rows = list(self._answers.values())
        Predictions(list(self._answers), rows, labels=[]).write_probabilities(self._file)


def _stored(file: Path) -> dict[RowId, Probabilities]:
    if not file.exists():
        return {}
    stored = Predictions.read(file)
    return dict(zip(stored.ids, stored.probabilities, strict=True))


def _key(tokens: Tokens) -> str:
    return hashlib.blake2b(json.dumps(list(tokens)).encode(), digest_size=8).hexdigest()


def _sureness(example: Example) -> float:
    return float(example.targets.max(axis=1).min(initial=1))
