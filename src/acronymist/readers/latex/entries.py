"""The entries that a LaTeX document declares, and which of them its lists print."""

import re
from dataclasses import dataclass, field, replace

from acronymist._source_map import SourceRange
from acronymist.lang.language import ENGLISH
from acronymist.readers.latex import acronym_commands as declaring
from acronymist.readers.latex import commands as known
from acronymist.readers.latex.page import Page
from acronymist.readers.latex.stream import Stream
from acronymist.readers.latex.tokens import Token, keys_and_values, names, nesting, reach, spelling
from acronymist.text.folding import fold, singular
from acronymist.text.shapes import count_capitals

_Fields = dict[str, list[Token]]

_MOST_WORDS_IN_LONG_FORM = 10
_STYLE_WITHOUT_LONG_FORM = re.compile(r"short(?:-s[cm]|-em)?(?:-nolong)?(?:-desc)?|nolong-short.*")
_SHORT_PLURALS = ("shortplural", "\\glsshortpluralkey", "short-plural-form", "plural")
_LONG_PLURALS = ("longplural", "\\glslongpluralkey", "long-plural-form", "firstplural")
_PRINTING = "printglossary printglossaries printnoidxglossary printnoidxglossaries printacronyms"
_PRINTING_ALL = "printunsrtglossary printunsrtglossaries printunsrtabbreviations printunsrtacronyms"


@dataclass(frozen=True)
class Entry:
    """An acronym, or an ordinary term.

    Attributes:
        text: What a use shows, which is the short form if it `is_acronym`.
        is_introduced: Whether its first use prints the long form.
        fields: What else was declared for it.
    """

    text: str
    is_acronym: bool
    plural: str = ""
    long: str = ""
    is_introduced: bool = True
    fields: _Fields = field(default_factory=dict)


class Entries:
    """Writes declarations into the glossary.

    Attributes:
        by_key: The entries, with those that an earlier run found.
        commands: What to do at each command.
    """

    def __init__(self, page: Page, by_key: dict[str, Entry]) -> None:
        self.by_key = by_key
        self._page = page
        self._options: dict[str, set[str]] = {}
        self._styles: dict[str, str] = {}
        self._declared_by: dict[str, str] = {}
        self._added: set[str] = set()
        self._seen: set[str] = set()
        self.commands = known.handlers(
            {
                " ".join(declaring.DECLARING): self._declare,
                " ".join(declaring.PLURALS): self._plural,
                "glsadd glsaddeach acuse": self._add,
                "glsaddall glsaddallunused acuseall": lambda call, stream: self._saw("all", stream),
                f"{_PRINTING} printabbreviations": self._print,
                _PRINTING_ALL: self._print,
                "printnomenclature": lambda call, stream: self._saw("nomenclature", stream),
                "setabbreviationstyle setacronymstyle": self._style,
                "acsetup": lambda call, stream: self.load("acro", stream.argument()),
            }
        )

    def load(self, package: str, options: list[Token]) -> None:
        """Take note of a package, or of the class if it has no name, and of its options."""
        self._options.setdefault(package, set()).update(re.findall(r"[\w=-]+", _packed(options)))
        if package == "glossaries-extra":
            self._styles.setdefault("acronym", "short")

    def finish(self) -> None:
        """Say which declarations a reader sees even if they are never used."""
        of_acronym = self._options.get("acronym", set()) | self._options.get("", set())
        shows_all = {"display=all", "only-used=false"} & self._options.get("acro", set())
        for key, command in self._declared_by.items():
            if command in declaring.OF_ACRONYM:
                is_listed = command == "acro" and not {"printonlyused", "nolist"} & of_acronym
            elif command == "nomenclature":
                is_listed = command in self._seen
            else:
                is_added = key in self._added or "all" in self._seen or bool(shows_all)
                is_listed = is_added and "list" in self._seen
            if is_listed:
                self._page.whole.list_declared(self.by_key[key].text)

    def _saw(self, what: str, stream: Stream) -> None:
        self._seen.add(what)
        stream.options()

    def _print(self, call: Token, stream: Stream) -> None:
        self._seen |= {"list", "all"} if "unsrt" in call.name else {"list"}
        for option in stream.options():
            self.load("acro", option)

    def _add(self, call: Token, stream: Stream) -> None:
        self._added.update(names(stream.arguments(1)[0]))

    def _style(self, call: Token, stream: Stream) -> None:
        default = "acronym" if call.name == "setacronymstyle" else "abbreviation"
        categories = names(stream.option() or ()) or [default]
        self._styles |= dict.fromkeys(categories, spelling(stream.argument()))

    def _declare(self, call: Token, stream: Stream) -> None:
        key, fields = _arguments(call.name, stream)
        if call.name.endswith("provideglossaryentry") and key in self._declared_by:
            return
        short = _field(fields, "short", "text", "name")
        text = self._page.plain(short)
        long, long_text = self._long_form(text, fields)
        is_term = call.name in (*declaring.OF_TERMS, *declaring.OF_SYMBOLS, "nomenclature")
        is_acronym = not is_term or any(count_capitals(word) > 1 for word in text.split())
        if is_term and not (is_acronym and len(long_text.split()) <= _MOST_WORDS_IN_LONG_FORM):
            long_text = ""
        plural = self._page.plain(_field(fields, *_SHORT_PLURALS))
        if "short-plural" in fields:
            plural = text + self._page.plain(fields["short-plural"])
        is_introduced = "first" in fields if is_term else self._introduces(call.name, fields)
        is_marked = is_acronym and (bool(long_text) or " " not in text)
        entry = Entry(text, is_marked, plural or f"{text}s", long_text, is_introduced, fields)
        self.by_key[key], self._declared_by[key] = entry, call.name
        if text and long_text:
            self._write(text, short, long_text, long)
            self._write_plural(entry, _field(fields, *_SHORT_PLURALS) or short, fields)

    def _long_form(self, short: str, fields: _Fields) -> tuple[list[Token], str]:
        for name in ("long", "first", "name", "description"):
            text = _without_short_form(self._page.plain(fields.get(name, [])), short)
            # A term's name or description may say what it is, and not what it stands for.
            if text and text != short and (name in ("long", "first") or _spells(text, short)):
                return fields[name], text
        return [], ""

    def _introduces(self, command: str, fields: _Fields) -> bool:
        if command not in declaring.OF_GLOSSARIES:
            return True
        category = spelling(fields.get("category", [])).strip("{}") or (
            "acronym" if "acronym" in command else "abbreviation"
        )
        return not _STYLE_WITHOUT_LONG_FORM.fullmatch(self._styles.get(category, ""))

    def _plural(self, call: Token, stream: Stream) -> None:
        key, short, long = stream.argument(), stream.option(), stream.argument()
        if entry := self.by_key.get(spelling(key)):
            plural = self._page.plain(short or []) or entry.plural
            entry = self.by_key[spelling(key)] = replace(entry, plural=plural)
            self._write_plural(entry, short or key, {"longplural": long})

    def _write_plural(self, entry: Entry, short: list[Token], fields: _Fields) -> None:
        """Declare a plural long form too, if it says something else than the singular."""
        long = _field(fields, *_LONG_PLURALS)
        text = _without_short_form(self._page.plain(long), entry.plural)
        if text and ENGLISH.long_key(text) != ENGLISH.long_key(entry.long):
            self._write(entry.plural, short, text, long)

    def _write(self, short: str, short_at: list[Token], long: str, long_at: list[Token]) -> None:
        self._page.whole.declare(short, long, _place(short, short_at), _place(long, long_at))


def _arguments(command: str, stream: Stream) -> tuple[str, _Fields]:
    """Take a declaration's arguments, and return its key and its fields."""
    stream.take("*")
    option, key = stream.option(), stream.argument()
    fields = {"name": key}
    if command == "oldacronym":
        fields = {"short": key, "long": stream.argument()} | keys_and_values(stream.argument())
        key = option or key
    elif command in declaring.OF_GLOSSARIES:
        fields = {"short": stream.argument(), "long": stream.argument()}
        fields |= keys_and_values(option or [])
    elif command in declaring.OF_SYMBOLS:
        fields = {"name": key if command == "newterm" else stream.argument()}
        fields |= keys_and_values(option or [])
    elif command == "DeclareAcronym" or command in declaring.OF_TERMS:
        fields |= keys_and_values(stream.argument())
        if command.startswith("long"):
            fields["description"] = stream.argument()
    else:
        fields = {"short": stream.option() or key, "long": stream.argument()}
    return spelling(key), fields


def _field(fields: _Fields, *wanted: str) -> list[Token]:
    return next((fields[name] for name in wanted if fields.get(name)), [])


def _packed(options: list[Token]) -> str:
    return "".join(spelling(options).split())


def _without_short_form(long: str, short: str) -> str:
    if long.startswith(f"{short} (") and long.endswith(")"):
        return long[len(short) + 2 : -1]
    return long.removesuffix(f" ({short})")


def _spells(long: str, short: str) -> bool:
    """Say whether the short form's letters come in the text in order, from its first."""
    text, letters = fold(long), [each for each in fold(singular(short)) if each.isalpha()]
    rest = iter(text)
    return letters[:1] == [text[:1]] and all(letter in rest for letter in letters)


def _place(text: str, tokens: list[Token]) -> SourceRange:
    """Return where a form is written, without the space and the braces around it."""
    written = [token for token in tokens if token.text.strip()]
    if written[0].text == "{" and written[-1].text == "}" and len(written) > 2:
        depth = 0
        if all(depth := depth + nesting(token) for token in written[:-1]):
            written = written[1:-1]
    place = reach(written[0], written[-1])
    if any(token.expansion for token in written):
        return place
    # The text may be only a part of what is written, as in `first={long form (SF)}`.
    bare = place.text.strip()
    wanted = text if bare.startswith(text) or bare.endswith(f"({text})") else bare
    start = place.start + place.text.find(wanted)
    return place.source.at(start, start + len(wanted))
