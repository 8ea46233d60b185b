"""The commands of the acronym, acro, glossaries and nomencl packages."""

import re
from collections.abc import Callable
from typing import NamedTuple

from acronymist.readers.building.prose import Prose
from acronymist.readers.latex.tokens import Stream, Token, keys_and_values, spelling
from acronymist.text.shapes import count_capitals

_USE = re.compile(
    r"""i?ac(?:[slfa]|fi|[sl]u)?(?P<plural>p)?
    | (?:c?gls(?:xtr|entry|fmt)?|acr)(?:short|long|full|first|text|name)?(?P<plurals>pl|plural)?""",
    re.VERBOSE | re.IGNORECASE,
)
_DECLARING = frozenset(
    """acrodef acro newacro newacronym newabbreviation DeclareAcronym newglossaryentry
    nomenclature""".split()
)
_MOST_WORDS_IN_LONG_FORM = 10


class Entry(NamedTuple):
    """What a use of a key shows."""

    text: str
    is_short_form: bool


class Acronyms:
    """Writes declarations into the glossary, and says what each use shows.

    Attributes:
        shown: The entry of each key.
        used_early: The keys that were used before they were declared.
    """

    def __init__(
        self, prose: Prose, plain: Callable[[list[Token]], str], shown: dict[str, Entry]
    ) -> None:
        self.shown = shown
        self.used_early: set[str] = set()
        self._prose = prose
        self._plain = plain

    def declare(self, name: str, stream: Stream) -> bool:
        """If the command `name` declares an entry, take its arguments from the stream."""
        if name not in _DECLARING:
            return False
        key, short, long = _entry(name, stream)
        short_text = self._plain(short)
        long_text = self._plain(long).removesuffix(f" ({short_text})")
        # These two also hold ordinary terms and symbols, with a description for a long form.
        is_acronym = name not in ("newglossaryentry", "nomenclature") or (
            any(count_capitals(word) > 1 for word in short_text.split())
            and len(long_text.split()) <= _MOST_WORDS_IN_LONG_FORM
        )
        self.shown[spelling(key)] = Entry(short_text, is_acronym)
        if is_acronym and short_text and long_text:
            self._prose.declare(short_text, long_text, _first(short).place, _first(long).place)
        return True

    def used(self, call: Token, stream: Stream) -> Entry | None:
        """If `call` uses an entry, take its key from the stream and return what it shows."""
        use = _USE.fullmatch(call.text[1:])
        if use is None or not any(map(stream.comes_next, "{[*")):
            return None
        key = spelling(stream.arguments(1)[0])
        if key not in self.shown:
            self.used_early.add(key)
        entry = self.shown.get(key, Entry(key, not key.islower()))
        return entry._replace(text=f"{entry.text}s") if use["plural"] or use["plurals"] else entry


def _entry(name: str, stream: Stream) -> tuple[list[Token], list[Token], list[Token]]:
    """Return the key, the short form and the long form."""
    key = stream.arguments(1)[0]
    if name in ("newacronym", "newabbreviation"):
        return key, stream.argument(), stream.argument()
    if name in ("DeclareAcronym", "newglossaryentry"):
        values = keys_and_values(stream.argument())
        short = values.get("short") or values.get("name") or key
        return (
            key,
            short,
            values.get("long") or values.get("first") or values.get("description", []),
        )
    return key, stream.option() or key, stream.argument()


def _first(tokens: list[Token]) -> Token:
    return next(
        (token for token in tokens if token.kind == "text" and token.text.strip()), tokens[0]
    )
