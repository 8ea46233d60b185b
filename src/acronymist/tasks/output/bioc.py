"""Writing analyses as BioC XML, in the shape of the annotated abbreviation corpora."""

import re
from typing import TextIO

from lxml import etree

from acronymist._document import Document
from acronymist._results import Analysis, Span
from acronymist.tasks.analysing import Analysed

_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<collection>
<source>acronymist</source>
<date></date>
<key>abbreviation.key</key>
"""
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_bioc(analysed: Analysed, stream: TextIO) -> None:
    """Write a collection in which each document is one passage. Offsets count code points."""
    stream.write(_HEAD)
    for document, analysis in analysed:
        element = _document(document, analysis)
        stream.write(etree.tostring(element, encoding="unicode", pretty_print=True))
    stream.write("</collection>\n")


def _document(document: Document, analysis: Analysis) -> etree._Element:
    element = etree.Element("document")
    _child(element, "id", document.id)
    passage = _child(element, "passage")
    _child(passage, "offset", "0")
    _child(passage, "text", document.text)
    for number, definition in enumerate(analysis.definitions):
        _annotate(passage, f"SF{number}", definition.short, ABBR="ShortForm")
        long_form = definition.long_form
        _annotate(passage, f"LF{number}", definition.long, ABBR="LongForm", long_form=long_form)
    defining = {definition.short for definition in analysis.definitions}
    for number, mention in enumerate(m for m in analysis.mentions if m.span not in defining):
        meaning = mention.meaning.to_dict() if mention.meaning else {}
        _annotate(passage, f"M{number}", mention.span, ABBR="Mention", **meaning)
    for number, definition in enumerate(analysis.definitions):
        relation = _child(passage, "relation", id=f"R{number}")
        _child(relation, "infon", "ABBR", key="type")
        _child(relation, "infon", str(definition.score), key="score")
        _child(relation, "node", refid=f"LF{number}", role="LongForm")
        _child(relation, "node", refid=f"SF{number}", role="ShortForm")
    return element


def _annotate(passage: etree._Element, name: str, span: Span, **infons: str) -> None:
    annotation = _child(passage, "annotation", id=name)
    for key, value in {"type": "ABBR", **infons}.items():
        _child(annotation, "infon", value, key=key)
    _child(annotation, "location", offset=str(span.start), length=str(span.end - span.start))
    _child(annotation, "text", span.text)


def _child(
    parent: etree._Element, tag: str, text: str | None = None, **attributes: str
) -> etree._Element:
    child = etree.SubElement(parent, tag, attributes)
    # One character stands in for each that XML cannot hold, so that offsets stay true.
    child.text = text and _NOT_XML.sub("\ufffd", text)
    return child
