"""How a paragraph or a run looks, from its own formatting and from the styles that it inherits."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from acronymist._document import BlockKind
from acronymist.readers.building.sections import GUESSED
from acronymist.readers.markup.xml import Element, name_of
from acronymist.readers.word.archive import attribute, children

_NOT_PROSE = re.compile(r"^toc ?\d|^index \d|table of (?:figures|auth)|affiliation|^authors?$")
_CODE = re.compile(r"\bcode\b|verbatim|preformatted|macro text|html (?:keyboard|sample|typewriter)")
_QUOTATION = re.compile(r"quot(?:e|ation)|block ?text")
_KINDS: dict[BlockKind, re.Pattern[str]] = {
    "caption": re.compile(r"caption|(?:figure|table)[ _-]?(?:title|legend)"),
    "heading": re.compile(r"heading|title"),
    "abstract": re.compile(r"abstract"),
    "references": re.compile(r"bibliography|references"),
}
_MONOSPACED = re.compile(r"courier|consol|mono(?!type)|menlo|monaco|typewriter|\bcode\b", re.I)
_TOGGLES = frozenset({"b", "caps", "smallCaps", "vanish"})
_OFF = ("0", "false", "off")
_LEVELS = tuple("012345678")

_Formatting = dict[str, str | bool]


class Look(NamedTuple):
    """What a run's formatting says of its text."""

    is_hidden: bool = False
    is_bold: bool = False
    is_raised: bool = False
    is_in_capitals: bool = False
    is_code: bool = False
    is_monospaced: bool = False
    is_quotation: bool = False
    font: str = ""


class Role(NamedTuple):
    """What a paragraph's style says that it is. One that is not prose has no `kind`."""

    kind: BlockKind | None
    level: int = GUESSED


class Styles:
    """A document's styles. Each combination is worked out once."""

    def __init__(self, part: Element) -> None:
        self._styles = {attribute(each, "styleId"): each for each in part.iterfind("{*}style")}
        self._defaults = _formatting(part.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))
        self._usual = next((key for key, each in self._styles.items() if _is_default(each)), "")
        self._looks: dict[tuple[object, ...], Look] = {}
        self._roles: dict[tuple[str, str], Role] = {}

    def style_of(self, properties: dict[str, Element]) -> str:
        """Return the id of the style of a paragraph that has these properties."""
        return _value(properties.get("pStyle")) or self._usual

    def role(self, properties: dict[str, Element]) -> Role:
        """Return the role of a paragraph that has these properties."""
        key = self.style_of(properties), _value(properties.get("outlineLvl"))
        if key not in self._roles:
            self._roles[key] = self._role(*key)
        return self._roles[key]

    def look(self, paragraph_style: str, properties: Element | None) -> Look:
        """Return the look of a run that has this `w:rPr`."""
        own = _formatting(properties)
        key = paragraph_style, *own.items()
        if key not in self._looks:
            self._looks[key] = self._look(paragraph_style, own)
        return self._looks[key]

    def _lineage(self, style: str) -> Iterator[tuple[str, dict[str, Element]]]:
        """Yield the name and the settings of a style, and then of those that it is based on."""
        seen = set()
        while style and style not in seen:
            seen.add(style)
            settings = children(self._styles.get(style))
            yield (_value(settings.get("name")) or style).lower(), settings
            style = _value(settings.get("basedOn"))

    def _role(self, style: str, outline: str) -> Role:
        lineage = list(self._lineage(style))
        names = [name for name, _ in lineage]
        if any(map(_NOT_PROSE.search, names[:1])) or any(map(_CODE.search, names)):
            return Role(None)
        for name, settings in lineage:
            outline = outline or _value(children(settings.get("pPr")).get("outlineLvl"))
            kind = next((kind for kind, names in _KINDS.items() if names.search(name)), None)
            if kind and kind != "heading":
                return Role(kind)
            if kind and not outline:
                return Role(kind, int(name[-1]) if name[-1] in "123456789" else 1)
            if kind and outline not in _LEVELS and name == names[0]:
                return Role(kind)
            if kind:
                break
        return Role("heading", int(outline) + 1) if outline in _LEVELS else Role("body")

    def _look(self, paragraph_style: str, own: _Formatting) -> Look:
        of_paragraph = list(self._lineage(paragraph_style))
        of_run = list(self._lineage(str(own.get("rStyle", ""))))
        outer, inner = _inherited(of_paragraph), _inherited(of_run)
        # What both the paragraph's style and the run's switch on is off (ECMA-376, 17.7.3).
        toggled = {
            name: bool(self._defaults.get(name)) or bool(outer.get(name)) != bool(inner.get(name))
            for name in _TOGGLES
        }
        final = self._defaults | outer | inner | toggled | own
        names = [name for name, _ in of_run]
        font = str(final.get("rFonts", ""))
        return Look(
            is_hidden=bool(final["vanish"]) or any("placeholder" in name for name in names),
            is_bold=bool(final["b"]),
            is_raised=final.get("vertAlign") == "superscript",
            is_in_capitals=bool(final["caps"] or final["smallCaps"]),
            is_code=any(map(_CODE.search, names)),
            is_monospaced=bool(_MONOSPACED.search(font)),
            is_quotation=any(_QUOTATION.search(name) for name, _ in of_paragraph + of_run),
            font=font,
        )


def is_on(switch: Element | None) -> bool:
    """Say whether a property is there, and is not set to off."""
    return switch is not None and _value(switch) not in _OFF


def _value(element: Element | None) -> str:
    return "" if element is None else attribute(element, "val")


def _is_default(style: Element) -> bool:
    return attribute(style, "type") == "paragraph" and attribute(style, "default") in ("1", "true")


def _inherited(lineage: list[tuple[str, dict[str, Element]]]) -> _Formatting:
    merged: _Formatting = {}
    for _, settings in reversed(lineage):
        merged |= _formatting(settings.get("rPr"))
    return merged


def _formatting(properties: Element | None) -> _Formatting:
    found: _Formatting = {}
    for each in () if properties is None else properties:
        name = name_of(each)
        if name in _TOGGLES:
            found[name] = is_on(each)
        elif name in ("rStyle", "vertAlign"):
            found[name] = _value(each)
        elif name == "rFonts" and (
            font := attribute(each, "asciiTheme") or attribute(each, "ascii")
        ):
            found[name] = font
    return found
