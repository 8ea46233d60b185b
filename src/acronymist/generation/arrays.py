"""The few array operations that NumPy and torch spell differently.

The network and the forward algorithm are written once, over these. Training replaces them with
torch's, so what is trained is exactly what runs.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

Array = Any


class Arrays:
    """The operations, in NumPy."""

    exp: Any = staticmethod(np.exp)
    log: Any = staticmethod(np.log)
    tanh: Any = staticmethod(np.tanh)

    def of(self, array: Array) -> Array:
        """Take in a NumPy array."""
        return array

    def relu(self, values: Array) -> Array:
        """Set what is negative to zero, in place."""
        return np.maximum(values, 0, out=values)

    def within(self, values: Array, bound: float) -> Array:
        """Clip values to between `-bound` and `bound`."""
        return np.minimum(np.maximum(values, -bound), bound)

    def join(self, parts: Sequence[Array]) -> Array:
        """Concatenate along the last axis."""
        return np.concatenate(parts, -1)

    def split(self, values: Array, columns: Sequence[slice]) -> Sequence[Array]:
        """Cut the last axis into neighbouring parts."""
        return [values[..., part] for part in columns]

    def linear(self, values: Array, weight: Array, bias: Array) -> Array:
        """Apply an affine map to the last axis."""
        flat = values.reshape(-1, len(weight)) @ weight
        flat += bias
        return flat.reshape(*values.shape[:-1], -1)

    def embed(self, table: Array, numbers: Array) -> Array:
        """Sum the table's rows over the last axis of `numbers`."""
        return table.take(numbers.transpose(2, 0, 1), axis=0).sum(0)

    def pick(self, values: Array, columns: Array) -> Array:
        """Return `values[b, i, columns[b, i, j]]`, where `columns` may have one row for all `i`."""
        phrases, rows, width = values.shape
        return values.take(np.arange(0, values.size, width).reshape(phrases, rows, 1) + columns)

    def window(self, values: Array) -> Array:
        """Join each row to the rows before and after it."""
        phrases, rows, width = values.shape
        joined = np.zeros((phrases, rows, 3, width), values.dtype)
        joined[:, 1:, 0] = values[:, :-1]
        joined[:, :, 1] = values
        joined[:, :-1, 2] = values[:, 1:]
        return joined.reshape(phrases, rows, -1)

    def normalise(self, values: Array) -> Array:
        """Scale each row to a root mean square of 1."""
        return values * (np.vecdot(values, values) / values.shape[-1] + 1e-5)[..., None] ** -0.5

    def dropout(self, values: Array) -> Array:
        """Drop some values at random, in training only."""
        return values


NUMPY = Arrays()
