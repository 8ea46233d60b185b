"""What the Word files that are written here have in common."""

import re

from lxml import etree

from acronymist.readers.markup.xml import Element

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
TYPES = "[Content_Types].xml"

_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def no_relations() -> Element:
    """Return a part that lists what another refers to, as yet empty."""
    return etree.fromstring(f'<Relationships xmlns="{_PACKAGE}/relationships"/>')


def no_types() -> Element:
    """Return the part that says what each other part is, with only the defaults."""
    return etree.fromstring(
        f'<Types xmlns="{_PACKAGE}/content-types">'
        '<Default Extension="xml" ContentType="application/xml"/><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/></Types>'
    )


def relate(relations: Element, kind: str, target: str) -> None:
    """Add a reference to a part, under an id that is free."""
    taken = {each.get("Id") for each in relations}
    free = next(f"rId{n}" for n in range(1, len(taken) + 2) if f"rId{n}" not in taken)
    etree.SubElement(relations, tag(relations, "Relationship"), Id=free, Type=kind, Target=target)


def declare(types: Element, part: str, kind: str) -> None:
    """Say what a part is, unless that is said already."""
    if all(each.get("PartName") != f"/{part}" for each in types):
        content = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
        etree.SubElement(types, tag(types, "Override"), PartName=f"/{part}", ContentType=content)


def tag(like: Element, name: str) -> str:
    """Return a name in an element's namespace, which the two editions of the standard differ in."""
    return str(like.tag[: like.tag.find("}") + 1]) + name


def made(like: Element, name: str, *content: Element, **attributes: str) -> Element:
    """Return a new element in the namespace of another."""
    element = like.makeelement(tag(like, name), {tag(like, k): v for k, v in attributes.items()})
    element.extend(content)
    return element


def text_element(like: Element, words: str) -> Element:
    """Return a `w:t` that keeps its spaces."""
    element = made(like, "t")
    element.text = _NOT_IN_XML.sub("\ufffd", words)
    element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    return element


def serialised(root: Element) -> bytes:
    """Return the bytes of a part."""
    return bytes(etree.tostring(root.getroottree(), encoding="UTF-8", standalone=True))
