"""What the commands that work on analyses share."""

from collections.abc import Mapping
from typing import Any

import acronymist
from acronymist.cli.inputs import Inputs

_READING = ("text_field", "id_field", "max_characters", "max_member_bytes", "encoding", "root")


def make_finder(options: Mapping[str, Any]) -> "acronymist.Finder":
    """Return the finder that a command's options ask for."""
    file, limit = options["glossary"], options["max_member_bytes"]
    return acronymist.Finder(
        tagger=options["tagger"],
        linker=options.get("linker"),
        fast=options["fast"],
        min_score=options.get("min_score"),
        glossary=acronymist.read_glossary(file, max_member_bytes=limit) if file else None,
        language=options.get("language"),
        max_characters=options["max_characters"],
    )


def make_inputs(paths: list[str], options: Mapping[str, Any]) -> Inputs:
    """Return the inputs that a command's options ask for."""
    reading = {name: options[name] for name in (*_READING, "language")}
    return Inputs(paths, together=options["together"], name=options["stdin_filename"], **reading)
