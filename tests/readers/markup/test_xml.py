import pytest
from reading import blocks, declared, place

import acronymist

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
