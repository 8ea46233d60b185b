"""The sentence encoder that the reader of contexts learns from."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

from acronymist.errors import ModelError
from acronymist.system.files import replacing
from acronymist.system.progress import progress

_BATCH = 128
_MAX_PIECES = 64


class Teacher:
    """An encoder whose mean output stands for a text. What it has read is kept in `cache`."""

    def __init__(self, name: str, cache: Path) -> None:
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name)
            self._model = AutoModel.from_pretrained(name).eval()
        except OSError as error:
            raise ModelError(f"cannot load the encoder {name} ({error})") from None
        self._cache = cache / f"{Path(name).name}.npz"

    def whole_words(self) -> list[str]:
        """Return the words that are one piece to it, and so those that it knows best."""
        return sorted(word for word in self._tokenizer.get_vocab() if word.isalpha())

    def read(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Return the unit vector of each text."""
        known: dict[str, NDArray[np.float16]] = {}
        if self._cache.exists():
            with np.load(self._cache) as saved:
                known = dict(zip(json.loads(saved["texts"].item()), saved["vectors"], strict=True))
        if new := sorted(set(texts) - known.keys()):
            new.sort(key=lambda text: len(self._tokenizer.tokenize(text)))
            with progress("teacher", -(-len(new) // _BATCH)) as advance:
                for start in range(0, len(new), _BATCH):
                    batch = new[start : start + _BATCH]
                    known.update(zip(batch, self._encoded(batch), strict=True))
                    advance("")
            self._cache.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._cache, rewrites=True) as scratch, scratch.open("wb") as file:
                np.savez(file, texts=json.dumps([*known]), vectors=np.stack([*known.values()]))
        return np.stack([known[text] for text in texts]).astype(np.float32)

    @torch.inference_mode()
    def _encoded(self, texts: list[str]) -> NDArray[np.float16]:
        pieces = self._tokenizer(
            texts, padding=True, truncation=True, max_length=_MAX_PIECES, return_tensors="pt"
        )
        outputs = self._model(**pieces).last_hidden_state * pieces["attention_mask"][..., None]
        return np.asarray(torch.nn.functional.normalize(outputs.sum(1)), np.float16)
