"""An optimiser that learns much from few steps: Muon (Jordan et al., 2024) beside AdamW.

torch's own Muon works in bfloat16, which most processors only emulate.
"""

from collections.abc import Sequence
from typing import Any

import torch

_MOMENTUM = 0.9
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)


class Muon(torch.optim.AdamW):
    """Moves the `matrices` along their orthogonalised momentum, and the other groups as AdamW."""

    def __init__(
        self, matrices: Sequence[torch.Tensor], groups: Sequence[dict[str, Any]], **defaults: Any
    ) -> None:
        super().__init__([{"params": matrices}, *groups], fused=True, **defaults)

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        """Update all the weights."""
        group = self.param_groups[0]
        for matrix in group["params"]:
            state = self.state[matrix]
            if not state:
                state.update(step=torch.zeros(()), momentum=torch.zeros_like(matrix))
            state["momentum"].lerp_(matrix.grad, 1 - _MOMENTUM)
            direction = _orthogonal(matrix.grad.lerp(state["momentum"], _MOMENTUM))
            matrix.mul_(1 - group["lr"] * group["weight_decay"])
            # This scale makes the step as large as AdamW's, so that one rate suits both.
            matrix.sub_(direction, alpha=group["lr"] * 0.2 * max(matrix.shape) ** 0.5)
            matrix.grad = None
        return super().step(closure)


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    a, b, c = _NEWTON_SCHULZ
    matrix = matrix / (matrix.square().sum().sqrt() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
