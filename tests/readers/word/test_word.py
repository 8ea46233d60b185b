import io
import random
import zipfile

import pytest
from lxml import etree
from reading import assert_mapped, blocks, docx, place, traits, written

import acronymist
from acronymist._document import markup_of
from acronymist._source_map import Making


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(runs)}</w:p>'


def row(*cells):
    return "<w:tr>" + "".join(f"<w:tc>{paragraph(run(c))}</w:tc>" for c in cells) + "</w:tr>"


def test_word_gives_what_its_reader_sees(document_of):
    body = [
        paragraph(run("Methods"), style="Titre1"),
        paragraph(run("Methods 1"), style="TOC1"),
        paragraph(
            run("The heart "),
            f"<w:ins>{run('rate')}</w:ins><w:del><w:r><w:delText>beat</w:delText></w:r></w:del>",
            '<w:r><w:footnoteReference w:id="2"/><w:instrText>PAGEREF</w:instrText></w:r>',
            run(" (H") + run("R", "<w:b/>") + run(")") + run("HIDDEN", "<w:vanish/>"),
            run("12", '<w:vertAlign w:val="superscript"/>'),
            run(" of TNF") + '<w:r><w:noBreakHyphen/><w:sym w:font="Symbol" w:char="F061"/></w:r>',
        ),
        paragraph(run("Acronyms", "<w:b/>")),
        f"<w:tbl>{row('BP', 'blood pressure')}{row('EU', 'European Union')}</w:tbl>",
    ]
    file = docx(
        "".join(body),
        styles='<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>',
        footnotes=f'<w:footnote w:id="2">{paragraph(run("A note."))}</w:footnote>',
    )
    document = document_of("no-extension", file)
    assert blocks(document) == [
        ("heading", "Methods"),
        ("body", "The heart rate (HR) of TNF-α"),
        ("footnote", "A note."),
        ("heading", "Acronyms"),
        ("glossary", "BP\tblood pressure\nEU\tEuropean Union"),
    ]
    assert [place(document, text).paragraph for text in ("HR", "A note", "EU")] == [3, 3, 7]


RAISED = '<w:vertAlign w:val="superscript"/>'
SYMBOL = '<w:rFonts w:ascii="Symbol"/>'
COURIER = '<w:rFonts w:ascii="Courier New"/>'
MATHS = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
BEGIN, SEPARATE, END = (
    f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
)


def read(*body, **parts):
    (document,) = acronymist.read(docx("".join(body), **parts), name="a.docx")
    assert_mapped(document)
    return document


def opened(instruction):
    halves = instruction[:4], instruction[4:]
    return BEGIN + "".join(f"<w:r><w:instrText>{h}</w:instrText></w:r>" for h in halves) + SEPARATE


def control(properties, content):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def style(key, inner="", name=None, based_on=""):
    settings = f'<w:name w:val="{name or key}"/><w:basedOn w:val="{based_on}"/>{inner}'
    return f'<w:style w:styleId="{key}">{settings}</w:style>'


def styled(key):
    return f'<w:rStyle w:val="{key}"/>'


def equation(inner):
    return f"<m:oMath {MATHS}>{inner}</m:oMath>"


def maths(text, properties=""):
    return f"<m:r><m:rPr>{properties}</m:rPr><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("before", "raised", "after", "text", "cited"),
    [
        ("High IL-6", "3", " fell", "High IL-6 fell", "IL-6"),
        ("In MS", "1,4–6", ".", "In MS.", "MS"),
        ("TNF-α", "2", " fell", "TNF-α fell", "TNF-α"),
        ("in 2019", "[7]", "", "in 2019", "2019"),
        ("BMI", "a,b", " fell", "BMI fell", None),
        ("BMI", "†", "", "BMI", None),
        ("", "a", "BMI, body mass", "BMI, body mass", None),
        ("", "1", "BMI, body mass", "BMI, body mass", None),
        ("", "1", "H NMR", "1H NMR", None),
        ("of ", "14", "C", "of 14C", None),
        ("Ca", "2+", " ions", "Ca2+ ions", None),
        ("kg/m", "2", ".", "kg/m2.", None),
        ("5 km", "2", ".", "5 km2.", None),
        ("the 21", "st", " day", "the 21st day", None),
    ],
)
def test_a_raised_mark_is_no_part_of_its_word(before, raised, after, text, cited):
    letters = (run(letter, RAISED) for letter in raised)
    document = read(paragraph(run(before), *letters, run(after)))
    assert document.text == text
    assert traits(document) == ([("cited", cited)] if cited else [])


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (run("g", SYMBOL), "γ"),
        (run("\uf062\uf0b1\uf0b3\uf0e5\uf0f2", SYMBOL), "β±≥∑∫"),
        (run("k", styled("Greek")), "κ"),
        ('<w:r><w:sym w:font="Symbol" w:char="F053"/></w:r>', "Σ"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F061"/></w:r>', " "),
        (equation(maths("𝛼")), "α"),
        (equation(maths("RMSE")), "RMSE"),
        (equation(maths("SD", "<m:nor/>")), "SD"),
        (equation(maths("AB")), "…"),
        (equation(f"<m:f><m:num>{maths('a')}</m:num><m:den>{maths('b')}</m:den></m:f>"), "…"),
        (run("h", "<w:caps/>") + run("rv", "<w:caps/>"), "HRV"),
        (run("(hrv)", styled("Small")), "(HRV)"),
        (run("hrv", styled("Small") + '<w:smallCaps w:val="0"/>'), "hrv"),
        (run("the", "<w:caps/>") + run(" whole title", "<w:caps/>"), "the whole title"),
        (run("ECG", styled("Advice")), ""),
        (run("Click here", styled("Prompt")), ""),
        (control("<w:showingPlcHdr/>", run("Enter the ID")), ""),
        (run("x = 1", styled("Keyword")), "…"),
    ],
)
def test_characters_read_as_they_are_seen(content, text):
    styles = [
        style("Greek", f"<w:rPr>{SYMBOL}</w:rPr>"),
        style("Small", "<w:rPr><w:smallCaps/></w:rPr>"),
        style("Hidden", "<w:rPr><w:vanish/></w:rPr>", based_on="Advice"),
        style("Advice", based_on="Hidden"),
        style("Prompt", name="Placeholder Text"),
        style("Verbatim"),
        style("Keyword", based_on="Verbatim"),
    ]
    document = read(paragraph(run("TNF-"), content, run(".")), styles="".join(styles))
    assert document.text == f"TNF-{text}."


def test_what_two_styles_switch_on_is_off():
    hidden = "<w:rPr><w:vanish/></w:rPr>"
    body = paragraph(run("unseen"), run("seen", styled("B")), style="A")
    assert read(body, styles=style("A", hidden) + style("B", hidden)).text == "seen"


def test_headings_give_their_levels():
    styles = style("H", name="heading 2") + style("Own", based_on="H")
    styles += style("Deep", '<w:pPr><w:outlineLvl w:val="3"/></w:pPr>', based_on="H")
    styles += style("Flat", '<w:pPr><w:outlineLvl w:val="9"/></w:pPr>', based_on="H")
    document = read(*(paragraph(run(s), style=s) for s in ("Own", "Deep", "Flat")), styles=styles)
    assert blocks(document) == [("heading", "Own"), ("heading", "Deep"), ("body", "Flat")]
    assert list(markup_of(document).levels.values()) == [2, 4]


@pytest.mark.parametrize(
    "properties",
    ["<w:rPr><w:del/></w:rPr>", "<w:rPr><w:vanish/></w:rPr>", '<w:framePr w:dropCap="drop"/>'],
)
def test_a_paragraph_whose_end_is_not_seen_runs_on(properties):
    first, last = (f"<w:p><w:pPr>{properties}</w:pPr>{run(t)}</w:p>" for t in ("H", "The end."))
    document = read(first, paragraph(run("eart rate.")), last)
    assert blocks(document) == [("body", "Heart rate."), ("body", "The end.")]
    assert [place(document, text).paragraph for text in ("H", "eart")] == [1, 2]


@pytest.mark.parametrize(
    "citation",
    [
        opened(" CITATION Lee03 ") + run("[1]") + END,
        opened(" ADDIN EN.CITE ") + opened("HYPERLINK x") + run("[1") + END + run("]") + END,
        opened(' ADDIN ZOTERO_ITEM CSL_CITATION {"title": "Bible"}') + run("[1]") + END,
        opened("ADDIN CSL_CITATION {}") + run("[1]") + END,
        control('<w:tag w:val="MENDELEY_CITATION_v3_x"/>', run("[1]")),
    ],
)
def test_a_citation_is_noted_and_never_edited(citation):
    document = read(paragraph(run("Use BERT "), citation, run(" here.")))
    assert document.text == "Use BERT [1] here."
    assert traits(document) == [("cited", "BERT"), ("link", "[1]")]
    assert (written(document, "BERT"), written(document, "[1]")) == ("BERT", None)


def test_links_quotations_literals_and_notes_are_traits():
    document = read(
        paragraph(f"<w:hyperlink>{run('WHO')}</w:hyperlink>", run(" and the whole of the ")),
        paragraph(opened(" HYPERLINK x"), run("EU"), END, run(" use "), run("GET", COURIER)),
        paragraph(run("So they say"), '<w:r><w:endnoteReference w:id="1"/></w:r>', style="Quote"),
        endnotes=f'<w:endnote w:id="1">{paragraph(run("A note."))}</w:endnote>',
    )
    assert traits(document) == [
        ("link", "WHO"),
        ("link", "EU"),
        ("literal", "GET"),
        ("quotation", "So they say"),
        ("cited", "say"),
    ]


def test_a_typewritten_document_is_not_literal():
    assert traits(read(paragraph(run("All of it is in one font.", COURIER)))) == []


def test_contents_are_left_out_and_a_bibliography_is_references():
    document = read(
        paragraph(opened(" TOC \\o"), run("Methods"), opened("PAGEREF a"), run("1"), END),
        paragraph(run("Results 2"), style="TOC1"),
        paragraph(END, run("Our text.")),
        paragraph(opened(" ADDIN EN.REFLIST "), run("Lee A. One.")),
        paragraph(run("Kim B. Two."), END),
        paragraph(run("More text.")),
    )
    assert blocks(document) == [
        ("body", "Our text."),
        ("references", "Lee A. One."),
        ("references", "Kim B. Two."),
        ("body", "More text."),
    ]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("<w:altChunk/>", "inserted file"),
        (paragraph("<w:subDoc/>"), "subdocument"),
        (paragraph('<w:r><OLEObject ProgID="Word.Document.12"/></w:r>'), "embedded file"),
        (paragraph(opened("TOC")) + paragraph(run("Lost.")), "field"),
    ],
)
def test_what_is_not_read_is_reported(content, name):
    document = read(paragraph(run("Text.")), content)
    assert [each.name for each in markup_of(document).unread] == [name]


def test_the_labels_of_a_diagram_are_read():
    file = io.BytesIO(docx(paragraph(run("Text."), '<w:r><relIds dm="r1"/></w:r>')))
    with zipfile.ZipFile(file, "a") as archive:
        link = '<Relationship Id="r1" Target="diagrams/data1.xml"/>'
        archive.writestr("word/_rels/document.xml.rels", f"<Relationships>{link}</Relationships>")
        archive.writestr("word/diagrams/data1.xml", "<d><p><t>Plan</t></p><p><t>Act</t></p></d>")
    (document,) = acronymist.read(file.getvalue())
    assert blocks(document) == [("body", "Text."), ("table", "Plan\nAct")]


def random_paragraph(chance, notes, depth=0):
    content = []
    for _ in range(chance.randrange(6)):
        text = "".join(chance.choices(["ab", "HRV", " ", "  ", "&amp;", "é", "1", "𝒳"], k=3))
        plain = run(text, chance.choice(["", "", "", RAISED, SYMBOL, "<w:caps/>", "<w:vanish/>"]))
        inner = random_paragraph(chance, notes, depth + 1) if depth < 2 else ""
        box = f"<w:txbxContent>{inner}</w:txbxContent>"
        note = f'<w:r><w:footnoteReference w:id="{chance.randrange(notes)}"/></w:r>'
        others = [
            f"<w:moveFrom>{plain}</w:moveFrom>",
            f"<w:hyperlink>{plain}</w:hyperlink>",
            f"<w:r><Choice>{box}</Choice><Fallback>{box}</Fallback></w:r>",
            opened("REF a") + plain + END,
            equation(maths("x")),
        ]
        content.append(chance.choice([plain, plain, plain, note, *others]))
    mark = chance.choice(["", "", "<w:del/>"])
    return f"<w:p><w:pPr><w:rPr>{mark}</w:rPr></w:pPr>{''.join(content)}</w:p>"


@pytest.mark.parametrize("seed", range(15))
def test_each_copied_range_is_that_range_of_that_text_element(seed):
    chance = random.Random(seed)
    notes = [
        f'<w:footnote w:id="{n}">{random_paragraph(chance, 4, 1)}</w:footnote>' for n in range(4)
    ]
    first, cell, last = ("".join(random_paragraph(chance, 4) for _ in range(3)) for _ in range(3))
    body = f"{first}<w:tbl><w:tr><w:tc>{cell}</w:tc><w:tc/></w:tr></w:tbl>{last}"
    file = docx(body, footnotes="".join(notes))
    (document,) = acronymist.read(file)
    assert_mapped(document)
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        parts = {name: etree.fromstring(archive.read(name)) for name in archive.namelist()}
    texts = {name: part.findall(".//w:t", part.nsmap) for name, part in parts.items()}
    copied = [s for s in markup_of(document).source_map.segments if s.making is Making.COPIED]
    assert copied
    for start, end, _, (source, source_start, source_end) in copied:
        stored = texts[source.part][source.run].text
        assert document.text[start:end] == stored[source_start:source_end]


def test_an_attachment_that_shows_as_an_icon_is_no_prose():
    icon = '<w:r><OLEObject ProgID="Excel.Sheet.12" DrawAspect="Icon"/></w:r>'
    document = read(paragraph(run("See "), icon))
    assert (document.text, markup_of(document).unread) == ("See …", ())
