"""Fields and content controls: text that Word, or a reference manager, fills in."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from acronymist.readers.markup.xml import Element
from acronymist.readers.word.archive import attribute, children
from acronymist.readers.word.styles import is_on

Purpose = Literal["unseen", "link", "computed", "citation", "bibliography"]
"""What a field or a control makes of its text.

An instruction, a prompt, a table of contents and an index are "unseen". What is written anew when
the field is updated is "computed".
"""
Purposes = frozenset[Purpose]

PLAIN = Purposes()
LINK = Purposes({"link"})
_UNSEEN = Purposes({"unseen"})
_COMPUTED = Purposes({"computed"})
_CITATION = Purposes({"citation", "link", "computed"})
_BIBLIOGRAPHY = Purposes({"bibliography", "computed"})
# The names of Word's own fields, and those that EndNote, Zotero, Mendeley and their kin use.
_INSTRUCTIONS = {
    re.compile(pattern, re.IGNORECASE): purpose
    for pattern, purpose in {
        r"(?:TOC|TOA|INDEX)\b": _UNSEEN,
        r"HYPERLINK\b": LINK,
        r"(?:REF|PAGEREF)\b": LINK | _COMPUTED,
        r"BIBLIOGRAPHY\b|ADDIN [^{<]*(?:BIBL|REFLIST)": _BIBLIOGRAPHY,
        r"(?:CITATION|NOTEREF)\b|ADDIN [^{<]*(?:CIT[AE]|_ITEM)": _CITATION,
        r"FORMTEXT\b": PLAIN,
    }.items()
}
_TAGS = {
    re.compile(r"(?:mendeley_|citavi|endnote\.)(?:bibliography|referencelist)"): _BIBLIOGRAPHY,
    re.compile(r"mendeley_citation|citaviplaceholder"): _CITATION,
}
_TELLING_LENGTH = 80


def purpose_of_instruction(instruction: str) -> Purposes:
    """Return what the result of a field is."""
    opening = instruction.lstrip()[:_TELLING_LENGTH]
    matching = (purpose for name, purpose in _INSTRUCTIONS.items() if name.match(opening))
    return next(matching, _COMPUTED)


def purpose_of_control(control: Element) -> Purposes:
    """Return what the content of a `w:sdt` is."""
    properties = children(control.find("{*}sdtPr"))
    if is_on(properties.get("showingPlcHdr")):
        return _UNSEEN
    if "citation" in properties or "bibliography" in properties:
        return _CITATION if "citation" in properties else _BIBLIOGRAPHY
    tag = attribute(properties["tag"], "val").lower() if "tag" in properties else ""
    return next((purpose for name, purpose in _TAGS.items() if name.match(tag)), PLAIN)


@dataclass(slots=True)
class _Field:
    paragraph: int
    instruction: list[str] = field(default_factory=list)
    purpose: Purposes = _UNSEEN


class Fields:
    """The fields that are open at a point of a story. They nest, and may span paragraphs."""

    def __init__(self) -> None:
        self.purpose = PLAIN
        self._open: list[_Field] = []
        self._purposes: Counter[Purposes] = Counter()

    def instruct(self, text: str) -> None:
        """Take a piece of the innermost field's instruction."""
        if self._open:
            self._open[-1].instruction.append(text)

    def step(self, character: Element, paragraph: int) -> None:
        """Take a `w:fldChar`, which begins a field, ends its instruction, or ends it."""
        kind = attribute(character, "fldCharType")
        if kind == "begin":
            self._push(_Field(paragraph))
        elif self._open:
            last = self._open.pop()
            self._purposes[last.purpose] -= 1
            if kind == "separate":
                last.purpose = purpose_of_instruction("".join(last.instruction))
                self._push(last)
        self.purpose = PLAIN.union(*(each for each, count in self._purposes.items() if count))

    def left_open(self) -> int | None:
        """Return the paragraph of the first open field that keeps text from being read as prose."""
        hiding = {"unseen", "bibliography"}
        return next((each.paragraph for each in self._open if each.purpose & hiding), None)

    def _push(self, opened: _Field) -> None:
        self._open.append(opened)
        self._purposes[opened.purpose] += 1
