"""A phrase as the generators read it."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from acronymist.errors import InputError
from acronymist.text.folding import LIGATURES

MAX_CHARACTERS = 500


class Phrase(NamedTuple):
    """Cleaned text, and for each of its characters the index in the text as it was given."""

    text: str
    sources: Sequence[int]


def clean(written: str) -> Phrase:
    """Compose accents, split ligatures, drop what is invisible and collapse white space."""
    if written.isascii() and written.isprintable() and written == " ".join(written.split()):
        return Phrase(written, range(len(written)))
    characters: list[str] = []
    sources: list[int] = []
    for index, character in _visible(written):
        if characters:
            composed = unicodedata.normalize("NFC", characters[-1] + character)
            if len(composed) == 1:
                characters[-1] = composed
                continue
        if character != " " or (characters and characters[-1] != " "):
            characters.append(character)
            sources.append(index)
    text = "".join(characters).rstrip()
    return Phrase(text, sources[: len(text)])


def _visible(written: str) -> Iterator[tuple[int, str]]:
    for index, character in enumerate(written):
        category = unicodedata.category(character)
        if character.isspace():
            yield index, " "
        elif category == "Pd":
            yield index, "-"
        elif category not in ("Cc", "Cf", "Cs"):
            for part in unicodedata.normalize("NFC", character.translate(LIGATURES)):
                yield index, part


def check(text: str, role: str, max_characters: int) -> None:
    """Refuse a text that is too long, or of which no short form can be made."""
    if not isinstance(text, str):
        raise TypeError(f"the {role} must be a str, not {type(text).__name__}")
    if len(text) > max_characters:
        raise InputError(
            f"the {role} has {len(text):,} characters, and the limit is {max_characters:,}; "
            "raise it with --max-characters (max_characters in Python)"
        )
    if not text.strip():
        raise InputError(f"the {role} is empty")
    if not any(map(str.isalnum, text)):
        raise InputError(f"the {role} {text!r} has no letter or digit")


def upper(character: str) -> str:
    """Return the capital of a character, as one character: `ß` gives `S`."""
    return character.upper()[0]


def lower(character: str) -> str:
    """Return the small form of a character, as one character."""
    return character.lower()[0]
