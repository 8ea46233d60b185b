"""What the two kinds of generator store alike."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

WEIGHTS_FILE = "weights.npz"


def pack_names(names: Sequence[str]) -> NDArray[np.uint8]:
    """Store feature names as lines of UTF-8, which load much faster than an array of strings."""
    return np.frombuffer("\n".join(names).encode(), np.uint8)


def unpack_names(packed: NDArray[np.uint8]) -> list[str]:
    """Read what `pack_names` gave."""
    return packed.tobytes().decode().split("\n") if packed.size else []
