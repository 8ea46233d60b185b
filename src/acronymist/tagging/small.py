"""A small tagger: hashed embeddings and hints, read by a bidirectional LSTM."""

from collections.abc import Sequence

import numpy as np

from acronymist.errors import ModelError
from acronymist.system.model_folder import ModelFolder
from acronymist.tagging.batching import batches_of_like_length
from acronymist.tagging.decoding import valid_labels
from acronymist.tagging.hashing import FEATURES, hashes
from acronymist.tagging.labels import LABELS, Probabilities
from acronymist.tagging.onnx import open_network
from acronymist.tagging.tagger import HINTS, Hints, Tokens

NETWORK_FILE = "tagger.onnx"

# The manifest names what goes in and what comes out, and this release must mean the same.
INTERFACE = {"features": list(FEATURES), "hints": list(HINTS), "labels": list(LABELS)}

_TOKENS_PER_BATCH = 1024


def check_interface(folder: ModelFolder) -> None:
    """Refuse a small tagger that was trained on other inputs or labels."""
    for key, names in INTERFACE.items():
        if folder[key] != names:
            raise ModelError(f"{folder.path}: its {key} are not this release's; train it again")


class SmallTagger:
    """Runs a model folder of kind "tagger"."""

    needs_hints = True

    def __init__(self, folder: ModelFolder) -> None:
        check_interface(folder)
        self._buckets: int = folder["buckets"]
        self._session = open_network(folder.file(NETWORK_FILE))

    def probabilities(
        self, sentences: Sequence[Tokens], hints: Sequence[Hints] | None
    ) -> list[Probabilities]:
        """Return the label probabilities of each sentence's tokens."""
        assert hints is not None
        answers = [np.zeros((0, len(LABELS)), np.float32)] * len(sentences)
        lengths = [len(tokens) for tokens in sentences]
        for batch in batches_of_like_length(lengths, _TOKENS_PER_BATCH):
            shape = (lengths[batch[-1]], len(batch))
            rows = np.zeros((*shape, len(FEATURES)), np.int32)
            hinted = np.zeros((*shape, len(HINTS)), np.float32)
            for column, index in enumerate(batch):
                rows[: lengths[index], column] = hashes(sentences[index]) % self._buckets
                hinted[: lengths[index], column] = hints[index]
            counts = np.array([lengths[index] for index in batch], np.int32)
            [output] = self._session.run(None, {"rows": rows, "hints": hinted, "lengths": counts})
            for column, index in enumerate(batch):
                answers[index] = output[: lengths[index], column]
        return answers

    def labels(self, sentences: Sequence[Tokens], hints: Sequence[Hints] | None) -> list[list[str]]:
        """Return the labels of each sentence's tokens."""
        return [valid_labels(rows) for rows in self.probabilities(sentences, hints)]
