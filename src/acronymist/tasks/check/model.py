"""The model behind `check`: who knows which short form, and what each signal is worth."""

import gzip
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from acronymist.inventory.vectors import default_vectors, unit, words_of
from acronymist.system.model_folder import BUNDLED, ModelFolder
from acronymist.tasks.check.findings import Signals

KIND = "checker"
USAGE_FILE = "usage.tsv.gz"
FIELDS_FILE = "fields.npz"
# That file has a row for each of a field's sources, and under this name what they all share.
MIDDLE = "middle"

_CHARACTERS_FOR_TOPIC = 60_000


class Usage(NamedTuple):
    """For each field, how many documents of the corpus use a short form, and how many define it."""

    used: dict[str, int]
    defined: dict[str, int]


class Model:
    """A folder of kind "checker".

    Attributes:
        threshold: The score from which a finding is a warning.
        documents: How many documents of each field were counted.
        names: The short forms that are proper names.
        known: Those that each field's readers know.
    """

    def __init__(self, location: Path) -> None:
        folder = ModelFolder.open(location, KIND)
        self.threshold: float = folder["threshold"]
        self.documents: dict[str, int] = folder["documents"]
        self.weights: Mapping[str, Mapping[str, float]] = folder["weights"]
        self.names = frozenset(folder["names"].split())
        self.known = {field: frozenset(forms.split()) for field, forms in folder["known"].items()}
        self._sharpness: float = folder["sharpness"]
        self._topics = folder.arrays(FIELDS_FILE)
        self._middle = self._topics.pop(MIDDLE)
        lines = gzip.decompress(folder.file(USAGE_FILE).read_bytes()).decode().splitlines()
        self._usage = dict(line.split("\t") for line in lines)

    def score(self, question: str, signals: Signals) -> float:
        """Return the probability that an editor would act, by logistic regression."""
        weights = self.weights[question]
        odds = weights["bias"] + sum(
            weights.get(name, 0) * value for name, value in signals.items()
        )
        return 1 / (1 + math.exp(-odds))

    def usage(self, form: str) -> Usage:
        """Return what the corpus does with a short form."""
        counts = list(map(int, self._usage.get(form, "").split())) or [0] * 2 * len(self.documents)
        used, defined = (dict(zip(self.documents, counts[at::2], strict=True)) for at in (0, 1))
        return Usage(used, defined)

    def fields_of(self, text: str) -> dict[str, float]:
        """Return the share that each field has in a text's topic."""
        step = len(text) // _CHARACTERS_FOR_TOPIC + 1
        sample = " ".join(text[at : at + 1000] for at in range(0, len(text), 1000 * step))
        topic = unit(default_vectors().topic(dict.fromkeys(words_of(sample), 1)) - self._middle)
        fits = np.exp([self._sharpness * (each @ topic).max() for each in self._topics.values()])
        return dict(zip(self._topics, (fits / fits.sum()).tolist(), strict=True))


@cache
def default_model() -> Model:
    """Return the model in the package."""
    return Model(BUNDLED / KIND)
