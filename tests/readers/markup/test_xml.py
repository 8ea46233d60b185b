import pytest
from reading import blocks, declared, place, traits

import acronymist
from acronymist._document import markup_of

JATS = """<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE article SYSTEM "absent.dtd">
<article><front><journal-meta><journal-title>PLOS</journal-title></journal-meta><article-meta>
<title-group><article-title>Title</article-title></title-group><aff>MIT</aff><volume>3</volume>
<abstract><p>Lactate (LE<sub>min</sub>) <italic>rose</italic>.</p></abstract></article-meta></front>
<body><sec><label>1</label><title>Methods</title>
<p>TNF-&alpha;<sup><xref>1</xref></sup> <fig><caption><p>Cap</p></caption></fig>fell.</p>
<table-wrap><table><tr><td>a<sub>1</sub></td><td><p>b</p></td></tr></table></table-wrap></sec></body>
<back><glossary><title>Glossary</title><def-list>
<def-item><term>DC</term><def><p>dendritic cell</p></def></def-item>
<def-item><term>Allele</term><def><p>a form of a gene</p></def></def-item></def-list></glossary>
<ref-list><ref><surname>Lee</surname><year>2003</year></ref></ref-list></back></article>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_jats(document_of, encoding):
    document = document_of("a.txt", JATS.encode(encoding))
    assert blocks(document) == [
        ("heading", "Title"),
        ("abstract", "Lactate (LEmin) rose."),
        ("heading", "Methods"),
        ("body", "TNF-α fell."),
        ("caption", "Cap"),
        ("table", "a1\tb"),
        ("heading", "Glossary"),
        ("glossary", "DC\tdendritic cell"),
        ("glossary", "Allele\ta form of a gene"),
        ("references", "Lee 2003"),
    ]
    assert declared(document) == [("DC", "dendritic cell")]
    assert place(document, "TNF").line == 6


def test_a_short_word_in_small_capitals_reads_as_capitals(document_of):
    xml = "<article><body><p><sc>Lee</sc> gave <sc>l</sc>-<sc>dopa</sc></p></body></article>"
    assert document_of("a.xml", xml).text == "Lee gave L-DOPA"


def citation(pmid):
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><ArticleTitle>Title</ArticleTitle>"
        "<Abstract><AbstractText>CO<sub>2</sub> rose.</AbstractText></Abstract>"
        "<Affiliation>MIT</Affiliation></MedlineCitation></PubmedArticle>"
    )


@pytest.mark.parametrize("ending", ["<PubmedArt", "</Wrong>"])
def test_pubmed_gives_the_records_before_the_damage(write, ending):
    documents = acronymist.read(write("a", f"<PubmedArticleSet>{citation(1)}{citation(2)}{ending}"))
    first, second = next(documents), next(documents)
    assert (first.id, second.id) == ("1", "2")
    assert blocks(second) == [("heading", "Title"), ("abstract", "CO2 rose.")]
    with pytest.raises(acronymist.ReadError, match="not valid"):
        next(documents)


def test_an_external_entity_is_not_read(write, document_of):
    secret = write("secret.txt", "SECRET")
    xml = f"""<!DOCTYPE article [<!ENTITY x SYSTEM "{secret.as_uri()}">]>
    <article><body><p>Before &x; after</p></body></article>"""
    assert document_of("a.xml", xml).text == "Before after"


def test_a_glossary_term_in_small_capitals_reads_as_its_uses_do(document_of):
    item = "<def-item><term><sc>mri</sc></term><def><p>resonance imaging</p></def></def-item>"
    xml = f"<article><body><p>An <sc>mri</sc></p><def-list>{item}</def-list></body></article>"
    document = document_of("a.xml", xml)
    assert declared(document) == [("MRI", "resonance imaging")]
    assert "An MRI" in document.text


def article(body, after=""):
    return f"<article><body>{body}</body>{after}</article>"


def test_an_abbreviation_declares_its_meaning_and_a_list_prints_it(document_of):
    item = "<def-item><term>DC</term><def><p>dendritic cell</p></def></def-item>"
    use = "<p>An <abbrev>ECG<def><p>electrocardiogram</p></def></abbrev> was made.</p>"
    document = document_of("a.xml", article(f"{use}<def-list>{item}</def-list>"))
    assert ("body", "An ECG was made.") in blocks(document)
    assert declared(document) == [("ECG", "electrocardiogram"), ("DC", "dendritic cell")]
    assert [each.is_listed for each in markup_of(document).declarations] == [False, True]


def test_the_letters_of_a_tables_notes_are_no_part_of_its_words(document_of):
    cells = "<td>BMI<sup>a</sup></td><td>kg/m<sup>2</sup></td>"
    cells += '<td>(SD)<xref ref-type="table-fn">b</xref></td>'
    foot = "<table-wrap-foot><p><sup>a</sup>BMI, body mass index</p></table-wrap-foot>"
    table = f"<table-wrap><table><tr>{cells}</tr></table>{foot}</table-wrap>"
    assert blocks(document_of("a.xml", article(table))) == [
        ("table", "BMI\tkg/m2\t(SD)"),
        ("footnote", "BMI, body mass index"),
    ]


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ("<math><mtext>RMSE</mtext></math>", "RMSE"),
        ("<math><mtext>mean error</mtext></math>", "mean error"),
        ("<math><mi>R</mi><mi>M</mi><mi>S</mi><mi>E</mi></math>", "RMSE"),
        ("<math><semantics><mi>α</mi><annotation>\\alpha</annotation></semantics></math>", "α"),
        ("<math><mfrac><mi>A</mi><mi>B</mi></mfrac></math>", "…"),
        (
            r"<tex-math>\usepackage{x}\begin{document}$$\mathrm{SNR}$$\end{document}</tex-math>",
            "SNR",
        ),
        ("<tex-math>a + b = c</tex-math>", "…"),
    ],
)
def test_maths_that_is_text_is_read(document_of, formula, text):
    xml = article(f"<p>The (<inline-formula>{formula}</inline-formula>) fell.</p>")
    assert document_of("a.xml", xml).text == f"The ({text}) fell."


def test_a_sub_article_is_a_document_of_its_own_unless_it_is_a_review():
    parts = "".join(
        f'<sub-article article-type="{kind}"><body><p>A {kind}.</p></body></sub-article>'
        for kind in ("referee-report", "translation", "reply")
    )
    xml = article("<p>The paper.</p>", parts + "<response><body><p>Thanks.</p></body></response>")
    found = [(each.id, each.text) for each in acronymist.read(xml.encode(), name="a.xml")]
    assert found == [("a.xml", "The paper."), ("a.xml#1", "A translation.")]


def test_links_and_citations_are_traits(document_of):
    one, two = (f'<xref ref-type="bibr">{number}</xref>' for number in (1, 2))
    text = f"BERT [{one},{two}] and GPT<sup>{one}</sup> at <ext-link>NCBI</ext-link>"
    document = document_of("a.xml", article(f"<p>{text}</p>"))
    assert document.text == "BERT [1,2] and GPT at NCBI"
    assert traits(document) == [
        ("cited", "BERT"),
        ("link", "1"),
        ("link", "2"),
        ("cited", "GPT"),
        ("link", "NCBI"),
    ]


def test_a_set_of_pubmeds_books(document_of):
    book = "<BookDocument><PMID>5</PMID><AbstractText>Text.</AbstractText></BookDocument>"
    document = document_of("a.xml", f"<BookDocumentSet>{book}</BookDocumentSet>")
    assert (document.id, blocks(document)) == ("5", [("abstract", "Text.")])


def test_medline_gives_another_abstract_unless_it_is_a_translation(document_of):
    record = "PMID- 1\nOAB - Plain\n      words.\nOABL- eng\nOAB - Des\n      mots.\nOABL- fre\n"
    assert blocks(document_of("a.nbib", record)) == [("abstract", "Plain words.")]


def test_an_undeclared_entity_is_named_with_its_line(document_of):
    with pytest.raises(acronymist.ReadError, match=r"a\.xml:2: not valid XML.*alpha"):
        document_of("a.xml", "<article><body>\n<p>TNF-&alpha;</p></body></article>")
