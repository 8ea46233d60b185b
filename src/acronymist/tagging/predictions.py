"""Prediction files: the shared task's `{id, predictions}` rows, or label probabilities."""

import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from acronymist.errors import InputError
from acronymist.system.encoding import read_text
from acronymist.system.files import note_input, replacing
from acronymist.tagging.combining import Combiner, Rule, certainties
from acronymist.tagging.decoding import valid_labels
from acronymist.tagging.labels import LABELS, Probabilities
from acronymist.tagging.sentences import check_labels, json_rows

FORMAT_VERSION = 1
PROBABILITIES_SUFFIX = ".npz"

# Probabilities are stored as whole numbers of this many parts, which compress well.
_PARTS = 10_000

RowId = str | int


@dataclass(frozen=True)
class Predictions:
    """A tagger's answers for the rows of a data file. They hold no tokens."""

    ids: list[RowId]
    probabilities: list[Probabilities]
    labels: list[list[str]]

    @classmethod
    def of_probabilities(cls, ids: Sequence[RowId], rows: Sequence[Probabilities]) -> Self:
        """Take the likeliest valid sequences as the labels."""
        return cls(list(ids), list(rows), [valid_labels(each) for each in rows])

    @classmethod
    def of_labels(cls, ids: Sequence[RowId], labels: Sequence[list[str]]) -> Self:
        """Take the labels as certain."""
        return cls(list(ids), [certainties(each) for each in labels], list(labels))

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read either kind of file."""
        if path.suffix == PROBABILITIES_SUFFIX:
            return cls.of_probabilities(*_read_probabilities(path))
        text = read_text(path)
        rows = json_rows(text, path)
        ids = [row.get("id", number) for number, row in enumerate(rows, 1)]
        for row_id, row in zip(ids, rows, strict=True):
            if "predictions" not in row:
                raise InputError(f'{path}: row {row_id} has no "predictions"')
            check_labels(row["predictions"], f"{path}: row {row_id}")
        return cls.of_labels(ids, [row["predictions"] for row in rows])

    def as_json(self) -> str:
        """Return the shared task's JSON, a row on each line."""
        rows = (
            json.dumps({"id": row_id, "predictions": labels})
            for row_id, labels in zip(self.ids, self.labels, strict=True)
        )
        return "[\n" + ",\n".join(rows) + "\n]\n"

    def write_probabilities(self, path: Path) -> None:
        """Write a compressed `.npz` file."""
        joined = np.concatenate([np.zeros((0, len(LABELS))), *self.probabilities])
        with replacing(path) as scratch:
            np.savez_compressed(
                scratch,
                format=FORMAT_VERSION,
                labels=LABELS,
                ids=np.frombuffer(json.dumps(self.ids).encode(), np.uint8),
                lengths=np.array([len(rows) for rows in self.probabilities], np.int32),
                probabilities=np.rint(joined.T * _PARTS).astype(np.uint16, order="C"),
            )

    def arranged(self, ids: Sequence[RowId], lengths: Sequence[int], name: str) -> "Predictions":
        """Return the rows with these ids, in their order; no row may be missing, spare or amiss."""
        order: Sequence[int] = range(len(ids))
        if self.ids != list(ids):
            places = {row_id: place for place, row_id in enumerate(self.ids)}
            if missing := [row_id for row_id in ids if row_id not in places]:
                raise InputError(f"{name}: row {missing[0]} is missing ({len(missing)} in all)")
            order = [places[row_id] for row_id in ids]
            if len(self.ids) != len(ids) or len(set(order)) != len(ids):
                raise InputError(f"{name}: its {len(self.ids)} rows are not the {len(ids)} wanted")
        for place, length in zip(order, lengths, strict=True):
            check_labels(self.labels[place], f"{name}: row {self.ids[place]}", length)
        return Predictions(
            list(ids), [self.probabilities[n] for n in order], [self.labels[n] for n in order]
        )


def combine(members: dict[str, Predictions], rule: Rule) -> Predictions:
    """Return the ensemble's predictions, in the first member's order of rows."""
    combiner = Combiner(rule, list(members))
    first = next(iter(members.values()))
    lengths = [len(labels) for labels in first.labels]
    arranged = [each.arranged(first.ids, lengths, name) for name, each in members.items()]
    views = list(zip(*(each.probabilities for each in arranged), strict=True))
    return Predictions(
        first.ids, list(map(combiner.probabilities, views)), list(map(combiner.labels, views))
    )


def _read_probabilities(path: Path) -> tuple[list[RowId], list[Probabilities]]:
    note_input(path)
    damaged = InputError(f"{path}: not a file of label probabilities, or a damaged one")
    try:
        with np.load(path, allow_pickle=False) as stored:
            version = int(stored["format"])
            if version == FORMAT_VERSION:
                ids = json.loads(stored["ids"].tobytes())
                lengths, parts = stored["lengths"], stored["probabilities"]
    except (ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile, zlib.error):
        raise damaged from None
    if version != FORMAT_VERSION:
        raise InputError(
            f"{path}: prediction format {version} is unknown to this release, "
            f"which reads format {FORMAT_VERSION}"
        )
    if len(ids) != len(lengths) or parts.shape != (len(LABELS), lengths.sum()):
        raise damaged
    joined = (parts.T / _PARTS).astype(np.float32)
    return ids, np.split(joined, np.cumsum(lengths))[:-1]
