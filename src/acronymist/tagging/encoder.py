"""A fine-tuned encoder that was exported to ONNX."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acronymist.errors import ModelError
from acronymist.system.extras import require
from acronymist.system.model_folder import ModelFolder
from acronymist.tagging.decoding import valid_labels
from acronymist.tagging.labels import LABELS, Probabilities
from acronymist.tagging.onnx import open_network
from acronymist.tagging.tagger import HINTS, Hints, Tokens
from acronymist.tagging.windows import Inputs, Windower

NETWORK_FILE = "encoder.onnx"
TOKENIZER_FILE = "tokenizer.json"


def run_network(session: Any, inputs: Inputs) -> NDArray[np.float32]:
    """Return the logits of each piece."""
    logits: NDArray[np.float32] = session.run(None, inputs)[0]
    return logits


class EncoderTagger:
    """Runs a model folder of kind "encoder"."""

    def __init__(self, folder: ModelFolder) -> None:
        require("encoders", "tokenizers")
        from tokenizers import Tokenizer

        if folder["labels"] != list(LABELS):
            raise ModelError(f"{folder.path}: its labels are not {', '.join(LABELS)}")
        self.needs_hints = "hints" in folder.manifest
        if self.needs_hints and folder["hints"] != list(HINTS):
            raise ModelError(f"{folder.path}: its hints are not this release's; train it again")
        self._windower = Windower(
            Tokenizer.from_file(str(folder.file(TOKENIZER_FILE))),
            length=folder["max_length"],
            overlap=folder["windows"],
            pad_id=folder["pad_id"],
            unknown_id=folder["unknown_id"],
        )
        self._network = partial(run_network, open_network(folder.file(NETWORK_FILE)))

    def probabilities(
        self, sentences: Sequence[Tokens], hints: Sequence[Hints] | None
    ) -> list[Probabilities]:
        """Return the label probabilities of each sentence's tokens."""
        wanted = hints if self.needs_hints else None
        return self._windower.probabilities(sentences, self._network, wanted)

    def labels(self, sentences: Sequence[Tokens], hints: Sequence[Hints] | None) -> list[list[str]]:
        """Return the labels of each sentence's tokens."""
        return [valid_labels(rows) for rows in self.probabilities(sentences, hints)]
