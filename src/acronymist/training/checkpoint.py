"""Saving a training run midway, so that a killed one goes on where it stopped."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from acronymist.errors import ModelError
from acronymist.system.files import replacing


@dataclass
class RunState:
    """How far a run is."""

    step: int = 0
    best_loss: float = float("inf")
    epochs_without_gain: int = 0
    # The state of the `GradScaler`, in a run that scales its loss.
    scaler: dict[str, Any] = field(default_factory=dict)


def trainable_weights(model: torch.nn.Module) -> dict[str, torch.Tensor]:
    """Return the weights that training changes."""
    return {name: weight.data for name, weight in model.named_parameters() if weight.requires_grad}


def save_checkpoint(
    path: Path, model: torch.nn.Module, optimizer: torch.optim.Optimizer, state: RunState
) -> None:
    """Write the weights, the optimiser's moments and the run's state."""
    tensors = {f"weight/{name}": weight for name, weight in trainable_weights(model).items()}
    for index, moments in optimizer.state_dict()["state"].items():
        tensors |= {f"moment/{index}/{name}": value for name, value in moments.items()}
    with replacing(path) as scratch:
        save_file(tensors, scratch, {"state": json.dumps(asdict(state))})


def load_checkpoint(
    path: Path, model: torch.nn.Module, optimizer: torch.optim.Optimizer
) -> RunState:
    """Restore what `save_checkpoint` wrote."""
    try:
        tensors = load_file(path)
        with safe_open(path, "pt") as stored:
            state = RunState(**json.loads(stored.metadata()["state"]))
    except SafetensorError as error:
        raise ModelError(f"{path}: damaged checkpoint ({error}); delete it to start anew") from None
    for name, weight in trainable_weights(model).items():
        weight.copy_(tensors.pop(f"weight/{name}"))
    moments: dict[int, dict[str, torch.Tensor]] = {}
    for key, value in tensors.items():
        _, index, name = key.split("/")
        moments.setdefault(int(index), {})[name] = value
    optimizer.load_state_dict({**optimizer.state_dict(), "state": moments})
    return state
