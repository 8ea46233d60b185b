"""Exporting a fine-tuned encoder to ONNX, so that it runs without torch."""

import logging
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from acronymist._errors import ModelError
from acronymist.tagging._encoder import NETWORK_FILE, TOKENIZER_FILE, OnnxNetwork
from acronymist.tagging._labels import LABELS
from acronymist.training._encoder import Encoder

_TOLERANCE = 1e-2


class _Logits(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> Any:
        return self.model(input_ids=ids, attention_mask=mask).logits


def interface_of(encoder: Encoder) -> dict[str, Any]:
    """Return what the manifest must say for the exported encoder to be fed as in training."""
    windower = encoder.windower
    return {
        "labels": list(LABELS),
        "base_model": encoder.settings.model if not Path(encoder.settings.model).exists() else "",
        "max_length": windower.length,
        "windows": windower.overlap,
        "pad_id": windower.pad_id,
        "unknown_id": windower.unknown_id,
    }


def export(encoder: Encoder, folder: Path) -> None:
    """Write the network and the tokenizer, and check that the network answers as torch does."""
    module = _Logits(encoder.model.cpu()).eval()
    file, length = folder / NETWORK_FILE, encoder.windower.length
    # Longformer cuts its input into chunks, and a trace holds good for one number of them only.
    fixed = hasattr(encoder.model.config, "attention_window")
    ids, mask = _probe(encoder, [length] if fixed else [length, length - 1])
    axes = {0: "window", 1: "piece"}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            module,
            (torch.from_numpy(ids), torch.from_numpy(mask)),
            file,
            input_names=["ids", "mask"],
            output_names=["logits"],
            dynamic_axes=None if fixed else {"ids": axes, "mask": axes, "logits": axes},
            dynamo=False,
        )
        ids, mask = _probe(encoder, [length // 2, length // 3, 3])
        wanted = module(torch.from_numpy(ids), torch.from_numpy(mask)).numpy()
    found = OnnxNetwork(file, encoder.windower.pad_id)(ids, mask)
    if not np.allclose(found[mask == 1], wanted[mask == 1], atol=_TOLERANCE):
        raise ModelError(f"{encoder.settings.model}: its ONNX export answers differently from it")
    encoder.windower.tokenizer.save(str(folder / TOKENIZER_FILE))


def _probe(encoder: Encoder, lengths: list[int]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return windows of random pieces, padded to the longest."""
    mask = (np.arange(max(lengths)) < np.array(lengths)[:, None]).astype(np.int64)
    pieces = np.random.default_rng(0).integers(5, len(encoder.tokenizer), size=mask.shape)
    return np.where(mask, pieces, encoder.windower.pad_id), mask
