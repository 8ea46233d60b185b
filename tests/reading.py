"""Making small files of the binary formats, and looking into documents."""

import io
import zipfile

from acronymist._document import markup_of
from acronymist._source_map import Making

WORD_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def blocks(document):
    return [(block.kind, document.text[block.start : block.end]) for block in document.blocks]


def declared(document):
    return [(short.text, long.text) for short, long, _ in markup_of(document).declarations]


def place(document, text):
    return document.locate(document.text.index(text))


def traits(document):
    """List the traits with their text; one that has no length gets the word before it."""
    text = document.text
    return [
        (kind, text[start:end] or " ".join(text[:start].split()[-1:]))
        for kind, start, end in markup_of(document).traits
    ]


def written(document, text):
    """Return the source that the first `text` was made of, if an edit may replace it."""
    start = document.text.index(text)
    source = markup_of(document).source_map.editable(start, start + len(text))
    return source and source.text


def assert_mapped(document):
    """Each character but white space has a source, each copy is exact, and the map leads back."""
    source_map, done = markup_of(document).source_map, 0
    for start, end, making, source in source_map.segments:
        assert done <= start <= end
        assert not document.text[done:start].strip()
        done = end
        if making is Making.COPIED and start < end:
            assert document.text[start:end] == source.text
            assert (start, end) in source_map.in_text(*source)
    assert not document.text[done:].strip()


def assert_read_once(document, source, words):
    """Each word is in the text once, is located where it is written, and can be edited."""
    for word in words:
        at = place(document, word)
        assert source.split("\n")[at.line - 1][at.column - 1 :].startswith(word)
        assert (document.text.count(word), written(document, word)) == (1, word)


def docx(body, **parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {WORD_NAMESPACE}>{xml}</w:{name}>")
    return file.getvalue()


def pdf(*pages, trailer="", rotate=0):
    """Each page is a list of (x, y, text), (x, y, text, size, font), PICTURE or raw operators."""
    names = {"R": "Helvetica", "B": "Helvetica-Bold", "C": "Courier"}
    fonts = "".join(f"/{k}<</Type/Font/Subtype/Type1/BaseFont/{v}>>" for k, v in names.items())
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for lines in pages:
        drawing = "\n".join(line if isinstance(line, str) else _drawn(*line) for line in lines)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
            f"/Rotate {rotate}/Resources<</Font<<{fonts}>>>>>>",
            f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream",
        ]
    file, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(file)}\n%%EOF"
    return (file + table + end).encode("latin-1")


PICTURE = (0, 0, None)


def _drawn(x, y, text, size=10, font="R"):
    if text is None:
        return "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"
    return f"BT /{font} {size} Tf {x} {y} Td <{text.encode('latin-1').hex()}> Tj ET"


def column(x, y, *lines):
    return [(x, y - 12 * index, line) for index, line in enumerate(lines)]


def article(body, preamble=""):
    return f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}"
