"""Exporting a fine-tuned encoder to ONNX, so that it runs without torch."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from acronymist._errors import ModelError
from acronymist.tagging._encoder import NETWORK_FILE, TOKENIZER_FILE, run_network
from acronymist.tagging._labels import LABELS
from acronymist.tagging._onnx import open_network
from acronymist.training._encoder import Encoder

_TOLERANCE = 1e-2


class _Logits(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> Any:
        return self.model(input_ids=ids, attention_mask=mask).logits


class _BandedLogits(torch.nn.Module):
    """A Longformer as a RoBERTa in which each piece sees only its neighbours.

    With no global attention the two are the same, and Longformer's chunks do not survive export.
    """

    def __init__(self, longformer: Any) -> None:
        super().__init__()
        settings = {k: v for k, v in longformer.config.to_dict().items() if k != "model_type"}
        self.reach = max(longformer.config.attention_window) // 2
        self.model = transformers.RobertaForTokenClassification(
            transformers.RobertaConfig(**settings)
        )
        weights = longformer.state_dict().items()
        self.model.load_state_dict(
            {k.replace("longformer.", "roberta."): v for k, v in weights if "_global." not in k}
        )

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> Any:
        places = torch.arange(ids.shape[1])
        seen = ((places[:, None] - places).abs() <= self.reach) & mask[:, None, None, :].bool()
        return self.model(input_ids=ids, attention_mask=torch.where(seen, 0.0, -1e9)).logits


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
    original = _Logits(encoder.model.cpu()).eval()
    is_longformer = encoder.model.config.model_type == "longformer"
    file, length = folder / NETWORK_FILE, encoder.windower.length
    axes = {0: "window", 1: "piece"}
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        # The tracing exporter is much quicker than the newer one; its result is checked below.
        torch.onnx.export(
            _BandedLogits(encoder.model).eval() if is_longformer else original,
            tuple(map(torch.from_numpy, _probe(encoder, [length, length - 1]))),
            file,
            input_names=["ids", "mask"],
            output_names=["logits"],
            dynamic_axes={"ids": axes, "mask": axes, "logits": axes},
            dynamo=False,
        )
        ids, mask = _probe(encoder, [length - 1, length // 3, 3])
        wanted = original(torch.from_numpy(ids), torch.from_numpy(mask)).numpy()
    found = run_network(open_network(file), ids, mask)
    if not np.allclose(found[mask == 1], wanted[mask == 1], atol=_TOLERANCE):
        raise ModelError(f"{encoder.settings.model}: its ONNX export answers differently from it")
    encoder.windower.tokenizer.save(str(folder / TOKENIZER_FILE))


def _probe(encoder: Encoder, lengths: list[int]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return windows of random pieces, padded to the longest."""
    mask = (np.arange(max(lengths)) < np.array(lengths)[:, None]).astype(np.int64)
    pieces = np.random.default_rng(0).integers(5, len(encoder.tokenizer), size=mask.shape)
    return np.where(mask, pieces, encoder.windower.pad_id), mask
