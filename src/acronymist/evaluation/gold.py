"""Reading corpora whose short and long forms are annotated, in BioC XML."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lxml import etree

from acronymist.errors import InputError
from acronymist.system.encoding import read_bytes


@dataclass(frozen=True, slots=True)
class GoldDocument:
    """A document's passages, joined by a blank line, and its (short, long) pairs."""

    id: str
    text: str
    pairs: list[tuple[str, str]]


def read_gold(path: Path) -> list[GoldDocument]:
    """Read the relations that join a `ShortForm` annotation to a `LongForm` one."""
    data = read_bytes(path)
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path}: not BioC XML ({error.msg})") from None
    documents = [_document(element, path) for element in root.iter("document")]
    if not any(document.pairs for document in documents):
        raise InputError(f"{path}: holds no BioC relation between a ShortForm and a LongForm")
    return documents


def _document(element: Any, path: Path) -> GoldDocument:
    name = element.findtext("id", "")
    everywhere = _annotations(element)
    pairs = []
    for holder in [*element.iter("passage"), element]:
        # Some corpora number their annotations anew in each passage.
        texts = everywhere | _annotations(holder)
        for relation in holder.findall("relation"):
            nodes = {node.get("role"): node.get("refid") for node in relation.iter("node")}
            if "ShortForm" not in nodes or "LongForm" not in nodes:
                continue
            try:
                pairs.append((texts[nodes["ShortForm"]], texts[nodes["LongForm"]]))
            except KeyError as error:
                raise InputError(f"{path}: document {name} lacks the annotation {error}") from None
    text = "\n\n".join(passage.findtext("text", "") for passage in element.iter("passage"))
    return GoldDocument(name, text, pairs)


def _annotations(element: Any) -> dict[str, str]:
    return {note.get("id"): note.findtext("text", "") for note in element.iter("annotation")}
