"""What a small tagger sees of a token: hashes of its word, its shape and its affixes."""

import re
import struct
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

# The shape comes first: training hides the others at times, as if the word were new.
FEATURES = ("shape", "word", "prefix", "suffix", "ending")

_MAX_CHARACTERS = 40
_ROW = struct.Struct(f"={len(FEATURES)}I")
_EXCESS = re.compile(r"(?<=xxx)x+|(?<=X{6})X+|(?<=dd)d+")


def hashes(tokens: Sequence[str]) -> NDArray[np.uint32]:
    """Return a row for each token, with a column for each of FEATURES."""
    rows = b"".join([_row(token[:_MAX_CHARACTERS]) for token in tokens])
    return np.frombuffer(rows, np.uint32).reshape(-1, len(FEATURES))


@lru_cache(maxsize=1 << 15)
def _row(token: str) -> bytes:
    word = token.lower()
    values = (_shape(token), word, word[:3], word[-3:], token[-1:])
    return _ROW.pack(
        *(crc32(value.encode("utf-8", "replace"), seed) for seed, value in enumerate(values))
    )


def _shape(token: str) -> str:
    """Return `Xxxx` for `Markov`, and `XXXx` for `CNNs`."""
    kinds = [
        "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in token
    ]
    return _EXCESS.sub("", "".join(kinds))
