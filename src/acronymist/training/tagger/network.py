"""The small tagger's network in torch, and its quantised form in ONNX."""

from pathlib import Path
from typing import Any, Self

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from acronymist.tagging.hashing import FEATURES
from acronymist.tagging.labels import LABELS
from acronymist.tagging.tagger import HINTS

# ONNX stacks an LSTM's gates as input, output, forget, cell; torch as input, forget, cell, output.
_GATE_ORDER = [0, 3, 1, 2]
_OPSET = 17
_IR_VERSION = 8


class SmallNetwork(torch.nn.Module):
    """Summed embeddings beside the hints, layers of bidirectional LSTM, and a linear head."""

    def __init__(self, buckets: int, dimensions: int, width: int, layers: int) -> None:
        super().__init__()
        self.table = torch.nn.EmbeddingBag(buckets, dimensions, mode="sum", sparse=True)
        torch.nn.init.normal_(self.table.weight, std=0.02)
        sizes = [dimensions + len(HINTS), *[2 * width] * (layers - 1)]
        self.layers = torch.nn.ModuleList(
            torch.nn.LSTM(size, width, bidirectional=True) for size in sizes
        )
        self.head = torch.nn.Linear(2 * width, len(LABELS))

    def forward(self, rows: torch.Tensor, hints: torch.Tensor, dropout: float = 0) -> torch.Tensor:
        """Return logits. The first axis of each tensor is the token, the second the sentence."""
        embedded = self.table(rows.flatten(0, 1)).unflatten(0, rows.shape[:2])
        states = torch.cat([_dropped(embedded, dropout), hints], dim=2)
        for layer in self.layers:
            states = _dropped(layer(states)[0], dropout)
        logits: torch.Tensor = self.head(states)
        return logits

    def export(self, file: Path) -> None:
        """Write the network with its matrices in eight bits.

        Only weights are rounded: rounding activations too would make a sentence's labels depend
        on the other sentences of its batch.
        """
        graph = _Graph()
        graph.store("table", self.table.weight)
        picked = graph.add("Cast", graph.add("Gather", "table.int8", "rows"), to=TensorProto.FLOAT)
        scaled = graph.add("Mul", picked, graph.add("Gather", "table.scale", "rows"))
        embedded = graph.add("ReduceSum", scaled, graph.constant(np.array([2])), keepdims=0)
        states = graph.add("Concat", embedded, "hints", axis=2)
        for number, layer in enumerate(self.layers):
            weights = [
                graph.matrix(f"{number}.{name}", _stacked(layer, name))
                for name in ("weight_ih", "weight_hh")
            ]
            biases = torch.cat([_stacked(layer, "bias_ih"), _stacked(layer, "bias_hh")], dim=1)
            inputs = (states, *weights, graph.constant(biases.numpy(), f"{number}.bias"), "lengths")
            both = graph.add(
                "LSTM", *inputs, direction="bidirectional", hidden_size=layer.hidden_size
            )
            side_by_side = graph.add("Transpose", both, perm=[0, 2, 1, 3])
            states = graph.add("Reshape", side_by_side, graph.constant(np.array([0, 0, -1])))
        head = graph.constant(self.head.weight.detach().numpy().T, "head.weight")
        bias = graph.constant(self.head.bias.detach().numpy(), "head.bias")
        graph.add("Softmax", graph.add("Add", graph.add("MatMul", states, head), bias), axis=2)
        graph.save(file)

    @classmethod
    def load(cls, file: Path) -> Self:
        """Read back what `export` wrote, to train it further."""
        stored = {
            tensor.name: torch.tensor(numpy_helper.to_array(tensor))
            for tensor in onnx.load(file).graph.initializer
        }
        for name in [name.removesuffix(".int8") for name in stored if name.endswith(".int8")]:
            stored[name] = stored[f"{name}.int8"] * stored[f"{name}.scale"]
        layers = sum(name.endswith(".weight_hh") for name in stored)
        buckets, dimensions = stored["table"].shape
        network = cls(buckets, dimensions, stored["0.weight_hh"].shape[2], layers)
        state = {
            "table.weight": stored["table"],
            "head.weight": stored["head.weight"].T,
            "head.bias": stored["head.bias"],
        }
        for number in range(layers):
            parts = {name: stored[f"{number}.{name}"] for name in ("weight_ih", "weight_hh")}
            parts["bias_ih"], parts["bias_hh"] = stored[f"{number}.bias"].chunk(2, dim=1)
            for name, directions in parts.items():
                for suffix, gates in zip(("", "_reverse"), directions, strict=True):
                    order = np.argsort(_GATE_ORDER).tolist()
                    state[f"layers.{number}.{name}_l0{suffix}"] = _reordered(gates, order)
        network.load_state_dict(state)
        return network


def _dropped(values: torch.Tensor, share: float) -> torch.Tensor:
    # One mask serves all tokens of a sentence, since drawing one for each is slow on a CPU.
    if not share:
        return values
    return values * ((torch.rand(1, *values.shape[1:]) >= share) / (1 - share))


def _reordered(gates: torch.Tensor, order: list[int]) -> torch.Tensor:
    return torch.cat([gates.chunk(4)[gate] for gate in order])


def _stacked(layer: torch.nn.Module, name: str) -> torch.Tensor:
    directions = (getattr(layer, f"{name}_l0{suffix}").detach() for suffix in ("", "_reverse"))
    return torch.stack([_reordered(gates, _GATE_ORDER) for gates in directions])


class _Graph:
    """An ONNX graph in the making. Its methods return the name of the value that they add."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def constant(self, array: NDArray[Any], name: str = "") -> str:
        name = name or f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def store(self, name: str, weights: torch.Tensor) -> None:
        """Keep the weights as `name.int8`, with a `name.scale` for each row."""
        array = weights.detach().numpy()
        scale = np.maximum(np.abs(array).max(axis=-1, keepdims=True), 1e-8) / 127
        self.constant(np.rint(array / scale).astype(np.int8), f"{name}.int8")
        self.constant(scale, f"{name}.scale")

    def matrix(self, name: str, weights: torch.Tensor) -> str:
        self.store(name, weights)
        return self.add(
            "Mul", self.add("Cast", f"{name}.int8", to=TensorProto.FLOAT), f"{name}.scale"
        )

    def save(self, file: Path) -> None:
        describe = helper.make_tensor_value_info
        inputs = [
            describe("rows", TensorProto.INT32, ["token", "sentence", len(FEATURES)]),
            describe("hints", TensorProto.FLOAT, ["token", "sentence", len(HINTS)]),
            describe("lengths", TensorProto.INT32, ["sentence"]),
        ]
        last = self._nodes[-1].output[0]
        output = describe(last, TensorProto.FLOAT, ["token", "sentence", len(LABELS)])
        graph = helper.make_graph(self._nodes, "tagger", inputs, [output], self._constants)
        opsets = [helper.make_opsetid("", _OPSET)]
        onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION), file)
