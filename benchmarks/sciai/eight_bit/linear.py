"""Linear layers that multiply in eight bits while they train. Weights stay in full precision."""

import ctypes
import functools
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import torch

_COLUMN_MULTIPLE = 16
_ROUNDING_ERROR = 0.02


@functools.cache
def _library() -> ctypes.CDLL:
    source = Path(__file__).with_name("product.c")
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder) / "product.so"
        flags = ["-O3", "-mavx2", "-mfma", "-fno-strict-aliasing", "-shared", "-fPIC"]
        subprocess.run(["gcc", *flags, source, "-o", built], check=True)
        library = ctypes.CDLL(str(built))
    address, number = ctypes.c_void_p, ctypes.c_long
    library.packed_bytes.argtypes, library.packed_bytes.restype = [number] * 2, number
    library.pack.argtypes = [address, *[number] * 4, ctypes.c_int, address]
    library.multiply.argtypes = [*[address] * 3, *[number] * 3, address]
    return library


def _packed(matrix: torch.Tensor, *, shifted: bool) -> torch.Tensor:
    tiles = torch.empty(_library().packed_bytes(*matrix.shape), dtype=torch.uint8)
    _library().pack(matrix.data_ptr(), *matrix.shape, *matrix.stride(), shifted, tiles.data_ptr())
    return tiles


def product(
    left: torch.Tensor, right: torch.Tensor, bias: torch.Tensor | None = None
) -> torch.Tensor:
    """Return `left @ right.T + bias` to about 2%. `right` has a multiple of 16 rows."""
    out = torch.empty(len(left), len(right))
    left_tiles, right_tiles = _packed(left, shifted=True), _packed(right, shifted=False)
    _library().multiply(
        left_tiles.data_ptr(),
        right_tiles.data_ptr(),
        None if bias is None else bias.data_ptr(),
        *out.shape,
        left.shape[1],
        out.data_ptr(),
    )
    return out


class _Linear(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any, rows: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None
    ) -> torch.Tensor:
        context.save_for_backward(rows, weight)
        return product(rows, weight, bias)

    @staticmethod
    def backward(context: Any, slope: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        rows, weight = context.saved_tensors
        of_rows, of_weight, of_bias = context.needs_input_grad
        kept = _steep_rows(slope)
        steep = slope.index_select(0, kept)
        gradients: list[torch.Tensor | None] = [None, None, None]
        if of_rows:
            gradients[0] = torch.zeros_like(rows).index_copy_(0, kept, product(steep, weight.T))
        if of_weight:
            gradients[1] = product(steep.T, rows.index_select(0, kept).T)
        if of_bias:
            gradients[2] = steep.sum(0)
        return tuple(gradients)


def _steep_rows(slope: torch.Tensor) -> torch.Tensor:
    """Leave out the tokens whose gradients, all together, are as small as the rounding error."""
    lengths, order = torch.linalg.vector_norm(slope, dim=1).sort()
    sums = lengths.double().square().cumsum(0)
    return order[int((sums < _ROUNDING_ERROR**2 * sums[-1]).sum()) :]


def forward(layer: torch.nn.Linear, inputs: torch.Tensor) -> torch.Tensor:
    """Stand in for `torch.nn.Linear.forward`."""
    fits = not any(size % _COLUMN_MULTIPLE for size in layer.weight.shape)
    plain = inputs.is_cpu and inputs.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")
    if not (layer.training and fits and plain):
        return torch.nn.functional.linear(inputs, layer.weight, layer.bias)
    rows = _Linear.apply(inputs.reshape(-1, layer.in_features), layer.weight, layer.bias)
    return rows.view(*inputs.shape[:-1], layer.out_features)
