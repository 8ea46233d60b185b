from reading import blocks, docx, place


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
