"""Exporting a fine-tuned encoder to ONNX, so that it runs without torch."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from acronymist.errors import ModelError
from acronymist.tagging.encoder import NETWORK_FILE, TOKENIZER_FILE, run_network
from acronymist.tagging.labels import LABELS
from acronymist.tagging.onnx import open_network
from acronymist.tagging.tagger import HINTS
from acronymist.tagging.windows import Inputs
from acronymist.training.encoder.model import Encoder, logits_of

_TOLERANCE = 1e-2


class _Logits(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(
        self, ids: torch.Tensor, mask: torch.Tensor, hints: torch.Tensor | None = None
    ) -> Any:
        return logits_of(self.model, ids, mask, hints)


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
        if hasattr(longformer, "hint_embedding"):
            self.model.hint_embedding = longformer.hint_embedding
        weights = longformer.state_dict().items()
        self.model.load_state_dict(
            {k.replace("longformer.", "roberta."): v for k, v in weights if "_global." not in k}
        )

    def forward(
        self, ids: torch.Tensor, mask: torch.Tensor, hints: torch.Tensor | None = None
    ) -> Any:
        places = torch.arange(ids.shape[1])
        seen = ((places[:, None] - places).abs() <= self.reach) & mask[:, None, None, :].bool()
        return logits_of(self.model, ids, torch.where(seen, 0.0, -1e9), hints)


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
        **({"hints": list(HINTS)} if encoder.settings.hints else {}),
    }


def export(encoder: Encoder, folder: Path) -> None:
    """Write the network and the tokenizer, and check that the network answers as torch does."""
    original = _Logits(encoder.model.cpu()).eval()
    is_longformer = encoder.model.config.model_type == "longformer"
    file, length = folder / NETWORK_FILE, encoder.windower.length
    axes = {0: "window", 1: "piece"}
    inputs = _probe(encoder, [length, length - 1])
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        # The tracing exporter is much quicker than the newer one; its result is checked below.
        torch.onnx.export(
            _BandedLogits(encoder.model).eval() if is_longformer else original,
            tuple(map(torch.from_numpy, inputs.values())),
            file,
            input_names=list(inputs),
            output_names=["logits"],
            dynamic_axes=dict.fromkeys([*inputs, "logits"], axes),
            dynamo=False,
        )
        inputs = _probe(encoder, [length - 1, length // 3, 3])
        wanted = original(*map(torch.from_numpy, inputs.values())).numpy()
    found, mask = run_network(open_network(file), inputs), inputs["mask"]
    if not np.allclose(found[mask == 1], wanted[mask == 1], atol=_TOLERANCE):
        raise ModelError(f"{encoder.settings.model}: its ONNX export answers differently from it")
    encoder.windower.tokenizer.save(str(folder / TOKENIZER_FILE))


def _probe(encoder: Encoder, lengths: list[int]) -> Inputs:
    """Return windows of random pieces, padded to the longest."""
    mask = (np.arange(max(lengths)) < np.array(lengths)[:, None]).astype(np.int64)
    chance = np.random.default_rng(0)
    pieces = chance.integers(5, len(encoder.tokenizer), size=mask.shape)
    inputs: Inputs = {"ids": np.where(mask, pieces, encoder.windower.pad_id), "mask": mask}
    if encoder.settings.hints:
        inputs["hints"] = chance.random((*mask.shape, len(HINTS)), np.float32)
    return inputs
