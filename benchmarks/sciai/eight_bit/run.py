"""Run the `acronymist` command with layers that train more quickly on an AVX2 processor."""

import linear
import numpy as np
import torch

from acronymist.cli import main


def dropout(layer: torch.nn.Dropout, inputs: torch.Tensor) -> torch.Tensor:
    """Stand in for `torch.nn.Dropout.forward`, which draws 64 random bits for each number."""
    if not (layer.training and inputs.is_cpu and 0 < layer.p < 1):
        return torch.nn.functional.dropout(inputs, layer.p, layer.training)
    count, seed = inputs.numel(), int(torch.randint(2**62, ()))
    draws = np.random.SFC64(seed).random_raw(count // 4 + 1).view(np.uint16)[:count]
    scales = (draws >= round(layer.p * 2**16)) * np.float32(1 / (1 - layer.p))
    return inputs * torch.from_numpy(scales).view(inputs.shape).to(inputs.dtype)


if __name__ == "__main__":
    torch.nn.Linear.forward = linear.forward
    torch.nn.Dropout.forward = dropout
    main()
