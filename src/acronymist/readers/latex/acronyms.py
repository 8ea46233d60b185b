r"""What `\ac`, `\gls` and their kin put in the text: the short form, marked."""

import re
from contextlib import nullcontext

from acronymist._source_map import SourceRange
from acronymist.readers.building.prose import SPACE
from acronymist.readers.latex import commands as known
from acronymist.readers.latex.acronym_commands import Use, use_of
from acronymist.readers.latex.entries import Entry
from acronymist.readers.latex.macros import Macros
from acronymist.readers.latex.page import Page
from acronymist.readers.latex.stream import Stream
from acronymist.readers.latex.tokens import Token, names, spelling

_MODIFIER = re.compile(r"\+$")
_WITH_OWN_TEXT = ("disp", "link", "hyperlink")
_FIELDS = {"desc": "description", "alt": "alt", "symbol": "symbol"} | {
    f"user{numeral}": f"user{number}"
    for number, numeral in enumerate("i ii iii iv v vi".split(), 1)
}


class Acronyms:
    """Prints the uses of entries.

    Attributes:
        used_early: The keys that were used before they were declared.
        commands: What to do at the commands that change what a use prints.
    """

    def __init__(self, page: Page, macros: Macros, entries: dict[str, Entry]) -> None:
        self.used_early: set[str] = set()
        self._page = page
        self._macros = macros
        self._entries = entries
        self._being_printed: set[str] = set()
        self._unset: set[str] = set()
        self.commands = known.handlers(
            {
                "glsresetall glslocalresetall acresetall": self._restart,
                "acused glsunset glslocalunset glsunsetall glslocalunsetall": self._set_used,
                "acreset glsreset glslocalreset": self._reset,
                "glsxtrp Glsxtrp GLSxtrp": self._use_of_field,
            }
        )

    def use(self, call: Token, stream: Stream) -> bool:
        """If `call` uses an entry, take its arguments from the stream and print it."""
        use = use_of(call.name)
        if use is None or self._page.is_hidden:
            return False
        if not (stream.take_match(_MODIFIER) or stream.comes_next("{", "[", "*")):
            return False
        options, argument = stream.options(), stream.argument()
        key = spelling(self._macros.expanded(argument))
        if key not in self._entries:
            self.used_early.add(key)
            if use.is_shortcut:
                stream.push(argument)
                return True
        if use.form in _WITH_OWN_TEXT:
            text = next(iter(options), []) if use.form == "hyperlink" else stream.argument()
            self._print_with_text(key, text, stream.place_of(call))
            return True
        insert = stream.option() if use.takes_insert and stream.touches("[") else None
        if use.has_article:
            self._page.prose.add("A " if call.name[0] == "I" else "a ", stream.place_of(call))
        self._print(key, use, stream.place_of(call))
        stream.push(insert or [])
        return True

    def mention_uses(self, tokens: list[Token]) -> None:
        """Print the short forms that are used in maths or a drawing, which is itself left out."""
        if not any(use_of(token.text[1:]) for token in tokens if token.kind == "command"):
            return
        stream = Stream(tokens, self._page)
        for token in stream:
            if token.kind == "command" and (use := use_of(token.name)) and stream.touches("{"):
                key = spelling(stream.argument())
                if key not in self._entries:
                    self.used_early.add(key)
                elif self._entries[key].is_acronym:
                    self._page.prose.gap(SPACE)
                    self._print(key, use, stream.place_of(token))

    def _use_of_field(self, call: Token, stream: Stream) -> None:
        form, key = map(spelling, stream.arguments(2))
        if not self._page.is_hidden:
            self._print(key, Use(form.removesuffix("pl"), form[-2:] == "pl"), stream.place_of(call))

    def _print(self, key: str, use: Use, place: SourceRange) -> None:
        entry = self._entries.get(key) or Entry(key, not key.islower(), f"{key}s")
        prose, text = self._page.prose, entry.plural if use.is_plural else entry.text
        if (
            field := entry.fields.get(_FIELDS.get(use.form, ""))
        ) and key not in self._being_printed:
            # An entry's description may use the entry itself.
            self._being_printed.add(key)
            prose.add(self._page.plain(field), place)
            self._being_printed.discard(key)
        elif self._page.is_plain:
            long = entry.long + "s" * use.is_plural if entry.long else text
            full = f"{long} ({text})" if entry.long else text
            prose.add({"long": long, "desc": long, "full": full}.get(use.form, text), place)
        elif entry.is_acronym:
            start = prose.position
            with prose.within("spelt-out") if self._spells(key, entry, use) else nullcontext():
                prose.add(text, place)
            prose.mark(start)
        else:
            prose.add(text, place)

    def _spells(self, key: str, entry: Entry, use: Use) -> bool:
        if key in self._entries and not entry.long:
            return False
        if use.form in ("", "first"):
            return entry.is_introduced and (use.form == "first" or key not in self._unset)
        return use.form in ("long", "full", "desc")

    def _print_with_text(self, key: str, text: list[Token], place: SourceRange) -> None:
        """Print the author's own words for an entry. The short form follows, as it is used."""
        entry, shown = self._entries.get(key), self._page.plain(text)
        if not text or (entry and shown in (entry.text, entry.plural)):
            self._print(key, Use("short", bool(entry and shown == entry.plural)), place)
            return
        self._page.read(text)
        if entry and entry.is_acronym and entry.text not in shown and not self._page.is_plain:
            self._page.prose.gap(SPACE)
            self._print(key, Use("short", False), place)

    def _restart(self, call: Token, stream: Stream) -> None:
        stream.options()
        self._unset.clear()
        if not self._page.is_hidden:
            self._page.prose.note("restart")

    def _set_used(self, call: Token, stream: Stream) -> None:
        stream.options()
        self._unset.update(self._entries if "all" in call.name else names(stream.argument()))

    def _reset(self, call: Token, stream: Stream) -> None:
        self._unset.difference_update(names(stream.argument()))
