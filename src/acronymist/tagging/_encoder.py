"""A fine-tuned encoder that was exported to ONNX."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from acronymist._errors import ModelError
from acronymist._extras import require
from acronymist._folder import ModelFolder
from acronymist.tagging._decoding import valid_labels
from acronymist.tagging._labels import LABELS, Probabilities
from acronymist.tagging._onnx import open_network
from acronymist.tagging._tagger import Hints, Tokens
from acronymist.tagging._windows import Windower

NETWORK_FILE = "encoder.onnx"
TOKENIZER_FILE = "tokenizer.json"


class OnnxNetwork:
    """Piece ids and attention mask in, logits out."""

    def __init__(self, file: Path, pad_id: int) -> None:
        self._session = open_network(file)
        self._shape = self._session.get_inputs()[0].shape
        self._pad_id = pad_id

    def __call__(self, ids: NDArray[np.int64], mask: NDArray[np.int64]) -> NDArray[np.float32]:
        if not isinstance(self._shape[1], int):
            return self._run(ids, mask)
        # Some architectures export only with a fixed shape: one window, of full length.
        padding = ((0, 0), (0, self._shape[1] - ids.shape[1]))
        rows = zip(
            np.pad(ids, padding, constant_values=self._pad_id), np.pad(mask, padding), strict=True
        )
        logits = np.concatenate([self._run(row[None], seen[None]) for row, seen in rows])
        return logits[:, : ids.shape[1]]

    def _run(self, ids: NDArray[np.int64], mask: NDArray[np.int64]) -> NDArray[np.float32]:
        logits: NDArray[np.float32] = self._session.run(None, {"ids": ids, "mask": mask})[0]
        return logits


class EncoderTagger:
    """Runs a model folder of kind "encoder"."""

    needs_hints = False

    def __init__(self, folder: ModelFolder) -> None:
        require("encoders", "tokenizers")
        from tokenizers import Tokenizer

        if folder["labels"] != list(LABELS):
            raise ModelError(f"{folder.path}: its labels are not {', '.join(LABELS)}")
        self._windower = Windower(
            Tokenizer.from_file(str(folder.file(TOKENIZER_FILE))),
            length=folder["max_length"],
            overlap=folder["windows"],
            pad_id=folder["pad_id"],
            unknown_id=folder["unknown_id"],
        )
        self._network = OnnxNetwork(folder.file(NETWORK_FILE), folder["pad_id"])

    def probabilities(
        self, sentences: Sequence[Tokens], hints: Sequence[Hints] | None
    ) -> list[Probabilities]:
        """Return the label probabilities of each sentence's tokens."""
        return self._windower.probabilities(sentences, self._network)

    def labels(self, sentences: Sequence[Tokens], hints: Sequence[Hints] | None) -> list[list[str]]:
        """Return the labels of each sentence's tokens."""
        return [valid_labels(rows) for rows in self.probabilities(sentences, hints)]
