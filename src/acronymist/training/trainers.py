"""Which module trains which kind of recipe, and which models it calls on."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from acronymist.errors import InputError
from acronymist.system.model_folder import check_replaceable
from acronymist.training.recipe import Run

# Each module has a `train(run)` that writes `run.model`. They are named, since torch loads slowly.
_TRAINERS = {
    "checker": "resources.checker",
    "encoders": "encoder.train",
    "generator": "generator.train",
    "inventory": "senses.inventory",
    "lexicon": "resources.lexicon",
    "linker": "linker.train",
    "memm": "generator.memm",
    "senses": "senses.train",
    "tagger": "tagger.train",
    "tiebreaker": "resources.tiebreaker",
    "translated": "translated.train",
    "vectors": "resources.vectors",
}

# The models of the package, in the order of their building, each with those that it needs.
# Each has a recipe, and a kind, of its own name.
SHIPPED: dict[str, tuple[str, ...]] = {
    "lexicon": (),
    "linker": ("lexicon",),
    "translated": ("lexicon", "linker"),
    "vectors": (),
    "inventory": ("lexicon", "linker", "translated", "vectors"),
    "senses": ("lexicon", "linker", "vectors", "inventory"),
    "tagger": ("lexicon", "linker"),
    "generator": ("lexicon", "linker"),
    "tiebreaker": ("lexicon", "linker", "generator"),
}
# It learns from whole analyses, and so from all the others.
SHIPPED["checker"] = tuple(SHIPPED)


def train_model(run: Run) -> Path:
    """Train the recipe's model, and return its folder."""
    kind = run.table.get("kind")
    if not isinstance(kind, str) or kind not in _TRAINERS:
        raise InputError(f"{run.recipe}: kind must be one of {', '.join(_TRAINERS)}, not {kind!r}")
    if run.members and kind != "encoders":
        raise InputError(f"{run.recipe}: a recipe of kind {kind!r} has no members")
    check_replaceable(run.model)
    trainer = import_module(f"acronymist.training.{_TRAINERS[kind]}")
    trainer.train(replace(run, upstream=SHIPPED.get(kind, ())))
    return run.model
