"""The generator's network in torch: its first weights, and the operations that it runs on."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional

from acronymist.generation.arrays import Array, Arrays
from acronymist.generation.features import Vocabulary
from acronymist.generation.network import Batch, Encoder, Network, layer_sizes, table_sizes
from acronymist.training.generator.forward import log_probabilities
from acronymist.training.generator.muon import Muon

# Most fragments are seldom touched, and need larger steps than a layer does.
_FRAGMENT_RATE = 2.0
_FIRST_SPREAD = {"letter_shapes": 0.2, "word_shapes": 0.2, "fragments": 0.03, "symbols": 0.5}


class _TorchArrays(Arrays):
    tanh = staticmethod(torch.tanh)

    def __init__(self, dropout: float) -> None:
        self._dropout = dropout

    def of(self, array: Array) -> Array:
        tensor = torch.from_numpy(array)
        return tensor.long() if np.issubdtype(array.dtype, np.integer) else tensor

    def relu(self, values: Array) -> Array:
        return values.relu()

    def linear(self, values: Array, weight: Array, bias: Array) -> Array:
        return functional.linear(values, weight.T, bias)

    def embed(self, table: Array, numbers: Array) -> Array:
        bags = self.of(numbers).flatten(0, 1)
        return functional.embedding_bag(bags, table, mode="sum").view(*numbers.shape[:2], -1)

    def window(self, values: Array) -> Array:
        padded = functional.pad(values, (0, 0, 1, 1))
        return torch.cat([padded[:, :-2], values, padded[:, 2:]], -1)

    def normalise(self, values: Array) -> Array:
        return values * (values.square().mean(-1, keepdim=True) + 1e-5).rsqrt()

    def dropout(self, values: Array) -> Array:
        return functional.dropout(values, self._dropout)


class TrainableNetwork(torch.nn.Module):
    """Holds the weights while they are learned."""

    def __init__(
        self, vocabulary: Vocabulary, width: int, fragment_width: int, dropout: float
    ) -> None:
        super().__init__()
        self._vocabulary, self._dropout = vocabulary, dropout
        first = {
            name: torch.randn(size) * _FIRST_SPREAD[name]
            for name, size in table_sizes(vocabulary, width, fragment_width).items()
        }
        for name, (inputs, outputs) in layer_sizes(width, fragment_width).items():
            # Blocks start near the identity, and choices near even.
            spread = (0.1 if name.endswith("_out") else 0.7) * inputs**-0.5
            first[name] = torch.randn(inputs, outputs) * spread
            first[name + "_bias"] = torch.zeros(outputs)
        self.weights = {name: torch.nn.Parameter(values) for name, values in first.items()}
        for name, weight in self.weights.items():
            self.register_parameter("weight_" + name, weight)

    def forward(self, batch: Batch, shorts: Sequence[str]) -> Array:
        """Return the log-probability of each short form."""
        encodings = Encoder(self.weights, _TorchArrays(self._dropout))(batch)
        return log_probabilities(self.weights, encodings, shorts, self._dropout)

    def optimizer(self, weight_decay: float) -> Muon:
        """Return an optimiser whose groups have a `rate`, relative to the learning rate."""
        others = dict(self.weights)
        groups = [{"params": [others.pop("fragments")], "rate": _FRAGMENT_RATE}]
        matrices = [others.pop(n) for n in self.weights if n + "_bias" in self.weights]
        groups.append({"params": list(others.values())})
        return Muon(matrices, groups, betas=(0.9, 0.99), weight_decay=weight_decay)

    def finished(self) -> Network:
        """Return the network as it runs without torch."""
        weights = {name: weight.detach().numpy() for name, weight in self.weights.items()}
        return Network(self._vocabulary, weights)
