"""The multilingual sentence encoder that says what words mean. Only training asks it."""

import json
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

from acronymist.system.files import replacing
from acronymist.system.progress import say
from acronymist.system.workers import batched

_WORDS_PER_BATCH = 256


class Teacher:
    """An encoder with a unigram tokenizer, whose vectors are kept in the folder `work`."""

    def __init__(self, name: str, work: Path) -> None:
        self._name = name
        self._kept = work / f"vectors-{Path(name).name}.npz"
        self._tokenizer = AutoTokenizer.from_pretrained(name)

    def pieces(self) -> dict[str, float]:
        """Return the log-probability of each piece of the tokenizer; `▁` marks a word's start."""
        return dict(json.loads(self._tokenizer.backend_tokenizer.to_str())["model"]["vocab"])

    def vectors(self, words: list[str]) -> NDArray[np.float32]:
        """Return a vector for each word."""
        known: dict[str, NDArray[np.float16]] = {}
        if self._kept.is_file():
            with np.load(self._kept, allow_pickle=False) as archive:
                known = dict(zip(archive["words"].tolist(), archive["vectors"], strict=True))
        if missing := [word for word in dict.fromkeys(words) if word not in known]:
            say(f"translated: asking the teacher about {len(missing):,} words")
            known |= self._encode(missing)
            with replacing(self._kept) as scratch:
                np.savez(scratch, words=list(known), vectors=list(known.values()))
        return np.array([known[word] for word in words], np.float32)

    @torch.inference_mode()
    def _encode(self, words: list[str]) -> dict[str, NDArray[np.float16]]:
        model = AutoModel.from_pretrained(self._name).eval()
        ids = dict(zip(words, self._tokenizer(words)["input_ids"], strict=True))
        vectors: dict[str, NDArray[np.float16]] = {}
        # Words of one length need no padding.
        for _, alike in groupby(sorted(words, key=lambda w: len(ids[w])), lambda w: len(ids[w])):
            for batch in batched(alike, _WORDS_PER_BATCH):
                states = model(torch.tensor([ids[word] for word in batch])).last_hidden_state
                vectors |= dict(zip(batch, states.mean(1).half().numpy(), strict=True))
        return vectors
