"""Several taggers that answer as one, and the folder that holds them."""

import dataclasses
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from acronymist.errors import InputError, ModelError
from acronymist.system.model_folder import ModelFolder, writing_model
from acronymist.tagging.combining import Combiner, Rule
from acronymist.tagging.labels import LABELS, Probabilities
from acronymist.tagging.tagger import KINDS, Hints, Tagger, Tokens

_MEMBERS = "members"


class EnsembleTagger:
    """Combines its members, in their order, by a rule."""

    def __init__(self, members: Mapping[str, Tagger], rule: Rule) -> None:
        self._members = list(members.values())
        self._combiner = Combiner(rule, list(members))
        self.needs_hints = any(member.needs_hints for member in self._members)

    def probabilities(
        self, sentences: Sequence[Tokens], hints: Sequence[Hints] | None
    ) -> list[Probabilities]:
        """Return the label probabilities of each sentence's tokens."""
        return [self._combiner.probabilities(views) for views in self._views(sentences, hints)]

    def labels(self, sentences: Sequence[Tokens], hints: Sequence[Hints] | None) -> list[list[str]]:
        """Return the labels of each sentence's tokens."""
        return [self._combiner.labels(views) for views in self._views(sentences, hints)]

    def _views(
        self, sentences: Sequence[Tokens], hints: Sequence[Hints] | None
    ) -> Iterator[Sequence[Probabilities]]:
        answers = [
            member.probabilities(sentences, hints if member.needs_hints else None)
            for member in self._members
        ]
        return zip(*answers, strict=True)


def read_ensemble(folder: ModelFolder) -> tuple[dict[str, Path], Rule]:
    """Return the folders of an ensemble's members, by name, and its rule."""
    try:
        members = {name: folder.path / _MEMBERS / name for name in folder["members"]}
        rule = Rule(**folder["rule"])
        Combiner(rule, list(members))
    except (TypeError, InputError) as error:
        raise ModelError(f"{folder.path}: damaged model ({error})") from None
    for name in members:
        folder.file(f"{_MEMBERS}/{name}/model.json")
    return members, rule


def write_ensemble(
    path: Path, members: Mapping[str, Path], rule: Rule, facts: Mapping[str, Any] | None = None
) -> None:
    """Write a folder that holds the members. It inherits their licences and training data."""
    Combiner(rule, list(members))
    manifests = [ModelFolder.open(member, *KINDS).manifest for member in members.values()]
    licences = [manifest.get("licence") or "not stated" for manifest in manifests]
    data = [name for manifest in manifests for name in manifest.get("training_data", ())]
    described = {
        "description": f"An ensemble of {', '.join(members)}.",
        "licence": "; ".join(dict.fromkeys(licences)),
        "training_data": list(dict.fromkeys(data)),
        **(facts or {}),
        "labels": list(LABELS),
        "members": list(members),
        "rule": dataclasses.asdict(rule),
    }
    with writing_model(path, "ensemble", described) as folder:
        for name, member in members.items():
            shutil.copytree(member, folder / _MEMBERS / name, copy_function=_link_or_copy)


def _link_or_copy(source: str, target: str) -> None:
    # An encoder takes half a gigabyte. Model files are replaced, never edited, so links are safe.
    if source.endswith(".onnx"):
        with suppress(OSError):
            os.link(source, target)
            return
    shutil.copyfile(source, target)


def named(paths: Sequence[Path]) -> dict[str, Path]:
    """Name members after their files: `bert.dev.npz`, `members/bert` and `bert/model` are bert."""
    members: dict[str, Path] = {}
    for path in paths:
        whole = Path(os.path.abspath(path))  # noqa: PTH100 - a link keeps its own name
        stem = whole.parent.name if whole.name == "model" else whole.name.partition(".")[0]
        name = stem or "member"
        while name in members:
            name += "+"
        members[name] = path
    return members
