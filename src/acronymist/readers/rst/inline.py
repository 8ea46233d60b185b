"""Inline markup: emphasis, literals, roles, references and substitutions."""

import re
from dataclasses import dataclass, field
from html.entities import html5

from acronymist._source_map import SourceRange
from acronymist.readers.building.inline_text import Closers, InlineText, Piece
from acronymist.readers.building.layout import DEEPEST
from acronymist.readers.building.maths import write_maths
from acronymist.readers.building.prose import Prose
from acronymist.readers.building.raised import drops_mark

# Markup starts and ends beside white space or punctuation, but not that of formulas and names.
_BEFORE = r"(?<![\w*`|\\)\]}>=+#$%&@^~.,;!?])"
_AFTER = r"(?![\w*`|(\[{<=+#$%&@^~])"
_NAME = r"[^\W_]++(?:[-_.:+][^\W_]++){0,20}"
_START = re.compile(
    rf"""\\(?P<escaped>.|$)
    | {_BEFORE}(?:
        (?:(?::(?P<role>{_NAME}):)?(?P<ticks>`)(?!`)|(?P<mark>\*\*|\*(?!\*)|``|_`|\|(?!\|)))(?=\S)
      | \[(?:[0-9]+|\*|\#(?:{_NAME})?|(?P<citation>{_NAME}))\]_{_AFTER}
      | (?P<address>(?:https?|ftp)://[^\s<>`]+)
      | (?P<reference>{_NAME})__?{_AFTER}
    )""",
    re.VERBOSE | re.DOTALL,
)
_SIGN = re.compile(r"[\\*`|_]")
_ENDS = {
    mark: re.compile(end + _AFTER)
    for mark, end in {
        "*": r"(?<![\s\\])\*",
        "**": r"(?<![\s\\])\*\*",
        "``": r"(?<!\s)``",
        "_`": r"(?<![\s\\])`",
        "`": rf"(?<![\s\\])`(?:(?P<link>__?)|:(?P<role>{_NAME}):)?",
        "|": r"(?<![\s\\])\|(?P<link>__?)?",
    }.items()
}
_QUOTED = frozenset("""'' "" <> () [] {} “” ‘’ «» „“""".split())
_TARGET = re.compile(r"(?<!\\)<[^<>]*>\Z")
_EXPLANATION = re.compile(r"([^(]*)\((.*)\)\Z", re.DOTALL)
_WORDS = re.compile(r"[^\W\d_]+(?:[\s'’-]+[^\W_]+)*")

_PLAIN_ROLES = frozenset(
    "emphasis strong sub subscript sup superscript dfn ab abbreviation ac acronym".split()
)
_LABEL_ROLES = frozenset("guilabel menuselection title-reference title t".split())
_CODE_ROLES = frozenset(
    """any attr class code command confval const data doc download envvar eq exc file func kbd
    keyword literal mailheader makevar manpage math meth mimetype mod newsgroup numref obj option
    program raw ref regexp samp token""".split()
)
_LINK_ROLES = frozenset("any doc download numref ref".split())
_VERBATIM_ROLES = frozenset("code command file kbd literal math raw regexp samp".split())
_NUMBERED_ROLES = {"rfc": "RFC", "rfc-reference": "RFC", "pep": "PEP", "pep-reference": "PEP"}
# A few substitutions that repeat each other can stand for billions of characters.
_MOST_SUBSTITUTED = 5_000_000
_COST_OF_SUBSTITUTING = 20


@dataclass
class Definitions:
    """What directives have defined.

    Attributes:
        substitutions: The markup that each name stands for, also under its lower case.
        roles: The role that each custom one is based on. The default role has no name.
        missed: The substitutions that were used while they had no definition.
        has_entities: Whether one of docutils' own lists of characters was included.
    """

    substitutions: dict[str, str] = field(default_factory=dict)
    roles: dict[str, str] = field(default_factory=dict)
    missed: set[str] = field(default_factory=set)
    has_entities: bool = False

    def text_of(self, name: str) -> str | None:
        """Return the markup that a substitution stands for, if it is defined."""
        text = self.substitutions.get(name) or self.substitutions.get(name.lower())
        return text or (html5.get(f"{name};") if self.has_entities else None)


def without_target(text: str) -> str:
    """Return the title of `title <target>`, or all of a text that has no target."""
    target = _TARGET.search(text)
    return text[: target.start()].rstrip() if target else text


class Inline:
    """Writes the prose of inline texts."""

    def __init__(self, prose: Prose, definitions: Definitions) -> None:
        self._prose = prose
        self._definitions = definitions
        self._substituting: list[str] = []
        self._substituted = 0

    def write(self, content: InlineText) -> None:
        """Add an inline text to the current block."""
        text, closers = content.text, Closers(content.text)
        done = at = 0
        has_markup = _SIGN.search(text)
        while has_markup and (start := _START.search(text, at)):
            at = start.end()
            mark = start["mark"] or start["ticks"]
            if mark:
                end = closers.after(_ENDS[mark], at + 1)
                if end is None or text[start.start() - 1 : start.start()] + text[at] in _QUOTED:
                    continue
                content.write(self._prose, done, start.start())
                self._enclosed(content, start, end)
                done = at = end.end()
            elif not start["address"]:
                self._single(content, done, start)
                done = at
        content.write(self._prose, done)

    def _single(self, content: InlineText, done: int, found: re.Match[str]) -> None:
        """Write the text from `done`, and the markup after it, which encloses nothing."""
        before = content.text[done : found.start()]
        is_note = found[0].startswith("[")
        content.write(self._prose, done, done + len(before.rstrip() if is_note else before))
        if found["citation"]:
            self._prose.note("cited")
        elif found["reference"]:
            with self._prose.within("link"):
                content.write(self._prose, *found.span("reference"))
        elif (found["escaped"] or "").strip():
            content.spell(self._prose, found["escaped"], *found.span())

    def _enclosed(self, content: InlineText, start: re.Match[str], end: re.Match[str]) -> None:
        inner, place = content.cut(start.end(), end.start()), content.at(start.start(), end.end())
        is_link = bool(end.groupdict().get("link"))
        if is_link:
            self._prose.open("link")
        if start["mark"] == "``":
            self._prose.omit(place)
        elif start["mark"] == "|":
            self._substitute(" ".join(inner.text.split()), place)
        elif start["mark"]:
            self.write(inner)
        elif is_link:
            self._title(inner, place)
        elif start["role"] in ("sup", "superscript"):
            # An escaped space joins it to the word after it.
            after = end.end() + 2 * content.text.startswith("\\ ", end.end())
            if not drops_mark(self._prose, inner.text, content.text, after):
                self.write(inner)
        else:
            self._role((start["role"] or end["role"] or "").lower(), inner, place)
        if is_link:
            self._prose.close("link")

    def _role(self, role: str, inner: InlineText, place: SourceRange) -> None:
        role = self._definitions.roles.get(role, role).removeprefix("std:")
        has_title = without_target(inner.text) != inner.text and role not in _VERBATIM_ROLES
        if role == "abbr":
            self._abbreviation(inner)
        elif role.startswith(("cite", "footcite")):
            self._prose.note("cited")
        elif role == "math":
            write_maths(self._prose, inner.text, place)
        elif role in _PLAIN_ROLES or role == "index":
            self._title(inner, place)
        elif role == "term" or has_title or role in _LINK_ROLES or role in _NUMBERED_ROLES:
            with self._prose.within("link"):
                self._link(role, inner, place, has_title=has_title)
        elif role in _LABEL_ROLES or (
            role not in _CODE_ROLES and ":" not in role and _WORDS.fullmatch(inner.text)
        ):
            with self._prose.within("literal"):
                self.write(inner)
        else:
            self._prose.omit(place)

    def _link(self, role: str, inner: InlineText, place: SourceRange, *, has_title: bool) -> None:
        if role == "term" or (
            has_title and not (role == "numref" and re.search("%s|{", inner.text))
        ):
            self._title(inner, place)
        elif role in _NUMBERED_ROLES:
            self._prose.add(f"{_NUMBERED_ROLES[role]} {inner.text.partition('#')[0]}", place)
        else:
            self._prose.omit(place)

    def _title(self, inner: InlineText, place: SourceRange) -> None:
        if title := without_target(inner.text):
            self.write(inner.cut(0, len(title)))
        else:
            self._prose.omit(place)

    def _abbreviation(self, inner: InlineText) -> None:
        parts = _EXPLANATION.match(inner.text)
        short = inner.cut(0, len(parts[1].rstrip())) if parts else inner
        position = self._prose.position
        self.write(short)
        self._prose.mark(position)
        if parts:
            shown = self._prose.added_since(position)
            self._prose.declare(shown, parts[2], short.at(), inner.at(*parts.span(2)))

    def _substitute(self, name: str, place: SourceRange) -> None:
        text = self._definitions.text_of(name)
        if text is None:
            self._definitions.missed.add(name)
            self._prose.omit(place)
            return
        self._substituted += len(text) + _COST_OF_SUBSTITUTING
        is_endless = name in self._substituting or len(self._substituting) > DEEPEST
        if is_endless or self._substituted > _MOST_SUBSTITUTED:
            self._prose.unread(f"|{name}|", f"the substitution |{name}| repeats without end", place)
            return
        self._substituting.append(name)
        self.write(InlineText([Piece(text, place)]))
        self._substituting.pop()
