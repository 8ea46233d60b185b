"""The few array operations that NumPy and torch spell differently.

The encoder is written once, over these, and training replaces them with torch's.
"""

from typing import Any

import numpy as np

Array = Any


class Arrays:
    """The operations, in NumPy."""

    tanh: Any = staticmethod(np.tanh)

    def of(self, array: Array) -> Array:
        """Take in a NumPy array."""
        return array

    def relu(self, values: Array) -> Array:
        """Set what is negative to zero, in place."""
        return np.maximum(values, 0, out=values)

    def linear(self, values: Array, weight: Array, bias: Array) -> Array:
        """Apply an affine map to the last axis."""
        flat = values.reshape(-1, len(weight)).dot(weight)
        flat += bias
        return flat.reshape(len(values), -1, len(bias))

    def embed(self, table: Array, numbers: Array) -> Array:
        """Sum the table's rows over the last axis of `numbers`."""
        return np.add.reduce(table.take(numbers.transpose(2, 0, 1), 0))

    def window(self, values: Array) -> Array:
        """Join each row to the rows before and after it."""
        phrases, rows, width = values.shape
        padded = np.zeros((phrases, rows + 2, width), values.dtype)
        padded[:, 1:-1] = values
        # The three rows of a window lie side by side already.
        return np.ndarray(
            (phrases, rows, 3 * width), values.dtype, padded, 0, padded.strides
        ).copy()

    def normalise(self, values: Array) -> Array:
        """Scale each row to a root mean square of 1."""
        return values * (np.vecdot(values, values) / values.shape[-1] + 1e-5)[..., None] ** -0.5

    def dropout(self, values: Array) -> Array:
        """Drop some values at random, in training only."""
        return values


NUMPY = Arrays()
