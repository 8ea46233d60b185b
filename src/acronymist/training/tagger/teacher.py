"""A slow teacher, which is asked only about doubtful sentences and whose answers are kept."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from acronymist.system.progress import progress, say
from acronymist.system.workers import batched
from acronymist.tagging.labels import Probabilities
from acronymist.tagging.loading import load_tagger
from acronymist.tagging.predictions import Predictions, RowId
from acronymist.tagging.tagger import Tokens
from acronymist.training.tagger.fit import Example

_BATCH = 256


def relabelled(
    sentences: Sequence[Tokens], examples: Sequence[Example], count: int, expert: Path, file: Path
) -> list[Example]:
    """Return the examples, with the expert's targets for the `count` that are least sure.

    Its answers are kept in `file`, without tokens, and only those that are missing are asked for.
    """
    keys, answers = list(map(_key, sentences)), _stored(file)
    by_doubt = sorted(range(len(keys)), key=lambda place: _sureness(examples[place]))
    if unasked := [place for place in by_doubt[:count] if keys[place] not in answers]:
        say(f"expert: {len(unasked):,} sentences are not in {file}")
        tagger = load_tagger(expert)
        batches = list(batched(sorted(unasked, key=lambda place: len(sentences[place])), _BATCH))
        with progress("expert", len(batches)) as advance:
            for batch in batches:
                rows = tagger.probabilities(
                    [sentences[place] for place in batch],
                    [examples[place].hints for place in batch],
                )
                answers.update(zip((keys[place] for place in batch), rows, strict=True))
                Predictions(list(answers), list(answers.values()), []).write_probabilities(file)
                advance("")
        # The file rounds them, and a later run must learn the same.
        answers = _stored(file)
    return [
        example._replace(targets=answers.get(key, example.targets))
        for key, example in zip(keys, examples, strict=True)
    ]


def _stored(file: Path) -> dict[RowId, Probabilities]:
    if not file.exists():
        return {}
    stored = Predictions.read(file)
    return dict(zip(stored.ids, stored.probabilities, strict=True))


def _key(tokens: Tokens) -> str:
    return hashlib.blake2b(json.dumps(list(tokens)).encode(), digest_size=8).hexdigest()


def _sureness(example: Example) -> float:
    return float(example.targets.max(axis=1).min(initial=1))
